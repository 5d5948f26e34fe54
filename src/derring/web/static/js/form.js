// An offer's form. Its wording, price, odds and keypad are the table's answer to its fields.

import { cite, dialog, show } from "./dialogs.js";
import { field } from "./fields.js";
import { filledIn, withModifier } from "./form-answer.js";
import { keypad } from "./keypad.js";
import { blanksOf, isModifier, keepModifier } from "./modifiers.js";
import { button, byId, element, fill, tell } from "./page.js";
import { keepTarget, lastTarget } from "./repeats.js";

const RETRY_AFTER = 1000;
const HINTS = 3;
let askAgain = null;

/** Call it whenever the table has changed, so that an open form's price and odds stay true. */
export const refreshForm = () => askAgain?.();

export const titleOf = (offer) => (offer.who ? `${offer.who}: ${offer.label}` : offer.label);

/** `send` gets the offer as it was filled in. With `real`, the keypad is out from the start. */
export function openForm(link, offer, { real, send }) {
  const target = lastTarget(offer);
  const fields = blanksOf(offer)
    .filter((blank) => blank.kind !== "fixed" && !blank.settled)
    .sort((one, other) => (one.kind === "flag") - (other.kind === "flag"))
    .map((blank) => field(target && blank.name === "target" ? { ...blank, value: target } : blank));
  const modifier = fields.find(({ blank }) => isModifier(blank));
  const folded = fields.filter(({ blank }) => blank.advanced);
  const summary = element("summary", {}, "More options");
  const note = element("p", { class: "reminder" });
  const against = element("div", { class: "against", role: "status" });
  const dice = element("div", { class: "real-dice" });
  const swap = button("Real dice", () => {
    real = true;
    drawDice();
  });
  const submit = button("", () => finish(), { class: "primary" });
  const price = element("p", { class: "price", role: "status" });
  const actions = element("div", { class: "actions" }, price, swap, submit);
  const values = () => Object.fromEntries(fields.map(({ blank, value }) => [blank.name, value()]));
  const opened = !target && JSON.stringify(values()); // The values that the offer's own line stands for.
  const isOpen = () => form.isConnected && dialog("form").open;
  let now = offer;
  let latest = null; // The question that the form waits on, or shows the answer to.
  let known = null; // The last answer that had no throws.
  let drawn = null; // The answer in sight. Drawing it again would have a screen reader say it again.
  let preview = "";
  let pad = null;
  let finishing = false;
  let modifierTouched = false;

  function draw(problem = "") {
    byId("form-title").textContent = titleOf(now);
    price.textContent = [now.price.join(" + "), preview, now.odds?.text].filter(Boolean).join(" · ");
    const hints = folded.filter(({ node }) => !node.hidden).slice(0, HINTS);
    summary.dataset.holds = hints.map(({ blank }) => blank.label.split(/[:,]/)[0]).join(", ");
    tell(note, now.note);
    fill(against, problem ? element("p", {}, problem) : cite(now.reasons));
    drawDice();
  }

  function drawDice() {
    if (!real || !now.throws.length) pad = null;
    else if (!pad?.takes(now.throws)) pad = keypad(now.throws, finish);
    if (dice.firstChild !== pad?.node) fill(dice, pad?.node);
    swap.hidden = real || !now.throws.length;
    submit.textContent = offer.verb === "set" ? "Save" : now.label;
    const last = pad?.rest ?? submit;
    if (actions.lastChild !== last) actions.lastChild.replaceWith(last);
  }

  /** Resolves to the answer, or to null if the fields have changed since or the form has closed. */
  function consult(throws = []) {
    const given = values();
    const key = JSON.stringify([given, throws]);
    if (latest?.key === key) return latest.answer;
    const mine = (latest = { key, throws });
    const current = () => latest === mine && isOpen();
    mine.answer = (async () => {
      while (current()) {
        const answer = link.live ? await filledIn(link, offer, given, throws).catch((error) => error) : {};
        if (!current()) break;
        if (answer.offer || answer.status) {
          const problem = answer.problem ?? answer.message;
          now = answer.offer ?? { ...now, line: "", price: [], odds: null };
          preview = answer.preview ?? "";
          if (answer.offer?.line) for (const { blank, node } of fields) node.hidden = Boolean(answer.idle?.includes(blank.name));
          if (!throws.length) known = { values: JSON.stringify(given), offer: now };
          const told = finishing || form.matches(":valid") ? problem : "";
          const fresh = JSON.stringify([now, preview, told]);
          if (fresh !== drawn) draw(told);
          drawn = fresh;
          return now;
        }
        drawn = null;
        price.textContent = finishing ? "This is sent when the table is back." : "Waiting for the table…";
        await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      }
      if (latest === mine) latest = null;
      return null;
    })();
    return mine.answer;
  }

  /** Out of touch, a line that the table has already written can still join the outbox, with its throws. */
  async function fromMemory(throws) {
    const given = JSON.stringify(values());
    const kept = given === known?.values ? known.offer : given === opened && (await withModifier(link, offer));
    return kept?.line && { ...kept, line: [kept.line, ...throws.map((each) => `[${each}]`)].join(" ") };
  }

  async function finish(throws = []) {
    if (finishing) return;
    if (!form.reportValidity()) return pad?.clear();
    finishing = true;
    const filled = (!link.live && (await fromMemory(throws))) || (await consult(throws));
    finishing = false;
    // Dice that lead to more dice keep the keypad out.
    const more = throws.length > 0 && throws.length < filled?.throws.length;
    if (more) return;
    pad?.clear();
    if (!filled?.line || !isOpen()) return;
    if (modifier && !values().roll) {
      keepModifier(offer, modifier.value());
      if (!offer.ask) withModifier(link, offer);
    }
    keepTarget(offer, values());
    dialog("form").close();
    send(filled);
  }

  /** A remembered modifier is for a bare roll, so it goes when a roll is named. One that was typed here stays. */
  function follow({ target }) {
    if (!target.closest(".fields")) return;
    modifierTouched ||= modifier?.node.contains(target);
    if (modifier && !modifierTouched) {
      modifier.set((values().roll ? offer.blanks.find(isModifier) : modifier.blank).value);
    }
    consult();
  }

  const form = element(
    "form",
    {
      oninput: follow,
      onclick: follow,
      onsubmit: (event) => event.preventDefault(),
      onkeydown(event) {
        if (event.key !== "Enter" || event.isComposing || !event.target.matches(".fields input")) return;
        event.preventDefault();
        // With real dice in hand, Enter goes on to the keypad. It never has the table roll.
        if (pad) pad.focus();
        else finish();
      },
    },
    offer.help && !offer.throws.length && element("p", { class: "help" }, offer.help.replaceAll("`", "")),
    note,
    element("div", { class: "fields" }, fields.filter((each) => !folded.includes(each)).map(({ node }) => node)),
    folded.length &&
      element(
        "details",
        {},
        summary,
        element("div", { class: "fields" }, folded.map(({ node }) => node)),
      ),
    dice,
    against,
    actions,
  );
  // A browser cannot point at a fault that is folded away.
  form.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
  real ||= !fields.length;
  fill(byId("form"), form);
  draw();
  show("form");
  consult();
  askAgain = () => {
    if (finishing) return;
    const throws = latest?.throws;
    latest = null;
    consult(throws);
  };
  // A phone's keyboard would cover the form, so it comes up only where a number is what the form is for.
  const first = form.querySelector(".fields :is(input:not([type]), [type=number])");
  if (matchMedia("(pointer: fine)").matches || (first?.type === "number" && (!first.validity.valid || (fields.length === 1 && !offer.throws.length)))) first?.focus();
}
