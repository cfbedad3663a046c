// The My work dialog.

import { ask } from "./dialogs.js";
import { turnTo } from "./navigation.js";
import { send } from "./conversation.js";
import { presentWork } from "./kept.js";
import { forgetEverything } from "./storage.js";
import * as works from "./works.js";

const dialog = document.getElementById("my-work");
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const FORGET =
  "This erases all your work and imported tables from this browser, in every tab, and its place " +
  "in any class, as student or teacher.";

function rowOf(entry) {
  const row = document.getElementById("work-row").content.firstElementChild.cloneNode(true);
  const part = (selector) => row.querySelector(selector);
  const name = entry.name ?? entry.title;
  const id = works.idInThisTab(entry);
  const isOpen = id === presentWork();
  part("strong").textContent = name;
  part("span").textContent = [entry.size, when.format(entry.changed), isOpen && "open now"]
    .filter(Boolean)
    .join(" · ");
  part(".open").onclick = () => {
    dialog.close();
    turnTo(entry);
  };
  part(".rename").ariaLabel = `Rename ${name}`;
  part(".rename").onclick = () => {
    for (const each of row.children) each.hidden = !each.matches("form");
    part("input").value = name;
    part("input").select();
  };
  part("input").ariaLabel = `New name for ${name}`;
  part("form").onsubmit = (event) => {
    event.preventDefault();
    const renamed = rowOf(works.rename(entry, part("input").value.trim() || undefined));
    row.replaceWith(renamed);
    renamed.querySelector(".rename").focus();
  };
  part(".delete").ariaLabel = `Delete ${name}`;
  part(".delete").onclick = async () => {
    if (!(await ask(`Delete “${name}”? This cannot be undone.`, "Delete"))) return;
    works.remove(entry);
    if (id) send({ do: "delete-work", id });
    show();
  };
  return row;
}

function show() {
  if (!dialog.open || dialog.querySelector("form.row:not([hidden]):focus-within")) return;
  const rows = works.entries().map(rowOf);
  document.getElementById("works").replaceChildren(...rows);
  document.getElementById("no-work").hidden = rows.length > 0;
}

new MutationObserver(show).observe(dialog, { attributeFilter: ["open"] });
for (const type of ["storage", "works-changed"]) addEventListener(type, show);
document.getElementById("forget").onclick = async () => {
  if (await ask(FORGET, "Forget everything")) forgetEverything();
};
works.takeOverTables();
