// Asks the table to build a form, and to fill it in. Only the table turns one into a line.

import { withUsual } from "./fields.js";
import { blanksOf, isModifier } from "./modifiers.js";
import { ask, device, tableId } from "./page.js";

const PATIENCE = 10_000;
const PATIENCE_FOR_OPTIONS = 3000;
const INCOMPLETE = "Some options may be missing. To get them, open this again when the table is in touch.";
let asking = 0;
const count = (by) => document.body.toggleAttribute("data-asking", (asking += by) > 0);

async function post(link, path, body, patience) {
  count(1);
  try {
    const silence = new Promise((_, reject) => setTimeout(reject, patience, new Error("The table is not answering.")));
    return await Promise.race([ask(`/t/${tableId}/${path}`, link.token, { method: "POST", body }), silence]);
  } finally {
    count(-1);
  }
}

/** The offer with its whole form. Out of touch, one that can do without the rest comes as it is, with a note. */
export async function withForm(link, offer) {
  const { who, verb, label, line, stamp, card } = offer.drawn ?? offer;
  const usable = offer.blanks.length > 0 || (offer.line && offer.throws.length > 0);
  try {
    if (!link.live) throw new Error("This form needs the table, which is out of touch.");
    const blanks = await post(link, "form/blanks", { who, verb, label, line, stamp, card }, usable ? PATIENCE_FOR_OPTIONS : PATIENCE);
    const lacking = blanks.filter(({ name }) => !offer.blanks.some((has) => has.name === name));
    return { ...offer, form: false, blanks: [...offer.blanks, ...lacking.map(withUsual)] };
  } catch (error) {
    if (error.status || !usable) throw error;
    return { ...offer, note: `${offer.note} ${INCOMPLETE}`.trim() };
  }
}

/** Resolves to `offer`, as it stands with these values and throws, and any `problem`. */
export function filledIn(link, offer, values, throws = []) {
  const blanks = offer.blanks.map(({ choices, ...blank }) => blank); // A large table's names would not fit.
  return post(link, "form", { offer: { ...offer, blanks, drawn: undefined }, values, throws }, PATIENCE);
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
