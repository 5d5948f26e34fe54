// A sheet's named rolls, and the switches over them, which last for one roll.

import { offerAt } from "./fields.js";
import { take, takeWith } from "./moves.js";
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

/** The character's Roll form, with the roll's name settled. The name gives the kind. The table knows it as it was `drawn`. */
function named(button, flag) {
  const { roll, line } = button.dataset;
  const form = offerAt(button);
  const changes = { roll: { value: roll, settled: true }, sort: { value: "", settled: true }, ...(flag && { [flag]: { value: "on" } }) };
  const blanks = form.blanks.map((blank) => ({ ...blank, ...changes[blank.name] }));
  return { ...form, drawn: form, label: `Roll ${roll}`, line: flag ? "" : line, place: "more", reasons: [], odds: null, blanks };
}

export function rollNamed(link, button) {
  const flag = way === "form" ? "" : way;
  const offer = { ...named(button, flag), ask: way === "form" };
  switchWay("");
  if (flag) takeWith(link, offer, {});
  else take(link, offer, "offer");
}
