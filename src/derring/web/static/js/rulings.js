// The GM's dialogs that the server draws: rulings, and the reference of lines.

import { show } from "./dialogs.js";
import { narrow } from "./search.js";
import { download, fromFile, fromTable, hostTables, listTables, mechanicIn, saveToml, upload } from "./house.js";
import { morph, parse } from "./morph.js";
import { play } from "./moves.js";
import { ask, byId, device, fill, hasKeyboard, newNotice, tableId, tell } from "./page.js";

let others = [];

async function load(name, token) {
  try {
    morph(byId(name), parse(await ask(`/t/${tableId}/${name}`, token)));
    narrow(name);
    if (name === "rulings") {
      if (device.get("host-key")) others = (await hostTables()).filter((table) => table.id !== tableId);
      listTables(byId("house-table"), others);
    }
  } catch (error) {
    fill(byId(name), newNotice(error.message));
  }
}

export async function openDrawn(name, token) {
  const find = byId(`${name}-find`);
  if (find) find.value = "";
  await load(name, token);
  show(name);
  if (hasKeyboard()) find?.focus();
}

export function watchRulings(link) {
  async function rule(control, value) {
    const { ruling, addOn } = control.closest(".ruling").dataset;
    await play(link, addOn ? `add-on ${addOn} ${value}` : `ruling ${ruling} ${value}`);
    await load("rulings", link.token);
  }
  const report = (error) => tell(byId("house-said"), error.message);
  async function loadRules(control, file) {
    control.value = "";
    const { log, skipped } = await upload(tableId, link.token, await file);
    await load("rulings", link.token);
    tell(byId("house-said"), [...log, ...skipped].join(" "));
  }
  const mechanics = `/api/tables/${tableId}/mechanics`;
  const refuse = (error) => tell(byId("mechanic-problem"), error.message);
  async function addMechanic(control, file) {
    control.value = "";
    await ask(mechanics, link.token, { method: "POST", body: await file });
    await load("rulings", link.token);
  }
  const ACTS = {
    edit: async (name) => location.assign(`/t/${tableId}/design${name ? `?${new URLSearchParams({ edit: name })}` : ""}#${link.token}`),
    download: async (name) => saveToml(await ask(`${mechanics}/${encodeURIComponent(name)}`, link.token), name),
    async remove(name) {
      if (!confirm("Remove this mechanic, and the points in its pools? Undo brings them back.")) return;
      await play(link, `unload ${name}`);
      await load("rulings", link.token);
    },
  };
  byId("rulings").addEventListener("click", ({ target }) => {
    ACTS[target.dataset.act]?.(target.closest("[data-mechanic]")?.dataset.mechanic).catch(refuse);
    if (target.matches("[aria-pressed=false]")) rule(target, target.dataset.value);
    if (target.matches("[data-download]")) download(tableId, link.token).catch(report);
  });
  byId("rulings").addEventListener("change", ({ target }) => {
    if (!target.value) return;
    if (target.id === "house-file") loadRules(target, fromFile(target.files[0])).catch(report);
    else if (target.id === "mechanic-file") addMechanic(target, mechanicIn(target.files[0])).catch(refuse);
    else if (target.id === "mechanic-gallery") addMechanic(target, { gallery: target.value }).catch(refuse);
    else if (target.id === "house-table") loadRules(target, fromTable(others.find(({ id }) => id === target.value))).catch(report);
    else if (target.reportValidity()) rule(target, target.type === "number" ? Number(target.value) : target.value);
  });
}
