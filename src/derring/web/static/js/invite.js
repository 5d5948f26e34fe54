// The GM's invitation: the QR code, each seat, and the link for a shared display.

import { dialog, show } from "./dialogs.js";
import { ask, button, byId, element, fill, labelled, newNotice, select, tab, tableId } from "./page.js";

const path = `/api/tables/${tableId}/links`;
let showing = () => null; // Picks the link whose code is up; null for the one that everyone scans.
let links;
let asideOpen = false;

export function openInvite(token) {
  showing = () => null;
  show("invite");
  return refreshInvite(token);
}

export async function refreshInvite(token, request, route = "") {
  if (!dialog("invite").open) return;
  try {
    links = await ask(`${path}${route}?${new URLSearchParams({ address: tab.get("address", "") })}`, token, request);
    draw(token);
  } catch (error) {
    fill(byId("invite"), newNotice(error.message));
  }
}

/** Where this computer has several addresses, the GM picks the one that phones can reach. */
function addressChoice(token) {
  const addresses = [...new Set([...links.addresses, links.address])];
  function choose({ target }) {
    tab.set("address", target.value);
    refreshInvite(token);
  }
  const choice = select(addresses.map((each) => [each, new URL(each).hostname]), links.address, { onchange: choose, "data-key": "address" });
  return addresses.length > 1 && labelled("Code not working? Try another address", choice);
}

function draw(token) {
  const focused = document.activeElement?.dataset.key;
  const own = showing(links);
  const { words, link } = own ?? { words: "Scan, then tap your name", link: links.join };
  const put = (pick) => () => {
    showing = pick;
    draw(token);
  };
  const renew = (name, question, pick) => () => {
    if (!confirm(question)) return;
    showing = pick;
    refreshInvite(token, { method: "POST", body: { name } });
  };

  function seatRow({ name, heroes, taken, online }) {
    const pick = ({ seats }) => {
      const seat = seats.find((each) => each.name === name);
      return seat && { words: `Only for ${name}`, link: seat.link };
    };
    const [state, tone] = online ? ["online", "good"] : taken ? ["taken, away", "owed"] : ["free", "plain"];
    const question = `Give ${name} a new link? The old one stops working, and the seat is free to take again.`;
    return element(
      "li",
      { "data-seat": name },
      element("span", { class: "called" }, element("b", {}, heroes.join(", ")), element("span", { class: `tag ${tone}` }, state)),
      button("Own code", put(pick), { "data-key": `code ${name}` }),
      button("New link", renew(name, question, pick), { "data-key": `renew ${name}` }),
    );
  }

  function asideRow(name) {
    function end() {
      if (confirm(`End ${name}’s link? It will not work again, even if ${name} comes back.`)) {
        refreshInvite(token, { method: "POST", body: { name, aside: true } });
      }
    }
    const called = element("span", { class: "called" }, element("b", {}, name));
    return element("li", {}, called, button("End link", end, { "data-key": `end ${name}`, "aria-label": `End link of ${name}` }));
  }

  const aside = element(
    "details",
    { open: asideOpen, ontoggle: ({ target }) => (asideOpen = target.open) },
    element("summary", {}, `Links kept for removed or lent heroes (${links.aside.length})`),
    element("ul", {}, links.aside.map(asideRow)),
  );
  const free = element(
    "div",
    { class: "choices" },
    button("Free offline seats", () => refreshInvite(token, { method: "POST" }, "/free"), { "data-key": "free" }),
    element("small", {}, "For players who scan the code and find their name taken."),
  );
  const display = ({ display }) => ({ words: "For a TV: read-only, no secrets", link: display });
  const everyone = "Make new join and display links? The old ones stop working. Seated players stay.";
  fill(
    byId("invite"),
    element(
      "div",
      { class: "code" },
      element("h3", { class: "caption" }, words),
      element("img", { src: link.qr, alt: `QR code. ${words}` }),
      element("input", { readonly: true, value: link.url, "aria-label": "The link", onfocus: (event) => event.target.select() }),
      addressChoice(token),
      own && button("Back to everyone’s code", put(() => null)),
    ),
    element(
      "div",
      { class: "seats" },
      !links.lan &&
        element("p", { class: "reminder" }, "Phones cannot reach this table yet. Put this computer on their network, and start Derring with ", element("code", {}, "derring serve --lan"), "."),
      element("ul", {}, links.seats.map(seatRow)),
      links.seats.some(({ taken, online }) => taken && !online) && free,
      links.aside.length > 0 && aside,
      element(
        "div",
        { class: "choices" },
        element("a", { class: "button", href: links.display.url, target: "_blank", rel: "noopener" }, "Open the display"),
        button("Display’s code", put(display), { "data-key": "display" }),
        button("New join link", renew("", everyone, () => null), { "data-key": "renew" }),
      ),
      element("div", { class: "actions" }, element("p", {}, "No phones? Run everyone from here."), button("Let’s play", null, { class: "primary", "data-close": true })),
    ),
  );
  [...byId("invite").querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused)?.focus();
}
