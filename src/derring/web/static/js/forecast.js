// "How will this go?" and "How many?", asked of the lab from the Prepare page.

import { dialog, show } from "./dialogs.js";
import { showAnswer } from "./lab-answer.js";
import { byId, element, fill, tell } from "./page.js";
import { glance, showProgress } from "./progress.js";

const form = byId("balance");
const notice = dialog("result").querySelector(".notice");
const fresh = byId("fresh"); // Only where there is a table, whose heroes may be hurt.
let shelf, encounter, running, latest, stopped;
let asked = 0;

/** Of an `encounter` with its `members`, or else of one `block`. */
export function openForecast(from, subject) {
  [shelf, encounter] = [from, subject.encounter ?? ""];
  const members = encounter ? subject.members : [subject.block];
  fill(form.elements.block, members.map((name) => element("option", { value: name }, name)));
  show("result", `${encounter || subject.block}: how will it go?`);
  watch("encounter", { encounter: encounter || subject.block });
}

async function watch(question, values) {
  const [mine, from] = [++asked, shelf];
  [latest, running, stopped] = [[question, values], null, false];
  tell(notice);
  fill(byId("summary"));
  byId("workings").hidden = true;
  showProgress({});
  try {
    const { id } = await from.forecast({ question, values: { ...values, fresh: Boolean(fresh?.checked) } });
    if (mine !== asked) return;
    running = `/${id}`;
    if (stopped) stop();
    let job = {};
    do {
      await glance(job);
      job = await from.job(`/${id}`);
      if (mine !== asked) return;
      showProgress(job);
    } while (job.running);
    if (job.problem) throw new Error(job.problem);
    showAnswer(job, (query) => from.job(`/${id}/file?${new URLSearchParams(query)}`, { file: true }));
    byId("workings").hidden = false;
  } catch (error) {
    if (mine !== asked) return;
    tell(notice, error.message);
  }
  running = null;
  byId("working").hidden = true;
}

/** A job that has not yet started is stopped as soon as it has. */
function stop() {
  stopped = true;
  if (running) shelf.job(`${running}/stop`, { method: "POST" }).catch((error) => tell(notice, error.message));
}

fresh?.addEventListener("change", () => watch(...latest));
byId("stop").addEventListener("click", stop);
dialog("result").addEventListener("close", stop);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  watch("balance", { encounter, block: form.elements.block.value, chance: Number(form.elements.chance.value) });
});
