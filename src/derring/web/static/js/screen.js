// The table's screen. The link's token decides whether it is the GM's, a player's or the shared display.

import { openBuilder } from "./builder.js";
import { commandBar } from "./command.js";
import { dialog, show } from "./dialogs.js";
import { openEditor, refreshEditor } from "./editor.js";
import { offerAt } from "./fields.js";
import { refreshForm } from "./form.js";
import { openImport } from "./imports.js";
import { openInvite, refreshInvite } from "./invite.js";
import { Link } from "./link.js";
import { extendLog } from "./log.js";
import { showModifiers } from "./modifiers.js";
import { morph, parse } from "./morph.js";
import { countOnce, explain, repeat, take } from "./moves.js";
import { byId, device, element, fill, tab, tableId, tokenIn } from "./page.js";
import { goTo, openSheet, showPlace, watchUnfolding } from "./places.js";
import { showRepeats } from "./repeats.js";
import { rollNamed, showWay, switchWay } from "./rolls.js";
import { openDrawn, watchRulings } from "./rulings.js";
import { openPrint, watchSaving } from "./exports.js";

const body = document.body;
const token = tokenIn(location.hash) || device.get(`seat:${tableId}`, "");
const banner = byId("out-of-touch");
const shutOut = byId("shut-out");
const DEAD_LINK = [...shutOut.children];
const SET_ASIDE = [
  element("h1", { class: "caption" }, "Your seat is kept"),
  element("p", {}, "The GM has removed your hero, or given them to another player. Keep this page open. When your hero is back, so are you."),
];
let acting = null;
let newest = null;

byId("bench-done")?.setAttribute("href", tab.get("prepare-page", "/prepare"));
addEventListener("hashchange", () => location.reload());

const link = new Link(token, {
  panels({ role, panels }) {
    if (!shutOut.hidden) return location.reload();
    const focused = document.activeElement;
    const home = focused?.closest("#waiting, #cast, #sheet, #quick-moves, #table-moves, #undo");
    for (const [id, html] of panels) {
      if (id === "log") extendLog(html, token);
      else morph(byId(id), parse(html));
    }
    if (!body.dataset.role) arrive(role);
    if (home && !focused.isConnected) {
      home.tabIndex = -1; // The button is gone, so the keyboard carries on from its panel.
      home.focus({ preventScroll: true });
    }
    document.title = `${document.querySelector("[data-title]").textContent} · Derring`;
    refreshEditor();
    refreshForm();
    showModifiers();
    showRepeats();
    showPlace(link);
    showWay();
    followPlay();
  },
  seats: () => refreshInvite(token),
  answer: (answer, move) => explain(link, answer, move),
  status({ live, outbox }) {
    const waiting = outbox.map(({ label }) => label).join(", ");
    body.toggleAttribute("data-sending", outbox.length > 0);
    banner.hidden = live || !shutOut.hidden;
    fill(banner.firstChild, !live && ["Out of touch. Reconnecting… ", waiting && element("small", {}, `Will send: ${waiting}`)]);
    banner.lastChild.hidden = !waiting;
  },
  shutOut(aside) {
    for (const each of document.querySelectorAll("dialog")) each.close();
    delete body.dataset.role;
    banner.hidden = true;
    const words = aside ? SET_ASIDE : DEAD_LINK;
    if (shutOut.firstElementChild !== words[0]) fill(shutOut, words);
    shutOut.hidden = false;
  },
});

function arrive(role) {
  body.dataset.role = role;
  if (role === "player") device.set(`seat:${tableId}`, token);
  if (role === "display") for (const id of ["cast", "waiting"]) byId(id).tabIndex = 0;
  if (role !== "gm") return;
  commandBar(link);
  watchRulings(link);
  watchUnfolding(link);
  watchSaving(token);
  if (byId("bench-done")) startAtBench();
  if (tab.get("new-table") === tableId) {
    tab.set("new-table", null);
    openInvite(token);
  }
}

/** A workbench shows its one sheet, and starts in the editor. */
function startAtBench() {
  const { name } = byId("cast").querySelector(".character").dataset;
  byId("sheet-rolls").inert = true; // Nothing is rolled here.
  openSheet(link, name);
  openEditor(link, name);
}

/** Keep whoever is acting and the newest card in sight, where each has a scroll of its own. */
function followPlay() {
  const cast = byId("cast");
  const row = cast.querySelector(".acting");
  if (row !== acting && cast.scrollHeight > cast.clientHeight) row?.scrollIntoView({ block: "nearest" });
  acting = row;
  const card = byId("waiting").querySelector("article");
  const title = card?.querySelector("h3").textContent;
  if (title !== newest) byId("waiting").scrollTop = 0;
  if (title !== newest && card?.querySelector("[data-offer]")) scrollBackTo(card);
  newest = title;
}

/** On a phone, a card to answer may land above the buttons that the thumb is on. */
function scrollBackTo(card) {
  const covered = document.querySelector(".top").getBoundingClientRect().bottom;
  if (body.dataset.role === "player" && body.dataset.place === "now" && card.getBoundingClientRect().top < covered) card.scrollIntoView();
}

banner.lastChild.addEventListener("click", () => link.dropOutbox());

const taking = (way) => (button) => take(link, offerAt(button), way);
const ACTIONS = {
  offer: taking("offer"),
  form: taking("form"),
  allow: taking("allow"),
  again: (button) => repeat(link, offerAt(button)),
  build: ({ dataset }) => openBuilder(link, dataset.who, dataset.power),
  edit: ({ dataset }) => openEditor(link, dataset.who),
  menu: () => show("menu"),
  import: () => openImport(token),
  invite: () => openInvite(token),
  rulings: () => openDrawn("rulings", token),
  lines: () => openDrawn("lines", token),
  rules: () => openDrawn("rules", token),
  saving: () => openDrawn("saving", token),
  print: ({ dataset }) => openPrint(token, dataset.who),
  lab: ({ dataset }) => open(`/t/${tableId}/lab${dataset.ask ? `?ask=${dataset.ask}` : ""}#${token}`, "_blank", "noopener"),
  prepare: () => location.assign(`/t/${tableId}/prepare#${token}`),
  sheet: ({ dataset }) => openSheet(link, dataset.sheet),
  place: ({ dataset }) => goTo(link, dataset.place),
  roll: (button) => rollNamed(link, button),
  way: ({ dataset }) => switchWay(dataset.way),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  if (!button) return;
  countOnce();
  if (button.closest("#menu")) dialog("menu").close();
  ACTIONS[button.dataset.do](button);
});
