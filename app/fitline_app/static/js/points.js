// The browser's copy of the points, so that a held point moves before the server answers.

import { model } from "./bokeh.js";

const source = model("points");
const mark = model("points-mark");
export const points = () => source?.data ?? { id: [], x: [], y: [] };

// The server's order: table rows upward, then added points downward.
const rank = (id) => (id < 0 ? 2 ** 31 - id : id);

function placeFor(id) {
  const ids = points().id;
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rank(ids[middle]) < rank(id)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function indexOf(id) {
  const index = placeFor(id);
  return points().id[index] === id ? index : -1;
}

export const unusedId = () => Math.min(0, points().id.at(-1) ?? 0) - 1;

function put(id, x, y) {
  const [index, replaced] = [placeFor(id), indexOf(id) < 0 ? 0 : 1];
  for (const [column, value] of Object.entries({ id, x, y })) {
    if (replaced) points()[column][index] = value;
    else points()[column].splice(index, 0, value);
  }
}

function drop(id) {
  const index = indexOf(id);
  if (index >= 0) for (const column of Object.values(points())) column.splice(index, 1);
}

function act(action) {
  if (action.do === "place") put(action.id, action.x, action.y);
  else if (action.do === "remove") drop(action.id);
}

/** A big cloud lies on the still layer, and is repainted only when the pointer lets go. */
export function actAtOnce(action, held) {
  act(action);
  if (mark.visible && (!held || mark.level === "overlay")) source.change.emit();
}

export function takeFromServer(change, unanswered) {
  if (change.id) {
    const data = { id: Array.from(change.id), x: Array.from(change.x), y: Array.from(change.y) };
    source.setv({ data }, { silent: true, check_eq: false });
  }
  change.drop?.forEach(drop);
  change.put?.forEach((point) => put(...point));
  unanswered.forEach(act);
  if (mark.visible) source.change.emit();
}

/** The index of the position nearest a pixel, and how far it is, or null beyond `reach`. */
export function nearest(figure, { x, y }, [px, py], reach) {
  const [atX, atY] = figure.toData(px, py);
  const [across, up] = figure.scale;
  let [found, least] = [-1, reach ** 2];
  for (let i = 0; i < x.length; i++) {
    const apart = ((x[i] - atX) * across) ** 2 + ((y[i] - atY) * up) ** 2;
    // Of stacked points, take the one drawn on top.
    if (apart <= least) [found, least] = [i, apart];
  }
  return found < 0 ? null : { index: found, distance: Math.sqrt(least) };
}
