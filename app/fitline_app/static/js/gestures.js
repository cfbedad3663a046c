// What a press means on each kind of figure.

import { model } from "./bokeh.js";
import { redraw } from "./geometry.js";
import { clamp, positionIn, reachOf, track } from "./pointer.js";
import { actAtOnce, nearest, points, unusedId } from "./points.js";
import { preview, send, tell } from "./socket.js";
import { holding, state } from "./state.js";

const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];

/** The data position of a pixel, inside the frame and with no more digits than a pixel is worth. */
function positionAt(figure, [px, py], grid) {
  const { left, right, top, bottom } = figure.box;
  const [low, high] = [figure.toData(left, bottom), figure.toData(right, top)];
  return figure.toData(px, py).map((value, axis) => {
    const step = grid?.[axis] ?? 10 ** Math.floor(Math.log10(1 / figure.scale[axis]));
    const steps = clamp(
      Math.round(value / step),
      Math.ceil(low[axis] / step - 1e-6),
      Math.floor(high[axis] / step + 1e-6),
    );
    return Number((steps * step).toPrecision(15));
  });
}

/** A drag that previews `actionAt(shift)` as it goes, and sends the last one on release. */
function dragging(actionAt, onRelease) {
  let action = null;
  return {
    drag(...movement) {
      preview((action = actionAt(...movement)));
      redraw();
    },
    release() {
      send(action);
      onRelease?.(action);
      redraw();
    },
  };
}

function change(action) {
  actAtOnce(action, false);
  state.selected = action.do === "place" ? action.id : null;
  send(action);
  redraw();
}

function pointGesture(figure, index) {
  const id = points().id[index];
  const from = figure.toScreen(points().x[index], points().y[index]);
  const { locked, tapSelects, snap } = state.gestures;
  const selects = locked || (tapSelects && state.selected !== id);
  const tap = () => (selects ? send({ do: "select", id }) : change({ do: "remove", id }));
  if (locked) return { tap };
  const move = (shift) => {
    const [x, y] = positionAt(figure, plus(from, shift), snap);
    const action = { do: "place", id, x, y };
    holding.point = id;
    actAtOnce(action, true);
    return action;
  };
  const letGo = (action) => {
    [holding.point, state.selected] = [null, id];
    actAtOnce(action, false);
  };
  return { tap, ...dragging(move, letGo) };
}

/** Move one of the line's two handles, or both. */
function lineGesture(figure, moving) {
  const from = state.handles.map((handle) => figure.toScreen(...handle));
  const move = (shift) => {
    const to = from.map((handle, n) => (moving.includes(n) ? plus(handle, shift) : handle));
    // The handles may not meet or cross, which would stand the line on end.
    if (moving.length === 1)
      to[moving[0]][0] = moving[0]
        ? Math.max(to[1][0], to[0][0] + 4)
        : Math.min(to[0][0], to[1][0] - 4);
    const [[x0, y0], [x1, y1]] = (holding.handles = to.map((handle) => figure.toData(...handle)));
    const gradient = (y1 - y0) / (x1 - x0);
    model("your-line").setv({ gradient, y_intercept: y0 - gradient * x0 });
    return { do: "aim", through: holding.handles };
  };
  return dragging(move, () => (holding.handles = null));
}

function distanceToLine(figure, [px, py]) {
  const [[x0, y0], [x1, y1]] = state.handles.map((handle) => figure.toScreen(...handle));
  return Math.abs((x1 - x0) * (py - y0) - (y1 - y0) * (px - x0)) / Math.hypot(x1 - x0, y1 - y0);
}

/** Returns a function that pans by a shift and zooms about `anchor`, from the present view. */
function looking(figure, anchor) {
  const [x, y] = [model("plot-x"), model("plot-y")];
  const [[atX, atY], [across, up]] = [figure.toData(...anchor), figure.scale];
  const [xs, ys] = [
    [x.start, x.end],
    [y.start, y.end],
  ];
  return ([dx, dy], zoom) => {
    const [left, right] = xs.map((edge) => atX + (edge - atX - dx / across) / zoom);
    const [bottom, top] = ys.map((edge) => atY + (edge - atY + dy / up) / zoom);
    holding.view = true;
    x.setv({ start: left, end: right });
    y.setv({ start: bottom, end: top });
    return { do: "look", at: [left, right, bottom, top] };
  };
}
const viewGesture = (figure, anchor) =>
  dragging(looking(figure, anchor), () => (holding.view = false));

/** The nearest thing that can be grabbed. Handles get a head start, or a cloud would bury them. */
function grabbed(figure, at, reach) {
  const candidates = [
    ["point", points(), 0],
    ["handle", model("handles")?.data, points().x.length > 1000 ? 8 : 0],
    ["probe", model("probe")?.data, 8],
  ].flatMap(([kind, positions, lead]) => {
    const found = positions && nearest(figure, positions, at, reach);
    return found ? [{ kind, index: found.index, distance: found.distance - lead }] : [];
  });
  const [closest] = candidates.sort((a, b) => a.distance - b.distance);
  const onLine = model("handles")?.data.x.length && distanceToLine(figure, at) < reach * 0.6;
  return closest ?? { kind: onLine ? "line" : "space" };
}

function pressPlot(figure, at, event) {
  const { kind, index } = grabbed(figure, at, reachOf(event));
  if (kind === "point") return pointGesture(figure, index);
  if (kind === "handle") return lineGesture(figure, [index]);
  if (kind === "probe")
    return dragging((shift) => ({
      do: "predict-at",
      value: positionAt(figure, plus(at, shift))[0],
    }));
  if (!figure.box.contains(...at)) return null;
  const { locked, snap, zoomed } = state.gestures;
  const [x, y] = positionAt(figure, at, snap);
  const tap = () => locked || change({ do: "place", id: unusedId(), x, y });
  if (kind === "line") return { tap, ...lineGesture(figure, [0, 1]) };
  return zoomed ? { tap, ...viewGesture(figure, at) } : { tap };
}

let hovered = null;

export function showTip() {
  const tip = document.getElementById("tip");
  if (!tip) return;
  tip.hidden = !(hovered && state.tip?.id === hovered.id && state.tip.text);
  if (tip.hidden) return;
  tip.textContent = state.tip.text;
  const [x, y] = hovered.at;
  const fitsRight = x + 16 + tip.offsetWidth < tip.parentElement.clientWidth;
  tip.style.left = `${fitsRight ? x + 16 : Math.max(0, x - 16 - tip.offsetWidth)}px`;
  tip.style.top = `${y > tip.offsetHeight + 12 ? y - 12 - tip.offsetHeight : y + 16}px`;
}

function hover(figure, place, event) {
  const free = event.type === "pointermove" && !event.buttons;
  const { kind, index } = free ? grabbed(figure, positionIn(place, event), reachOf(event)) : {};
  const id = kind === "point" ? points().id[index] : null;
  if (id !== null && id !== hovered?.id) tell({ is: "hover", id });
  hovered = id === null ? null : { id, at: figure.toScreen(points().x[index], points().y[index]) };
  const fixed = state.gestures.locked && (kind === "point" || kind === "space");
  if (free) place.style.cursor = fixed ? "default" : kind === "space" ? "crosshair" : "grab";
  showTip();
}

function zoomByWheel(figure, place) {
  let timer = null;
  const onWheel = (event) => {
    // Where the page itself scrolls, the wheel is for that, and Ctrl or a pinch zooms.
    const scrolls = window.top !== window || document.documentElement.scrollHeight > innerHeight;
    if (scrolls && !event.ctrlKey) return;
    event.preventDefault();
    if (holding.point !== null || holding.handles) return;
    const zoom = Math.exp(clamp(-event.deltaY / (event.ctrlKey ? 100 : 400), -0.4, 0.4));
    const action = looking(figure, positionIn(place, event))([0, 0], zoom);
    preview(action);
    clearTimeout(timer);
    timer = setTimeout(() => {
      holding.view = false;
      send(action);
    }, 150);
  };
  place.addEventListener("wheel", onWheel, { passive: false });
}

export const gestures = {
  points(figure, place) {
    track(
      place,
      (at, event) => pressPlot(figure, at, event),
      (middle) => viewGesture(figure, middle),
    );
    zoomByWheel(figure, place);
    for (const type of ["pointermove", "pointerdown", "pointerleave"]) {
      place.addEventListener(type, (event) => hover(figure, place, event));
    }
  },
  select(figure, place) {
    track(place, (at, event) => {
      const { data } = model("residuals");
      const found = nearest(figure, data, at, reachOf(event));
      return { tap: () => send({ do: "select", id: found && data.id[found.index] }) };
    });
  },
  map(figure, place) {
    track(place, (at) => {
      const actionAt = (shift) => {
        const [x, y] = positionAt(figure, plus(at, shift));
        model("map-dot").data = { x: [x], y: [y] };
        return { do: "map-to", x, y };
      };
      return figure.box.contains(...at)
        ? { tap: () => send(actionAt([0, 0])), ...dragging(actionAt) }
        : null;
    });
  },
  turn(figure, place) {
    track(place, () => dragging(([across, down]) => ({ do: "turn", across, down })));
  },
};
