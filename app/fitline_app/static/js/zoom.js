// Panning and zooming the main plot.

import { model } from "./bokeh.js";
import { dragging } from "./dragging.js";
import { clamp, positionIn } from "./pointer.js";
import { preview, send } from "./conversation.js";
import { claim } from "./state.js";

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
    x.setv({ start: left, end: right });
    y.setv({ start: bottom, end: top });
    return claim({ do: "look", at: [left, right, bottom, top] }, "m:plot-x", "m:plot-y");
  };
}
export const viewGesture = (figure, anchor) => dragging(looking(figure, anchor));

export function zoomByWheel(figure, place) {
  let timer = null;
  const onWheel = (event) => {
    // Where the page itself scrolls, the wheel is for that, and Ctrl or a pinch zooms.
    const scrolls = window.top !== window || document.documentElement.scrollHeight > innerHeight;
    if (scrolls && !event.ctrlKey) return;
    event.preventDefault();
    if (event.buttons) return;
    const zoom = Math.exp(clamp(-event.deltaY / (event.ctrlKey ? 100 : 400), -0.4, 0.4));
    const action = looking(figure, positionIn(place, event))([0, 0], zoom);
    preview(action);
    clearTimeout(timer);
    timer = setTimeout(send, 150, action);
  };
  place.addEventListener("wheel", onWheel, { passive: false });
}
