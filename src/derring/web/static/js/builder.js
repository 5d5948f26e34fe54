// The power builder. The server prices its design or says what it does, says what is illegal, and writes the line that saves it.

import { dialog, show } from "./dialogs.js";
import { effectEditor } from "./effect.js";
import { field } from "./fields.js";
import { ask, button, byId, counted, element, fill, labelled, newNotice, select, tableId } from "./page.js";
import { play } from "./moves.js";

const path = `/t/${tableId}/builder`;
const notice = (...words) => element("p", { class: "notice" }, words);
const reminder = (words) => element("p", { class: "reminder" }, words);

/** `called` names a power of `who` to start from. */
export async function openBuilder(link, who, called = "") {
  try {
    const bench = await ask(`${path}?who=${encodeURIComponent(who)}`, link.token);
    fill(byId("builder"), builder(link, who, bench, bench.powers.find(({ name }) => name === called)));
  } catch (error) {
    fill(byId("builder"), newNotice(error.message));
  }
  show("builder", `${who}: ${called || "build a power"}`);
}

function builder(link, who, { options, powers, saves }, old) {
  const priced = !options.other;
  const name = element("input", { value: old?.name, required: saves, autocomplete: "off" });
  const descriptors = element("input", { value: old?.descriptors.join(", "), placeholder: "fire, magic", autocapitalize: "off" });
  const others = powers.map((each) => each.name).filter((each) => each !== old?.name);
  const alternate = select([["", "nothing"], ...others.map((each) => [each, each])], old?.alternate_of ?? "");
  const equipment = field({ kind: "flag", label: "Equipment", prefix: "equipment", value: old?.equipment });
  const list = element("div", { class: "effects" });
  const bill = element("section", { class: "bill", "aria-label": priced ? "The price" : "Hints" });
  const total = element("p", { role: "status" });
  const save = element("button", { class: "primary", hidden: !saves }, "Save");
  let effects = [];
  let asked = 0;
  let saving = false;

  const usualName = () => (!priced && effects[0].design().name.trim()) || "New power";
  const design = () => ({
    name: name.value.trim() || usualName(),
    descriptors: [descriptors.value],
    alternate_of: alternate.value,
    equipment: Boolean(equipment.value()),
    effects: effects.map((each) => each.design()),
  });

  /** Resolves to the quote, or to nothing if the design cannot be read. */
  async function reprice() {
    const mine = ++asked;
    if (!priced) Object.assign(name, { placeholder: usualName(), required: saves && !effects[0].design().name.trim() });
    const quote = await ask(path, link.token, { method: "POST", body: { who, was: old?.name, design: design() } }).catch((error) => error);
    if (mine === asked) drawQuote(quote);
    return quote instanceof Error ? null : quote;
  }

  function drawQuote(quote) {
    const failed = quote instanceof Error;
    const against = failed ? quote.message : quote.reasons[0]?.message;
    save.textContent = !failed && quote.allow ? "Allow it" : "Save";
    if (!priced) {
      const begun = old || effects[0].design().name;
      fill(bill, !failed && quote.warnings.map(reminder));
      return fill(total, against ? element("span", { class: "illegal" }, against) : begun ? quote.summary : "Pick an effect.");
    }
    fill(bill, element("h3", { class: "caption" }, "The price"), failed ? notice(quote.message) : itemised(quote), element("small", { class: "help" }, options.credit));
    fill(total, !failed && element("b", {}, counted(quote.total, "point")), against ? element("span", { class: "illegal" }, against) : `With it, ${quote.budget}`);
  }

  function arrange(now) {
    effects = now;
    effects.forEach((each, at) => each.number(at + 1, effects.length));
    fill(list, effects.map(({ node }) => node));
    reprice();
  }

  const editor = (effect) => effectEditor(options, effect, others, reprice, (gone) => arrange(effects.filter((each) => each !== gone)));

  async function submit(event) {
    event.preventDefault();
    if (!saves || saving) return;
    saving = true;
    const force = save.textContent === "Allow it";
    const quote = await reprice();
    if (quote && (!quote.reasons.length || (force && quote.allow))) {
      const answer = await play(link, force ? `force ${quote.line}` : quote.line, { label: `${who}: ${design().name}` });
      if (answer?.status === 200) dialog("builder").close();
    }
    saving = false;
  }

  arrange((old?.effects ?? [null]).map(editor));
  const whole = element("div", { class: "fields" }, labelled("Name", name), labelled("Descriptors", descriptors), others.length && labelled("An alternate of", alternate), priced && equipment.node);
  return element(
    "form",
    { class: priced ? "" : "unpriced", oninput: ({ target }) => target.type !== "search" && reprice(), onsubmit: submit },
    element(
      "div",
      { class: "build" },
      !saves && element("p", { class: "help" }, `${priced ? "Price" : "Try"} any idea here. The GM puts it on your sheet.`),
      ...(priced ? [whole, list, button("Add an effect", () => arrange([...effects, editor(null)]))] : [list, whole]),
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
    warnings.map(reminder),
  ];
}
