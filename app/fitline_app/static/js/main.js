// Starts the page and joins its parts.

import { mount } from "./bokeh.js";
import { acceptForm, bindControls } from "./controls.js";
import * as files from "./files.js";
import { follow } from "./geometry.js";
import { gestures } from "./gestures.js";
import { bindKeys } from "./keys.js";
import { applyView, bytesOf } from "./patch.js";
import { connect, embedded, isFirstVisit, send } from "./conversation.js";
import { keepTable } from "./storage.js";
import { applyTheme, present, switchTheme } from "./theme.js";

const LONGEST_ACTION = 5000;
const byId = (id) => document.getElementById(id);
const figures = new Map();
let noticeTimer = null;
let laterTimer = null;

function notify(text) {
  for (const notice of document.querySelectorAll(".notice")) notice.textContent = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, 5000 + 80 * text.length, "");
}

function showDialog(id) {
  for (const open of document.querySelectorAll("dialog[open]")) if (open.id !== id) open.close();
  if (!id || byId(id).open) return;
  byId(id).showModal();
  // On the close button, a stray Enter would cancel. A frame may not use `autofocus`.
  byId(id).querySelector("[data-first]")?.focus();
}

// What the browser does itself, whether a control or the server asks for it.
const LOCAL = {
  theme: switchTheme,
  present,
  notice: ({ text }) => notify(text),
  dialog: ({ id }) => showDialog(id),
  "pick-file": () => byId("file").click(),
  "accept-form": ({ id }) => acceptForm(byId(id)),
  async picture({ type }) {
    const places = document.querySelectorAll("[data-main-plot]");
    const figure = figures.get([...places].find((place) => place.getClientRects().length));
    if (!figure) return notify("There is no plot to download yet.");
    files.download(`fitline.${type}`, await figure.picture(type));
  },
  copy({ from }) {
    const holder = document.querySelector(from);
    notify(
      files.copy(holder.value ?? holder.textContent)
        ? "Copied."
        : "This browser would not copy it.",
    );
  },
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
  go: ({ to }) => location.assign(to),
  address: ({ to }) => embedded || history.replaceState({ opened: true }, "", to),
  later({ action, wait }) {
    clearTimeout(laterTimer);
    laterTimer = setTimeout(send, wait, action, true);
  },
};

function act(action, more) {
  if (LOCAL[action.do]) return LOCAL[action.do](action);
  if (JSON.stringify(action).length > LONGEST_ACTION) return notify("That is too long to use.");
  notify("");
  send(action, more);
}

/** An address is opened once. A reload must not open it again over the work done since. */
function openAddress() {
  send({
    do: "address",
    query: location.search.slice(0, 500),
    fragment: location.hash.slice(1, 20_000),
  });
  if (!embedded) history.replaceState({ opened: true }, "", location.pathname + location.search);
}

function addFigure(figure, place) {
  figures.set(place, figure);
  if (place.id === "plot") follow(figure);
  gestures[place.dataset.gesture]?.(figure, place);
}

document.documentElement.toggleAttribute("data-embedded", embedded);
applyTheme();
bindControls(act);
bindKeys(act);
files.acceptFiles();
for (const dialog of document.querySelectorAll("dialog[data-reported]")) {
  dialog.addEventListener("close", () => send({ do: "close-dialog", id: dialog.id }));
}
if (embedded ? isFirstVisit : !history.state?.opened || location.hash) openAddress();
addEventListener("hashchange", () => (embedded ? location.reload() : openAddress()));

let mounted = null;
connect({
  situation: () => ({
    dialog: document.querySelector("dialog[open]")?.id,
    resending: files.isUnfinished(),
  }),
  opened: files.resumeUpload,
  // A table is stored before the scene that names it.
  async beforeKeeping({ effects = [] }) {
    for (const { name, data } of effects.filter((effect) => effect.do === "store")) {
      await keepTable(name, new Blob([bytesOf(data)])).catch(() =>
        notify(
          "This browser would not keep the table. To keep your work, use Share to save it as a file.",
        ),
      );
    }
  },
  async answer({ view, effects = [], n }, isFirst) {
    if (n !== undefined) {
      applyView(view, isFirst);
      // Mounted after the first view, so that the first paint is the right one.
      await (mounted ??= mount(addFigure).then(() =>
        document.body.toggleAttribute("data-ready", true),
      ));
    }
    for (const effect of effects) LOCAL[effect.do]?.(effect);
  },
});
