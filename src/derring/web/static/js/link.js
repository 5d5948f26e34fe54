// The socket to the table. It reconnects by itself and sends each move until it is answered, under one retry id.

import { tab, tableId } from "./page.js";

const PING_EVERY = 10_000;
const PATIENCE = 4000;
const LONGEST_PAUSE = 3000;
const DEAD_TOKEN = 4401;

// crypto.randomUUID needs https, which a table on a home network lacks.
const retryId = () =>
  [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export class Link {
  live = false;
  #focus = [];
  #unfolded = null;
  #socket;
  #retry;
  #deadline;
  #failures = 0;
  #aside = false;
  #askers = new Map();
  #pieces = {};

  /** `on` has `panels`, `seats`, `status`, `shutOut`, and `answer` for a move sent before a reload. */
  constructor(token, on) {
    this.token = token;
    this.on = on;
    this.outbox = tab.get(`outbox:${token}`, []);
    this.#connect();
    setInterval(() => this.#check(), PING_EVERY);
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.#check());
  }

  /** Resolves to the answer; to null if it is dropped, or if it was not `typed` and is already on its way. */
  move(line, { stamp = "", label = line, typed = false } = {}) {
    if (!typed && this.outbox.some((move) => move.line === line)) return Promise.resolve(null);
    const move = { id: retryId(), line, stamp, label };
    this.#keep([...this.outbox, move]);
    this.#post(move);
    return new Promise((resolve) => this.#askers.set(move.id, resolve));
  }

  dropOutbox() {
    for (const resolve of this.#askers.values()) resolve(null);
    this.#askers.clear();
    this.#keep([]);
  }

  /** With null, the table chooses: a player's own heroes, or for the GM whoever is acting. */
  focusOn(names) {
    if (JSON.stringify(names) === JSON.stringify(this.#focus)) return;
    this.#focus = names;
    this.#send({ type: "focus", names });
  }

  /** The table judges only the moves in these groups of the sheet, or with null in all. */
  unfold(groups) {
    if (JSON.stringify(groups) === JSON.stringify(this.#unfolded)) return;
    this.#unfolded = groups;
    this.#send({ type: "unfold", groups });
  }

  #connect() {
    clearTimeout(this.#retry);
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/api/tables/${encodeURIComponent(tableId)}/live`);
    this.#socket = socket;
    this.#aside = false;
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token, format: "html", changes: true, focus: this.#focus }));
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = (event) => this.#lose(event.code);
    this.#expectWord(2 * PATIENCE);
  }

  #hear(message) {
    this.#heard();
    if (message.type === "panels") this.on.panels({ ...message, panels: this.#joined(message.panels) });
    if (message.type === "seats") this.on.seats();
    if (message.type === "aside") this.#aside = true;
    if (message.type === "answer") this.#settle(message);
    if (!this.live && message.type === "panels") {
      this.live = true;
      this.#failures = 0;
      this.on.status(this);
      if (this.#unfolded) this.#send({ type: "unfold", groups: this.#unfolded });
      if (this.#focus?.length !== 0) this.#send({ type: "focus", names: this.#focus });
      for (const move of this.outbox) this.#post(move);
    }
  }

  /** A long panel comes in pieces, with a number for any that it had the last time. */
  #joined(panels) {
    return Object.entries(panels).map(([id, sent]) => {
      this.#pieces[id] = [sent].flat().map((piece) => (typeof piece === "number" ? this.#pieces[id][piece] : piece));
      return [id, this.#pieces[id].join("")];
    });
  }

  #settle(answer) {
    const move = this.outbox.find(({ id }) => id === answer.id);
    if (!move) return;
    this.#keep(this.outbox.filter((other) => other !== move));
    if (this.#askers.has(move.id)) this.#askers.get(move.id)(answer);
    else this.on.answer(answer, move);
    this.#askers.delete(move.id);
  }

  #lose(code) {
    this.#heard();
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    // Restoring a backup turns everyone out too, so a link is dead only if it cannot get back in.
    const out = code === DEAD_TOKEN && (this.#aside || !this.live);
    this.live = false;
    if (out) {
      this.dropOutbox(); // A tap should not land an hour later, when the hero is back.
      this.on.shutOut(this.#aside);
      if (!this.#aside) return; // `#check` still asks now and then, since a removed table can be put back.
    }
    this.on.status(this);
    this.#tryLater();
  }

  #tryLater() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#reconnect(), Math.min(LONGEST_PAUSE, 250 * 2 ** this.#failures++));
  }

  // Firefox holds each new socket back for longer after one fails, so none is opened until the server answers.
  async #reconnect() {
    const answer = await fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
    if (this.#socket) return;
    if (answer && answer.status < 500) this.#connect();
    else this.#tryLater();
  }

  #check() {
    if (this.live) this.#send({ type: "ping" }, PATIENCE);
    else if (!this.#socket) this.#reconnect();
  }

  #post({ id, line, stamp }) {
    this.#send({ type: "move", id, line, stamp }, PATIENCE);
  }

  #send(message, patience = 0) {
    if (!this.live || this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (patience) this.#expectWord(patience);
  }

  // A sleeping phone's socket can die without closing, so silence counts as loss.
  #expectWord(patience) {
    this.#deadline ??= setTimeout(() => this.#lose(), patience);
  }

  #heard() {
    clearTimeout(this.#deadline);
    this.#deadline = null;
  }

  #keep(outbox) {
    this.outbox = outbox;
    tab.set(`outbox:${this.token}`, outbox);
    this.on.status(this);
  }
}
