// One control for each kind of blank. Each gives its `node`, and its `value()`.

import { ask, button, device, element, fill, labelled, tableId, tokenIn } from "./page.js";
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

/** Gives each of a form's blanks that `values` names its value. */
function enter(form, values) {
  for (const [name, value] of Object.entries(values)) {
    for (const input of form.querySelectorAll(`[data-blank="${name}"] input`)) {
      if (input.type === "checkbox") input.checked = Boolean(value);
      else if (input.type !== "radio") input.value = value;
      else if (input.value === value) input.checked = true;
    }
  }
}

/** What the table finds would help most, and then the rest. What is typed in `box` narrows them. */
function pickList({ name, picks: [who, verb] }, box) {
  const list = element("div", { class: "choices picks" }, element("small", {}, "Finding what would help…"));
  const token = tokenIn(location.hash) || device.get(`seat:${tableId}`, "");
  let rows = [];
  let entered = {};
  function narrow() {
    // What is typed over a pick starts afresh, without the rest of that pick.
    const rest = Object.keys(entered).filter((each) => each !== name && entered[each]);
    if (rest.length) enter(list.closest("form"), Object.fromEntries(rest.map((each) => [each, ""])));
    entered = {};
    const holds = matcher(box.value);
    for (const row of rows) {
      row.hidden = !holds(row.textContent);
      row.setAttribute("aria-pressed", false);
    }
  }
  function rowFor({ label, values, helps, note }) {
    const choose = () => {
      enter(list.closest("form"), (entered = values));
      for (const each of rows) each.setAttribute("aria-pressed", each === row);
    };
    const row = button(label, choose, { class: "choice" });
    if (helps || note) row.append(element("small", {}, [helps, note].filter(Boolean).join(" · ")));
    return row;
  }
  box.placeholder = "Pick one, or type any";
  box.addEventListener("input", narrow);
  ask(`/t/${tableId}/form/picks`, token, { method: "POST", body: { who, verb } })
    .catch(() => []) // The box still takes any name.
    .then((found) => {
      fill(list, (rows = found.map(rowFor)));
      narrow();
    });
  return list;
}

// The server leaves out whatever has its default.
const USUAL = { prefix: "", value: "", values: [], choices: [], note: "", low: null, high: null, usual: null };

export const withUsual = (blank) => ({ ...USUAL, ...blank });

/** The offer that an element shows, or is part of. */
export function offerAt(node) {
  const offer = JSON.parse(node.closest("[data-offer]").dataset.offer);
  return { ...offer, blanks: offer.blanks.map(withUsual) };
}

export function field(blank) {
  const control = KINDS[blank.kind](blank, `field-${made++}`);
  control.node.dataset.blank = blank.name;
  return { blank, ...control };
}

const KINDS = {
  text(blank) {
    const input = element("input", { value: blank.value, required: blank.required, autocomplete: "off" });
    const chips = blank.choices.map((text) => button(text, () => (input.value = text), { class: "choice" }));
    const label = labelled(caption(blank), input);
    const list = blank.picks ? pickList(blank, input) : chips.length && picks(blank, chips, input);
    return { node: element("div", { class: "wide" }, label, list), value: () => input.value };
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
