// Lines of the log from further back than the live ones: asking for them, and drawing them.

import { ask, element, tableId } from "./page.js";

export const readLog = (token, query) => ask(`/api/tables/${tableId}/log?${new URLSearchParams(query)}`, token);

/** As templates/panels/log-line.html draws a live line, with any matches marked. */
export function drawLine({ text, kind, secret, undone, marks }) {
  const letters = [...text];
  const edges = [0, ...marks.flat()];
  const parts = edges.map((start, at) => {
    const part = letters.slice(start, edges[at + 1]).join("");
    return at % 2 ? element("mark", {}, part) : part;
  });
  return element(
    "li",
    { class: `${kind}-line${secret ? " secret" : ""}` },
    element(undone ? "s" : "span", {}, parts),
    undone && [" ", element("span", { class: "tag" }, "undone")],
    secret && [" ", element("span", { class: "tag secret", title: "Players read less of this line, or none" }, "GM")],
  );
}
