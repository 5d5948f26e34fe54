// The modifiers of a power that has a price: those that it has taken, and a search for more.

import { stepper } from "./effect-settings.js";
import { button, element, fill, hasKeyboard, labelled } from "./page.js";
import { matcher, plainly } from "./search.js";

export function modifierPicker(all, effect, old, changed, redraw) {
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
    const fits = ({ name, effects }) => !taken.has(name) && effects.includes(effect());
    const matches = matcher(input.value);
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
  browse.addEventListener("toggle", () => browse.open && hasKeyboard() && input.focus());
  for (const [name, times] of Object.entries(old)) add(all.find((each) => each.name === name && each.effects.includes(effect())) ?? { name, side: "" }, times);
  const chosen = () => Object.fromEntries([...taken].map(([name, times]) => [name, Math.round(times())]));
  const details = () => all.filter(({ name, effects }) => taken.has(name) && effects.includes(effect())).flatMap((each) => each.details);
  return { nodes: [list, browse], search, chosen, details };
}
