// The modifier that this device last gave to a move. Its form starts from it, and a large button rolls with it.
// A named roll has its own figure, and so never takes it.

import { field, offerAt } from "./fields.js";
import { device, element, tableId } from "./page.js";

export const isModifier = (blank) => blank.kind === "number" && blank.name === "modifier";

// What the table suggests is part of the key, so a change to the sheet wins over an old modifier.
const key = (offer) => `modifier:${tableId}:${offer.who}:${offer.label}:${offer.blanks.find(isModifier)?.value}`;
const isNamed = (offer) => offer.blanks.some(({ name, kind, value }) => name === "roll" && (kind === "fixed" || value));
const usesModifier = (offer) => offer.place === "main" && !offer.ask && !isNamed(offer) && offer.blanks.some(isModifier);

export const blanksOf = (offer) =>
  offer.blanks.map((blank) => (isModifier(blank) && !isNamed(offer) ? { ...blank, value: device.get(key(offer), blank.value) } : blank));

export function keepModifier(offer, value) {
  if (isNamed(offer)) return;
  device.set(key(offer), value);
  showModifiers();
}

/** Write each modifier on the button that would use it. */
export function showModifiers() {
  for (const node of document.querySelectorAll(":is(#cast, #asked, #sheet) .main")) {
    const offer = offerAt(node);
    if (!usesModifier(offer)) continue;
    const value = Number(field(blanksOf(offer).find(isModifier)).value());
    // The table's odds are for the modifier that it offered.
    node.querySelector(".odds")?.toggleAttribute("hidden", value !== Number(field(offer.blanks.find(isModifier)).value()));
    node.querySelector(".adds")?.remove();
    node.querySelector(".label").append(element("span", { class: "adds" }, ` ${value < 0 ? "−" : "+"}${Math.abs(value)}`));
  }
}
