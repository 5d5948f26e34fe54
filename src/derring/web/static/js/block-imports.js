// Importing on the Prepare page, where characters become stat blocks.

import { openImportDialog } from "./import-dialog.js";
import { heading, kept, listed, previewOf, radios } from "./import-preview.js";
import { element } from "./page.js";

/** Where something here has one of the names, the GM says what becomes of it. */
function question(source, clashes) {
  const chosen = kept(source, "clashes");
  // Replace holds only for the names that it was chosen for.
  if (String(chosen.names) !== String(clashes)) Object.assign(chosen, { names: clashes, way: "number" });
  const ways = radios("If the name is taken", { number: "Keep both", replace: "Replace" }, chosen.way, (way) => (chosen.way = way));
  const help = element("p", { class: "help" }, "If you keep both, the new one gets a number.");
  return { node: clashes.length > 0 && element("div", { class: "incoming" }, listed("Already here", clashes), ways, help), way: () => chosen.way };
}

async function characters(shelf, source) {
  const upload = await source.upload();
  const preview = await shelf.send("import/preview", upload);
  const clash = question(source, preview.clashes);
  const view = previewOf(source, preview, clash.node);
  return { ...view, bring: () => shelf.send("import", { ...upload, take: view.taken(), if_taken: clash.way() }) };
}

/** A file that Derring saved, which is taken whole. */
async function savedBlocks(shelf, source) {
  const { names, clashes } = await shelf.send("load/preview", source.file);
  const preview = { format: "stat blocks and encounters, saved by Derring", warnings: [], characters: [] };
  const clash = question(source, clashes);
  return {
    node: [heading(source.name, preview), Object.entries(names).map(([game, its]) => listed(`For ${game}`, its)), clash.node],
    preview,
    count: () => Object.values(names).flat().length,
    bring: () => shelf.api(`load?if_taken=${clash.way()}`, source.file),
  };
}

/** `game` is that of the library, or empty for a table's shelf. `done` gets the log of each import. */
export function openBlockImport(shelf, game, done) {
  async function read(source) {
    const saved = source.file && (await source.file.slice(0, 200).text()).includes('"derring-library"');
    return (saved ? savedBlocks : characters)(shelf, source);
  }
  const note = game ? "The library has no undo." : "Nobody is put on the table.";
  openImportDialog({ title: "Import stat blocks", key: `shelf:${game}`, several: true, note, read, done });
}
