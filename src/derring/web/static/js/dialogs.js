// Opening and closing dialogs, and telling why a move is refused.

import { button, byId, element, fill } from "./page.js";

export const dialog = (name) => byId(`${name}-dialog`);

export function show(name, title) {
  if (title) byId(`${name}-title`).textContent = title;
  if (dialog(name).open) return;
  dialog(name).showModal();
  byId(name).scrollTop = 0;
}

for (const each of document.querySelectorAll("dialog")) {
  let pressedOutside = false;
  each.addEventListener("pointerdown", (event) => (pressedOutside = event.target === each));
  each.addEventListener("click", (event) => {
    if ((event.target === each && pressedOutside) || event.target.closest("[data-close]")) each.close();
  });
}

/** Each message once, with all its rules. */
export function cite(reasons) {
  const rules = new Map();
  for (const why of reasons) rules.set(why.message, [...(rules.get(why.message) ?? []), why.rule]);
  return [...rules].map(([text, cited]) => element("p", {}, `${text} `, element("span", { class: "rule" }, cited.join(", "))));
}

/** `allow`, `real` and `back` are what "Allow it", "Real dice" and "Change it" do; without one, its button is left out. */
export function refuse({ reasons = [], message = "" }, { label, allow, real, back }) {
  const said = cite(reasons);
  const then = (act) => () => {
    dialog("refusal").close();
    act?.();
  };
  fill(
    byId("refusal"),
    element("p", { class: "attempt" }, label),
    element("div", { class: "reasons", role: "alert" }, said.length ? said : element("p", {}, message)),
    element(
      "div",
      { class: "actions" },
      back && button("Change it", then(back)),
      button("OK", then()),
      real && button("Real dice", then(real), { "aria-label": "Allow it, with real dice" }),
      allow && button("Allow it", then(allow), { class: "primary" }),
    ),
  );
  show("refusal", reasons.length ? "Hold it!" : "That didn’t work");
}
