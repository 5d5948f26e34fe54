// From a tap on an offer to a move: its refusal, its form, or straight to the table.

import { refuse, show } from "./dialogs.js";
import { filledIn, withForm, withModifier } from "./form-answer.js";
import { openForm, titleOf } from "./form.js";
import { byId, device } from "./page.js";
import { showOutcome } from "./places.js";
import { lastTarget } from "./repeats.js";

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };

// The screen changes under a finger, so the second half of a double tap could land on anything.
let tapped = null;
let acted = null;
let opening = null; // The form that is on its way. A tap on any button calls it off.
addEventListener(
  "click",
  (event) => {
    const again =
      event.detail > 0 &&
      acted?.detail > 0 &&
      event.timeStamp - acted.timeStamp < DOUBLE_TAP.milliseconds &&
      Math.hypot(event.clientX - acted.clientX, event.clientY - acted.clientY) < DOUBLE_TAP.pixels;
    if (again) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    tapped = event;
    if (event.target.closest("button")) opening = null;
  },
  true,
);
export const countOnce = () => (acted = tapped);

const realDice = byId("real-dice");
const rollsRealDice = () => device.get("real-dice", false);
realDice.setAttribute("aria-checked", rollsRealDice());
realDice.addEventListener("click", () => {
  device.set("real-dice", !rollsRealDice());
  realDice.setAttribute("aria-checked", rollsRealDice());
});

/** Send a line, and tell of any refusal. */
export async function play(link, line, about = {}) {
  countOnce();
  const answer = await link.move(line, about);
  if (answer) explain(link, answer, { line, ...about });
  return answer;
}

export function explain(link, answer, { line, label = line, stamp, back, real }) {
  if (answer.status < 300) return;
  const allow = answer.allow && (() => play(link, `force ${line}`, { label, stamp }));
  refuse(answer, { label, allow, real: answer.allow && real, back });
}

/** `way` is "offer" for the button itself, "form" for the small one beside it, or "allow". */
export async function take(link, offer, way) {
  // The small button beside "Allow it" allows it too.
  const forced = way === "allow" || (way === "form" && offer.allow);
  const real = way === "form" || rollsRealDice();

  async function form(options) {
    const back = () => show("form");
    const mine = (opening = {});
    const whole = offer.form ? await withForm(link, offer).catch((error) => error) : offer;
    if (opening !== mine) return;
    if (whole instanceof Error) refuse(whole, { label: titleOf(offer) });
    else openForm(link, whole, { real: options.real, send: (filled) => send(filled, options.forced, { back }) });
  }

  function send(filled, force, about) {
    showOutcome(link, offer);
    // A form can be changed to a move that needs no leave.
    const line = force && filled.reasons.length ? `force ${filled.line}` : filled.line;
    play(link, line, { label: titleOf(filled), stamp: offer.stamp, ...about });
  }

  const allowWithDice = offer.throws.length > 0 && (() => form({ real: true, forced: true }));
  countOnce();
  if (offer.reasons.length && !forced) {
    refuse(offer, {
      label: titleOf(offer),
      allow: offer.allow && (() => take(link, offer, "allow")),
      real: offer.allow && !real && allowWithDice,
      back: (offer.form || offer.blanks.some(({ kind }) => kind !== "fixed")) && (() => form({ real })),
    });
  } else if (way === "form" || offer.ask || !offer.line || (real && offer.throws.length)) {
    form({ real, forced });
  } else {
    const filled = offer.place === "main" ? await withModifier(link, offer) : offer;
    if (filled) send(filled, forced, { real: allowWithDice });
    else form({ real, forced });
  }
}

/** Take an offer with these `values` and no form. The form opens after all for real dice, or if the table gives no line. */
export async function takeWith(link, offer, values) {
  const real = rollsRealDice() && offer.throws.length > 0;
  const filled = link.live && !real && (await filledIn(link, offer, values).catch(() => null))?.offer;
  take(link, filled?.line ? { ...filled, stamp: offer.stamp } : { ...offer, ask: true }, "offer");
}

export const repeat = (link, offer) => takeWith(link, offer, { target: lastTarget(offer) });
