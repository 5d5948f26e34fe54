// The host's front page: new tables, saved ones and samples.

import { chosenHouseRules, listTables } from "./house.js";
import { offerLibraryBackups } from "./library-backups.js";
import { ask, byId, device, screenOf, tab, tell, tokenIn } from "./page.js";
import { matcher } from "./search.js";
import { showTables } from "./tables.js";

const form = byId("new-table");
let key;
let openable = [];

async function enter(given) {
  key = given || device.get("host-key", "");
  history.replaceState(null, "", "/"); // The key should not sit in an address bar that the room can see.
  try {
    const tables = await ask("/api/tables", key);
    const removed = await ask("/api/trash", key);
    device.set("host-key", key);
    showTables(tables, removed, key, () => enter(key));
    offerLibraryBackups(key);
    listTables(byId("house-table"), (openable = tables.filter((table) => !table.problem)));
    tell(byId("problem"));
    [byId("no-key").hidden, byId("hosting").hidden] = [true, false];
  } catch (error) {
    const wrong = error.status === 401;
    tell(byId("problem"), wrong ? given && "That host key is not this server’s." : error.message);
    [byId("no-key").hidden, byId("hosting").hidden] = [!wrong, true];
  }
}

async function open(path, body, control, notice) {
  control.disabled = true;
  try {
    if (body.heroes) body.house_rules = await chosenHouseRules(openable);
    const table = await ask(path, key, { method: "POST", body });
    const notes = table.skipped ?? table.warnings;
    if (notes) alert(notes.join("\n"));
    if (body.heroes) tab.set("new-table", table.id);
    location.assign(screenOf(table));
  } catch (error) {
    tell(notice, error.message);
    notice.scrollIntoView({ block: "nearest" });
    control.disabled = false;
  }
}

/** Show what belongs to the chosen game, and of its add-ons and the gallery, those that the search finds. */
function showChoices() {
  for (const set of form.querySelectorAll("[data-game]")) set.hidden = set.disabled = set.dataset.game !== form.elements.game.value;
  const holds = matcher(byId("find").value);
  for (const card of form.querySelectorAll(".add-on")) card.hidden = !card.control.checked && !holds(card.textContent);
  const chosen = [...form.querySelectorAll(".add-on:has(:checked:enabled) b")];
  byId("chosen").textContent = chosen.map((title) => `+ ${title.textContent}`).join(" ");
}

/** A game that takes any dice takes those of the first mechanic that is ticked, until others are typed. */
function suggestDice() {
  form.elements.dice.defaultValue = form.querySelector("[name=mechanic]:checked")?.dataset.dice ?? "";
}

form.addEventListener("input", showChoices);
form.addEventListener("input", suggestDice);
byId("find").addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const data = new FormData(form);
  const game = [data.get("game"), ...data.getAll("add-on").map((name) => `+${name.replace(/^\+/, "")}`)].join(" ");
  const heroes = data.get("heroes").split(/[,，、]/).map((name) => name.trim()).filter(Boolean);
  const mechanics = data.getAll("mechanic").map((gallery) => ({ gallery }));
  const body = { game, heroes, mechanics, dice: data.get("dice")?.trim(), under: data.has("under"), name: data.get("title").trim() };
  open("/api/tables", body, form.querySelector(".huge"), byId("form-problem"));
});
form.addEventListener("click", ({ target }) => {
  if (target.dataset.sample) open("/api/samples", { game: target.dataset.sample }, target, byId("form-problem"));
});
byId("campaign-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  const notice = byId("restore-problem");
  tell(notice);
  byId("restoring").hidden = !file;
  if (file) await open("/api/campaigns", file, target, notice);
  byId("restoring").hidden = true;
  target.value = "";
});
byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  enter(tokenIn(byId("key").value));
});
addEventListener("hashchange", () => enter(tokenIn(location.hash)));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

showChoices();
enter(tokenIn(location.hash));
