// The GM's dialogs that the server draws: rulings, and the reference of lines.

import { show } from "./dialogs.js";
import { morph, parse } from "./morph.js";
import { play } from "./moves.js";
import { ask, byId, element, fill, tableId } from "./page.js";

async function load(name, token) {
  try {
    morph(byId(name), parse(await ask(`/t/${tableId}/${name}`, token)));
  } catch (error) {
    fill(byId(name), element("p", { class: "notice", role: "alert" }, error.message));
  }
}

export async function openDrawn(name, token) {
  await load(name, token);
  show(name);
}

export function watchRulings(link) {
  async function rule(control, value) {
    await play(link, `ruling ${control.closest("[data-ruling]").dataset.ruling} ${value}`);
    await load("rulings", link.token);
  }
  byId("rulings").addEventListener("click", ({ target }) => {
    if (target.matches("[aria-pressed=false]")) rule(target, target.dataset.value);
  });
  byId("rulings").addEventListener("change", ({ target }) => {
    if (target.value && target.reportValidity()) rule(target, Number(target.value));
  });
}
