// The browser's stores: small things for one tab or for all, and tables by name.

const PREFIX = "fitline:";

/** Browsers refuse storage in some frames and when it is full. The page then works from memory. */
function shelf(kind) {
  const attempt = (work) => {
    try {
      return isForgetting ? undefined : work(window[kind]);
    } catch {
      return undefined;
    }
  };
  return {
    get: (key) => attempt((store) => JSON.parse(store.getItem(PREFIX + key)) ?? undefined),
    /** Whether it was kept. */
    set: (key, value) =>
      attempt((store) => (store.setItem(PREFIX + key, JSON.stringify(value)), true)),
    remove: (key) => attempt((store) => store.removeItem(PREFIX + key)),
    keys: (start = "") =>
      (attempt(Object.keys) ?? [])
        .filter((key) => key.startsWith(PREFIX + start))
        .map((key) => key.slice(PREFIX.length)),
  };
}

let isForgetting = false;
export const perTab = shelf("sessionStorage");
export const remembered = shelf("localStorage");

/** `crypto.randomUUID` is missing on plain http, which is how a class reaches a laptop. */
export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");

const TABLE_LIFE = 90 * 24 * 3600 * 1000;
const recent = new Map();

function withTables(work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("fitline", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => resolve(opening.result);
  }).then(
    (database) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction("tables", "readwrite");
        database.close();
        const request = work(transaction.objectStore("tables"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = transaction.onerror = () => reject(new Error("not stored"));
      }),
  );
}

/** As bytes, because WebKit's private mode refuses a Blob. */
export function keepTable(name, bytes) {
  recent.set(name, bytes);
  return withTables((tables) => tables.put({ bytes, used: Date.now() }, name));
}

export async function findTable(name) {
  const found = !recent.has(name) && (await withTables((all) => all.get(name)).catch(() => null));
  // Version 1 stored a Blob.
  if (found) await keepTable(name, found.bytes ?? (await found.blob.arrayBuffer())).catch(() => {});
  return recent.has(name) ? new Blob([recent.get(name)]) : undefined;
}

export const dropTable = (name) => withTables((tables) => tables.delete(name)).catch(() => {});

/** Erases the tables that are neither `wanted` nor lately used. Returns those of version 1. */
export async function tidyTables(wanted) {
  const old = [];
  await withTables((tables) => {
    const request = tables.getAllKeys();
    request.onsuccess = () => {
      for (const name of request.result.filter((each) => !wanted.includes(each))) {
        tables.get(name).onsuccess = ({ target: { result: table } }) => {
          if (table.blob) old.push({ name, ...table });
          else if (table.used < Date.now() - TABLE_LIFE) tables.delete(name);
        };
      }
    };
    return request;
  }).catch(() => {});
  return old;
}

// A tab's own store can be reached only by that tab, so each erases it on seeing a new mark.
function leaveIfForgotten() {
  const mark = remembered.get("forgotten");
  if (!mark || perTab.get("forgotten") === mark) return false;
  perTab.keys().forEach(perTab.remove);
  perTab.set("forgotten", mark);
  return true;
}
leaveIfForgotten();

function startAfresh() {
  isForgetting = true;
  history.replaceState(null, "");
  location.replace(".");
}
addEventListener("storage", () => leaveIfForgotten() && startAfresh());

export async function forgetEverything() {
  await withTables((tables) => tables.clear()).catch(() => {});
  // The owner's key is the running program's, and says nothing of the user.
  for (const key of remembered.keys()) if (key !== "shared:owner") remembered.remove(key);
  perTab.keys().forEach(perTab.remove);
  remembered.set("forgotten", newToken());
  startAfresh();
}
