// Asks the table to fill in a form. Only the table turns one into a line.

import { blanksOf, isModifier } from "./modifiers.js";
import { ask, device, tableId } from "./page.js";

const PATIENCE = 10_000;
let asking = 0;
const count = (by) => document.body.toggleAttribute("data-asking", (asking += by) > 0);

/** Resolves to `offer`, as it stands with these values and throws, and any `problem`. */
export async function filledIn(link, offer, values, throws = []) {
  const blanks = offer.blanks.map(({ choices, ...blank }) => blank); // A large table's names would not fit.
  const body = { offer: { ...offer, blanks }, values, throws };
  count(1);
  try {
    const silence = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("The table is not answering.")));
    return await Promise.race([ask(`/t/${tableId}/form`, link.token, { method: "POST", body }), silence]);
  } finally {
    count(-1);
  }
}

/** The offer with the modifier that this device last gave it. Null if the table cannot say. */
export async function withModifier(link, offer) {
  const modifier = blanksOf(offer).find(isModifier)?.value;
  if (!modifier || modifier === offer.blanks.find(isModifier).value) return offer;
  // The line is kept, so that the tap also works while the table is out of touch.
  const key = `line:${tableId}:${offer.line}`;
  if (device.get(key)?.modifier !== modifier) {
    const line = link.live && (await filledIn(link, offer, { modifier }).catch(() => null))?.offer.line;
    if (!line) return null;
    device.set(key, { modifier, line });
  }
  return { ...offer, line: device.get(key).line };
}
