// A job of the lab while it runs: how far it is, and the heroes' chance so far.

import { byId, element, fill } from "./page.js";

const FIRST_GLANCE_MS = 80;
const GLANCE_MS = 250;

/** Wait until it is time to look at the job again: sooner, while it has nothing to show. */
export const glance = ({ done }) => new Promise((wake) => setTimeout(wake, done ? GLANCE_MS : FIRST_GLANCE_MS));

export function showProgress({ done, total, so_far = [] }) {
  const bar = byId("working").querySelector("progress");
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  byId("count").textContent = total ? `${done.toLocaleString()} of ${total.toLocaleString()}` : "Working…";
  fill(byId("so-far"), so_far.map(drawEstimate));
  byId("working").hidden = false;
}

function drawEstimate({ label, chance, low, high, headline, detail }) {
  const scale = element("div", { class: "scale", "aria-hidden": "true" }, element("span", { class: "interval" }), element("span", { class: "point" }));
  for (const [name, value] of Object.entries({ chance, low, high })) scale.style.setProperty(`--${name}`, `${value * 100}%`);
  return element("li", {}, element("b", {}, label && `${label}: `, headline), scale, element("small", {}, detail));
}
