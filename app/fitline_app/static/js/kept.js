// What the browser keeps for Python: this tab's part, with its outbox, and what all tabs share.

import { lineThrough } from "./pointer.js";
import { newToken, perTab, remembered } from "./storage.js";

const SHARED_LIFE = 30 * 24 * 3600 * 1000;
export const query = new URLSearchParams(location.search);
export const embedded = query.has("embed");
// A student's seat and each embedded scene are kept apart from the tab's own work.
const key = embedded
  ? `embed:${location.search}${location.hash}`
  : document.body.dataset.page === "student"
    ? `seat:${query.get("join")}`
    : "work";
const stored = perTab.get(key);

export const isOwnWork = key === "work";
export const isFirstVisit = !stored;
export const kept = stored?.kept ?? {};
export const presentWork = () => kept.works?.split(" ").at(-1);
export const saveTab = (outbox) => perTab.set(key, { kept, outbox });

// Version 1 stored a drag of the line as its two handles.
export const storedOutbox = (stored?.outbox ?? []).map(({ action, ...rest }) => ({
  ...rest,
  action: action.through ? { do: "aim", line: lineThrough(action.through) } : action,
}));

export function share(name, text) {
  if (text === null) remembered.remove(`shared:${name}`);
  else remembered.set(`shared:${name}`, { text, at: Date.now() });
}

export function shared() {
  // Made before the first answer, so that two tabs that open together are already one browser.
  if (!remembered.get("shared:device")) share("device", newToken());
  const all = {};
  for (const name of remembered.keys("shared:")) {
    const { text, at } = remembered.get(name);
    if (at < Date.now() - SHARED_LIFE) remembered.remove(name);
    else all[name.slice("shared:".length)] = text;
  }
  return all;
}

export function keep(answer) {
  for (const [name, text] of Object.entries(answer.keep ?? {})) {
    if (text === null) delete kept[name];
    else kept[name] = text;
  }
  for (const [name, text] of Object.entries(answer.share ?? {})) share(name, text);
}
