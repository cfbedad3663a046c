// Notices, dialogs, and asking before something that cannot be undone.

const byId = (id) => document.getElementById(id);
let noticeTimer = null;

export function notify(text) {
  for (const notice of document.querySelectorAll(".notice")) notice.textContent = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, 5000 + 80 * text.length, "");
}

export function showDialog(id) {
  for (const open of document.querySelectorAll("dialog[open]")) if (open.id !== id) open.close();
  if (!id || byId(id).open) return;
  for (const fold of byId(id).querySelectorAll("[data-on-open]")) fold.open = false;
  byId(id).showModal();
  // On the close button, a stray Enter would cancel. A frame may not use `autofocus`.
  const first = byId(id).querySelector("[data-first]");
  first?.focus();
  if (first?.matches("input")) first.select();
}

/** Resolves to whether the user pressed the button called `yes`. */
export function ask(question, yes) {
  const dialog = byId("question");
  byId("question-text").textContent = question;
  dialog.querySelector(".primary").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
}
