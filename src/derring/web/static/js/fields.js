// One control for each kind of blank. Each gives its `node`, and its `value()`.

import { button, element, fill } from "./page.js";
import { matcher } from "./search.js";

const FEW = 12;
const LONG_NOTE = 40;
let made = 0;

const caption = (blank) => blank.label || blank.name;
const group = (blank, ...children) =>
  element("fieldset", { class: "field wide" }, element("legend", {}, caption(blank)), children);

/** Chips to pick from. More than a few scroll, and are narrowed by what is typed in `box`, or else in a box of their own. */
function picks(blank, chips, box) {
  const list = element("div", { class: chips.length > FEW ? "choices long" : "choices" }, chips);
  if (chips.length <= FEW) return list;
  const words = "Type to find";
  const find = box ?? element("input", { type: "search", placeholder: words, "aria-label": `${words}: ${caption(blank)}` });
  find.addEventListener("input", () => {
    const holds = matcher(find.value);
    for (const chip of chips) chip.hidden = !holds(chip.textContent) && !chip.matches(":has(:checked), [aria-pressed=true]");
  });
  if (box) return list;
  // Enter picks the first that is found, so that it never sends the form with the choice as it was.
  find.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    if (find.value.trim()) chips.find((chip) => matcher(find.value)(chip.textContent))?.click();
  });
  return [find, list];
}

// The server leaves out whatever has its default.
const USUAL = { prefix: "", value: "", values: [], choices: [], note: "", low: null, high: null, usual: null };

/** The offer that an element shows, or is part of. */
export function offerAt(node) {
  const offer = JSON.parse(node.closest("[data-offer]").dataset.offer);
  return { ...offer, blanks: offer.blanks.map((blank) => ({ ...USUAL, ...blank })) };
}

export const field = (blank) => ({ blank, ...KINDS[blank.kind](blank, `field-${made++}`) });

const KINDS = {
  text(blank) {
    const input = element("input", { value: blank.value, required: blank.required, autocomplete: "off" });
    const chips = blank.choices.map((text) => button(text, () => (input.value = text), { class: "choice" }));
    const label = element("label", { class: "field" }, caption(blank), input);
    return { node: element("div", { class: "wide" }, label, chips.length && picks(blank, chips, input)), value: () => input.value };
  },

  number(blank, id) {
    const { low: min, high: max, required, usual: placeholder } = blank;
    const inputmode = (required && !blank.value) || (min ?? -1) >= 0 ? "numeric" : null;
    const input = element("input", { id, type: "number", min, max, required, inputmode, placeholder, onfocus: () => input.select() });
    const set = (value) => (input.value = value.replace("−", "-").replace("+", ""));
    set(blank.value);
    const step = (by) => () => {
      const from = input.value === "" ? (placeholder ?? 0) : Math.round(Number(input.value));
      input.value = Math.min(max ?? Infinity, Math.max(min ?? -Infinity, from + by));
    };
    const node = element(
      "div",
      { class: "field" },
      element("label", { for: id }, caption(blank)),
      element(
        "div",
        { class: "stepper" },
        button("−", step(-1), { "aria-label": `${caption(blank)} down` }),
        input,
        button("+", step(1), { "aria-label": `${caption(blank)} up` }),
      ),
    );
    return { node, set, value: () => input.value && String(Number(input.value)) };
  },

  choice(blank, id) {
    const only = blank.required && blank.choices.length === 1 ? blank.choices[0] : "";
    const chosen = blank.value || only;
    const choices = chosen && blank.required ? blank.choices : ["", ...blank.choices];
    if (!blank.choices.length) {
      const options = choices.map((value) => element("option", { value, selected: value === chosen }, value || "–"));
      const select = element("select", { required: blank.required }, options);
      return { node: element("label", { class: "field wide" }, caption(blank), select), value: () => select.value };
    }
    const wording = new Map(blank.wording);
    const chips = (blank.required || (chosen && !blank.clears) ? blank.choices : choices).map((value) =>
      element(
        "label",
        { class: "choice" },
        element("input", { type: "radio", name: id, value, checked: value === chosen, required: blank.required }),
        wording.get(value) ?? (value || "none"),
      ),
    );
    const node = group(blank, picks(blank, chips));
    return { node, value: () => node.querySelector(":checked")?.value ?? "" };
  },

  many(blank) {
    let picked = [...blank.values];
    const chips = blank.choices.map((value) =>
      button(value, () => pick(picked.includes(value) && !blank.repeats ? picked.filter((each) => each !== value) : [...picked, value]), {
        class: "choice",
      }),
    );
    function pick(values) {
      picked = values;
      blank.choices.forEach((value, at) => {
        const place = picked.flatMap((each, index) => (each === value ? [index + 1] : [])).join(", ");
        chips[at].setAttribute("aria-pressed", Boolean(place));
        fill(chips[at], place && element("b", { class: "place", "aria-hidden": "true" }, place), value);
      });
    }
    pick(picked);
    const clear = button("Clear", () => pick([]), { class: "quiet" });
    const node = group(blank, picks(blank, [...chips, clear]));
    return { node, value: () => picked };
  },

  flag(blank) {
    const input = element("input", { type: "checkbox", checked: Boolean(blank.value) });
    const words = element("span", {}, caption(blank), blank.note && element("small", {}, blank.note));
    return {
      node: element("label", { class: blank.note?.length > LONG_NOTE ? "flag wide" : "flag" }, input, words),
      value: () => (input.checked ? "on" : ""),
    };
  },
};
