// The dialog that searches the whole log. Only the number of lines found is announced.

import { show } from "./dialogs.js";
import { drawLine, readLog } from "./log-lines.js";
import { button, byId, element, fill } from "./page.js";

const LONGEST = 200;
const PAUSE_MS = 250;
const box = byId("log-search-find");
const status = element("p", { role: "status" });
const results = element("div");
const more = button("Earlier matches", () => search(earlier), { hidden: true });
let token, earlier, pause;
let asked = 0;
let queue = Promise.resolve();

fill(byId("log-search"), status, results, more).removeAttribute("autofocus");
box.maxLength = LONGEST;
box.autofocus = true;
box.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(search, PAUSE_MS);
});
box.addEventListener("keydown", (event) => event.key === "Enter" && search());

export function openSearch(seatToken) {
  token = seatToken;
  show("log-search");
  box.select();
  search();
}

/** One request is out at a time, and one that a later search has overtaken is dropped. */
function search(before) {
  clearTimeout(pause);
  const mine = ++asked;
  const find = box.value.trim();
  if (!before) more.hidden = true;
  if (!find) {
    results.replaceChildren();
    status.textContent = "Type a name or a few words. The search goes back to the start of the campaign.";
    return;
  }
  results.ariaBusy = "true";
  queue = queue.then(async () => {
    if (mine !== asked) return;
    try {
      const page = await readLog(token, before ? { find, before } : { find });
      if (mine === asked) showPage(page, !before);
    } catch (error) {
      if (mine !== asked) return;
      if (!before) results.replaceChildren();
      status.textContent = error.message;
      byId("log-search").scrollTop = 0;
    } finally {
      results.ariaBusy = null;
    }
  });
}

function showPage(page, isFirst) {
  if (isFirst) results.replaceChildren();
  const added = page.lines.map((line) => listFor(line.session).appendChild(drawLine(line)));
  if (!isFirst && added.length) {
    added[0].tabIndex = -1; // The keyboard carries on from the first new line.
    added[0].focus({ preventScroll: true });
  }
  earlier = page.earlier;
  more.hidden = !earlier;
  const count = results.querySelectorAll("li").length;
  const lines = count === 1 ? "1 line" : `${count} lines, the newest first`;
  status.textContent = count ? `${lines}.${earlier ? " There are more." : ""}` : "No line has all those words.";
}

function listFor(session) {
  if (results.lastChild?.dataset.session !== String(session)) {
    results.append(
      element("h3", { class: "caption" }, session ? `Session ${session}` : "Before the first session"),
      element("ol", { class: "log-lines", "data-session": session }),
    );
  }
  return results.lastChild;
}
