// A player taps their name. A phone that has a seat goes straight back to it.

import { ask, button, byId, device, element, fill, tableId, tell, tokenIn } from "./page.js";

const code = tokenIn(location.hash);
const path = `/api/tables/${tableId}/join`;
const LOOK_AGAIN = 4000;
let shown = "";
let sitting = false;

function sit(token) {
  device.set(`seat:${tableId}`, token);
  location.replace(`/t/${tableId}#${token}`);
}

async function take(name) {
  if (sitting) return;
  sitting = true;
  try {
    sit((await ask(path, code, { method: "POST", body: { name } })).token);
  } catch (error) {
    sitting = false;
    tell(byId("problem"), error.message);
  }
}

/** Whether this phone's own link opens a seat just now. If so, it goes there. */
async function comeBack() {
  const kept = device.get(`seat:${tableId}`);
  const works = kept && (await ask(`/api/tables/${tableId}/view`, kept).catch(() => null));
  if (works) sit(kept);
  return works;
}

async function listSeats() {
  if (!sitting && (await comeBack())) return;
  try {
    const table = await ask(path, code);
    if (JSON.stringify(table) !== shown) draw(table);
    shown = JSON.stringify(table);
  } catch (error) {
    shown = "";
    const dead = error.status === 401 || error.status === 404;
    tell(byId("problem"), dead ? "This invitation no longer works. Scan the code on the GM’s screen again." : error.message);
    byId("pick").hidden = true;
    if (dead) return;
  }
  setTimeout(listSeats, LOOK_AGAIN);
}

function draw({ name, title, seats }) {
  if (!shown) tell(byId("problem"));
  tell(byId("table-name"), name || title);
  const seat = ({ name, taken }) =>
    button([name, taken && element("small", {}, "taken")], () => take(name), { class: "seat", disabled: taken });
  fill(byId("seats"), seats.map(seat));
  byId("hint").textContent = seats.some(({ taken }) => taken)
    ? "Is your name taken? Ask the GM to tap Free offline seats, under Invite."
    : "Not listed? Ask the GM to add your hero, and the name will appear here.";
  byId("pick").hidden = false;
}

addEventListener("hashchange", () => location.reload());
listSeats();
