// What the browser keeps for the server: small things per tab, tables by name for all tabs.

/** Browsers refuse storage in some frames and when it is full. The page then works from memory. */
function shelf(kind) {
  return {
    get(key) {
      try {
        return JSON.parse(window[kind].getItem(`fitline:${key}`)) ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(key, value) {
      try {
        window[kind].setItem(`fitline:${key}`, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const perTab = shelf("sessionStorage");
export const remembered = shelf("localStorage");

const TABLE_LIFE = 90 * 24 * 3600 * 1000;
const recent = new Map();

function withTables(work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("fitline", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("tables", "readwrite");
      const request = work(transaction.objectStore("tables"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

export function keepTable(name, blob) {
  recent.set(name, blob);
  return withTables((tables) => {
    tables.openCursor().onsuccess = ({ target: { result: entry } }) => {
      if (entry && entry.key !== name && entry.value.used < Date.now() - TABLE_LIFE) entry.delete();
      entry?.continue();
    };
    return tables.put({ blob, used: Date.now() }, name);
  });
}

export async function findTable(name) {
  if (recent.has(name)) return recent.get(name);
  const found = await withTables((tables) => tables.get(name)).catch(() => null);
  if (found) await keepTable(name, found.blob).catch(() => {});
  return found?.blob;
}
