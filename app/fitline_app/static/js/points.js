// The browser's copy of the points, so that a held point moves before the server answers.

import { model, repaint, setData } from "./bokeh.js";

const source = model("points");
const mark = model("points-mark");
export const points = () => source?.data ?? { id: [], x: [], y: [] };
/** A big cloud lies on the still layer, and is repainted only when the pointer lets go. */
export const isCrowded = () => mark.level !== "overlay";

// Python gives out ids. Until its answer comes, a new point has a stand-in below this, and actions
// name it by its position.
const STAND_IN = -2e9;
let lastStandIn = STAND_IN;
const idsByPosition = new WeakMap();
// By id, where the last answer had each point that has been changed since. Null if it had none.
const displaced = new Map();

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

// On a transformed axis, Python moves a point very slightly, to a round value.
function isNear(value, named, axis) {
  const { start, end } = model(`plot-${axis}`);
  return Math.abs(value - named) <= 8e-4 * (end - start);
}

/** `name` is an id, or the position at which a new point was when the name was taken. */
export function indexOf(name) {
  const { id, x, y } = points();
  if (!Array.isArray(name)) {
    const index = placeFor(name);
    return id[index] === name ? index : -1;
  }
  if (indexOf(idsByPosition.get(name)) < 0)
    idsByPosition.set(
      name,
      id.findLast((_, i) => x[i] === name[0] && y[i] === name[1]) ??
        id.findLast(
          (each, i) => each < 0 && isNear(x[i], name[0], "x") && isNear(y[i], name[1], "y"),
        ),
    );
  return indexOf(idsByPosition.get(name));
}

export function nameOf(index) {
  const { id, x, y } = points();
  return id[index] < STAND_IN ? [x[index], y[index]] : id[index];
}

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

const movesAPoint = (action) => ["add-at", "place", "remove"].includes(action.do);

function act(action) {
  const index = indexOf(action.id);
  const id = action.do === "add-at" ? --lastStandIn : points().id[index];
  if (id === undefined) return;
  if (!displaced.has(id))
    displaced.set(id, index < 0 ? null : [points().x[index], points().y[index]]);
  if (action.do === "remove") drop(id);
  else put(id, action.x, action.y);
}

export function actAtOnce(action, held) {
  act(action);
  if (mark.visible && !(held && isCrowded())) repaint(source);
}

/** Go back to the last answer, take this one's change, and do again what it does not include. */
export function takeFromServer(change, unanswered) {
  const ahead = unanswered.filter(movesAPoint);
  if (!source || !(change || (displaced.size && !ahead.length))) return;
  for (const [id, at] of displaced) at ? put(id, ...at) : drop(id);
  displaced.clear();
  if (change?.id) {
    const [id, x, y] = [change.id, change.x, change.y].map((column) => Array.from(column));
    setData(source, { id, x, y }, true);
  }
  change?.drop?.forEach(drop);
  change?.put?.forEach((point) => put(...point));
  ahead.forEach(act);
  if (mark.visible) repaint(source);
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
