// The lobby's row for the library's backups.

import { ask, button, byId, element, fill, labelled, tell } from "./page.js";
import { when } from "./tables.js";

const details = byId("library-backups");
const [place, notice, done] = ["library-choice", "library-problem", "library-restored"].map(byId);

/** They are asked for each time the row is opened. */
export function offerLibraryBackups(key) {
  details.ontoggle = () => details.open && show(key);
}

async function show(key) {
  tell(notice);
  tell(done);
  try {
    offer(await ask("/api/library/backups", key), key);
  } catch (error) {
    tell(notice, error.message);
  }
}

function offer({ backups, replaced }, key) {
  if (!backups.length && !replaced.length) return fill(place, element("small", {}, "The library has no backups yet."));
  const options = (found) => found.map(({ name, made }) => element("option", { value: name }, when(made)));
  const choice = element(
    "select",
    {},
    options(backups),
    replaced.length > 0 && element("optgroup", { label: "Replaced by a backup" }, options(replaced)),
  );
  async function restore({ currentTarget }) {
    const time = choice.selectedOptions[0].text;
    if (!confirm(`Take the library back to ${time}?`)) return;
    currentTarget.disabled = true;
    try {
      await ask("/api/library/restore", key, { method: "POST", body: { backup: choice.value } });
      await show(key);
      tell(done, `The library is as it was at ${time}.`);
    } catch (error) {
      tell(notice, error.message);
      currentTarget.disabled = false;
    }
  }
  fill(
    place,
    element("div", { class: "row" }, labelled("Library from", choice), button("Restore the library", restore)),
    element("small", {}, "Later changes are left out. The library that has them joins this list."),
  );
}
