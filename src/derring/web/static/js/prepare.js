// The Prepare page. The server draws its lists, and most of its buttons hold a line.

import { openBlockImport } from "./block-imports.js";
import { dialog, show } from "./dialogs.js";
import { openForecast } from "./forecast.js";
import { morph, parse } from "./morph.js";
import { byId, device, element, fill, save, screenOf, tab, tableId, tell, tokenIn } from "./page.js";
import { libraryShelf, tableShelf } from "./shelves.js";

const key = device.get("host-key", "");
const token = tableId && (tokenIn(location.hash) || tab.get(`prepare-token:${tableId}`, ""));
const radios = [...byId("shelves").querySelectorAll("input")];
const said = byId("said");
const undo = said.querySelector("button");
// `game` is that of the library, or empty for the table's own shelf.
const at = tab.get(`prepare:${tableId}`, { game: tableId ? "" : device.get("prepare-game", radios[0].value), find: "", tag: "", opened: "" });
let both = false;
let pages = 1;
let asked = 0;
let undoStamp = "";
let copyAs;
let queue = Promise.resolve();

const shelf = () => (at.game ? libraryShelf(key, at.game) : tableShelf(token));
const quoted = (text) => `"${text.replace(/\s+/g, " ").trim().replace(/["“”„]/g, '""')}"`;
const closeDialogs = () => document.querySelectorAll("dialog").forEach((each) => each.close());

async function draw() {
  const mine = ++asked;
  tab.set(`prepare:${tableId}`, at);
  const { find, tag, opened } = at;
  const lists = await shelf().draw("lists", { find, tag, opened, pages, both });
  if (mine !== asked) return lists;
  const focused = document.activeElement;
  const home = focused.closest("#encounters, #blocks");
  const typed = focused.matches(".inside :is([type=number], textarea)") && focused.value;
  for (const [id, html] of Object.entries(lists.panels)) morph(byId(id), parse(html));
  // A field that has been touched no longer follows its markup.
  for (const box of byId("encounters").querySelectorAll("[type=checkbox]")) box.checked = box.defaultChecked;
  if (typed !== false && focused.value !== typed) focused.value = typed;
  if (home && !focused.isConnected) home.focus({ preventScroll: true });
  byId("tag").value = tag;
  byId("saved").textContent = find || tag ? "Save these as a file" : "Save as a file";
  undoStamp = lists.undo;
  undo.hidden ||= !undoStamp;
  return lists;
}

function say(message, { refused = false, undoable = false } = {}) {
  const open = refused && document.querySelector("dialog[open] > .notice");
  if (open) return tell(open, message);
  said.firstElementChild.textContent = message;
  said.classList.toggle("refused", refused);
  undo.hidden = !(undoable && undoStamp);
}

const complain = (error) => say(error.message, { refused: true });
const redraw = () => draw().catch(complain);

async function changed({ log }) {
  closeDialogs();
  await draw();
  say(log.join(" "), { undoable: true });
}

/** A form's fields follow its line: a ticked box as its name, a number as NAME=N, and text in quotes, with ¶ for a line break. */
function lineOf(control) {
  const words = [...(control.elements ?? [])].filter((field) => field.name && !field.disabled).map(({ type, name, value, checked }) => {
    if (type === "checkbox") return checked && name;
    return value.trim() && (type === "number" ? `${name}=${value}` : quoted(value.trim().replaceAll("\n", " ¶ ")));
  });
  return [control.dataset.line, ...words].filter(Boolean).join(" ");
}

const nameIn = (form) => form.elements.name.value.replace(/\s+/g, " ").trim();
const marksIn = ({ elements: { count, minion, important, hidden } }) =>
  ({ count: Number(count.value), minion: minion.checked, important: important.checked, hidden: hidden.checked });
const edit = async (name) => location.assign(screenOf(await shelf().send("workbench", { name })));

function openDialog(name, title) {
  tell(dialog(name).querySelector(".notice"));
  show(name, title);
}

/** Where something different has the name, the GM says what becomes of it. */
const copy = (route) => async ({ dataset }) => {
  const [library, what] = [libraryShelf(key, byId("the-library").value), { table: tableId, names: [dataset.name] }];
  copyAs = async (if_taken) => changed(await library.api(route, { ...what, if_taken }));
  const clashes = await library.send("clashes", { ...what, to_table: route === "to-table" });
  if (!clashes.length) return copyAs("number");
  fill(byId("clashes"), clashes.map((name) => element("li", {}, name)));
  byId("clash-final").hidden = route === "to-table";
  closeDialogs();
  openDialog("clash", `${route === "to-table" ? "This table" : "The library"} has a different one`);
};

const ACTIONS = {
  async line(control, line) {
    if (!control.dataset.sure || confirm(control.dataset.sure)) await changed(await shelf().move(line));
  },
  async stage(_, line) {
    await shelf().move(line);
    location.assign(byId("back").href);
  },
  async rename(form, line) {
    const answer = await shelf().move(line);
    if (at.opened === form.dataset.name) at.opened = nameIn(form);
    await changed(answer);
  },
  async encounter(form) {
    const name = nameIn(form);
    // Notes make an encounter, but would wipe those of one that is there.
    const there = await shelf().draw("taken", { name });
    if (there) throw new Error(`Something here is already called ${name}.`);
    await shelf().move(`shelf notes ${quoted(name)}`);
    at.opened = name;
    await changed({ log: [`${name} is made. Add its stat blocks.`] });
    byId("encounters").querySelector(".open .about").focus();
  },
  async block(form) {
    await shelf().send("blocks", { name: nameIn(form), ...marksIn(form) });
    await edit(nameIn(form));
  },
  async marks(form) {
    const { name } = form.dataset;
    await shelf().send("marks", { name, ...marksIn(form) });
    await changed({ log: [`The stat block ${name} is edited.`] });
  },
  async more({ dataset: { name } }) {
    fill(byId("more"), parse(await shelf().draw("more", { name, both })));
    openDialog("more", name);
  },
  async save({ dataset: { name } }) {
    save(await shelf().save(name ? { names: [name] } : { find: at.find, tag: at.tag }), `${name ?? "stat-blocks"}.json`);
  },
  async undo() {
    await changed(await shelf().move("undo", undoStamp));
  },
  open({ dataset: { name }, ariaExpanded }) {
    at.opened = ariaExpanded === "true" ? "" : name;
    return draw();
  },
  grow() {
    pages += 1;
    return draw();
  },
  dialog({ dataset }) {
    dialog(dataset.dialog).querySelector("form").reset();
    openDialog(dataset.dialog);
  },
  forecast(button) {
    closeDialogs();
    const members = [...byId("encounters").querySelectorAll(".member > b")].map((each) => each.textContent);
    openForecast(shelf(), { ...button.dataset, members });
  },
  edit: ({ dataset }) => edit(dataset.name),
  play: async ({ dataset }) => location.assign(screenOf(await shelf().send("play", { name: dataset.name }))),
  import: () => openBlockImport(shelf(), at.game, async (log) => {
    await redraw();
    say(log.join(" "), { undoable: true });
  }),
  "to-table": copy("to-table"),
  "from-table": copy("from-table"),
  settle: ({ value }) => copyAs(value),
};

/** One thing at a time and in order, so that notes are saved before the tap that left them is carried out. */
function act(control) {
  const line = lineOf(control);
  queue = queue.then(() => ACTIONS[control.dataset.do](control, line)).catch(complain);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-do]");
  if (button && event.detail < 2) act(button); // The second half of a double tap counts for nothing.
});
document.addEventListener("submit", (event) => {
  if (!event.target.dataset.do) return;
  event.preventDefault();
  if (!("atOnce" in event.target.dataset)) act(event.target);
});
byId("encounters").addEventListener("change", ({ target }) => target.form.reportValidity() && act(target.form));
byId("search").addEventListener("input", () => {
  [at.find, at.tag, pages] = [byId("find").value, byId("tag").value, 1];
  redraw();
});
byId("shelves").addEventListener("change", ({ target }) => {
  queue = queue.then(() => {
    Object.assign(at, { game: target.value, tag: "", opened: "" });
    if (!tableId) device.set("prepare-game", at.game);
    pages = 1;
    fill(byId("encounters"));
    fill(byId("blocks"));
    say("");
    return redraw();
  });
});
document.addEventListener("visibilitychange", () => document.hidden || document.querySelector("main").hidden || redraw());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

async function enter() {
  tab.set("prepare-page", location.pathname);
  history.replaceState(null, "", location.pathname); // The token should not sit in the address bar.
  if (tableId) {
    tab.set(`prepare-token:${tableId}`, token);
    byId("back").hash = token;
    const { game, title } = await tableShelf(token).draw("lists", {});
    byId("subject").textContent = title;
    byId("the-library").value = game;
    both = Boolean(key);
    byId("shelves").hidden = !both;
  }
  if (!radios.some(({ value }) => value === at.game)) at.game = radios[0].value;
  radios.find(({ value }) => value === at.game).checked = true;
  byId("find").value = at.find;
  document.querySelector("main").hidden = false;
  await draw();
}

enter().catch((error) => {
  const door = tableId ? "Open Prepare from the GM’s screen." : "Open the link that “derring serve” printed, and then Prepare.";
  const shut = [401, 403].includes(error.status);
  if (shut && !both) document.querySelector("main").hidden = true;
  tell(byId("shut"), shut ? door : error.message);
});
