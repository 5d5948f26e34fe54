// What was read of a file or of pasted text, with the choices to be made about each character.

import { button, counted, element, fill } from "./page.js";
import { markOf, placed } from "./paste-box.js";

const MARKS = { unread: "Not understood", doubted: "Check" };

/** The whole of one source. `taken()` lists the characters as the server wants them. */
export function previewOf(source, preview, ...below) {
  const rows = preview.characters.map((each) => row(source, preview, each));
  const forAll = (label, change) =>
    button(label, ({ target }) => {
      for (const each of rows) each.set(change);
      target.dispatchEvent(new Event("change", { bubbles: true }));
    });
  const taken = () => rows.map((each) => each.taken()).filter(Boolean);
  const node = [
    heading(source.name, preview),
    rows.length > 2 &&
      element(
        "div",
        { class: "choices" },
        forAll("Take all", { take: true }),
        forAll("Take none", { take: false }),
        forAll("All heroes", { side: "hero" }),
        forAll("All NPCs", { side: "npc" }),
      ),
    rows.map((each) => each.node),
    below,
  ];
  const renamed = () => taken().filter(({ called }) => called);
  const told = (text) => renamed().some(({ name, called }) => preview.warnings.includes(name + text.slice(called.length)));
  return { node, preview, taken, told, count: () => taken().length };
}

export function heading(name, { format, warnings, characters }) {
  // What a marked piece says is not said twice.
  const isMarked = (text) => characters.some(({ marked }) => marked.includes(text));
  return [element("p", {}, element("b", {}, name), `: ${format}`), warningList(warnings.filter((text) => !isMarked(text)))];
}

/** A stat block's parts beside what they were read as: those that need a look, and all of them folded away. */
export function reading(source, { text }, character) {
  const pieces = placed(text, character.pieces);
  if (!pieces.length) return {};
  const line = (piece) => {
    const mark = markOf(piece);
    const meaning = [mark && element("b", {}, `${MARKS[mark]}: `), mark === "doubted" ? piece.warning : piece.read_as];
    const parts = [element("q", {}, piece.text.trim()), element("span", {}, meaning)];
    return element("li", {}, button(parts, () => source.select(piece), { class: mark }));
  };
  const list = (some) => element("ul", { class: "pieces" }, some.map(line));
  const marked = pieces.filter(markOf);
  return {
    marked: marked.length ? [element("p", { class: "help" }, "Tap one to correct it in the text."), list(marked)] : element("p", { class: "help" }, "All of it was understood."),
    all: element("details", {}, element("summary", {}, `How each part was read (${pieces.length})`), list(pieces)),
  };
}

export function warningList(warnings) {
  if (!warnings.length) return null;
  return element(
    "details",
    { class: "warnings", open: warnings.length <= 5 },
    element("summary", {}, counted(warnings.length, "warning")),
    element("ul", {}, warnings.map((text) => element("li", {}, text))),
  );
}

let groups = 0;

export function radios(label, options, chosen, choose) {
  const name = `import-${++groups}`;
  const chips = Object.entries(options).map(([value, text]) => {
    const input = element("input", { type: "radio", name, value, checked: value === chosen, onchange: () => choose(value) });
    return element("label", { class: "choice" }, input, text);
  });
  return element("div", { class: "choices", role: "radiogroup", "aria-label": label }, chips);
}

const FEW = 6;

/** A few in a sentence; more, one to a line and folded away. */
export function listed(title, items) {
  if (items.length <= FEW) return items.length > 0 && element("p", {}, element("b", {}, `${title}: `), items.join("; "));
  const lines = items.map((each) => element("li", {}, each));
  return element("details", {}, element("summary", {}, `${title} (${items.length})`), element("ul", {}, lines));
}

function sheet({ count, marks, traits, labels, powers, attacks, entries }) {
  const figures = Object.entries(labels).map(([key, label]) => [label, traits[key]]);
  const zeros = figures.filter(([, value]) => value === 0).map(([label]) => label);
  const folded = zeros.length > FEW ? zeros : [];
  const tag = (text, style) => element("span", { class: `tag ${style}` }, text);
  return [
    element(
      "div",
      { class: "tags" },
      count > 1 && tag(`×${count}`, "secret"),
      marks.map((mark) => tag(mark, "secret")),
      figures.map(([label, value]) => typeof value === "number" && !folded.includes(label) && tag(`${label} ${value}`, "plain")),
    ),
    listed("At 0", folded),
    ...figures.map(([label, value]) => typeof value === "string" && listed(label, [value])),
    listed("Powers", powers.map((each) => `${each.name} (${each.effect || "rank"} ${each.rank})`)),
    listed("Attacks", attacks.map((each) => `${each.name} (${each.damage})`)),
    ...Object.entries(entries).map(([title, texts]) => listed(title, texts)),
  ];
}

export function update(character) {
  const changes = character.changes.map(({ label, before, after }) => `${label} ${before} → ${after}`);
  return [
    element("p", { class: "help" }, "Already at the table. Pools, conditions and damage stay as they are."),
    listed("Changes", changes.length ? changes : ["none"]),
    ...sheet(character),
  ];
}

/** What the user has chosen under a key. Only what they touched is in it, so the rest follows the text. */
export function kept(source, key) {
  if (!source.kept.has(key)) source.kept.set(key, {});
  return source.kept.get(key);
}

function row(source, preview, character) {
  const { name, at_table, as_new } = character;
  // A lone character's choices outlast a change of name in the text.
  const chosen = kept(source, preview.characters.length === 1 ? "only" : `called ${name}`);
  const now = () => ({ take: true, side: character.side, way: "update", called: at_table ? `${name} 2` : name, ...chosen });
  const updating = () => at_table && now().way === "update";
  const take = element("input", { type: "checkbox", "aria-label": `Take ${name}`, onchange: () => (chosen.take = take.checked) });
  const called = element("input", { required: true, maxlength: 80, "aria-label": `Name for ${name}`, oninput: () => (chosen.called = called.value) });
  const sides = radios(`${name}’s side`, { hero: "Hero", npc: "NPC" }, now().side, (side) => (chosen.side = side));
  const ways = radios(`Add or update ${name}`, { update: "Update", add: "Add another" }, now().way, (way) => (chosen.way = way));
  const outcome = element("div", { class: "outcome" });
  const { marked, all } = reading(source, preview, character);

  function refresh() {
    const { side } = now();
    take.checked = now().take;
    sides.querySelector(`[value=${side}]`).checked = true;
    sides.hidden = updating();
    called.disabled = updating() || !take.checked;
    called.value = updating() ? name : now().called;
    const added = { ...(as_new ?? character), ...(side === "hero" && { count: 1, marks: [] }) };
    fill(outcome, updating() ? update(character) : sheet(added));
  }
  refresh();
  const header = element("header", { onchange: refresh }, element("label", { class: "flag" }, take), called, sides, at_table && ways);
  return {
    node: element("section", { class: "incoming", "aria-label": name }, header, marked, outcome, all),
    taken: () => now().take && { name, side: now().side, update: updating(), called: updating() ? null : now().called },
    set(change) {
      Object.assign(chosen, change);
      refresh();
    },
  };
}
