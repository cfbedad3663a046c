// My work: a lasting copy of each work that a tab has changed.
//
// A tab writes over an entry only if it is still at the revision that this tab last saw. If another
// tab has changed it since, the two go on as two entries.

import { notify } from "./dialogs.js";
import { kept } from "./kept.js";
import * as storage from "./storage.js";

const { newToken, perTab, remembered } = storage;
const NOT_KEPT =
  "This browser would not add that to My work. Delete some there, or use Share to save a file.";
// By the id of a work in this tab: its entry's key, and the revision last seen there.
const homes = perTab.get("homes") ?? {};
let hasWarned = false;

export const entries = () =>
  remembered
    .keys("work:")
    .map(remembered.get)
    .filter(Boolean)
    .sort((a, b) => b.changed - a.changed);

export const idInThisTab = ({ key, revision }) =>
  Object.keys(homes).find((id) => homes[id]?.key === key && homes[id].revision === revision);
export const entryOf = (id) =>
  homes[id] ? remembered.get(homes[id].key) : entries().find((entry) => entry.id === id);

export function settle(id, { key, revision }) {
  homes[id] = { key, revision };
  perTab.set("homes", homes);
}

function write(entry) {
  if (!remembered.set(entry.key, entry) && !hasWarned) {
    hasWarned = true;
    notify(NOT_KEPT);
  }
  dispatchEvent(new Event("works-changed"));
  return entry;
}

/** `waiting` are actions on it that Python has not answered, in case this tab is closed. */
export function mirror(id, waiting = []) {
  const text = kept[`work-${id}`];
  if (!text) return;
  const { scene, work } = JSON.parse(text);
  const { revision = "", size } = work;
  const home = homes[id];
  const found = home && remembered.get(home.key);
  const own = found && found.revision === home.revision ? found : null;
  if (!revision && !waiting.length) return own && !own.name && remove(own, false);
  // Deleted, or taken further in another tab, and no news from this one.
  if (!own && home?.revision === revision && !waiting.length) return;
  const table = scene.data.source;
  const lesson = work.draft?.title ?? scene.lesson?.title;
  const entry = write({
    key: own?.key ?? `work:${newToken()}`,
    name: own ? own.name : found && `${found.name ?? found.title} (copy)`,
    title: lesson ? `${lesson}: ${work.title}` : work.title,
    changed: own?.revision === revision ? own.changed : Date.now(),
    ...{ id, revision, size, table, text, waiting },
  });
  settle(id, entry);
  // A table that was taken over bare now has its work.
  remembered.remove(`work:${table}`);
}

export const rename = (entry, name) => write({ ...(remembered.get(entry.key) ?? entry), name });

export function remove({ key, table }, withItsTable = true) {
  remembered.remove(key);
  if (withItsTable && !entries().some((entry) => entry.table === table)) storage.dropTable(table);
  dispatchEvent(new Event("works-changed"));
}

/** Version 1 left the tables of closed tabs behind, with no way to reach them. */
export async function takeOverTables() {
  for (const { name, blob, used } of await storage.tidyTables(entries().map((e) => e.table))) {
    const unpacked = new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")));
    const { title } = (await unpacked.json()).table;
    if (!entries().some((entry) => entry.table === name))
      write({ key: `work:${name}`, title, changed: used, table: name });
  }
}
