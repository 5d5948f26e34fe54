// Narrows a long dialog, or the sheet, to the entries that hold every word in its search box.

import { byId, element } from "./page.js";

const ENTRIES = ".usages > div, .ruling";
const wordsOf = (node) =>
  [node.closest(".group").querySelector("h3").textContent, node.dataset.key, node.textContent].join(" ");

/** Tells whether a text holds every word that was typed. */
export function matcher(typed) {
  const words = typed.toLowerCase().match(/\S+/g) ?? [];
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

/** A name without its case or hyphens. */
export const plainly = (name) => name.trim().toLowerCase().replace(/[\s_-]+/g, " ");

export function narrow(name) {
  const box = byId(`${name}-find`);
  if (!box) return;
  box.oninput = () => narrow(name);
  const body = byId(name);
  const typed = box.value.trim();
  const holds = (node) => matcher(typed)(wordsOf(node));
  for (const entry of body.querySelectorAll(ENTRIES)) entry.hidden = !holds(entry);
  for (const part of body.querySelectorAll(".group, details")) {
    const inside = [...part.querySelectorAll(ENTRIES)];
    part.hidden = inside.length ? inside.every((entry) => entry.hidden) : !holds(part);
    if (typed && part.matches("details")) part.open = true;
  }
  sayIfNone(body, typed && !body.querySelector(".group:not([hidden])"));
}

function sayIfNone(body, none) {
  body.querySelector(":scope > .empty")?.remove();
  if (none) body.append(element("p", { class: "empty", role: "status" }, "Nothing here has those words."));
}

const ON_THE_SHEET = ".offer, .figure, .sheet-part [data-who]";
const UNJUDGED = "[data-unjudged]"; // Its moves come when it is unfolded, or searched.
const unfolded = new Set();

/** The likeliest moves stay where they are, over the box. What a search has unfolded folds again after it. */
export function narrowSheet() {
  const [sheet, box] = [byId("sheet"), byId("sheet-find")];
  box.oninput = narrowSheet;
  const typed = box.value.trim();
  const holds = matcher(typed);
  const found = (entry) => holds(`${entry.closest("[data-words]")?.dataset.words ?? ""} ${(entry.querySelector(".name") ?? entry).textContent}`);
  for (const entry of sheet.querySelectorAll(ON_THE_SHEET)) entry.hidden = !entry.closest("#sheet-head") && !found(entry);
  for (const part of sheet.querySelectorAll(".sheet-part")) {
    part.hidden = [...part.querySelectorAll(ON_THE_SHEET)].every((entry) => entry.hidden) && (Boolean(typed) || !part.matches(UNJUDGED));
    if (typed && part.open === false) unfolded.add(Object.assign(part, { open: true }));
  }
  if (!typed) {
    for (const part of unfolded) part.open = false;
    unfolded.clear();
  }
  sayIfNone(sheet, typed && !sheet.querySelector(UNJUDGED) && ![...sheet.querySelectorAll(ON_THE_SHEET)].some(found));
}
