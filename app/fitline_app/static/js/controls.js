// Sends what a control says, and shows the value that the server says it has.

import { models, onChange, onClick, tagged } from "./bokeh.js";
import { preview, unanswered } from "./socket.js";

// For each kind of Panel widget: the property that holds its value, and how to read and write it.
const KINDS = {
  switch: {
    property: "active",
    read: (active) => active.length > 0,
    write: (on) => ({ active: on ? [0] : [] }),
  },
  choice: {
    property: "active",
    read: (n, { values }) => values[n],
    write: (value, { values }) => ({ active: values.indexOf(value) }),
  },
  menu: { property: "value", read: (value) => value, write: (value) => ({ value }) },
  text: {
    property: "value_input",
    read: (text) => text,
    write: (value) => ({ value, value_input: value }),
  },
};

const widgets = models
  .map((each) => [each, tagged(each, "binding")])
  .filter(([, binding]) => binding);
const values = new Map();
// The last action that each field sent. Until it is answered, the user's value stands.
const lastSent = new Map();
const beingTyped = new WeakSet();
let showing = false;

export const setValue = (field, value) => values.set(field, value);

export function showValues() {
  const waiting = unanswered();
  const isFree = (field) => values.has(field) && !waiting.includes(lastSent.get(field));
  showing = true;
  for (const [widget, binding] of widgets) {
    if (isFree(binding.field))
      widget.setv(KINDS[binding.kind].write(values.get(binding.field), binding));
  }
  showing = false;
  for (const input of document.querySelectorAll("[data-field]")) {
    if (!isFree(input.dataset.field) || beingTyped.has(input)) continue;
    const value = values.get(input.dataset.field);
    if (input.type === "checkbox") input.checked = value;
    else if (input.type === "radio") input.checked = input.value === value;
    else if (input.value !== String(value)) input.value = value;
  }
}

/** What was typed in a form stays there until the server has taken it. */
export function acceptForm(form) {
  for (const input of form.elements) beingTyped.delete(input);
  form.reset();
  showValues();
  if (form.id === "new-row" && form.contains(document.activeElement)) form.elements[0].focus();
}

function actionOf(input) {
  const value = { range: input.valueAsNumber, checkbox: input.checked }[input.type] ?? input.value;
  const action = { ...JSON.parse(input.dataset.send), value };
  lastSent.set(input.dataset.field, action);
  return action;
}

function bindWidgets(act) {
  for (const [widget, binding] of widgets) {
    const kind = KINDS[binding.kind];
    if (!kind) {
      onClick(widget, () => {
        document.querySelector(".popup[open]")?.removeAttribute("open");
        act(binding.send);
      });
      continue;
    }
    onChange(widget, kind.property, () => {
      if (showing) return;
      const action = { ...binding.send, value: kind.read(widget[kind.property], binding) };
      lastSent.set(binding.field, action);
      act(action);
    });
  }
}

function bindInputs(act) {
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
  on("change", ":is(input, select)[data-send]", commit);
  // A slider let go where it began reports no change, but its preview must still end.
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => setTimeout(() => sliding && commit(sliding)));
  }
  on("focusin", "[data-on-focus]", (input) => act(JSON.parse(input.dataset.onFocus)));
  on("focusout", "input", (input) => input.form || beingTyped.delete(input));
  on("click", "button[data-send]", (button) => act(JSON.parse(button.dataset.send)));
  on("submit", "form[data-send]", (form, event) => {
    event.preventDefault();
    act({ ...JSON.parse(form.dataset.send), ...Object.fromEntries(new FormData(form)) });
  });
  on("input", "form[data-send] input", (input) => beingTyped.add(input));
  for (const fold of document.querySelectorAll(".fold")) {
    fold.addEventListener("toggle", () => fold.open && fold.scrollIntoView({ block: "nearest" }));
  }
  document.addEventListener("pointerdown", ({ target }) => {
    const popup = document.querySelector(".popup[open]");
    if (popup && !popup.contains(target)) popup.open = false;
  });
}

export function bindControls(act) {
  bindWidgets(act);
  bindInputs(act);
}
