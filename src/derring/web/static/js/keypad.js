// Takes the faces of real dice, one throw after another, and gives them as a line's brackets.

import { button, element, fill } from "./page.js";

/** `done` gets the brackets on the last tap. The keypad then starts afresh, in case the move comes back. */
export function keypad(throws, done) {
  const node = element("div", { class: "keypad" });
  let given = [];
  let faces = [];

  function finish(text, times = 1) {
    given.push(...Array(times).fill(`[${text}]`));
    faces = [];
    if (given.length === throws.length) {
      const brackets = given.join(" ");
      given = [];
      done(brackets);
    }
    draw();
  }

  function press(face) {
    faces.push(face);
    if (faces.length === throws[given.length].count) finish(faces.join(" "));
    else draw();
  }

  /** Takes back the last face, or else the whole of the last throw. */
  function back() {
    (faces.length ? faces : given).pop();
    draw();
  }

  function total() {
    const input = element("input", { type: "number", "aria-label": "Or the total", placeholder: "or the total" });
    const use = () => input.value && input.reportValidity() && finish(`=${Number(input.value)}`);
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      use();
    });
    return [input, button("Use total", use)];
  }

  function draw() {
    const now = throws[given.length];
    const focused = [...node.querySelectorAll("button")].indexOf(document.activeElement);
    const entered = [...given, ...faces].join(" ");
    const keys = now.faces.map((face) => button(face, () => press(face), { class: "key", "data-face": face }));
    const toCome = throws.length - given.length;
    const which = throws.length > 1 ? `, throw ${given.length + 1} of ${throws.length}` : "";
    const progress = now.count > 1 ? ` (${faces.length + 1} of ${now.count})` : "";
    fill(
      node,
      element("p", { role: "status" }, element("b", {}, `${now.label || now.shape}${which}:`), ` tap what came up${progress}. `, entered),
      element("div", { class: "keys", "data-shape": now.shape }, keys),
      element(
        "div",
        { class: "choices" },
        now.by_total && now.count > 1 && total(),
        throws.length > 1 && button("Let the table roll this one", () => finish("")),
        given.length > 0 && toCome > 1 && button("Let it roll the rest", () => finish("", toCome)),
        entered && button("Take back", back),
      ),
    );
    if (focused >= 0) (keys[focused] ?? keys[0])?.focus({ preventScroll: true });
  }

  draw();
  return node;
}
