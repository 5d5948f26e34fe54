// Importing at a table: the GM's characters, or the sheet of a player's own hero.

import { openImportDialog } from "./import-dialog.js";
import { heading, kept, previewOf, reading, update } from "./import-preview.js";
import { ask, element, labelled, select, tableId } from "./page.js";

const sender = (token) => (route, body) => ask(`/api/tables/${tableId}/${route}`, token, { method: "POST", body });
const note = "Undo takes it back.";

export function openImport(token) {
  const send = sender(token);
  async function read(source) {
    const upload = await source.upload();
    const view = previewOf(source, await send("import/preview", upload));
    return { ...view, bring: () => send("import", { ...upload, take: view.taken(), welcome: true }) };
  }
  openImportDialog({ title: "Import characters", key: "table", note, read });
}

/** Fill the sheet of `who`, and no other. */
export function openOwnImport(token, who) {
  const send = sender(token);
  async function read(source) {
    const [upload, chosen] = [{ ...(await source.upload()), who }, kept(source, "own")];
    // The text may have changed, and no longer have the one who was picked.
    let seen = await send("sheet/preview", upload);
    if (chosen.name !== seen.taken && seen.names.includes(chosen.name)) seen = await send("sheet/preview", { ...upload, take: chosen.name });
    const { names, taken, character } = seen;
    const preview = { ...seen, characters: character ? [character] : [] };
    const { marked, all } = character ? reading(source, preview, character) : {};
    function pick() {
      chosen.name = which.value;
      source.read();
    }
    const options = names.map((name) => [name, name]);
    const which = select(taken ? options : [["", "Choose…"], ...options], taken, { onchange: pick });
    const node = [
      heading(names.length > 1 ? source.name : taken, preview),
      names.length > 1 && labelled("Which character?", which),
      character && element("div", { class: "incoming" }, marked, element("div", { class: "outcome" }, update(character)), all),
    ];
    return { node, preview, count: () => preview.characters.length, bring: () => send("sheet/import", { ...upload, take: taken }) };
  }
  openImportDialog({ title: `Fill in ${who}`, key: `own:${who}`, note, read });
}
