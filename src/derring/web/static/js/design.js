// The designer's page. It keeps what is typed and sends it: only the server turns that into a mechanic.

import { mechanicIn, saveToml } from "./house.js";
import { morph, parse } from "./morph.js";
import { ask, byId, device, fill, screenOf, tab, tableId, tell, tokenIn } from "./page.js";

const PAUSE_MS = 200;
const form = byId("fields");
const home = tableId ? `/t/${tableId}/design` : "/design";
const token = tableId ? tokenIn(location.hash) : device.get("host-key", "");
const loaded = new URLSearchParams(location.search).get("edit");
const kept = loaded ? tab : device; // A change to a table's mechanic is not carried to another day.
const draft = `design:${tableId}:${loaded ?? ""}`;
let latest = 0;
let timer;
let charting = Promise.resolve();

const typed = () => Object.fromEntries(new FormData(form));
const post = (path, body) => ask(path, token, { method: "POST", body });

/** Have the server draw the page. An answer is dropped if more has been typed since. */
async function draw(body) {
  clearTimeout(timer);
  const turn = ++latest;
  const design = await post(`${home}/form`, body);
  if (turn !== latest) return design;
  morph(form, parse(design.form));
  if (!body.values || body.add || body.remove) form.reset();
  morph(byId("wording"), parse(design.wording));
  if (body.values) kept.set(draft, typed());
  byId("making").hidden = byId("result").hidden = false;
  for (const id of ["problem", "form-problem"]) tell(byId(id));
  byId("worth").setAttribute("aria-busy", true);
  charting = charting.then(() => turn === latest && chart(design));
  return design;
}

async function chart({ text, under }) {
  const worth = byId("worth");
  try {
    morph(worth, parse(text && (await post(`${home}/worth?under=${under}`, { text }))));
  } catch (error) {
    fill(worth, error.message);
  }
  worth.setAttribute("aria-busy", false);
}

function complain(error) {
  const door = tableId ? "Open the designer from your table’s Rulings." : "Open the link that derring serve printed, and then the designer.";
  tell(byId("problem"), error.status === 401 ? door : error.message);
  byId("problem").scrollIntoView({ block: "nearest" });
}

async function startFrom(control, source) {
  try {
    if (kept.get(`${draft}:changed`) && !confirm("Start again? This replaces what is in the form.")) return;
    await draw({ start: await source() });
    kept.set(draft, typed());
    kept.set(`${draft}:changed`, false);
  } catch (error) {
    complain(error);
  } finally {
    control.value = "";
  }
}

/** Do something with the finished mechanic, or go to the first field that keeps it from being one. */
const withMechanic = (use) => async () => {
  try {
    const design = await draw({ values: typed() });
    if (design.text) await use(design);
    else (form.querySelector("[aria-invalid]") ?? byId("reading")).focus();
  } catch (error) {
    tell(byId("form-problem"), error.message);
  }
};

async function tryIt({ text, title, dice, under }) {
  const body = { game: "plain", heroes: ["Ash", "Bex"], name: `Trying ${title}`, mechanics: [{ text }], dice, under };
  location.assign(screenOf(await post("/api/tables", body)));
}

async function addIt({ text }) {
  await post(`/api/tables/${tableId}/mechanics`, { text });
  for (const key of [draft, `${draft}:changed`]) kept.set(key, null);
  location.assign(byId("back").href);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  latest++;
  kept.set(draft, typed());
  kept.set(`${draft}:changed`, true);
  clearTimeout(timer);
  timer = setTimeout(() => draw({ values: typed() }).catch(complain), PAUSE_MS);
});
form.addEventListener("click", async ({ target }) => {
  const { add, remove } = target.dataset;
  if (!add && !remove) return;
  const part = target.closest("section");
  await draw({ values: typed(), add, remove }).catch(complain);
  part.querySelector(add ? "fieldset:last-of-type input" : "[data-add]")?.focus();
});
byId("start").addEventListener("change", ({ target }) => startFrom(target, () => (target.value === "-" ? undefined : { gallery: target.value })));
byId("file").addEventListener("change", ({ target }) => target.files[0] && startFrom(target, () => mechanicIn(target.files[0])));
byId("use").addEventListener("click", withMechanic(tableId ? addIt : tryIt));
byId("download").addEventListener("click", withMechanic(({ text, name }) => saveToml(text, name)));

if (tableId) byId("back").href = `/t/${tableId}#${token}`;
draw({ values: kept.get(draft) ?? undefined, edit: loaded ?? undefined }).catch(complain);
