// A page to print: character sheets if the address names someone, or else the rules card.

import { parse } from "./morph.js";
import { ask, byId, tab, tableId, tell, tokenIn } from "./page.js";

const LARGEST_PT = 12;
const TIGHT_PT = 9; // The largest at which a tight sheet's columns hold a figure on one line.
const token = tokenIn(location.hash) || tab.get(`print:${tableId}`, "");
tab.set(`print:${tableId}`, token);
history.replaceState(null, "", location.pathname + location.search); // Browsers print the address on the page.

/** Set the largest type at which it keeps to one page, which is the least height that its style gives it. */
function fits(page, largest) {
  const room = parseFloat(getComputedStyle(page).minHeight) + 1;
  for (let size = largest; size >= Number(page.dataset.smallest); size -= 0.25) {
    page.style.fontSize = `${size}pt`;
    if (page.offsetHeight <= room) return true;
  }
  return false;
}

function fit(page) {
  if (fits(page, LARGEST_PT)) return;
  page.classList.add("tight");
  fits(page, TIGHT_PT);
}

try {
  const what = new URLSearchParams(location.search).has("who") ? `sheet${location.search}` : "card";
  const paper = byId("paper");
  paper.append(...parse(await ask(`/t/${tableId}/print/${what}`, token)).childNodes);
  await document.fonts.load("1em Bangers").catch(() => {});
  paper.querySelectorAll(".paper").forEach(fit);
  document.title = Array.from(paper.querySelectorAll("h1"), (each) => each.textContent).join(", ");
  byId("print").addEventListener("click", () => print());
  byId("print").hidden = false;
} catch (error) {
  tell(byId("problem"), error.message);
}
