// What views have told the scripts, and which parts of a view a gesture has moved ahead of them.

export const BLANK = {
  address: null,
  gestures: {},
  handles: [],
  misses: { ids: [] },
  selected: null,
  settings: {},
  tapSelects: false,
  tip: null,
};
export const state = { ...BLANK };

/** The keys of the view that the page does not show as the last answer had them. */
export const stale = new Set();
export const claims = new WeakMap();

/** Older answers leave these keys alone. Once `action` is answered, they are drawn afresh. */
export function claim(action, ...keys) {
  claims.set(action, keys);
  for (const key of keys) stale.add(key);
  return action;
}
