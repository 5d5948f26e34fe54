// The fields for what an effect's line can set, such as its range or its conditions.

import { field } from "./fields.js";
import { element, labelled, select } from "./page.js";

export function stepper(label, value, low, high, changed) {
  const made = field({ kind: "number", label, prefix: "", value: String(value), low, high, required: true });
  for (const each of made.node.querySelectorAll("button")) each.addEventListener("click", changed);
  return made;
}

/** What an effect's line can set. An empty value leaves it to the rules; one that was saved is always kept. */
export function settingsOf(options, effect, asked, saved) {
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

/** The `control` that holds a setting's value, and the `node` that shows it. */
export function settingField(setting, value, { taken, saved, changed }) {
  const { label, choices, hint } = setting;
  if (setting.picks?.length) return pickList(setting, value, taken, saved);
  const shared = setting.shares?.length && shareList(setting, value, changed);
  if (shared) return shared;
  if (setting.suggestions?.length) return wordList(setting, value);
  const odd = choices.some(([each]) => each === value) ? [] : [[value, value]];
  const control = choices.length ? select([...choices, ...odd], value) : element("input", { value, placeholder: hint, autocapitalize: "off" });
  return { control, node: labelled(label, control), folded: setting.advanced && !value };
}
