// Narrows a long dialog to the entries that hold every word in its search box.

import { byId, element } from "./page.js";

const ENTRIES = ".usages > div, .ruling";
const wordsOf = (node) =>
  [node.closest(".group").querySelector("h3").textContent, node.dataset.key, node.textContent].join(" ").toLowerCase();

export function narrow(name) {
  const box = byId(`${name}-find`);
  if (!box) return;
  box.oninput = () => narrow(name);
  const body = byId(name);
  const words = box.value.toLowerCase().match(/\S+/g) ?? [];
  const holds = (node) => words.every((word) => wordsOf(node).includes(word));
  for (const entry of body.querySelectorAll(ENTRIES)) entry.hidden = !holds(entry);
  for (const part of body.querySelectorAll(".group, details")) {
    const inside = [...part.querySelectorAll(ENTRIES)];
    part.hidden = inside.length ? inside.every((entry) => entry.hidden) : !holds(part);
    if (words.length && part.matches("details")) part.open = true;
  }
  body.querySelector(".empty")?.remove();
  if (words.length && !body.querySelector(".group:not([hidden])")) {
    body.append(element("p", { class: "empty", role: "status" }, "Nothing here has those words."));
  }
}
