// The log is a live region, so only its new lines are added: a screen reader says just those.

import { byId } from "./page.js";
import { parse } from "./morph.js";

const KEPT = 400;
const list = byId("log");
const box = list.parentElement;
let before = [];
let following = true;

const follow = () => following && (box.scrollTop = box.scrollHeight);
box.addEventListener("scroll", () => (following = box.scrollHeight - box.scrollTop - box.clientHeight < 60));
new ResizeObserver(follow).observe(box);
document.fonts.ready.then(follow);

const wording = (line) => `${line.classList[0]} ${line.firstChild.textContent}`;
const isUndone = (line) => line.firstChild.matches("s");

/** The server sends the latest lines. Those that do not overlap the end of the last lot are new. */
export function extendLog(html) {
  const lines = [...parse(html).children];
  const now = lines.map(wording);
  let shared = Math.min(before.length, now.length);
  while (shared && !before.slice(-shared).every((line, at) => line === now[at])) shared -= 1;
  const fresh = lines.slice(shared);
  const kept = shared ? [...list.children].slice(-shared) : [];
  const turned = lines.slice(shared - kept.length, shared).filter((line, at) => mark(kept[at], line));
  // After a long absence or a restored backup, the old lines do not lead here.
  if (!shared) list.replaceChildren();
  // An undo has reached lines that the server no longer sends, so their marks cannot be trusted.
  if (!turned.length && fresh.some((line) => !line.matches(".move-line"))) {
    while (list.childElementCount > kept.length) list.firstElementChild.remove();
  }
  if (shared && fresh.length) {
    for (const line of list.querySelectorAll(".fresh")) line.classList.remove("fresh");
    for (const line of fresh) line.classList.add("fresh");
  }
  before = now;
  list.append(...fresh);
  while (list.childElementCount > KEPT) list.firstElementChild.remove();
  follow();
}

/** Mark or unmark a line that is on the page, and say whether that changed it. */
function mark(old, line) {
  if (isUndone(old) === isUndone(line)) return false;
  old.replaceChildren(...line.childNodes);
  return true;
}
