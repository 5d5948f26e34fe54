// The lobby's saved tables: opening, renaming and removing them, their backups, and the trash.

import { ask, button, byId, element, fill, labelled, newNotice, screenOf, select, tell } from "./page.js";

export const when = (time) => new Date(time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const pathOf = (table) => `/api/tables/${encodeURIComponent(table.id)}`;
const nameOf = (table) => (table.problem && table.name === table.id ? "A table whose name cannot be read" : table.name || table.title);
let key;
let refresh;

/** `changed` is called once something has been changed, to list them all again. */
export function showTables(tables, removed, hostKey, changed) {
  [key, refresh] = [hostKey, changed];
  fill(byId("tables"), tables.map(savedTable));
  fill(byId("removed"), removed.map(removedTable));
  byId("trash").querySelector("summary").textContent = `Trash (${removed.length})`;
  byId("trash").hidden = !removed.length;
  byId("saved").hidden = !tables.length && !removed.length;
}

function savedTable(table) {
  const name = nameOf(table);
  const notice = newNotice();
  function remove({ currentTarget }) {
    if (confirm(`Remove “${name}”? You can put it back from the trash.`)) change(currentTarget, notice, pathOf(table), "DELETE");
  }
  const removal = button("Remove", remove, { "aria-label": `Remove ${name}` });
  if (table.problem) {
    const upkeep = element("div", { class: "upkeep" }, backups(table, notice), removal);
    return element("li", {}, element("div", { class: "saved" }, words(table)), upkeep, notice);
  }
  const upkeep = element("div", { class: "upkeep", hidden: true });
  function toggle({ currentTarget }) {
    upkeep.hidden = !upkeep.hidden;
    currentTarget.setAttribute("aria-expanded", !upkeep.hidden);
    fill(upkeep, !upkeep.hidden && [renaming(table, notice), backups(table, notice), removal]);
  }
  const more = button("More", toggle, { class: "quiet", "aria-label": `More for ${name}`, "aria-expanded": "false" });
  return element("li", {}, element("a", { class: "button saved", href: screenOf(table) }, words(table)), more, upkeep, notice);
}

function removedTable(table) {
  const name = nameOf(table);
  const notice = newNotice();
  function putBack({ currentTarget }) {
    if (table.replaced && !confirm(`Put this “${name}” back? The one in use goes to the trash in its place.`)) return;
    change(currentTarget, notice, "/api/trash/restore", "POST", { file: table.file });
  }
  const note = table.replaced ? "Replaced by another copy" : !table.file && "Only its backups are left";
  return element(
    "li",
    {},
    element("div", { class: "saved" }, words(table), note && element("small", {}, note)),
    table.file && !table.problem && button("Put back", putBack, { "aria-label": `Put back ${name}` }),
    !table.replaced && element("div", { class: "upkeep" }, backups(table, notice)),
    notice,
  );
}

function words(table) {
  const about = [table.title !== nameOf(table) && table.title, table.heroes.join(", "), when(table.played)].filter(Boolean).join(" · ");
  return [element("b", {}, nameOf(table)), element("small", {}, table.problem || about)];
}

function renaming(table, notice) {
  const field = element("input", { value: nameOf(table), required: true, maxlength: 80, autocomplete: "off" });
  const save = element("button", {}, "Rename");
  function onsubmit(event) {
    event.preventDefault();
    change(save, notice, pathOf(table), "PATCH", { name: field.value });
  }
  return element("form", { class: "row", onsubmit }, labelled("Name", field), save);
}

/** A place that offers a table's backups once they are known. */
function backups(table, notice) {
  const place = element("div");
  function offer(found) {
    if (!found.length) return fill(place, element("small", {}, "It has no backups."));
    const choice = select(found.map(({ name, made }) => [name, when(made)]));
    function restore({ currentTarget }) {
      const question = `Take “${nameOf(table)}” back to ${choice.selectedOptions[0].text}?`;
      if (table.gm_token && !confirm(question)) return;
      change(currentTarget, notice, `${pathOf(table)}/restore`, "POST", { backup: choice.value });
    }
    fill(
      place,
      element("div", { class: "row" }, labelled("Backup from", choice), button("Restore backup", restore)),
      element("small", {}, "Later moves are left out. The file that has them is kept in the trash."),
    );
  }
  ask(`${pathOf(table)}/backups`, key).then(offer, (error) => (error.status === 404 ? offer([]) : tell(notice, error.message)));
  return place;
}

async function change(control, notice, path, method, body) {
  control.disabled = true;
  try {
    await ask(path, key, { method, body });
    await refresh();
  } catch (error) {
    tell(notice, error.message);
    notice.scrollIntoView({ block: "nearest" });
    control.disabled = false;
  }
}
