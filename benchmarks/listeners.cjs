// Five listeners, of which the first makes the moves. It prints the seconds from each move until all have its view.
// node listeners.cjs MOVES peer PORT | MOVES json|changes|html URL TOKEN...

const [, , moves, side, address, ...tokens] = process.argv;
const CHARACTERS = 10;
const heard = (socket, what) => new Promise((done) => socket.once(what, done));
const allHear = (sockets, what) => Promise.all(sockets.map((socket) => heard(socket, what)));

async function peer() {
  const { io } = require("socket.io-client");
  const [sockets, match] = [[], `match-${process.pid}`];
  for (let seat = 0; seat < 5; seat++) {
    sockets.push(io(`http://127.0.0.1:${address}/table`, { transports: ["websocket"], forceNew: true }));
    sockets[seat].emit("sync", match, String(seat), undefined, 5);
    await heard(sockets[seat], "sync");
  }
  const move = (n) => {
    const payload = { type: n % 2 ? "spend" : "roll", args: [(n >> 1) % CHARACTERS], playerID: "0" };
    sockets[0].emit("update", { type: "MAKE_MOVE", payload }, n, match, "0");
    return allHear(sockets, "update");
  };
  return { sockets, move };
}

function rebuild(had, changed) {
  for (const [key, value] of Object.entries(changed)) {
    had[key] = Array.isArray(value) ? value.map((each) => (typeof each === "number" ? had[key][each] : each)) : value;
  }
}

async function derring() {
  const WebSocket = require("ws");
  const sockets = [];
  for (const token of tokens) {
    const socket = new WebSocket(address);
    const had = {};
    socket.on("message", (text) => {
      const { type, status, view, panels } = JSON.parse(text);
      if (status && status !== 200) throw new Error(`a move was not made: ${text}`);
      if (type === "changes" || type === "panels") rebuild(had, view ?? panels);
      if (view || panels) socket.emit("news");
    });
    await heard(socket, "open");
    socket.send(JSON.stringify({ token, format: side === "html" ? side : "json", changes: side !== "json", focus: [] }));
    await heard(socket, "news");
    sockets.push(socket);
  }
  const play = (line) => {
    sockets[0].send(JSON.stringify({ type: "move", line }));
    return allHear(sockets, "news");
  };
  const move = (n) => play(`H${(n >> 1) % CHARACTERS} ${n % 2 ? "hero-die" : "roll +3 vs 15"}`);
  // As at a real table, play moves on after each roll and its spend. That move is not timed.
  return { sockets, move, between: (n) => n % 2 && play("next") };
}

async function main() {
  const { sockets, move, between } = await (side === "peer" ? peer() : derring());
  const times = [];
  for (let n = 0; n < Number(moves); n++) {
    const start = performance.now();
    await move(n);
    times.push((performance.now() - start) / 1000);
    await between?.(n);
  }
  console.log(JSON.stringify(times));
  sockets.forEach((socket) => socket.close());
}

main();
