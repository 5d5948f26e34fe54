// An answer of the lab: its summary, and each sheet's chart, table and downloads.

import { button, byId, dataUrl, element, fill, newNotice, save, tell } from "./page.js";

const NARROW_PX = 520;
const OPEN_ROWS = 12;
const OPEN_LETTERS = 200;

/** `fetchFile` takes a query, and gives a Blob. */
export function showAnswer({ question, answer, asked_at }, fetchFile) {
  const when = new Date(asked_at * 1000).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" });
  fill(
    byId("summary"),
    element("h3", {}, answer.title),
    element("ul", {}, answer.summary.map((sentence) => !answer.asides.includes(sentence) && element("li", {}, sentence))),
    element("p", { class: "asked-of" }, element("b", {}, `${when}. ${answer.standing}`), ` ${answer.asked_of}`),
    drawAssumptions(answer),
  );
  fill(byId("sheets"), answer.sheets.map((sheet, index) => drawSheet(question, sheet, index + 1, fetchFile)));
}

function drawAssumptions({ assumes, asides }) {
  const paragraphs = [`Assumes: ${assumes}`, ...asides].map((text) => element("p", { class: "assumes" }, text));
  if (assumes.length + asides.join("").length <= OPEN_LETTERS) return paragraphs;
  return element("details", {}, element("summary", {}, `What this assumes${asides.length ? ", and what the bots did not use" : ""}`), paragraphs);
}

function drawSheet(question, sheet, number, fetchFile) {
  const notice = newNotice();
  const complain = (error) => tell(notice, error.message);
  const chart = sheet.charted && element("p", { class: "drawing" }, "Drawing the chart…");
  if (chart) {
    const query = { as: "svg", sheet: number, narrow: byId("result").clientWidth < NARROW_PX, bare: true };
    const alt = `Chart: ${sheet.title}. Its figures are in the table below.`;
    fetchFile(query)
      .then(dataUrl)
      .then((src) => chart.replaceWith(element("img", { src, alt })), complain)
      .finally(() => chart.remove());
  }

  async function download(kind) {
    save(await fetchFile({ as: kind, sheet: number }), `${question}${number > 1 && kind !== "json" ? `-${number}` : ""}.${kind}`);
  }
  const saving = (kind) => button(kind.toUpperCase(), () => download(kind).catch(complain));
  const kinds = ["csv", "json", ...(chart ? ["svg", "png"] : [])];

  const row = (tag, cells) => element("tr", {}, cells.map((cell, place) => element(tag, { class: sheet.columns[place].kind }, cell)));
  const table = element(
    "table",
    {},
    element("thead", {}, row("th", sheet.columns.map(({ title }) => title))),
    element("tbody", {}, sheet.rows.map((cells) => row("td", cells))),
  );
  const figures = element("div", { class: "figures", tabindex: 0, role: "group", "aria-label": sheet.title }, table);
  return element(
    "section",
    { class: "sheet" },
    element("h3", {}, sheet.title),
    chart,
    chart && sheet.rows.length > OPEN_ROWS ? element("details", {}, element("summary", {}, `All ${sheet.rows.length} rows`), figures) : figures,
    element("div", { class: "choices" }, "Save", kinds.map(saving)),
    notice,
  );
}
