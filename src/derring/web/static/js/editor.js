// The sheet editor. The table draws it, and writes the line that saves what has been touched.

import { dialog, refuse, show } from "./dialogs.js";
import { openOwnImport } from "./imports.js";
import { parse } from "./morph.js";
import { play } from "./moves.js";
import { ask, byId, counted, fill, newNotice, tableId } from "./page.js";

const path = `/t/${tableId}/editor`;
const body = byId("editor");
const drafts = new Map(); // By character: the forms that were closed with something unsaved.
const drawn = new WeakMap(); // Each block's HTML, as the table sent it.
let link = null;
let asked = 0;
let saving = false;

const all = (within, selector) => [...within.querySelectorAll(selector)];
const form = () => body.querySelector("form");
const initial = (input) => input.defaultValue ?? all(input, "option").find((each) => each.defaultSelected)?.value;
const isTouched = (input) => input.value !== initial(input);
const ranksOf = (row) => row.querySelector("[type=number]");
const touchedBoxes = (within) => all(within, "[data-box]").filter(isTouched);
const touchedRows = (within) => all(within, "[data-item]").filter((row) => row.hidden || "new" in row.dataset || isTouched(ranksOf(row)));
const unsaved = (within) => touchedBoxes(within).length + touchedRows(within).length;

async function fetched(who) {
  const page = parse(await ask(`${path}?who=${encodeURIComponent(who)}`, link.token));
  for (const block of all(page, "[data-fresh]")) drawn.set(block, block.outerHTML);
  return page;
}

export async function openEditor(to, who) {
  link = to;
  try {
    const page = await fetched(who);
    fill(body, drafts.get(who) ?? page);
    if (drafts.has(who)) follow(page);
    count();
  } catch (error) {
    fill(body, newNotice(error.message));
  }
  show("editor", `${who}’s sheet`);
}

/** After any move at the table. If the sheet cannot be had just now, saving will say why. */
export async function refreshEditor() {
  if (!dialog("editor").open || !form()) return;
  const [mine, shown] = [++asked, form()];
  const page = await fetched(shown.dataset.who).catch(() => null);
  if (page && mine === asked && shown === form()) follow(page);
}

function follow(page) {
  const blocks = new Map(all(page, "[data-fresh]").map((block) => [block.dataset.fresh, block]));
  for (const old of all(body, "[data-fresh]")) {
    const fresh = blocks.get(old.dataset.fresh);
    if (!fresh || drawn.get(fresh) === drawn.get(old) || unsaved(old) || old.querySelector("input:focus")) continue;
    const focused = old.contains(document.activeElement);
    old.replaceWith(fresh);
    if (focused) all(fresh, "button").at(-1)?.focus({ preventScroll: true });
  }
}

function count() {
  const changes = unsaved(form());
  form().querySelector(".actions p").textContent = changes ? `${counted(changes, "change")} to save` : "";
  form().querySelector(".actions .primary").textContent = changes ? "Save" : "Done";
  if (changes) drafts.set(form().dataset.who, form());
  else drafts.delete(form().dataset.who);
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  const from = Math.round(Number(input.value || input.placeholder));
  input.value = Math.max(input.min === "" ? -Infinity : Number(input.min), from + Number(button.dataset.step));
}

function find(list) {
  const typed = list.querySelector("[data-find]").value.trim();
  const wanted = typed.toLowerCase();
  const picks = all(list, "[data-pick]:not([data-typed])");
  for (const each of picks) each.hidden = !each.dataset.pick.toLowerCase().includes(wanted);
  const own = list.querySelector("[data-typed]");
  own.hidden = !typed || picks.some((each) => each.dataset.pick.toLowerCase() === wanted);
  own.dataset.pick = typed;
  own.textContent = `Add “${typed}”`;
}

function pick({ dataset }, list) {
  const bySubject = "subjects" in dataset;
  let row = !bySubject && all(list, "[data-item]").find((each) => each.dataset.item.toLowerCase() === dataset.pick.toLowerCase());
  if (!row) {
    row = form().querySelector("template").content.firstElementChild.cloneNode(true);
    Object.assign(row.dataset, { item: dataset.pick, new: "" });
    row.querySelector("b").textContent = dataset.pick;
    ranksOf(row).ariaLabel = `${dataset.pick} ranks`;
    row.querySelector("[data-remove]").ariaLabel = `Remove ${dataset.pick}`;
    if (!bySubject) row.querySelector("[data-subject]").remove();
    list.querySelector(".items").append(row);
  }
  row.hidden = ranksOf(row).disabled = false;
  list.querySelector("[data-find]").value = "";
  find(list);
  row.querySelector("input").focus();
}

function remove(row) {
  if ("new" in row.dataset) row.remove();
  else row.hidden = ranksOf(row).disabled = true;
}

function touched() {
  const change = (row) => ({
    name: row.dataset.item,
    subject: row.querySelector("[data-subject]")?.value,
    ranks: row.hidden ? null : ranksOf(row).value,
  });
  const lists = all(form(), "[data-list]").filter(unsaved);
  return {
    who: form().dataset.who,
    boxes: Object.fromEntries(touchedBoxes(form()).map((input) => [input.dataset.box, input.value])),
    rows: Object.fromEntries(lists.map((list) => [list.dataset.list, touchedRows(list).map(change)])),
  };
}

async function save() {
  const { who } = form().dataset;
  const label = `${who}’s sheet`;
  if (unsaved(form())) {
    const answer = await ask(path, link.token, { method: "POST", body: touched() }).then(
      ({ line }) => play(link, line, { label }),
      (error) => refuse(error, { label }),
    );
    if (answer?.status !== 200) return;
  }
  drafts.delete(who);
  dialog("editor").close();
}

body.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (saving) return;
  saving = true;
  await save();
  saving = false;
});
body.addEventListener("click", ({ target }) => {
  if (target.closest("[data-import]")) return openOwnImport(link.token, form().dataset.who);
  const button = target.closest("[data-step], [data-pick], [data-remove]");
  if (!button) return;
  if (button.dataset.step) step(button);
  else if (button.dataset.pick) pick(button, button.closest("[data-list]"));
  else remove(button.closest("[data-item]"));
  count();
});
body.addEventListener("input", ({ target }) => (target.matches("[data-find]") ? find(target.closest("[data-list]")) : count()));
body.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
// Enter takes the first match in a pick-list, and otherwise goes on to the next field.
body.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || event.isComposing || !target.matches("input")) return;
  event.preventDefault();
  if (target.matches("[data-find]") && target.value.trim()) return target.closest("[data-list]").querySelector("[data-pick]:not([hidden])").click();
  const stops = all(form(), "input:enabled, select, .primary");
  stops[stops.indexOf(target) + 1].focus();
});
