// The log. Only new lines are added to its live region, so a screen reader says just those.
// Earlier lines go in a list above it, as the reader scrolls back.

import { drawLine, readLog } from "./log-lines.js";
import { openSearch } from "./log-search.js";
import { parse } from "./morph.js";
import { button, byId, element, fill, newNotice, tell } from "./page.js";

const KEPT = 400;
const PAGE = 100;
const SPOKEN = 20;
const SURE = 10; // Fewer lines than this may overlap by chance.
const list = byId("log");
const box = list.parentElement;
const past = element("ol", { id: "log-past", class: "log-lines" });
const more = button("Earlier", readEarlier, { id: "log-earlier", class: "quiet", hidden: true });
const problem = newNotice();
let token;
let live = [];
let following = true;
let first = null; // The number of the top line, once the server has been asked.
let era = 0; // Goes up when the lines on the page are given up, and with them any answer that is on its way.
let waiting = 0;
let queue = Promise.resolve();

box.setAttribute("aria-live", "off");
list.setAttribute("aria-live", "polite");
list.classList.add("log-lines");
list.before(problem, more, past);
box.before(button(element("span", {}, "Search"), () => openSearch(token), { id: "log-find", "aria-label": "Search the log" }));

const follow = () => following && (box.scrollTop = box.scrollHeight);
box.addEventListener("scroll", () => (following = box.scrollHeight - box.scrollTop - box.clientHeight < 60));
new ResizeObserver(follow).observe(box);
document.fonts.ready.then(follow);
new IntersectionObserver((seen) => seen.at(-1).isIntersecting && readEarlier(), { root: box }).observe(more);

const shown = () => [...past.children, ...list.children];
const wording = (line) => `${line.classList[0]} ${line.firstChild.textContent}`;
const isUndone = (line) => line.firstChild.matches("s");
/** Undo takes the latest move first. So above a move that stood and still stands, no mark has changed. */
const stands = (old, line) => line.matches(".move-line") && !isUndone(old) && !isUndone(line);

/** The server sends the latest lines. Those that do not overlap the end of the last lot are new. */
export function extendLog(html, seatToken) {
  const heard = token !== undefined; // The first lot is history, and not news.
  token = seatToken;
  const lines = [...parse(html).children];
  const now = lines.map(wording);
  let shared = Math.min(live.length, now.length);
  while (shared && !live.slice(-shared).every((line, at) => line === now[at])) shared -= 1;
  if (shared < Math.min(SURE, live.length)) shared = 0;
  live = now;
  const fresh = lines.slice(shared);
  const kept = shared ? [...list.children].slice(-shared) : [];
  const again = lines.slice(shared - kept.length, shared);
  const settled = again.some((line, at) => stands(kept[at], line));
  keepingPlace(() => {
    again.forEach((line, at) => mark(kept[at], line));
    // After a long absence or a restored backup, the old lines do not lead here.
    if (!shared) startAgain(0);
    if (shared && fresh.length) {
      for (const line of list.querySelectorAll(".fresh")) line.classList.remove("fresh");
      for (const line of fresh) line.classList.add("fresh");
    }
    list.append(...fresh);
    if (following && !waiting) dropAllBut(Math.max(KEPT, live.length));
  });
  // A live region that is out of sight says nothing, so another speaks for it.
  if (heard && fresh.length) fill(byId("news"), box.offsetParent ? [] : fresh.slice(-SPOKEN).map((line) => element("p", {}, line.textContent)));
  if (shared && !settled && fresh.some((line) => !line.matches(".move-line"))) inTurn(markAgain, () => startAgain(live.length));
}

/** Mark or unmark a line that is on the page. */
function mark(old, line) {
  if (isUndone(old) !== isUndone(line)) old.replaceChildren(...line.childNodes);
}

function dropAllBut(count) {
  const lines = shown();
  const dropped = lines.slice(0, Math.max(lines.length - count, 0));
  for (const line of dropped) line.remove();
  if (first) first += dropped.length;
}

function startAgain(count) {
  dropAllBut(count);
  first = null;
  following = true;
  era += 1;
}

/** Change the lines, and leave the reader looking at the same one. */
function keepingPlace(change) {
  const top = (node) => node.getBoundingClientRect().top;
  const place = !following && shown().find((line) => top(line) >= top(box));
  const was = place && top(place);
  change();
  if (first === 1 && document.activeElement === more) box.focus({ preventScroll: true });
  more.hidden = first === 1 || !live.length;
  if (place?.isConnected) box.scrollTop += top(place) - was;
  follow();
}

/** Jobs that ask the server run one at a time. Each is given `read`, which throws if the lines were given up. */
function inTurn(job, failed) {
  const mine = era;
  const read = async (query) => {
    const page = await readLog(token, { count: PAGE, ...query });
    if (mine !== era) throw new Error();
    return page.lines;
  };
  waiting += 1;
  queue = queue
    .then(() => job(read))
    .catch((error) => mine === era && keepingPlace(() => failed(error)))
    .finally(() => (waiting -= 1));
}

/** Live lines have no numbers, so find them among the server's latest, which may have gone further. */
async function numberLines(read) {
  const [mine, last] = [[...live].reverse(), list.lastElementChild];
  const latest = await read();
  const theirs = latest.map(drawLine).map(wording);
  const ahead = theirs.findIndex((_, at) => theirs.slice(at, at + mine.length).every((line, back) => line === mine[back]));
  if (ahead < 0) throw new Error("The log has moved on. Try again.");
  first = latest[ahead].number - shown().indexOf(last);
}

function readEarlier() {
  if (more.ariaBusy) return;
  more.ariaBusy = "true";
  inTurn(
    async (read) => {
      if (!first) await numberLines(read);
      const lines = first > 1 ? await read({ before: first }) : [];
      keepingPlace(() => {
        past.prepend(...lines.map(drawLine).reverse());
        first -= lines.length;
        tell(problem);
      });
    },
    (error) => tell(problem, error.message),
  );
  queue.then(() => (more.ariaBusy = null));
}

/** An undo or a redo may have reached lines that the server no longer sends. */
async function markAgain(read) {
  if (shown().length <= live.length) return;
  if (!first) await numberLines(read);
  const lines = shown().slice(0, -live.length);
  while (lines.length) {
    const page = (await read({ before: first + lines.length })).slice(0, lines.length).map(drawLine);
    const olds = lines.splice(-page.length).reverse();
    if (page.some((line, at) => wording(line) !== wording(olds[at]))) throw new Error();
    const settled = page.some((line, at) => stands(olds[at], line));
    keepingPlace(() => page.forEach((line, at) => mark(olds[at], line)));
    if (settled) return;
  }
}
