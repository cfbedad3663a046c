// What a press means on the main plot.

import { model } from "./bokeh.js";
import { notify } from "./dialogs.js";
import { dragging, plus, positionAt } from "./dragging.js";
import { redraw } from "./geometry.js";
import { grabbed, hover } from "./hover.js";
import { lineThrough, reachOf, track } from "./pointer.js";
import { actAtOnce, nameOf, points } from "./points.js";
import { send } from "./conversation.js";
import { claim, state } from "./state.js";
import { viewGesture, zoomByWheel } from "./zoom.js";

function showAtOnce(action, selected, held) {
  actAtOnce(action, held);
  state.selected = selected;
  redraw();
  return claim(action, "s:selected");
}

/** Among real measurements, a stray tap should not go unnoticed. */
function tapped(action, selected, what) {
  if (state.gestures.areReal) notify(`You ${what} a point. Undo takes that back.`);
  return showAtOnce(action, selected);
}

function pointGesture(figure, index) {
  const id = nameOf(index);
  const from = figure.toScreen(points().x[index], points().y[index]);
  const { locked, snap } = state.gestures;
  const selects = locked || state.tapSelects;
  const tap = () =>
    send(selects ? { do: "select", id } : tapped({ do: "remove", id }, null, "removed"));
  if (locked) return { tap };
  const move = (shift) => {
    const [x, y] = positionAt(figure, plus(from, shift), snap);
    return showAtOnce({ do: "place", id, x, y }, id, true);
  };
  return { tap, ...dragging(move, (action) => actAtOnce(action, false)) };
}

/** Move one of the line's two handles, or both. */
function lineGesture(figure, pressed) {
  const { hold } = state.gestures;
  const moving = hold === "slope" ? [0, 1] : pressed;
  const from = state.handles.map((handle) => figure.toScreen(...handle));
  const move = (shift) => {
    const to = from.map((handle, n) => (moving.includes(n) ? plus(handle, shift) : handle));
    // The handles may not meet or cross, which would stand the line on end.
    if (moving.length === 1)
      to[moving[0]][0] = moving[0]
        ? Math.max(to[1][0], to[0][0] + 4)
        : Math.min(to[0][0], to[1][0] - 4);
    state.handles = to.map((handle) => figure.toData(...handle));
    let line = lineThrough(state.handles);
    if (hold === "intercept") {
      const [, far] = [...state.handles].sort(([a], [b]) => Math.abs(a) - Math.abs(b));
      const steering = moving.length === 1 ? state.handles[moving[0]] : far;
      line = lineThrough([[0, model("your-line").y_intercept], steering[0] ? steering : far]);
      state.handles = state.handles.map(([x]) => [x, line[0] * x + line[1]]);
    }
    model("your-line").setv({ gradient: line[0], y_intercept: line[1] });
    return claim({ do: "aim", line }, "m:your-line", "s:handles");
  };
  return dragging(move);
}

function pressPlot(figure, at, event) {
  const { kind, index, press } = grabbed(figure, at, reachOf(event));
  if (kind === "point") return pointGesture(figure, index);
  if (kind === "handle") return lineGesture(figure, [index]);
  if (press) return press(figure, at);
  if (!figure.box.contains(...at)) return null;
  const { locked, snap, zoomed } = state.gestures;
  const [x, y] = positionAt(figure, at, snap);
  const tap = () => locked || send(tapped({ do: "add-at", x, y }, [x, y], "added"));
  if (kind === "line") return { tap, ...lineGesture(figure, [0, 1]) };
  return zoomed ? { tap, ...viewGesture(figure, at) } : { tap };
}

/** What a figure's `data-gesture` sets up. A page's own script adds to it. */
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
};
