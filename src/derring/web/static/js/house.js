// Files of house rules and of mechanics: from this device, or from another of the host's tables.

import { ask, byId, device, element, packed, save } from "./page.js";

const path = (id) => `/api/tables/${id}/house-rules`;

export async function fromFile(file, what = "a file of house rules", largest = 47_000) {
  if (file.size > largest) throw new Error(`${file.name} is too large to be ${what}.`);
  return packed(file);
}

export const mechanicIn = (file) => fromFile(file, "a mechanic", 65_536);
export const fromTable = async (table) => ({ name: table.name, text: await ask(path(table.id), table.gm_token) });
export const upload = (id, token, body) => ask(path(id), token, { method: "POST", body });

export const saveToml = (text, name) => save(new Blob([text], { type: "application/toml" }), `${name}.toml`);
export const download = async (id, token) => saveToml(await ask(path(id), token), "house-rules");

/** The host's tables that can be opened; none on a device without the host key. */
export async function hostTables() {
  const tables = await ask("/api/tables", device.get("host-key", "")).catch(() => []);
  return tables.filter((table) => !table.problem);
}

export function listTables(select, tables) {
  select.replaceChildren(select.options[0], ...tables.map((table) => element("option", { value: table.id }, table.name || table.title)));
  select.closest("label").hidden = !tables.length;
}

/** What a form's two fields for house rules hold: a file, or else one of `tables`. */
export function chosenHouseRules(tables) {
  const [file] = byId("house-file").files;
  const table = tables.find(({ id }) => id === byId("house-table").value);
  return file ? fromFile(file) : table && fromTable(table);
}
