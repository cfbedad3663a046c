// The conversation with Python, and picking it up again after any break.
//
// Python keeps nothing between connections. With each answer it sends what the tab should
// keep; an action stays in the outbox until it is answered. Reopening sends both back.

import { keep, kept, presentWork, query, saveTab, shared, storedOutbox } from "./kept.js";
import { start, transmit } from "./transport.js";

const MOST_IN_FLIGHT = 10;
const SLOW = 250;
const AWAY = "Reconnecting. Your edits are kept; the numbers are out of date.";
const OVERFULL = "Reconnecting. Too many edits are waiting, so new ones are not kept.";
// The outbox must fit in the message that reopens the visit.
const MOST_WAITING = 200_000;

const { page, static: build } = document.body.dataset;

let sent = 0;
let answered = 0;
let outbox = storedOutbox.map((each) => ({ ...each, n: ++sent }));
// By an action's number, who waits to hear whether it was taken.
const outcomes = new Map();
let held = null;
let unsentHeld = false;
let live = false;
let slowTimer = null;
let listener = null;

/** Actions whose results the server's last answer does not include. */
export const unanswered = () => [...outbox.map(({ action }) => action), ...(held ? [held] : [])];
const isOverfull = () => JSON.stringify(outbox).length > MOST_WAITING;
const awaitingAnswer = [];
export const nextAnswer = () => new Promise((resolve) => awaitingAnswer.push(resolve));

function save() {
  saveTab(outbox);
  listener?.saved(live);
}

export const tell = (message) => transmit(JSON.stringify(message));

function watchForSlowness() {
  clearTimeout(slowTimer);
  document.body.toggleAttribute("data-busy", false);
  slowTimer =
    live && answered < sent
      ? setTimeout(() => document.body.toggleAttribute("data-busy", true), SLOW)
      : null;
}

/**
 * Send a finished action. With `more`, it joins the undo step of the one before.
 * Resolves, once the answer is on the page, to whether it was taken.
 */
export function send(action, more = false, on = presentWork()) {
  [held, unsentHeld] = [null, false];
  if (isOverfull()) return showConnection(OVERFULL);
  const message = { is: "act", n: ++sent, action, more, on };
  outbox.push(message);
  save();
  tell(message);
  if (!slowTimer) watchForSlowness();
  return new Promise((resolve) => outcomes.set(sent, resolve));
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
    live = true;
    if (answer.keep || answer.share || outbox[0]?.n <= answered) {
      outbox = outbox.filter(({ n }) => n > answered);
      keep(answer);
      save();
    }
    showConnection("");
    watchForSlowness();
    if (unsentHeld) preview(held);
  }
  await listener.answer(answer, isFirst);
  for (const [n, resolve] of outcomes) {
    if (n <= answered && outcomes.delete(n)) resolve(!answer.refused?.includes(n));
  }
  for (const resolve of awaitingAnswer.splice(0)) resolve();
}

function opened() {
  const base = new URL(".", location.href).href;
  const join = query.get("join") ?? "";
  const place = { page, build, base, join, ...listener.situation() };
  tell({ is: "open", n: sent, ...place, kept, outbox, browser: shared() });
  listener.opened();
}

function lost(reason) {
  [live, unsentHeld] = [false, held !== null];
  showConnection(reason ?? (isOverfull() ? OVERFULL : AWAY));
  watchForSlowness();
  listener.saved(live);
}

export function connect(reactions) {
  listener = reactions;
  start({ opened, received, lost });
}
