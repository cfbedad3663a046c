// Marks whose shape depends on the screen: true squares, rings and handles.

import { model, setData } from "./bokeh.js";
import { indexOf, points } from "./points.js";
import { state } from "./state.js";

const drawn = new Map();
let plot = null;
let scheduled = false;

/** Bokeh repaints whatever is set, so unchanged marks are left alone. */
function fill(source, data) {
  const before = drawn.get(source);
  const same = (name) =>
    before[name].length === data[name].length &&
    before[name].every((value, i) => value === data[name][i]);
  if (!source || (before && Object.keys(data).every(same))) return;
  drawn.set(source, data);
  setData(source, data);
}

function drawMisses() {
  if (!model("misses")) return;
  const data = { x: [], y: [], predicted: [], beside: [] };
  const { ids, whole, line: name, heights } = state.misses;
  const line = model(name);
  const [across, up] = plot.scale;
  const { x, y } = points();
  const { start, end } = model("plot-x");
  const indices = ids ? ids.map(indexOf) : [...x.keys()];
  const chosen = indexOf(state.selected);
  if (line && !indices.includes(chosen)) indices.push(chosen);
  // Of many misses, only some open out into squares.
  const opened = whole && new Set([...whole.map(indexOf), chosen]);
  indices.forEach((index, n) => {
    if (index < 0 || line?.gradient === null) return;
    const predicted = line ? line.gradient * x[index] + line.y_intercept : heights[n];
    // The square lies on the side where it does not cross the line, unless only the other fits.
    const width = ((line?.gradient < 0 ? 1 : -1) * (y[index] - predicted) * up) / across;
    const offCentre = (edge) => Math.abs(edge - (start + end) / 2);
    const flips =
      offCentre(x[index] + width) > Math.max((end - start) / 2, offCentre(x[index] - width));
    data.x.push(x[index]);
    data.y.push(y[index]);
    data.predicted.push(predicted);
    data.beside.push(x[index] + (opened && !opened.has(index) ? 0 : flips ? -width : width));
  });
  fill(model("misses"), data);
}

function draw() {
  scheduled = false;
  if (!plot?.box.width || !model("points")) return;
  drawMisses();
  const index = indexOf(state.selected);
  const ringed = (column) => (index < 0 ? [] : [points()[column][index]]);
  fill(model("selected"), { x: ringed("x"), y: ringed("y") });
  const { handles } = state;
  fill(model("handles"), { x: handles.map(([x]) => x), y: handles.map(([, y]) => y) });
}

export function redraw() {
  if (!scheduled) queueMicrotask(draw);
  scheduled = true;
}

export function follow(figure) {
  plot = figure;
  let shape = "";
  const reshape = () => {
    const now = `${figure.scale} ${figure.toScreen(0, 0)}`;
    if (now === shape) return;
    shape = now;
    redraw();
  };
  figure.afterPaint(reshape);
  reshape();
}
