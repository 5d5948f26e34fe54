// Importing characters: choose a file, look over what it holds, and take some or all.

import { dialog, show } from "./dialogs.js";
import { ask, button, byId, element, fill, tableId, tell } from "./page.js";

const LARGEST_MB = 8;

export function openImport(token) {
  const send = (route, body) => ask(`/api/tables/${tableId}/${route}`, token, { method: "POST", body });
  const problem = element("p", { class: "notice", role: "alert", hidden: true });
  const found = element("div");
  let asked = 0;

  async function look({ target }) {
    const [file] = target.files;
    if (!file) return;
    const mine = ++asked;
    tell(problem);
    fill(found, element("p", { role: "status" }, `Reading ${file.name}…`));
    try {
      const upload = await packed(file);
      const preview = await send("import/preview", upload);
      if (mine === asked) fill(found, previewForm(upload.name, preview, (take) => send("import", { ...upload, take })));
    } catch (error) {
      if (mine !== asked) return;
      fill(found);
      tell(problem, error.message);
    }
  }

  // Emptied on each press, so that a file can be mended and chosen again.
  const chooser = element("input", { type: "file", onchange: look, onclick: () => (chooser.value = "") });
  fill(
    byId("import"),
    element("label", { class: "field" }, "Choose a file", chooser),
    element("p", { class: "help" }, "A Humans & Heroes save, a HERO Designer file, or a roster as CSV, TSV or .xlsx with one character a row."),
    problem,
    found,
  );
  show("import");
}

/** The bytes go as they are, so the server finds their encoding. */
async function packed(file) {
  if (file.size > LARGEST_MB * 2 ** 20) throw new Error(`${file.name} is larger than the limit of ${LARGEST_MB} MB.`);
  const url = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(new Blob([file]));
  });
  return { name: file.name.slice(0, 200), base64: url.split(",")[1] ?? "" };
}

function previewForm(name, { format, characters, warnings }, bring) {
  const rows = characters.map(row);
  const problem = element("p", { class: "notice", role: "alert", hidden: true });
  const count = element("p", { role: "status" });
  const go = element("button", { class: "primary" }, "Import");
  const taken = () => rows.map((each) => each.taken()).filter(Boolean);

  function refresh() {
    for (const each of rows) each.refresh();
    const { length } = taken();
    count.textContent = `${length} of ${rows.length} chosen. Undo takes it back.`;
    go.disabled = !length;
  }
  async function submit(event) {
    event.preventDefault();
    go.disabled = true;
    try {
      const news = (await bring(taken())).warnings.filter((text) => !warnings.includes(text));
      const close = element("div", { class: "actions" }, element("button", { type: "button", "data-close": true }, "OK"));
      if (news.length) fill(form, element("p", { role: "status" }, "Imported."), warningList(news), close);
      else dialog("import").close();
    } catch (error) {
      tell(problem, error.message);
      problem.scrollIntoView({ block: "center" });
      refresh();
    }
  }
  const forAll = (label, selector, checked = true) =>
    button(label, () => {
      for (const input of form.querySelectorAll(selector)) input.checked = checked;
      refresh();
    });
  const form = element(
    "form",
    { onsubmit: submit, onchange: refresh },
    element("p", {}, element("b", {}, name), `: ${format}`),
    warnings.length > 0 && warningList(warnings),
    rows.length > 2 &&
      element(
        "div",
        { class: "choices" },
        forAll("Take all", "[type=checkbox]"),
        forAll("Take none", "[type=checkbox]", false),
        forAll("All heroes", "[value=hero]"),
        forAll("All NPCs", "[value=npc]"),
      ),
    rows.map((each) => each.node),
    problem,
    element("div", { class: "actions" }, count, go),
  );
  refresh();
  return form;
}

function warningList(warnings) {
  return element(
    "details",
    { class: "warnings", open: warnings.length <= 5 },
    element("summary", {}, `${warnings.length} ${warnings.length === 1 ? "warning" : "warnings"}`),
    element("ul", {}, warnings.map((text) => element("li", {}, text))),
  );
}

function radios(name, label, options, chosen) {
  const chips = Object.entries(options).map(([value, text]) =>
    element("label", { class: "choice" }, element("input", { type: "radio", name, value, checked: value === chosen }), text),
  );
  const node = element("div", { class: "choices", role: "radiogroup", "aria-label": label }, chips);
  return { node, value: () => node.querySelector(":checked").value };
}

function row({ name, side, count, at_table, traits, labels, powers, attacks }, index) {
  const take = element("input", { type: "checkbox", checked: true });
  const sides = radios(`side-${index}`, `${name}’s side`, { hero: "Hero", npc: "NPC" }, side);
  const ways = radios(`way-${index}`, `Add or update ${name}`, { update: "Update", add: "Add another" }, at_table ? "update" : "add");
  const called = element("input", { value: `${name} 2`, "aria-label": `New name for ${name}` });
  const kept = element("p", { class: "help" }, "Already at the table. Pools, conditions and damage stay as they are.");
  const figures = Object.entries(labels).map(([key, label]) => [label, traits[key]]);
  const listed = (title, items) => items.length > 0 && element("p", {}, element("b", {}, `${title}: `), items.join("; "));
  const updating = () => ways.value() === "update";
  const node = element(
    "section",
    { class: "incoming", "aria-label": name },
    element(
      "header",
      {},
      element("label", { class: "flag" }, take, count > 1 ? `${name} ×${count}` : name),
      at_table && called,
      sides.node,
      at_table && ways.node,
    ),
    kept,
    element(
      "div",
      { class: "tags" },
      figures.map(([label, value]) => typeof value === "number" && element("span", { class: "tag plain" }, `${label} ${value}`)),
    ),
    figures.map(([label, value]) => typeof value === "string" && listed(label, [value])),
    listed("Powers", powers.map((each) => `${each.name} (${each.effect || "rank"} ${each.rank})`)),
    listed("Attacks", attacks.map((each) => `${each.name} (${each.damage})`)),
  );
  return {
    node,
    taken: () => take.checked && { name, side: sides.value(), update: updating(), called: at_table && !updating() ? called.value : null },
    refresh() {
      sides.node.hidden = called.hidden = updating();
      kept.hidden = !updating();
    },
  };
}
