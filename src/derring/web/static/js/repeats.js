// Whom a large button's move was last aimed at from this device. Its form starts on them, and Again takes one tap.

import { offerAt } from "./fields.js";
import { device, element, tableId } from "./page.js";
import { rowOf } from "./places.js";

const isTarget = ({ name, kind }) => name === "target" && kind === "choice";
const fixed = (offer) => offer.blanks.filter(({ kind }) => kind === "fixed");
const key = (offer) => `target:${tableId}:${fixed(offer).map(({ prefix }) => prefix).join(" ")}`;

export function keepTarget(offer, values) {
  if (offer.blanks.some(isTarget)) device.set(key(offer), values.target);
}

/** Empty once they are down or gone, or where the table's own button repeats the move. */
export function lastTarget(offer) {
  const blank = offer.place === "main" && offer.ask && offer.blanks.find(isTarget);
  const name = blank && device.get(key(offer));
  return name && blank.choices.includes(name) && !rowOf(name)?.matches(".out") ? name : "";
}

/** Give Again to each large button that asks for nothing but a target. */
export function showRepeats() {
  for (const node of document.querySelectorAll(":is(#cast, #sheet-head) .main")) {
    const offer = offerAt(node);
    const asked = offer.blanks.filter(({ kind, advanced }) => !advanced && kind !== "fixed" && kind !== "flag");
    const name = asked.length === 1 && !offer.reasons.length && !offer.note ? lastTarget(offer) : "";
    const old = node.querySelector(".again");
    if (old?.lastChild.textContent === name) continue;
    old?.remove();
    const attributes = { type: "button", class: "aside again", "data-do": "again" };
    if (name) node.querySelector(".buttons").append(element("button", attributes, "Again at ", element("small", {}, name)));
  }
}
