// Which of Now, Sheet and Table is in sight, and whose sheet it is. A GM's laptop has room for all three.

import { byId } from "./page.js";
import { narrowSheet } from "./search.js";

const body = document.body;
const sheet = byId("sheet");
const wide = matchMedia("(min-width: 1000px)");
const scrolls = {};
let place = "now";
let chosen = null; // A name, or "" for the GM's own moves. With none, the sheet follows the turn.
let wanted = false; // A phone is sent no sheet until it has asked for one.
let turn = null;
let shown = null;

export const rowOf = (name) => [...document.querySelectorAll(".character")].find((row) => row.dataset.name === name);

/** Call it whenever the panels have changed. */
export function showPlace(link) {
  wide.onchange = () => showPlace(link);
  const { role } = body.dataset;
  const together = role === "display" || (role === "gm" && wide.matches);
  if (together) delete body.dataset.place;
  else body.dataset.place = place;
  for (const tab of byId("places").children) {
    if (tab.dataset.place === place) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  if (role !== "display") showSheet(link, together || place === "sheet");
}

function showSheet(link, inSight) {
  const acting = byId("cast").querySelector(".acting")?.dataset.name;
  if (acting !== turn || (chosen && !rowOf(chosen)?.querySelector("[data-sheet]"))) chosen = null;
  turn = acting;
  wanted ||= inSight;
  if (body.dataset.role === "gm") tellUnfolded(link); // A player keeps them all, for when the phone is out of touch.
  if (wanted) link.focusOn(chosen === null ? null : [chosen]);

  const now = sheet.querySelector("[data-sheet-of]")?.dataset.sheetOf;
  if (now !== shown) {
    byId("sheet-find").value = "";
    sheet.scrollTop = 0;
  }
  shown = now;
  // Until the chosen one's sheet arrives, a tap here would move somebody else.
  sheet.setAttribute("aria-busy", shown === undefined || (chosen !== null && chosen !== shown));
  for (const button of document.querySelectorAll(":is(#cast, #quick-moves) [data-sheet]")) {
    button.setAttribute("aria-current", body.dataset.role === "gm" && button.dataset.sheet === (chosen ?? shown));
  }
  narrowSheet();
}

function tellUnfolded(link) {
  const groups = [...sheet.querySelectorAll("details[data-group][open]")].map(({ dataset }) => dataset.group);
  link.unfold(byId("sheet-find").value.trim() ? null : groups);
}

export function watchUnfolding(link) {
  for (const event of ["toggle", "input"]) sheet.addEventListener(event, () => tellUnfolded(link), true);
}

export function goTo(link, next) {
  scrolls[place] = scrollY;
  place = next;
  showPlace(link);
  if (place === "table") byId("party").querySelector(".acting")?.scrollIntoView({ block: "nearest" });
  scrollTo(0, place === "sheet" ? (scrolls.sheet ?? 0) : 0);
}

export function openSheet(link, name) {
  chosen = name;
  goTo(link, "sheet");
  if (name !== shown) scrollTo(0, 0);
  sheet.focus({ preventScroll: true }); // The keyboard carries on from here, and not through the rest of the list.
}

/** A move's dice and cards land on Now, so go there. One that only changes the sheet leaves it in sight. */
export function showOutcome(link, offer) {
  if (offer.verb === "set" || ["Sheet", "Counters"].includes(offer.group)) return;
  byId("sheet-find").value = "";
  if (body.dataset.place && place !== "now") goTo(link, "now");
  else narrowSheet();
}
