// What all drags share.

import { redraw } from "./geometry.js";
import { clamp } from "./pointer.js";
import { preview, send } from "./conversation.js";

export const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];

/** The data position of a pixel, inside the frame and with no more digits than a pixel is worth. */
export function positionAt(figure, [px, py], grid) {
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
export function dragging(actionAt, onRelease) {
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
