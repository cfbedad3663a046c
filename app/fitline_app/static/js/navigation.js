// Addresses, Back and Forward. Each entry in the browser's history names the work that it shows.

import { send, unanswered } from "./conversation.js";
import { showDialog } from "./dialogs.js";
import { embedded, isFirstVisit, kept, presentWork, share } from "./kept.js";
import { state } from "./state.js";
import { newToken } from "./storage.js";
import * as works from "./works.js";

const showsWorks = !embedded && document.getElementById("my-work") !== null;
const isTurning = (action) => ["address", "resume"].includes(action.do);
// Done again in another tab, these would act on other steps, or start something unasked.
const NOT_REPLAYED = [
  "undo",
  "redo",
  "share",
  "save",
  "export",
  "figure",
  "start-class",
  "delete-work",
];
const OPENS = [
  "resume",
  "open",
  "open-lesson",
  "leave-lesson",
  "open-stored-table",
  "scatter",
  "join-as",
  "join-as-new",
];
const RESCALES = ["transform", "choose-axis"];
let wasAtRisk = false;

/** Open an entry of My work. */
export function turnTo(entry) {
  if (!entry.text) return send({ do: "open-stored-table", name: entry.table });
  const known = works.idInThisTab(entry);
  resume(known ?? newToken(), entry, { here: false, replay: !known });
}

function resume(id, entry, { here, replay }) {
  const text = kept[`work-${id}`] ? undefined : entry?.text;
  if (text) works.settle(id, entry);
  send({ do: "resume", id, text, here });
  if (replay) for (const action of entry.waiting) send(action, false, id);
}
const goBackTo = (id) => resume(id, works.entryOf(id), { here: true });

/** An address is opened once. A reload must not open it again over the work done since. */
function openAddress() {
  const [fragment, owner] = location.hash.slice(1).split(/&?owner=/);
  // Any site can link here, so this becomes the browser's key only once Python has accepted it.
  if (owner) share("offered", owner);
  send({
    do: "address",
    query: location.search.slice(0, 500),
    fragment: fragment.slice(0, 20_000),
  });
  if (!embedded) history.replaceState({ opened: true }, "", location.pathname + location.search);
}

/** While answers may never come, the edits that wait for them go into My work too. */
export function guardOutbox(isAtRisk) {
  if (!showsWorks || !(isAtRisk || wasAtRisk)) return;
  const all = isAtRisk ? unanswered() : [];
  const upTo = all.findIndex(isTurning);
  const own = all.slice(0, upTo < 0 ? undefined : upTo);
  const waiting = own.filter((action) => !NOT_REPLAYED.includes(action.do));
  if (waiting.length || wasAtRisk) works.mirror(presentWork(), waiting);
  wasAtRisk = waiting.length > 0;
}

/** Until another work or student has come, the one on screen cannot be edited. */
export function holdWhileTurning() {
  const isWaiting = unanswered().some((action) => OPENS.includes(action.do));
  for (const part of document.querySelectorAll(".boards, .side, #measure")) part.inert = isWaiting;
  // A place on the axes that are on screen would be read in the units of the next ones.
  const isRescaling = unanswered().some((action) => RESCALES.includes(action.do));
  for (const part of document.querySelectorAll("#plot, .your-line, #predict-x"))
    part.inert = isRescaling;
}

/** After an answer: another work than this entry's gets an entry of its own. */
export function noteInHistory() {
  const work = presentWork();
  if (!showsWorks || !state.address || unanswered().some(isTurning)) return;
  const [shown, address] = [history.state?.work, new URL(state.address, location).href];
  if (shown === work && address === location.href) return;
  const change = shown && shown !== work ? "pushState" : "replaceState";
  history[change]({ opened: true, work }, "", address);
}

export function followAddresses() {
  const work = showsWorks && history.state?.work;
  if (embedded ? isFirstVisit : !history.state?.opened || location.hash) openAddress();
  else if (work && work !== presentWork()) goBackTo(work);
  addEventListener("hashchange", () => (embedded ? location.reload() : openAddress()));
  addEventListener("popstate", ({ state: entry }) => {
    // What was being typed goes to the work that it was typed in.
    document.activeElement.blur();
    showDialog(null);
    if (entry?.work) goBackTo(entry.work);
  });
  // Fitline was started again, and this tab has its new key only once it reconnects.
  addEventListener("storage", ({ key, newValue }) => {
    if (key === "fitline:shared:owner" && newValue) location.reload();
  });
  addEventListener("pagehide", () => guardOutbox(true));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

/** A page that showed no work of its own gives up its entry, or Back would lead nowhere. */
export const go = ({ to }) =>
  showsWorks && !history.state?.work ? location.replace(to) : location.assign(to);
