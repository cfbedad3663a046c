// The conversation with Python, and picking it up again after any break.
//
// Python keeps nothing between connections. With each answer it sends what the tab should
// keep; an action stays in the outbox until it is answered. Reopening sends both back.

import { lineThrough } from "./pointer.js";
import { perTab } from "./storage.js";
import { start, transmit } from "./transport.js";

const MOST_IN_FLIGHT = 10;
const SLOW = 250;
const AWAY = "Reconnecting. Your edits are kept; the numbers are out of date.";
const OVERFULL = "Reconnecting. Too many edits are waiting, so new ones are not kept.";
// The outbox must fit in the message that reopens the visit.
const MOST_WAITING = 200_000;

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
// Version 1 stored a drag of the line as its two handles.
const migrated = (action) =>
  action.through ? { do: "aim", line: lineThrough(action.through) } : action;
let outbox = (stored?.outbox ?? []).map((each) => ({
  ...each,
  action: migrated(each.action),
  n: ++sent,
}));
let held = null;
let unsentHeld = false;
let live = false;
let slowTimer = null;
let listener = null;

export const isFirstVisit = !stored;
/** Actions whose results the server's last answer does not include. */
export const unanswered = () => [...outbox.map(({ action }) => action), ...(held ? [held] : [])];
const isOverfull = () => JSON.stringify(outbox).length > MOST_WAITING;
const save = () => perTab.set(key, { kept, outbox });

export const tell = (message) => transmit(JSON.stringify(message));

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

function showConnection(text) {
  const note = document.getElementById("connection");
  if (note.textContent === text) return;
  note.textContent = text;
  document.body.toggleAttribute("data-stale", Boolean(text));
}

async function received(text) {
  const answer = JSON.parse(text);
  await listener.beforeKeeping(answer);
  const isFirst = !live;
  if (answer.n !== undefined) {
    answered = answer.n;
    if (answer.keep || outbox[0]?.n <= answered) {
      outbox = outbox.filter(({ n }) => n > answered);
      for (const [name, value] of Object.entries(answer.keep ?? {})) {
        if (value === null) delete kept[name];
        else kept[name] = value;
      }
      save();
    }
    showConnection("");
    live = true;
    watchForSlowness();
    if (unsentHeld) preview(held);
  }
  await listener.answer(answer, isFirst);
}

function opened() {
  const base = new URL(".", location.href).href;
  const join = query.get("join") ?? "";
  tell({ is: "open", n: sent, page, build, base, kept, outbox, join, ...listener.situation() });
  listener.opened();
}

function lost(reason) {
  [live, unsentHeld] = [false, held !== null];
  showConnection(reason ?? (isOverfull() ? OVERFULL : AWAY));
  watchForSlowness();
}

export function connect(reactions) {
  listener = reactions;
  start({ opened, received, lost });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
