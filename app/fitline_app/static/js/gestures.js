// What a press means on each kind of figure.

import { model } from "./bokeh.js";
import { dragging, plus, positionAt } from "./dragging.js";
import { redraw } from "./geometry.js";
import { grabbed, hover } from "./hover.js";
import { reachOf, track } from "./pointer.js";
import { actAtOnce, nearest, points, unusedId } from "./points.js";
import { send } from "./socket.js";
import { holding, state } from "./state.js";
import { viewGesture, zoomByWheel } from "./zoom.js";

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
