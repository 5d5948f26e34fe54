// The lab: a form made from a question's fields, a job to watch, and its answer.

import { chosenHouseRules, hostTables, listTables, mechanicIn } from "./house.js";
import { showAnswer } from "./lab-answer.js";
import { ask, button, byId, device, element, fill, tab, tableId, tell, tokenIn } from "./page.js";
import { glance, showProgress } from "./progress.js";

const RECHECK_MS = 2000;
const base = tableId ? `/api/tables/${tableId}/lab` : "/api/lab";
const remembered = tableId ? tab.get(`lab:${tableId}`) || device.get(`seat:${tableId}`, "") : device.get("host-key", "");
const token = tokenIn(location.hash) || remembered;
const atOnce = new URLSearchParams(location.search).get("ask");
const form = byId("asking");
const inputs = new Map(); // Each question's fields, kept so that nothing typed is lost.
let menu, question, job;
let tables = [];
let source = tableId ? "table" : ""; // Whose examples are on offer: the table's, or a sample's.

if (tableId) {
  tab.set(`lab:${tableId}`, token);
  byId("back").hash = token;
}
history.replaceState(null, "", location.pathname); // The token should not sit in the address bar.

function control({ name, title, description, kind, required, default: usual, choices, least, most }) {
  const note = element("small", {}, description);
  if (kind === "flag") {
    const box = element("input", { type: "checkbox", name, checked: usual });
    return element("label", { class: "add-on" }, box, element("span", {}, element("b", {}, title), note));
  }
  const number = { type: "number", min: least, max: most, step: kind === "whole" ? 1 : "any" };
  const text = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input =
    kind === "choice"
      ? element("select", { name }, choices.map((each) => element("option", { selected: each === usual }, String(each))))
      : element("input", { name, required, value: usual, ...(kind === "text" ? text : number) });
  const wide = kind === "text" || description.length > 50;
  return element("label", { class: wide ? "field wide" : "field" }, element("span", {}, title), input, note);
}

/** Buttons under a field that fill it in. One that is untouched, or holds another table's example, takes the first. */
function showExamples() {
  byId("fields").querySelectorAll(".choices").forEach((row) => row.remove());
  for (const { name, examples } of question.fields) {
    const offered = examples[source];
    if (!offered) continue;
    const input = field(name);
    const another = Object.values(examples).flat().includes(input.value) && !offered.includes(input.value);
    const untouched = !input.dataset.offered && input.value === input.defaultValue;
    if (another || untouched) input.value = offered[0];
    input.dataset.offered = true;
    const buttons = offered.map((each) => button(each, () => (input.value = each)));
    input.parentElement.after(element("div", { class: "choices", role: "group", "aria-label": "Examples" }, buttons));
  }
}

const field = (name) => byId("fields").querySelector(`[name="${name}"]`);

/** Make the form say what a job was asked. */
function showAsked({ question: name, values }) {
  choose(menu.questions.find((each) => each.name === name));
  for (const [name, value] of Object.entries(values)) {
    field(name)[typeof value === "boolean" ? "checked" : "value"] = value ?? "";
  }
}

function choose(chosen) {
  question = chosen;
  byId("questions").querySelector(`[value="${chosen.name}"]`).checked = true;
  byId("help").textContent = chosen.help;
  if (!inputs.has(chosen)) inputs.set(chosen, [true, false].flatMap((needed) => chosen.fields.filter((each) => each.required === needed)).map(control));
  fill(byId("fields"), inputs.get(chosen));
  showExamples();
  tell(byId("form-problem"));
  if (tableId) return;
  byId("mix").hidden = chosen.needs_characters;
  byId("scripted").hidden = byId("scripted").disabled = !chosen.needs_characters;
  for (const sample of form.querySelectorAll("[data-sample]")) sample.hidden = !fits(sample.dataset.sample);
  if (!mix().some(fits)) byId("game").value = chosen.games[0];
  showAddOns();
}

const fits = (game) => !question.games.length || question.games.includes(game);

function mix() {
  const game = byId("game").value;
  return [game, ...Array.from(form.querySelectorAll(`[data-add-ons="${game}"] :checked`), (box) => box.value)];
}

function showAddOns() {
  for (const set of form.querySelectorAll("[data-add-ons]")) set.hidden = set.dataset.addOns !== byId("game").value;
  byId("own-dice").hidden = !byId("own-dice").dataset.games.split(" ").includes(byId("game").value);
}

async function mechanics() {
  const picked = Array.from(byId("mechanics").querySelectorAll(":checked"), (box) => ({ gallery: box.value }));
  return [...picked, ...(await Promise.all(Array.from(byId("mechanic-file").files, mechanicIn)))];
}

async function request() {
  const values = {};
  for (const input of byId("fields").querySelectorAll("[name]")) {
    if (input.type === "checkbox") values[input.name] = input.checked;
    else if (input.value || input.type === "text") values[input.name] = input.value;
  }
  if (tableId) return { question: question.name, values };
  const dice = byId("own-dice").hidden ? "" : byId("dice").value.trim();
  const subject = question.needs_characters ? { script: byId("script").value } : { game: mix().join(" +"), dice };
  return { question: question.name, values, ...subject, mechanics: await mechanics(), house_rules: await chosenHouseRules(tables) };
}

/** Follow a job to its end. `starting` gives it. */
async function watch(starting) {
  byId("go").disabled = byId("again").disabled = true;
  tell(byId("form-problem"));
  byId("stop").hidden = true;
  showProgress({});
  try {
    job = await starting();
    byId("hint").hidden = true;
    showOutdated();
    fill(byId("summary"));
    fill(byId("sheets"));
    byId("stop").hidden = !menu.questions.find(({ name }) => name === job.question).long;
    byId("stop").disabled = false;
    if (job.running) {
      showProgress(job);
      reveal(byId("result"));
    }
    while (job.running) {
      await glance(job);
      job = await ask(`${base}/jobs/${job.id}`, token);
      showProgress(job);
      showOutdated();
    }
    if (job.problem) throw new Error(job.problem);
    const path = `${base}/jobs/${job.id}/file`;
    showAnswer(job, (query) => ask(`${path}?${new URLSearchParams(query)}`, token, { file: true }));
    reveal(byId("result"));
  } catch (error) {
    byId("hint").hidden = byId("summary").hasChildNodes();
    tell(byId("form-problem"), error.message);
    byId("form-problem").scrollIntoView({ block: "nearest" });
  }
  byId("working").hidden = true;
  byId("go").disabled = byId("again").disabled = false;
}

function showOutdated(known = true) {
  const message = known && !job.table_changed ? "" : `The table ${known ? "has" : "may have"} changed since this was asked.`;
  const words = byId("outdated").firstElementChild;
  if (words.textContent !== message) words.textContent = message; // Or a screen reader would say it again.
  byId("outdated").hidden = !message;
}

/** An answer stays on the page while play goes on, so keep asking whether it still holds. */
async function recheck() {
  const shown = job;
  if (!shown?.answer || document.hidden) return;
  const now = await ask(`${base}/jobs/${shown.id}?brief=true`, token).catch(() => null);
  if (job !== shown) return;
  if (now) job.table_changed = now.table_changed;
  showOutdated(Boolean(now));
}

function reveal(box) {
  const { top } = box.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) box.scrollIntoView();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  watch(async () => ask(`${base}/jobs`, token, { method: "POST", body: { ...(await request()), replace: true } }));
});
form.addEventListener("click", ({ target }) => {
  if (!target.dataset.sample) return;
  source = target.dataset.sample;
  byId("script").value = menu.samples[source];
  showExamples();
});
byId("script")?.addEventListener("input", () => {
  source = "";
  showExamples();
});
byId("again").addEventListener("click", () => {
  showAsked(job);
  form.requestSubmit();
});
if (tableId) {
  setInterval(recheck, RECHECK_MS);
  document.addEventListener("visibilitychange", recheck);
}
byId("game")?.addEventListener("change", showAddOns);
byId("mechanics")?.addEventListener("change", ({ target }) => {
  if (target.checked) byId("dice").value ||= target.dataset.dice;
});
byId("stop").addEventListener("click", async ({ target }) => {
  target.disabled = true;
  await ask(`${base}/jobs/${job.id}/stop`, token, { method: "POST" }).catch(() => (target.disabled = false));
});

try {
  menu = await ask(base, token);
  const choice = (each) => element("input", { type: "radio", name: "question", value: each.name, disabled: !!each.problem, onchange: () => choose(each) });
  fill(byId("questions"), menu.questions.map((each) => element("label", { class: "choice", title: each.problem || null }, choice(each), each.title)));
  if (menu.table) byId("subject").textContent = menu.table;
  const wanted = menu.questions.find(({ name }) => name === (atOnce ?? menu.job?.question));
  choose([wanted, ...menu.questions].find((each) => each && !each.problem));
  form.hidden = byId("result").hidden = false;
  if (atOnce && wanted?.problem) tell(byId("problem"), `${wanted.title} ${wanted.problem}`);
  else if (atOnce && wanted) form.requestSubmit();
  else if (menu.job && !menu.job.problem) {
    if (question === wanted) showAsked(menu.job);
    watch(() => menu.job);
  }
  if (!tableId) listTables(byId("house-table"), (tables = await hostTables()));
} catch (error) {
  const door = tableId ? "Open the lab from the GM’s screen." : "Open the link that “derring serve” printed, and then the lab.";
  tell(byId("problem"), [401, 403].includes(error.status) ? door : error.message);
}
