// Takes the faces of real dice, one throw after another.

import { button, element, fill, hasKeyboard } from "./page.js";

const MOST_KEYS = 20;

/**
 * On the last tap, `done` gets each throw: its faces, `=` and its total, or nothing if it is left to the table.
 * `rest` is the button that has the table make the throws that have not been given.
 */
export function keypad(throws, done) {
  const node = element("div", { class: "keypad", tabindex: -1 });
  const rest = button("", () => (given.length ? finish("", throws.length - given.length) : done([])), { class: "primary" });
  let given = [];
  let faces = [];

  function finish(text, times = 1) {
    if (given.length === throws.length) return;
    given.push(...Array(times).fill(text));
    faces = [];
    if (given.length === throws.length) done([...given]);
    else draw();
  }

  function press(face) {
    if (given.length === throws.length) return;
    faces.push(face);
    if (faces.length === throws[given.length].count) finish(faces.join(" "));
    else draw();
  }

  /** Takes back the last face, or else the whole of the last throw. */
  function back() {
    (faces.length ? faces : given).pop();
    draw();
  }

  /** A box for a number, and the button that does as Enter does in it. */
  function numberBox(words, label, take, range = {}) {
    const input = element("input", { type: "number", "aria-label": words, placeholder: words.toLowerCase(), ...range });
    const use = () => input.value && input.reportValidity() && take(String(Number(input.value)));
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      use();
    });
    return [input, label && button(label, use)];
  }

  const total = ({ count }) =>
    numberBox(count > 1 ? "Or the total" : "Or type it", count > 1 && "Use total", (number) => finish(`=${number}`));
  const oneFace = ({ faces }) =>
    numberBox("What came up", "Use it", press, { min: faces[0], max: faces.at(-1), inputmode: "numeric" });

  function draw() {
    const now = throws[given.length];
    const focused = [...node.querySelectorAll("button")].indexOf(document.activeElement);
    const typing = node.querySelector("input:focus");
    const entered = [...given.map((text) => `[${text}]`), ...faces].join(" ");
    const typed = now.faces.length > MOST_KEYS;
    const keys = (typed ? [] : now.faces).map((face) => button(face, () => press(face), { class: "key", "data-face": face }));
    const which = throws.length > 1 ? `, throw ${given.length + 1} of ${throws.length}` : "";
    const each = now.count ? "" : " on each kind of die in turn, and then on its extra throws";
    const progress = now.count > 1 ? ` (${faces.length + 1} of ${now.count})` : each;
    rest.textContent = given.length ? "Roll the rest for me" : "Roll for me";
    fill(
      node,
      element("p", { role: "status" }, element("b", {}, `${now.label || now.shape}${which}:`), ` ${typed ? "type" : "tap"} what came up${progress}. `, entered),
      typed ? element("div", { class: "choices" }, oneFace(now)) : element("div", { class: "keys", "data-shape": now.shape }, keys),
      element(
        "div",
        { class: "choices" },
        // These keep their room while they are of no use, so that the keys stay put under a thumb.
        !now.count && button("That is all", () => finish(faces.join(" ")), { disabled: !faces.length }),
        now.by_total && (now.count > 1 || (hasKeyboard() && !typed)) && total(now),
        throws.length > 1 && button("Let the table roll this one", () => finish("")),
        (throws.length > 1 || now.count !== 1) && button("Take back", back, { disabled: !entered }),
      ),
    );
    if (focused >= 0) (keys[focused] ?? keys[0] ?? node.querySelector("input")).focus({ preventScroll: true });
    else if (typing && typed) node.querySelector("input").focus();
    else if (typing) focus();
  }

  const focus = () => ((hasKeyboard() && node.querySelector("input")) || node).focus();

  draw();
  return {
    node,
    rest,
    focus,
    clear() {
      [given, faces] = [[], []];
      draw();
    },
    /** Carry on with these throws, unless they are not those for which faces have been entered. */
    takes(wanted) {
      const same = (count) => JSON.stringify(wanted.slice(0, count)) === JSON.stringify(throws.slice(0, count));
      if (same(Infinity)) return true;
      if (!same(given.length + Math.sign(faces.length)) || wanted.length <= given.length) return false;
      throws = wanted;
      draw();
      return true;
    },
  };
}
