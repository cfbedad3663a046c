// Sends what a control says, and shows the value that the server says it has.
// Any control, native or Panel's, is bound by its `data-send` and its `data-field`.

import { preview, unanswered } from "./conversation.js";
import { ask } from "./dialogs.js";
import { state } from "./state.js";
import "./widgets.js";

const values = new Map();
// The last action that each field sent. Until it is answered, the user's value stands.
export const lastSent = new Map();
export const beingTyped = new WeakSet();

export const setValue = (field, value) => values.set(field, value);

export function showValues() {
  const waiting = unanswered();
  for (const input of document.querySelectorAll("[data-field]")) {
    const { field } = input.dataset;
    if (waiting.includes(lastSent.get(field)) || beingTyped.has(input)) continue;
    const value = values.get(field) ?? state.settings[field] ?? "";
    if (input.type === "checkbox") input.checked = value;
    else if (input.type === "radio") input.checked = input.value === value;
    else if (String(input.value) !== String(value)) input.value = value;
  }
}

function actionOf(input) {
  const value = { range: input.valueAsNumber, checkbox: input.checked }[input.type] ?? input.value;
  const action = { ...JSON.parse(input.dataset.send), value };
  lastSent.set(input.dataset.field, action);
  return action;
}

export function bindControls(act) {
  let keyRepeats = false;
  let sliding = null;
  const on = (type, selector, react) =>
    document.addEventListener(type, (event) => {
      const target = event.target.closest?.(selector);
      if (target) react(target, event);
    });
  const commit = (input) => {
    sliding = null;
    beingTyped.delete(input);
    act(actionOf(input), keyRepeats);
  };
  on("keydown", "input", (_, event) => (keyRepeats = event.repeat));
  on("keyup", "input", () => (keyRepeats = false));
  on("input", "input[data-send]", (input) => {
    if (input.type === "text") beingTyped.add(input);
    if (input.type !== "range") return;
    sliding = input;
    preview(actionOf(input));
  });
  on("change", "[data-field][data-send]", commit);
  // A slider let go where it began reports no change, but its preview must still end.
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => setTimeout(() => sliding && commit(sliding)));
  }
  on("focusin", "[data-on-focus]", (input) => act(JSON.parse(input.dataset.onFocus)));
  on("focusout", "input", (input) => input.form || beingTyped.delete(input));
  on("click", "[data-send]:not(form, [data-field])", async (control, event) => {
    if (!event.composedPath().some((each) => each.matches?.("button:enabled"))) return;
    document.querySelector(".popup[open]")?.removeAttribute("open");
    const { send, question, yes } = control.dataset;
    if (!question || (await ask(question, yes))) act(JSON.parse(send));
  });
  for (const fold of document.querySelectorAll(".fold")) {
    fold.addEventListener("toggle", () => {
      if (!fold.open) return;
      fold.scrollIntoView({ block: "nearest" });
      if (fold.dataset.onOpen) act(JSON.parse(fold.dataset.onOpen));
    });
  }
  document.addEventListener("pointerdown", ({ target }) => {
    const popup = document.querySelector(".popup[open]");
    if (popup && !popup.contains(target)) popup.open = false;
  });
}
