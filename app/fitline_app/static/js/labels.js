// Places each line's label: level, just clear of its line, and over as little else as possible.

import { model, models } from "./bokeh.js";
import { clamp } from "./pointer.js";
import { points } from "./points.js";
import { weight } from "./theme.js";

const GAP = 16;
const MOST_POINTS_AVOIDED = 400;
// How far along the line a label may slide from where the server put it, in frame widths.
const SLIDES = [0, ...[1, 2, 3, 4, 5, 6, 7].flatMap((n) => [-0.06 * n, 0.06 * n])];
// On a narrow plot there is no room to slide, so a label may also stand further off, in gaps.
const PLACES = [1, 2, 3].flatMap((lift) => SLIDES.map((slide) => [slide, lift]));
const FONT = getComputedStyle(document.body).fontFamily;
const canvas = document.createElement("canvas").getContext("2d");
const labels = models.filter((each) => each.data?.side);
const lastPlace = new Map();

const onScreen = (plot, { x, y }, cost) =>
  [...x].map((at, i) => [...plot.toScreen(at, y[i]), cost]);

function choices(plot, { x, y, slope, side, text }) {
  const { left, right, top, bottom, width: span } = plot.box;
  const [[px, py], [across, up]] = [plot.toScreen(x[0], y[0]), plot.scale];
  const [gap, fall] = [GAP * weight, (-slope[0] * up) / across];
  canvas.font = `bold ${14 * weight}px ${FONT}`;
  const width = canvas.measureText(text[0]).width + 8;
  return PLACES.map(([slide, lift], place) => {
    // The label reaches away from the line, so only its tip is among the points.
    const start = clamp(px + slide * span - (side[0] * fall > 0 ? width : 0), left, right - width);
    const ends = [start, start + width].map((at) => py + (at - px) * fall);
    const wanted = side[0] > 0 ? Math.max(...ends) + gap * lift : Math.min(...ends) - gap * lift;
    const height = clamp(wanted, top + gap, bottom - gap);
    const cost = 2 * Math.abs(slide) + 0.7 * (lift - 1) + Math.abs(height - wanted) / gap;
    return { place, start, width, height, cost, dx: [start - px], dy: [height - py] };
  });
}

export function placeLabels(plot) {
  const few = points().x.length <= MOST_POINTS_AVOIDED;
  const obstacles = few ? onScreen(plot, points(), 1) : [];
  if (model("handles")) obstacles.push(...onScreen(plot, model("handles").data, 3));
  for (const label of labels.filter(({ data }) => data.x.length)) {
    const options = choices(plot, label.data);
    for (const option of options) {
      const { place, start, width, height } = option;
      // A label that is well enough placed stays put.
      if (place === lastPlace.get(label)) option.cost -= 0.6;
      for (const [x, y, cost] of obstacles) {
        const covers =
          x > start - 6 && x < start + width + 6 && Math.abs(y - height) < GAP * weight;
        if (covers) option.cost += cost;
      }
    }
    const { place, start, width, height, dx, dy } = options.reduce((a, b) =>
      b.cost < a.cost ? b : a,
    );
    lastPlace.set(label, place);
    for (let x = start; x < start + width; x += 20) obstacles.push([x, height, 2]);
    if (dx[0] !== label.data.dx[0] || dy[0] !== label.data.dy[0])
      label.data = { ...label.data, dx, dy };
  }
}
