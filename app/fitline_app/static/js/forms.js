// What is typed in a form is the browser's until it is submitted, however late the answers come.

import { beingTyped, lastSent, showValues } from "./controls.js";

const boxesOf = (form) => [...form.querySelectorAll("input[name]")];
const typedIn = (form) => Object.fromEntries(boxesOf(form).map((box) => [box.name, box.value]));

function markTyped(form, isTyped) {
  for (const box of boxesOf(form)) beingTyped[isTyped ? "add" : "delete"](box);
  form.toggleAttribute("data-unsent", isTyped);
}

function refill(form, typed) {
  for (const box of boxesOf(form)) box.value = typed[box.name];
  markTyped(form, true);
}

async function submit(form, act) {
  const { send } = form.dataset;
  const typed = typedIn(form);
  const action = { ...JSON.parse(send), ...typed };
  for (const box of boxesOf(form)) if (box.dataset.field) lastSent.set(box.dataset.field, action);
  markTyped(form, false);
  if (form.hasAttribute("data-clears")) {
    form.reset();
    (boxesOf(form).find((box) => typed[box.name]) ?? boxesOf(form)[0]).focus();
  }
  const waiting = form.nextElementSibling?.matches(".waiting") && form.nextElementSibling;
  const row = Object.assign(document.createElement("li"), {
    textContent: Object.values(typed).filter(Boolean).join(", "),
  });
  if (waiting) waiting.append(row);
  const isTaken = await act(action);
  row.remove();
  // What was refused comes back to be corrected, unless the form has moved on.
  const hasMovedOn = form.hasAttribute("data-unsent") || form.dataset.send !== send;
  if (isTaken || hasMovedOn || form.querySelector(":disabled")) return;
  refill(form, typed);
}

function flipSign(box) {
  box.value = /^[-−]/.test(box.value) ? box.value.slice(1) : `-${box.value}`;
  box.focus();
  markTyped(box.form, true);
}

export function bindForms(act) {
  for (const form of document.querySelectorAll("form[data-send]")) {
    form.addEventListener("input", () => markTyped(form, true));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submit(form, act);
    });
    // A phone's number keypad may have no minus sign.
    for (const sign of form.querySelectorAll("[data-flips]")) {
      sign.addEventListener("click", () => flipSign(form.elements[sign.dataset.flips]));
    }
    followQuestion(form);
  }
}

/** Shut, it shows only what is recorded. What was typed comes back if it reopens to ask the same. */
function followQuestion(form) {
  let asked = form.dataset.send;
  let putAside = null;
  const follow = () => {
    const [isShut, isSame] = [form.hasAttribute("data-shut"), asked === form.dataset.send];
    if (!isSame) [asked, putAside] = [form.dataset.send, null];
    else if (isShut && form.hasAttribute("data-unsent")) putAside = typedIn(form);
    if (isShut || !isSame) {
      markTyped(form, false);
      showValues();
    } else if (putAside) {
      refill(form, putAside);
      putAside = null;
    }
  };
  new MutationObserver(follow).observe(form, { attributeFilter: ["data-send", "data-shut"] });
}
