// What every page needs: building elements, remembering things, and asking the server.

export const byId = (id) => document.getElementById(id);
export const tableId = document.body.dataset.table;
export const screenOf = (table) => `/t/${table.id}#${table.gm_token}`;
export const hasKeyboard = () => matchMedia("(pointer: fine)").matches;
export const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

/** An element. Strings among its children become text, never markup; empty children are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  return fill(made, ...children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return parent;
}

export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

export const labelled = (label, control) => element("label", { class: "field" }, label, control);

/** `choices` are pairs of a value and its words. */
export const select = (choices, chosen, attributes = {}) =>
  element("select", attributes, choices.map(([value, words]) => element("option", { value, selected: value === chosen }, words)));

/** A notice for errors, hidden while it has no message. */
export const newNotice = (message = "") => element("p", { class: "notice", role: "alert", hidden: !message }, message);

/** Show a message in a notice, or hide the notice if there is none. */
export function tell(notice, message = "") {
  notice.textContent = message;
  notice.hidden = !message;
}

/** Hand the browser a file to keep. */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const dataUrl = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/** A chosen file as the server takes it. Its bytes go as they are, so the server finds their encoding. */
export async function packed(file) {
  const url = await dataUrl(new Blob([file])).catch(() => Promise.reject(new Error(`${file.name} cannot be read.`)));
  return { name: file.name.slice(0, 200), base64: url.split(",")[1] ?? "" };
}

function store(kind) {
  const unsaved = new Map(); // For browsers with storage switched off or full.
  return {
    get(key, otherwise = null) {
      if (unsaved.has(key)) return unsaved.get(key) ?? otherwise;
      try {
        return JSON.parse(window[kind].getItem(`derring:${key}`)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    set(key, value) {
      try {
        window[kind].setItem(`derring:${key}`, JSON.stringify(value));
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const device = store("localStorage");
export const tab = store("sessionStorage");

/** The token in a link's fragment. */
export function tokenIn(link) {
  const token = link.slice(link.indexOf("#") + 1).trim();
  try {
    return decodeURIComponent(token);
  } catch {
    return token;
  }
}

/** The answer as JSON or text, or with `file` as a Blob. Throws an Error with the server's `message` and `status`. */
export async function ask(path, token, { method = "GET", body, file } = {}) {
  if (!/^[ -~]+$/.test(token)) throw Object.assign(new Error("This link is incomplete."), { status: 401 });
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  let answer;
  try {
    answer = await fetch(path, { method, headers, body: body instanceof Blob ? body : body && JSON.stringify(body) });
  } catch {
    throw new Error("The table is not answering. Check that Derring is running and that you are on its network.");
  }
  if (file && answer.ok) return answer.blob();
  const json = answer.status !== 204 && answer.headers.get("Content-Type")?.includes("json");
  const content = await (json ? answer.json() : answer.text());
  if (answer.ok) return content;
  throw Object.assign(new Error(content.message ?? answer.statusText), { status: answer.status });
}
