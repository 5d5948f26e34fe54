// The host's front page: new tables, saved ones and samples.

import { fromFile, fromTable, listTables } from "./house.js";
import { ask, button, byId, device, element, fill, tab, tell, tokenIn } from "./page.js";

const form = byId("new-table");
const screenOf = (table) => `/t/${table.id}#${table.gm_token}`;
const when = (time) => new Date(time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
let key;
let openable = [];

async function enter(given) {
  key = given || device.get("host-key", "");
  history.replaceState(null, "", "/"); // The key should not sit in an address bar that the room can see.
  try {
    const tables = await ask("/api/tables", key);
    device.set("host-key", key);
    fill(byId("tables"), tables.map(savedTable));
    listTables(byId("house-table"), (openable = tables.filter((table) => !table.problem)));
    byId("saved").hidden = !tables.length;
    tell(byId("problem"));
    [byId("no-key").hidden, byId("hosting").hidden] = [true, false];
  } catch (error) {
    const wrong = error.status === 401;
    tell(byId("problem"), wrong ? given && "That host key is not this server’s." : error.message);
    [byId("no-key").hidden, byId("hosting").hidden] = [!wrong, true];
  }
}

function savedTable(table) {
  const name = table.name || table.title;
  const about = [table.title !== name && table.title, table.heroes.join(", "), when(table.played)].filter(Boolean).join(" · ");
  const words = [element("b", {}, name), element("small", {}, table.problem || about)];
  async function remove() {
    if (!confirm(`Remove “${name}”? Its file moves to the trash folder among Derring’s data.`)) return;
    try {
      await ask(`/api/tables/${table.id}`, key, { method: "DELETE" });
      await enter(key);
    } catch (error) {
      tell(byId("problem"), error.message);
    }
  }
  return element(
    "li",
    {},
    table.problem ? unopenable(table, words) : element("a", { class: "button saved", href: screenOf(table) }, words),
    button("Remove", remove, { class: "quiet", "aria-label": `Remove ${name}` }),
  );
}

/** The row of a table that cannot open, which offers its backups once they are known. */
function unopenable(table, words) {
  const path = `/api/tables/${encodeURIComponent(table.id)}`;
  const row = element("div", { class: "saved" }, words);
  function offer(backups) {
    if (!backups.length) return;
    const choice = element("select", {}, backups.map(({ name, made }) => element("option", { value: name }, when(made))));
    async function restore({ currentTarget: control }) {
      control.disabled = true;
      try {
        await ask(`${path}/restore`, key, { method: "POST", body: { backup: choice.value } });
        await enter(key);
      } catch (error) {
        tell(byId("problem"), error.message);
        byId("problem").scrollIntoView({ block: "nearest" });
        control.disabled = false;
      }
    }
    row.append(
      element("div", { class: "row" }, element("label", { class: "field" }, "Backup from", choice), button("Restore backup", restore)),
      element("small", {}, "Later moves are left out. The present file is kept in the trash folder."),
    );
  }
  ask(`${path}/backups`, key).then(offer, (error) => error.status === 404 || tell(byId("problem"), error.message));
  return row;
}

function houseRules() {
  const [file] = byId("house-file").files;
  const table = openable.find(({ id }) => id === byId("house-table").value);
  return file ? fromFile(file) : table && fromTable(table);
}

async function open(path, body, control, notice) {
  control.disabled = true;
  try {
    if (body.heroes) body.house_rules = await houseRules();
    const table = await ask(path, key, { method: "POST", body });
    if (table.skipped) alert(table.skipped.join("\n"));
    if (body.heroes) tab.set("new-table", table.id);
    location.assign(screenOf(table));
  } catch (error) {
    tell(notice, error.message);
    notice.scrollIntoView({ block: "nearest" });
    control.disabled = false;
  }
}

function showAddOns() {
  for (const set of form.querySelectorAll("[data-add-ons]")) {
    set.hidden = set.disabled = set.dataset.addOns !== form.elements.game.value;
  }
}

form.addEventListener("change", showAddOns);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const data = new FormData(form);
  const game = [data.get("game"), ...data.getAll("add-on").map((name) => `+${name.replace(/^\+/, "")}`)].join(" ");
  const heroes = data.get("heroes").split(/[,，、]/).map((name) => name.trim()).filter(Boolean);
  open("/api/tables", { game, heroes, name: data.get("title").trim() }, form.querySelector(".huge"), byId("form-problem"));
});
byId("samples").addEventListener("click", ({ target }) => {
  if (target.dataset.sample) open("/api/samples", { game: target.dataset.sample }, target, byId("problem"));
});
byId("campaign-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  const notice = byId("restore-problem");
  const limit = Number(target.dataset.largest);
  tell(notice);
  if (file?.size > limit) tell(notice, `A campaign may hold at most ${limit / 2 ** 20} MB.`);
  else if (file) await open("/api/campaigns", file, target, notice);
  target.value = "";
});
byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  enter(tokenIn(byId("key").value));
});
addEventListener("hashchange", () => enter(tokenIn(location.hash)));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

showAddOns();
enter(tokenIn(location.hash));
