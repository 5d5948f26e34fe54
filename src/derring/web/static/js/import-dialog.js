// The one dialog for importing: pasted text or files on one side, and what was read of them on the other.

import { dialog, show } from "./dialogs.js";
import { warningList } from "./import-preview.js";
import { byId, element, fill, labelled, newNotice, tab, tableId, tell } from "./page.js";
import { pasteBox, placed } from "./paste-box.js";
import { charactersIn, encodingOptions } from "./uploads.js";

const PAUSE_MS = 400;

/**
 * A `place` is where the characters go. It has a `title`, a `key` under which unsent text is kept, and a `note` for the foot.
 * It may take `several` files, and have `done` called with the log. Its `read(source)` resolves to a view of that source:
 * a `node`, the `preview`, `count()` of those who are taken, and `bring()`. `told(warning)` is for one that the preview gave under another name.
 */
export function openImportDialog(place) {
  const draft = `pasted:${tableId}:${place.key}`;
  const found = element("div", { class: "readings" });
  const count = element("p", { role: "status" });
  const go = element("button", { class: "primary" }, "Import");
  const box = pasteBox(edited);
  let sources = [];
  let pause;
  let sending = false;

  /** Pasted text, or a file. `kept` holds what the user has chosen, from one reading to the next. */
  function source(file, kept = new Map()) {
    const [problem, shown] = [newNotice(), element("div", { class: "reading" })];
    const guess = element("option", { value: "" }, "Work it out");
    const encoding = element("select", { onchange: () => it.read() }, guess, encodingOptions());
    const encodingField = element("label", { class: "field", hidden: true }, "Encoding", encoding);
    const it = {
      file,
      kept,
      problem,
      name: file?.name ?? "The pasted text",
      node: element("div", { class: "reading" }, problem, encodingField, shown),
      asked: 0,
      upload: async () => (it.file ? { ...(await charactersIn(it.file)), encoding: encoding.value } : { name: "pasted text", text: box.field.value }),
      select: box.select,
      outdate() {
        it.view = null;
        it.busy = shown.inert = true;
        refresh();
        return ++it.asked;
      },
      async read() {
        const mine = it.outdate();
        const answer = await place.read(it).catch((error) => error);
        if (mine !== it.asked || !sources.includes(it)) return;
        it.busy = shown.inert = false;
        it.view = answer instanceof Error ? null : answer;
        const guessed = it.view?.preview.guessed_encoding;
        if (guessed) guess.textContent = `${guessed} (a guess)`;
        encodingField.hidden = !it.file || (encodingField.hidden && Boolean(it.view) && !guessed);
        tell(problem, it.view ? "" : answer.message);
        fill(shown, it.view?.node);
        if (it.view && sources.length === 1) showText(it);
        refresh();
      },
    };
    return it;
  }

  /** A file that is a stat block goes into the box, where it can be corrected. */
  function showText({ file, view: { preview } }) {
    if (!preview.text) return;
    if (file) box.write(preview.text);
    box.mark(placed(preview.text, preview.characters.flatMap((each) => each.pieces)));
  }

  function use(chosen) {
    clearTimeout(pause);
    sources = chosen;
    fill(found, sources.map((each) => each.node));
    refresh();
  }

  function edited() {
    tab.set(draft, box.field.value);
    if (!box.field.value.trim()) return use([]);
    const [only] = sources.length === 1 ? sources : [];
    if (!only || only.file) use([source(null, only?.kept)]);
    chooser.value = "";
    sources[0].outdate();
    clearTimeout(pause);
    pause = setTimeout(sources[0].read, PAUSE_MS);
  }

  async function choose(files) {
    if (!files.length) return;
    const chosen = files.map((file) => source(file));
    box.write("");
    use(chosen);
    chosen.forEach((each) => each.outdate());
    for (const each of chosen) await each.read();
  }

  function refresh() {
    const taken = sources.reduce((sum, each) => sum + (each.view?.count() ?? 0), 0);
    const busy = sources.some((each) => each.busy);
    count.textContent = busy ? "Reading…" : taken ? `${taken} chosen. ${place.note}` : "";
    go.disabled = sending || busy || !taken;
    form.classList.toggle("beside", Boolean(box.field.value.trim()));
  }

  /** Each source is brought by itself, and one that fails stays, with its error. */
  async function submit(event) {
    event.preventDefault();
    sending = true;
    refresh();
    const [log, news] = [[], []];
    for (const each of sources.filter(({ view }) => view?.count())) {
      try {
        const { view } = each;
        const answer = await view.bring();
        log.push(...answer.log);
        news.push(...(answer.warnings ?? []).filter((text) => !view.preview.warnings.includes(text) && !view.told?.(text)));
        if (!each.file) tab.set(draft, null);
        use(sources.filter((other) => other !== each));
      } catch (error) {
        tell(each.problem, error.message);
        each.problem.scrollIntoView({ block: "center" });
      }
    }
    sending = false;
    refresh();
    if (log.length) place.done?.(log);
    const told = [element("p", { role: "status" }, place.done ? log.join(" ") : "Imported."), warningList(news)];
    const close = element("div", { class: "actions" }, element("button", { type: "button", "data-close": true }, "OK"));
    if (sources.length) log.length && found.prepend(element("div", { class: "reading" }, told));
    else if (news.length) fill(form, told, close);
    else dialog("import").close();
  }

  // Emptied on each press, so that a file can be mended and chosen again.
  const chooser = element("input", { type: "file", multiple: place.several, onchange: () => choose([...chooser.files]), onclick: () => (chooser.value = "") });
  const given = element(
    "div",
    { class: "given" },
    box.node,
    labelled(place.several ? "Or choose files" : "Or choose a file", chooser),
    element("p", { class: "help" }, "A stat block as text, a point counter’s save, an .hdc file, or a roster as CSV, TSV or .xlsx."),
  );
  const form = element("form", { onsubmit: submit, onchange: refresh }, element("div", { class: "panes" }, given, found), element("div", { class: "actions" }, count, go));
  fill(byId("import"), form);
  box.write(tab.get(draft, ""));
  edited();
  show("import", place.title);
  box.field.focus();
}
