// The power builder. The server prices its design, says what is illegal, and writes the line that saves it.

import { dialog, show } from "./dialogs.js";
import { effectEditor, labelled, select } from "./effect.js";
import { field } from "./fields.js";
import { ask, button, byId, element, fill, tableId } from "./page.js";
import { play } from "./moves.js";

const path = `/t/${tableId}/builder`;
const notice = (...words) => element("p", { class: "notice" }, words);

/** `called` names a power of `who` to start from. */
export async function openBuilder(link, who, called = "") {
  try {
    const bench = await ask(`${path}?who=${encodeURIComponent(who)}`, link.token);
    fill(byId("builder"), builder(link, who, bench, bench.powers.find(({ name }) => name === called)));
  } catch (error) {
    fill(byId("builder"), notice(error.message));
  }
  show("builder", `${who}: ${called || "build a power"}`);
}

function builder(link, who, { options, powers, saves }, old) {
  const name = element("input", { value: old?.name, required: saves, autocomplete: "off" });
  const descriptors = element("input", { value: old?.descriptors.join(", "), placeholder: "fire, magic", autocapitalize: "off" });
  const others = powers.map((each) => each.name).filter((each) => each !== old?.name);
  const alternate = select([["", "nothing"], ...others.map((each) => [each, each])], old?.alternate_of ?? "");
  const equipment = field({ kind: "flag", label: "Equipment", prefix: "equipment", value: old?.equipment });
  const list = element("div", { class: "effects" });
  const bill = element("section", { class: "bill", "aria-label": "The price" });
  const total = element("p", { role: "status" });
  const save = element("button", { class: "primary", hidden: !saves }, "Save");
  let effects = [];
  let asked = 0;
  let saving = false;

  const design = () => ({
    name: name.value.trim() || "New power",
    descriptors: [descriptors.value],
    alternate_of: alternate.value,
    equipment: Boolean(equipment.value()),
    effects: effects.map((each) => each.design()),
  });

  /** Resolves to the quote, or to nothing if the design cannot be read. */
  async function reprice() {
    const mine = ++asked;
    const quote = await ask(path, link.token, { method: "POST", body: { who, was: old?.name, design: design() } }).catch((error) => error);
    if (mine === asked) drawQuote(quote);
    return quote instanceof Error ? null : quote;
  }

  function drawQuote(quote) {
    const failed = quote instanceof Error;
    const against = failed ? quote.message : quote.reasons[0]?.message;
    fill(bill, element("h3", { class: "caption" }, "The price"), failed ? notice(quote.message) : itemised(quote), element("small", { class: "help" }, options.credit));
    fill(total, !failed && element("b", {}, `${quote.total} point${quote.total === 1 ? "" : "s"}`), against ? element("span", { class: "illegal" }, against) : `With it, ${quote.budget}`);
    save.textContent = !failed && quote.allow ? "Allow it" : "Save";
  }

  function arrange(now) {
    effects = now;
    effects.forEach((each, at) => each.number(at + 1, effects.length));
    fill(list, effects.map(({ node }) => node));
    reprice();
  }

  const editor = (effect) => effectEditor(options, effect, reprice, (gone) => arrange(effects.filter((each) => each !== gone)));

  async function submit(event) {
    event.preventDefault();
    if (!saves || saving) return;
    saving = true;
    const force = save.textContent === "Allow it";
    const quote = await reprice();
    if (quote && (!quote.reasons.length || (force && quote.allow))) {
      const answer = await play(link, force ? `force ${quote.line}` : quote.line, { label: `${who}: ${name.value}` });
      if (answer?.status === 200) dialog("builder").close();
    }
    saving = false;
  }

  arrange((old?.effects ?? [null]).map(editor));
  return element(
    "form",
    { oninput: ({ target }) => target.type !== "search" && reprice(), onsubmit: submit },
    element(
      "div",
      { class: "build" },
      !saves && element("p", { class: "help" }, "Price any idea here. The GM puts it on your sheet."),
      element("div", { class: "fields" }, labelled("Name", name), labelled("Descriptors", descriptors), others.length && labelled("An alternate of", alternate), equipment.node),
      list,
      button("Add an effect", () => arrange([...effects, editor(null)])),
    ),
    bill,
    element("div", { class: "actions" }, total, save),
  );
}

function itemised({ items, reasons, warnings }) {
  const row = ({ label, amount, style }) => element("tr", { class: style }, element("th", { scope: "row" }, label), element("td", {}, amount));
  return [
    reasons.map(({ message, rule }) => notice(`${message} `, element("span", { class: "rule" }, rule))),
    items.length && element("table", {}, element("tbody", {}, items.map(row))),
    warnings.map((warning) => element("p", { class: "reminder" }, warning)),
  ];
}
