// Starts the page and joins its parts.

import { mount } from "./bokeh.js";
import { watchClicks } from "./clicks.js";
import { beingTyped, bindControls } from "./controls.js";
import { notify, showDialog } from "./dialogs.js";
import { bindForms } from "./forms.js";
import { embedded, isOwnWork, presentWork } from "./kept.js";
import { followAddresses, go, guardOutbox, holdWhileTurning, noteInHistory } from "./navigation.js";
import * as files from "./files.js";
import { follow } from "./geometry.js";
import { gestures } from "./gestures.js";
import { bindKeys } from "./keys.js";
import { applyView, bytesOf } from "./patch.js";
import { connect, nextAnswer, send, unanswered } from "./conversation.js";
import { keepTable } from "./storage.js";
import { applyTheme, present, switchTheme } from "./theme.js";
import { mirror } from "./works.js";

const LONGEST_ACTION = 5000;
const byId = (id) => document.getElementById(id);
const figures = new Map();
let laterTimer = null;

/** What is to be copied may be about to change, so this waits for every answer. */
async function copy({ from }) {
  const holder = document.querySelector(from);
  const mustWait = unanswered().length > 0;
  if (mustWait) notify("Not copied yet: waiting for your last change.");
  while (unanswered().length) await nextAnswer();
  // Browsers allow it only shortly after a click.
  const failure = mustWait
    ? "It is ready now. Press the button again."
    : "This browser would not copy it.";
  notify(files.copy(holder.value ?? holder.textContent) ? "Copied." : failure);
}

// What the browser does itself, whether a control or the server asks for it.
const LOCAL = {
  theme: switchTheme,
  present,
  notice: ({ text }) => notify(text),
  dialog: ({ id }) => showDialog(id),
  "pick-file": () => byId("file").click(),
  async picture({ type }) {
    const places = document.querySelectorAll("[data-main-plot]");
    const figure = figures.get([...places].find((place) => place.getClientRects().length));
    if (!figure) return notify("There is no plot to download yet.");
    files.download(`fitline.${type}`, await figure.picture(type));
  },
  "save-figure": files.saveFigure,
  copy,
  download: ({ name, data }) => files.download(name, new Blob([bytesOf(data)])),
  progress({ text, done }) {
    byId("progress").hidden = !text;
    byId("progress-text").textContent = text;
    byId("progress").querySelector("progress").value = done;
  },
  pull: ({ name }) => files.sendOffered(name),
  "upload-ended": files.uploadEnded,
  reread: ({ file, options }) => files.readFile(file, options),
  need: ({ name }) => files.restoreTable(name),
  go,
  focus: ({ on }) => document.querySelector(on).focus(),
  later({ action, wait }) {
    clearTimeout(laterTimer);
    laterTimer = setTimeout(send, wait, action, true);
  },
};

function act(action, more) {
  if (LOCAL[action.do]) return LOCAL[action.do](action);
  if (JSON.stringify(action).length > LONGEST_ACTION) return notify("That is too long to use.");
  notify("");
  return send(action, more);
}

function addFigure(figure, place) {
  figures.set(place, figure);
  if (place.id === "plot") follow(figure);
  gestures[place.dataset.gesture]?.(figure, place);
}

document.documentElement.toggleAttribute("data-embedded", embedded);
applyTheme();
watchClicks();
bindControls(act);
bindForms(act);
bindKeys(act);
files.acceptFiles();
for (const dialog of document.querySelectorAll("dialog[data-reported]")) {
  dialog.addEventListener("close", () => send({ do: "close-dialog", id: dialog.id }));
}
followAddresses();

let mounted = null;
let shownWork = null;
let isLeaving = false;
connect({
  situation: () => ({
    dialog: document.querySelector("dialog[open]")?.id,
    resending: files.isUnfinished(),
  }),
  opened: files.resumeUpload,
  saved(isLive) {
    guardOutbox(!isLive);
    holdWhileTurning();
  },
  // A table is stored before the scene that names it.
  async beforeKeeping({ effects = [] }) {
    for (const { name, data } of effects.filter((effect) => effect.do === "store")) {
      await keepTable(name, bytesOf(data).buffer).catch(() =>
        notify(
          "This browser would not keep the table. To keep your work, use Share to save it as a file.",
        ),
      );
    }
  },
  async answer({ view, effects = [], keep = {}, n }, isFirst) {
    for (const key of Object.keys(keep))
      if (isOwnWork && key.startsWith("work-")) mirror(key.slice(5));
    if (n !== undefined) {
      if (shownWork !== (shownWork = presentWork())) beingTyped.delete(document.activeElement);
      applyView(view, isFirst);
      // The page that is being left keeps the work that it showed, for Back.
      isLeaving ||= effects.some((effect) => effect.do === "go");
      if (!isLeaving) noteInHistory();
      // Mounted after the first view, so that the first paint is the right one.
      await (mounted ??= mount(addFigure).then(() =>
        document.body.toggleAttribute("data-ready", true),
      ));
    }
    for (const effect of effects) LOCAL[effect.do]?.(effect);
  },
});
