// What is under the pointer on the main plot, and the tip and cursor that say so.

import { model } from "./bokeh.js";
import { positionIn, reachOf } from "./pointer.js";
import { nameOf, nearest, points } from "./points.js";
import { tell } from "./conversation.js";
import { state } from "./state.js";
import { weight } from "./theme.js";

const HANDLE_RADIUS = 11;

/** More things to grab: each has the name of its `source`, and a `press` as `track` takes. */
export const grips = [];

function distanceToLine(figure, [px, py]) {
  const [[x0, y0], [x1, y1]] = state.handles.map((handle) => figure.toScreen(...handle));
  return Math.abs((x1 - x0) * (py - y0) - (y1 - y0) * (px - x0)) / Math.hypot(x1 - x0, y1 - y0);
}

/** The nearest thing that can be grabbed. A press on a handle is meant for it. */
export function grabbed(figure, at, reach) {
  const candidates = [
    { kind: "point", source: "points", lead: 0 },
    { kind: "handle", source: "handles", lead: HANDLE_RADIUS * weight },
    ...grips,
  ].flatMap(({ source, lead = 8, ...grip }) => {
    const found = model(source) && nearest(figure, model(source).data, at, Math.max(reach, lead));
    return found ? [{ ...grip, index: found.index, distance: found.distance - lead }] : [];
  });
  const [closest] = candidates.sort((a, b) => a.distance - b.distance);
  const onLine = model("handles")?.data.x.length && distanceToLine(figure, at) < reach * 0.6;
  return closest ?? { kind: onLine ? "line" : "space" };
}

let hovered = null;

export function showTip() {
  const tip = document.getElementById("tip");
  if (!tip) return;
  // Setting `hidden` to what it is already would still wake the page's observer on every move.
  tip.toggleAttribute("hidden", !(hovered && state.tip?.id === hovered.id && state.tip.text));
  if (tip.hidden) return;
  tip.textContent = state.tip.text;
  const [x, y] = hovered.at;
  const fitsRight = x + 16 + tip.offsetWidth < tip.parentElement.clientWidth;
  tip.style.left = `${fitsRight ? x + 16 : Math.max(0, x - 16 - tip.offsetWidth)}px`;
  tip.style.top = `${y > tip.offsetHeight + 12 ? y - 12 - tip.offsetHeight : y + 16}px`;
}

export function hover(figure, place, event) {
  const free = event.type === "pointermove" && !event.buttons;
  const { kind, index } = free ? grabbed(figure, positionIn(place, event), reachOf(event)) : {};
  const id = kind === "point" && Number.isInteger(nameOf(index)) ? nameOf(index) : null;
  if (id !== null && id !== hovered?.id) tell({ is: "hover", id });
  hovered = id === null ? null : { id, at: figure.toScreen(points().x[index], points().y[index]) };
  const fixed = state.gestures.locked && (kind === "point" || kind === "space");
  if (free) place.style.cursor = fixed ? "default" : kind === "space" ? "crosshair" : "grab";
  showTip();
}
