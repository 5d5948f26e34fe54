// The modifiers of a power that has no price: a short list to tick, and a box for any that the table does not know.

import { field } from "./fields.js";
import { element, labelled, select } from "./page.js";

/** What a ticked modifier asks for: a number, one of its choices, or one of the other `powers`. */
function answerFor({ name, details: [asked] }, given, powers) {
  if (!asked) return { text: () => name };
  const label = `${name}: ${asked.label}`;
  if (asked.key === "times") {
    const { node, value } = field({ kind: "number", label, value: given, low: 1, high: null, usual: null });
    node.querySelector("input").placeholder = asked.hint;
    return { node, text: () => `${name} ${value()}`.trim() };
  }
  const all = [...new Set([...(asked.key === "power" ? powers : asked.choices), given])].filter(Boolean);
  const control = select(all.map((each) => [each, each]), given);
  return { node: labelled(label, control), text: () => `${name} (${control.value})`, idle: !all.length };
}

/** `old` has the modifiers as they were saved, such as `Accurate 2`, for its keys. So does `chosen()`. */
export function modifierTicks(all, effect, old, powers, changed) {
  const left = new Set(Object.keys(old));
  const rows = all.map((modifier) => {
    const { name, notes } = modifier;
    const saved = [...left].find((each) => each === name || (each.startsWith(name) && /^ (\d+|\(.*\))$/.test(each.slice(name.length))));
    left.delete(saved);
    const tick = field({ kind: "flag", label: name, note: notes, value: saved });
    const answer = answerFor(modifier, saved?.slice(name.length + 1).replace(/^\((.*)\)$/, "$1") ?? "", powers);
    return { modifier, tick, answer, node: element("div", { class: "tick" }, tick.node, answer.node) };
  });
  const others = element("input", { value: [...left].join(", "), autocomplete: "off" });
  const summary = element("summary");
  const chosen = () => [...rows.filter(({ tick }) => tick.value()).map(({ answer }) => answer.text()), others.value.trim()].filter(Boolean);

  function draw() {
    for (const { modifier, tick, answer, node } of rows) {
      node.hidden = !tick.value() && (answer.idle || !modifier.effects.includes(effect()));
      if (answer.node) answer.node.hidden = !tick.value();
    }
    summary.textContent = ["Modifiers", chosen().join(", ")].filter(Boolean).join(": ");
  }

  function stepped({ target }) {
    if (!target.closest("button")) return;
    draw();
    changed();
  }

  const list = element("div", { class: "ticks" }, rows.map(({ node }) => node), labelled("Others, which the GM applies", others));
  return {
    nodes: [element("details", { oninput: draw, onclick: stepped }, summary, list)],
    search: draw,
    chosen: () => Object.fromEntries(chosen().map((each) => [each, 1])),
    details: () => [],
  };
}
