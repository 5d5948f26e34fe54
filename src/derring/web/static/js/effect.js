// One effect of a power being built: its rank, parameters, extras and flaws.

import { settingField, settingsOf, stepper } from "./effect-settings.js";
import { field } from "./fields.js";
import { modifierPicker } from "./modifier-picker.js";
import { modifierTicks } from "./modifier-ticks.js";
import { button, element, fill, labelled, select } from "./page.js";
import { plainly } from "./search.js";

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
    const drawing = { taken: modifiers.chosen(), saved: given === old?.settings, changed };
    settings = settingsOf(options, chosen, modifiers.details(), given).map((each) => ({ key: each.key, ...settingField(each, given[each.key] ?? "", drawing) }));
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
