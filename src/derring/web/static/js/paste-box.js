// The box that takes pasted text. Its marks lie on a copy of the text, behind the field.

import { element, fill } from "./page.js";

/** How a piece of a stat block is marked, if it needs a look. */
export const markOf = ({ understood, warning }) => (!understood ? "unread" : warning ? "doubted" : "");

/** The pieces, each with its `text` and its place in the field. The server counts characters, and a field UTF-16 units. */
export function placed(text, pieces) {
  const letters = [...text];
  let [counted, at] = [0, 0];
  const upTo = (end) => {
    const part = letters.slice(counted, end).join("").replace(/\r\n?/g, "\n");
    [counted, at] = [end, at + part.length];
    return part;
  };
  return pieces.map((piece) => {
    upTo(piece.start);
    const from = at;
    return { ...piece, text: upTo(piece.end), from, to: at };
  });
}

export function pasteBox(onEdit) {
  const field = element("textarea", { id: "pasted", spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
  const copy = element("div", { class: "copy", "aria-hidden": "true" });
  const frame = element("div", { class: "paste" }, element("div", {}, copy, field));

  function mark(pieces = []) {
    let at = 0;
    const parts = pieces.map((piece) => {
      const before = field.value.slice(at, piece.from);
      at = piece.to;
      return [before, element("span", { class: markOf(piece), "data-from": piece.from }, field.value.slice(piece.from, at))];
    });
    fill(copy, parts, `${field.value.slice(at)}\n`);
  }
  field.addEventListener("input", () => {
    mark();
    onEdit();
  });

  return {
    node: element("div", { class: "field" }, element("label", { for: "pasted" }, "Paste a stat block or a roster"), frame),
    field,
    mark,
    write(text) {
      field.value = text;
      mark();
    },
    select({ from, to }) {
      field.focus({ preventScroll: true });
      field.setSelectionRange(from, to);
      copy.querySelector(`[data-from="${from}"]`)?.scrollIntoView({ block: "center" });
    },
  };
}
