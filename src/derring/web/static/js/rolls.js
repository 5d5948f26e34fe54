// A sheet's named rolls, and the switches over them, which last for one roll.

import { offerAt } from "./fields.js";
import { filledIn } from "./form-answer.js";
import { rollsRealDice, take } from "./moves.js";
import { byId } from "./page.js";

let way = ""; // "form", or the name of a flag in the Roll form.
let whose = null;

export function switchWay(next) {
  way = way === next ? "" : next;
  showWay();
}

export function showWay() {
  const rolls = byId("sheet-rolls").firstElementChild;
  if (rolls !== whose) way = "";
  whose = rolls;
  for (const each of rolls?.querySelectorAll("[data-way]") ?? []) each.setAttribute("aria-pressed", each.dataset.way === way);
}

/** The character's Roll form, with the roll's name settled. The name gives the kind. */
function named(button, flag) {
  const { roll, line } = button.dataset;
  const form = offerAt(button);
  const changes = { roll: { value: roll, settled: true }, sort: { value: "", settled: true }, ...(flag && { [flag]: { value: "on" } }) };
  const blanks = form.blanks.map((blank) => ({ ...blank, ...changes[blank.name] }));
  return { ...form, label: `Roll ${roll}`, line: flag ? "" : line, place: "more", ask: false, reasons: [], odds: null, blanks };
}

export async function rollNamed(link, button) {
  const opens = way === "form";
  const offer = named(button, opens ? "" : way);
  switchWay("");
  // With no line from the table, the form opens, and waits for it.
  if (!offer.line && link.live && !rollsRealDice()) {
    offer.line = (await filledIn(link, offer, {}).catch(() => null))?.offer.line ?? "";
  }
  take(link, { ...offer, ask: opens }, "offer");
}
