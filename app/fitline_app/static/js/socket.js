// The conversation with the server, and picking it up again after any break.
//
// The server keeps nothing between connections. With each answer it sends what the tab should
// keep; an action stays in the outbox until it is answered. Reopening sends both back.

import { perTab } from "./storage.js";

const MOST_IN_FLIGHT = 10;
const SILENCE = 5000;
const SLOW = 250;
const CHUNK = 1 << 18;
const AWAY = "Reconnecting. Your edits are kept; the numbers are out of date.";
const OVERFULL = "Reconnecting. Too many edits are waiting, so new ones are not kept.";
// The outbox must fit in the message that reopens the visit.
const MOST_WAITING = 200_000;
const FULL = 1013;
const OUTDATED = 4000;

const { page, static: build } = document.body.dataset;
const query = new URLSearchParams(location.search);
export const embedded = query.has("embed");
// A student's seat and each embedded scene are kept apart from the tab's own work.
const key = embedded
  ? `embed:${location.search}${location.hash}`
  : page === "student"
    ? `seat:${query.get("join")}`
    : "work";
const stored = perTab.get(key);
const kept = stored?.kept ?? {};

let sent = 0;
let answered = 0;
let outbox = (stored?.outbox ?? []).map((message) => ({ ...message, n: ++sent }));
let held = null;
let unsentHeld = false;
let socket = null;
let live = false;
let failures = 0;
let heard = true;
let slowTimer = null;
let listener = null;

export const isFirstVisit = !stored;
/** Actions whose results the server's last answer does not include. */
export const unanswered = () => [...outbox.map(({ action }) => action), ...(held ? [held] : [])];
const isOverfull = () => JSON.stringify(outbox).length > MOST_WAITING;
const save = () => perTab.set(key, { kept, outbox });

export function tell(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

function watchForSlowness() {
  clearTimeout(slowTimer);
  document.body.toggleAttribute("data-busy", false);
  slowTimer =
    live && answered < sent
      ? setTimeout(() => document.body.toggleAttribute("data-busy", true), SLOW)
      : null;
}

/** Send a finished action. With `more`, it joins the undo step of the one before. */
export function send(action, more = false) {
  [held, unsentHeld] = [null, false];
  if (isOverfull()) return showConnection(OVERFULL);
  const message = { is: "act", n: ++sent, action, more };
  outbox.push(message);
  save();
  tell(message);
  if (!slowTimer) watchForSlowness();
}

/** Ask about an action in progress. The newest wins, and none is kept. */
export function preview(action) {
  held = action;
  unsentHeld = !live || sent - answered >= MOST_IN_FLIGHT;
  if (unsentHeld) return;
  tell({ is: "act", n: ++sent, action, held: true });
  if (!slowTimer) watchForSlowness();
}

export function sendBytes(blob) {
  for (let at = 0; at < blob.size; at += CHUNK) socket.send(blob.slice(at, at + CHUNK));
}

function showConnection(text) {
  const note = document.getElementById("connection");
  if (note.textContent === text) return;
  note.textContent = text;
  document.body.toggleAttribute("data-stale", Boolean(text));
}

async function receive(answer) {
  await listener.beforeKeeping(answer);
  if (answer.n !== undefined) {
    answered = answer.n;
    if (answer.keep || outbox[0]?.n <= answered) {
      outbox = outbox.filter(({ n }) => n > answered);
      for (const [name, text] of Object.entries(answer.keep ?? {})) {
        if (text === null) delete kept[name];
        else kept[name] = text;
      }
      save();
    }
    showConnection("");
    [live, failures] = [true, 0];
    watchForSlowness();
    if (unsentHeld) preview(held);
  }
  await listener.answer(answer);
}

function drop(code, reason) {
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  [socket, live, unsentHeld] = [null, false, held !== null];
  if (code === OUTDATED) return location.reload();
  showConnection(code === FULL ? reason : isOverfull() ? OVERFULL : AWAY);
  watchForSlowness();
  // Spread out, so that a whole class does not knock at the same instant.
  const wait = code === FULL ? 4000 : Math.min(2000, 200 * 2 ** failures++);
  setTimeout(open, wait * (0.5 + Math.random()));
}

function open() {
  const base = new URL(".", location.href).href;
  socket = new WebSocket(`${base.replace("http", "ws")}live`);
  socket.binaryType = "arraybuffer";
  heard = true;
  let pieces = [];
  let queue = Promise.resolve();
  socket.onopen = () => {
    tell({ is: "open", n: sent, page, build, base, kept, outbox, join: query.get("join") ?? "" });
    listener.opened();
  };
  socket.onmessage = ({ data }) => {
    heard = true;
    // A long answer comes in binary pieces, closed by an empty text.
    if (typeof data !== "string") return pieces.push(data);
    const text = data || new Blob(pieces).text();
    pieces = data ? pieces : [];
    queue = queue.then(async () => receive(JSON.parse(await text))).catch(reportError);
  };
  const mine = socket;
  socket.onclose = ({ code, reason }) => queue.then(() => socket === mine && drop(code, reason));
}

export function connect(reactions) {
  listener = reactions;
  open();
  // After sleep or a cut cable, a socket can look open for minutes.
  setInterval(() => {
    if (!socket) return;
    if (!heard) return drop();
    heard = false;
    tell({ is: "ping" });
  }, SILENCE);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
