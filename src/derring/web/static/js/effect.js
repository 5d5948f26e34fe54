// One effect of a power being built: its rank, parameters, extras and flaws.

import { field } from "./fields.js";
import { button, element, fill, labelled, select } from "./page.js";
import { modifierTicks } from "./ticks.js";

function stepper(label, value, low, high, changed) {
  const made = field({ kind: "number", label, prefix: "", value: String(value), low, high, required: true });
  for (const each of made.node.querySelectorAll("button")) each.addEventListener("click", changed);
  return made;
}

/** What an effect's line can set. An empty value leaves it to the rules; one that was saved is always kept. */
function settingsOf(options, effect, asked, saved) {
  const choice = (key, label, all, usual = "") => ({ key, label, choices: [["", usual ? `${usual} (usual)` : "usual"], ...all.map((each) => [each, each])] });
  const { base, base_min: low, base_max: high } = effect;
  // What a modifier asks for stands in for the effect's own field of that key.
  const details = new Map([...effect.details, ...asked].map((each) => [each.key, each]));
  const parameters = [
    choice("action", "Action", options.actions, effect.action),
    choice("range", "Range", options.ranges, effect.range),
    choice("duration", "Duration", options.durations, effect.duration),
  ];
  const found = [
    ...parameters.map((each) => ({ ...each, advanced: Boolean(options.other) })),
    ...[...details.values()].map((each) => (each.choices.length ? choice(each.key, each.label, each.choices, each.hint) : each)),
  ];
  if (low !== high) found.push({ key: "base", label: `Base cost (${low} ${high === null ? "or more" : `to ${high}`})`, choices: [], hint: base });
  const others = Object.keys(saved).filter((key) => !found.some((each) => each.key === key));
  return [...found, ...others.map((key) => ({ key, label: key, choices: [] }))];
}

const split = (text, mark) => text.split(mark).map((each) => each.trim()).filter(Boolean);

/** A list of picks, whose size follows the modifiers `taken`. What was `saved` is kept whole, whatever they allow. */
function pickList({ picks, more, fewer }, value, taken, saved) {
  const given = split(value, ",").map((each) => split(each, "+"));
  const places = picks.slice(0, Math.max(picks.length - (taken[fewer] ?? 0), saved ? given.length : 0, 1));
  const rows = places.map(({ label, choices }, place) => {
    const had = given[place] ?? [choices[0]];
    const length = Math.max(Math.min(1 + (taken[more] ?? 0), choices.length), saved ? had.length : 0);
    return Array.from({ length }, (_, at) => {
      const all = [...new Set([...(at ? [""] : []), ...choices, had[at] ?? choices[0]])];
      const control = select(all.map((each) => [each, each || "no other"]), had[at] ?? "");
      return { control, node: labelled(at ? `${label}, and` : label, control) };
    });
  });
  const text = () => rows.map((row) => row.map(({ control }) => control.value).filter(Boolean).join("+")).join(", ");
  return { control: { get value() { return text(); } }, node: rows.flat().map(({ node }) => node) };
}

/** Free text with commas between, and a list to add to it from. */
function wordList({ label, suggestions }, value) {
  const control = element("input", { value, autocapitalize: "off" });
  const list = select([["", "Choose…"], ...suggestions.map((each) => [each, each])], "");
  list.addEventListener("input", () => {
    control.value = [...new Set([...split(control.value, ","), list.value])].filter(Boolean).join(", ");
    list.value = "";
  });
  return { control, node: [labelled(label, control), labelled("Add one", list)] };
}

/** A number for each of `shares`. Text that is anything else is left as text. */
function shareList({ label, shares }, value, changed) {
  const given = new Map(split(value, ",").map((each) => each.toLowerCase().split(/ (?=\d+$)/)));
  if ([...given].some(([name, count]) => !shares.includes(name) || !count)) return null;
  const counts = shares.map((name) => stepper(name, given.get(name) ?? 0, 0, null, changed));
  const text = () => shares.flatMap((name, at) => (Number(counts[at].value()) ? [`${name} ${counts[at].value()}`] : [])).join(", ");
  return { control: { get value() { return text(); } }, node: [element("p", { class: "caption wide" }, label), ...counts.map(({ node }) => node)] };
}

/** One of the game's effects. Where others are allowed it is a box to type in, over the list that it searches. */
function effectChooser({ effects, other }, name, picked) {
  const names = effects.map((each) => each.name);
  if (!other) {
    const control = select(names.map((each) => [each, each]), name);
    control.addEventListener("input", picked);
    return { control, node: labelled("Effect", control) };
  }
  const { node } = field({ kind: "text", label: "Effect", value: name, choices: names });
  const control = Object.assign(node.querySelector("input"), { placeholder: "Pick below, or type your own" });
  const list = node.querySelector(".choices");
  const follow = () => {
    list.hidden = names.includes(control.value);
    picked();
  };
  list.hidden = Boolean(name);
  control.addEventListener("input", follow);
  list.addEventListener("click", follow);
  control.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (control.value.trim() && !list.hidden) list.querySelector(".choice:not([hidden])")?.click();
  });
  return { control, node };
}

const capital = (text) => `${text[0].toUpperCase()}${text.slice(1)}`;
const plainly = (name) => name.trim().toLowerCase().replace(/[\s_-]+/g, " ");

/** `old` is the effect as it was saved, or null. `design()` gives it as it now stands. `powers` are its owner's others. */
export function effectEditor(options, old, powers, changed, remove) {
  const title = element("h3", { class: "caption" });
  const drop = button("Remove", () => remove(editor), { class: "quiet" });
  const { control: effect, node: chooser } = effectChooser(options, old?.name ?? options.default_effect, picked);
  const kind = () => options.effects.find(({ name }) => plainly(name) === plainly(effect.value)) ?? options.other;
  const rank = stepper("Rank", old?.rank ?? 1, old?.rank === 0 ? 0 : 1, null, changed);
  const about = element("p", { class: "help" });
  const settingsBox = element("div", { class: "fields" });
  const foldedBox = element("div", { class: "fields" });
  const more = element("details", {}, element("summary", {}, "More options"), foldedBox);
  const modifiers = options.other
    ? modifierTicks(options.modifiers, () => kind().name, old?.modifiers ?? {}, powers, changed)
    : modifierPicker(options.modifiers, () => effect.value, old?.modifiers ?? {}, changed, redraw);
  let settings = [];
  let drawn = null;

  /** Rewording an effect that is free text keeps its settings. */
  function picked() {
    drawSettings(kind() === drawn ? values() : {});
    if (options.other) changed();
  }

  const values = () => Object.fromEntries(settings.map(({ key, control }) => [key, control.value]));

  /** A modifier may ask for more, and takes its answers with it when it goes. */
  function redraw(gone = []) {
    drawSettings(Object.fromEntries(Object.entries(values()).filter(([key]) => !gone.some((each) => each.key === key))));
  }

  function drawSettings(given = {}) {
    const chosen = (drawn = kind());
    const { type, base, action, range, duration, notes } = chosen;
    const usual = options.other ? `${range}, ${action === "none" ? "no" : action} action, ${duration}` : `${type}, ${base} a rank`;
    about.textContent = effect.value ? `${capital(usual)}. ${notes}` : "";
    settings = settingsOf(options, chosen, modifiers.details(), given).map((setting) => {
      const { key, label, choices, hint } = setting;
      const value = given[key] ?? "";
      if (setting.picks?.length) return { key, ...pickList(setting, value, modifiers.chosen(), given === old?.settings) };
      const shared = setting.shares?.length && shareList(setting, value, changed);
      if (shared) return { key, ...shared };
      if (setting.suggestions?.length) return { key, ...wordList(setting, value) };
      const odd = choices.some(([each]) => each === value) ? [] : [[value, value]];
      const control = choices.length ? select([...choices, ...odd], value) : element("input", { value, placeholder: hint, autocapitalize: "off" });
      return { key, control, node: labelled(label, control), folded: setting.advanced && !value };
    });
    fill(settingsBox, settings.flatMap(({ node, folded }) => (folded ? [] : node)));
    fill(foldedBox, settings.flatMap(({ node, folded }) => (folded ? node : [])));
    more.hidden = !foldedBox.firstChild;
    modifiers.search();
  }

  drawSettings(old?.settings);
  const editor = {
    node: element(
      "section",
      { class: "effect" },
      element("header", {}, title, drop),
      element("div", { class: "fields" }, chooser, rank.node),
      about,
      settingsBox,
      modifiers.nodes,
      more,
    ),
    number(place, of) {
      title.textContent = of > 1 ? `Effect ${place}` : "What it does";
      drop.hidden = of === 1;
    },
    design: () => ({
      name: effect.value,
      rank: Math.round(Number(rank.value() || 1)),
      settings: values(),
      modifiers: modifiers.chosen(),
    }),
  };
  return editor;
}

function modifierPicker(all, effect, old, changed, redraw) {
  const input = element("input", { type: "search", placeholder: "Search: area, limited, flaw…", autocapitalize: "off" });
  const found = element("div", { class: "found" });
  const list = element("div", { class: "modifiers" });
  const taken = new Map();
  const browse = element("details", {}, element("summary", {}, "Extras and flaws"), labelled("Find a modifier", input), found);
  const described = ({ name, cost, notes }) =>
    element("span", { class: "words" }, element("b", {}, name), element("small", {}, [cost, notes].filter(Boolean).join(" · ")));

  function recount() {
    redraw();
    changed();
  }

  function add(modifier, times) {
    const { name, most, side } = modifier;
    const count = (most !== 1 || times > 1) && stepper(`${name}, times`, times, 1, null, recount);
    count?.node?.addEventListener("input", () => redraw());
    count?.node?.querySelector("label").classList.add("unseen");
    function takeOff() {
      taken.delete(name);
      row.remove();
      redraw(modifier.details);
      browse.firstChild.focus();
      changed();
    }
    const row = element("div", { class: `modifier ${side}` }, described(modifier), count?.node, button("×", takeOff, { "aria-label": `Remove ${name}` }));
    taken.set(name, () => (count ? Number(count.value()) || 1 : 1));
    list.append(row);
  }

  function search() {
    const wanted = input.value.toLowerCase().split(/\s+/);
    const fits = ({ name, effects }) => !taken.has(name) && effects.includes(effect());
    const matches = (text) => wanted.every((word) => text.toLowerCase().includes(word));
    const hits = all.filter((each) => fits(each) && matches(`${each.name} ${each.side} ${each.notes}`));
    const closeness = ({ name }) => matches(name) + (plainly(name) === plainly(input.value));
    hits.sort((one, other) => closeness(other) - closeness(one));
    const pick = (modifier) => () => {
      add(modifier, 1);
      input.value = "";
      browse.open = false;
      browse.firstChild.focus();
      redraw();
      changed();
    };
    const shown = hits.map((each) => button(described(each), pick(each), { class: each.side }));
    fill(found, shown.length ? shown : element("p", { class: "help" }, "No modifier of this effect matches."));
  }

  input.addEventListener("input", search);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (input.value.trim()) found.querySelector("button")?.click();
  });
  browse.addEventListener("toggle", () => browse.open && matchMedia("(pointer: fine)").matches && input.focus());
  for (const [name, times] of Object.entries(old)) add(all.find((each) => each.name === name && each.effects.includes(effect())) ?? { name, side: "" }, times);
  const chosen = () => Object.fromEntries([...taken].map(([name, times]) => [name, Math.round(times())]));
  const details = () => all.filter(({ name, effects }) => taken.has(name) && effects.includes(effect())).flatMap((each) => each.details);
  return { nodes: [list, browse], search, chosen, details };
}
