// Taps and drags from DOM pointer events. Bokeh's own lose a drag that follows a hold, and merge
// two quick taps.

import { isRepeatedPress } from "./clicks.js";

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const slop = (event) => (event.pointerType === "mouse" ? 3 : 8);
export const reachOf = (event) => (event.pointerType === "mouse" ? 12 : 24);

/** The slope and intercept. */
export function lineThrough([[x0, y0], [x1, y1]]) {
  const slope = (y1 - y0) / (x1 - x0);
  return [slope, y0 - slope * x0];
}

export function positionIn(place, { clientX, clientY }) {
  const { left, top } = place.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/**
 * `press(position, event)` returns what to do: any of `tap()`, `drag(shift)` and `release()`, or
 * null to ignore the press. `pinch(middle)` returns the same for two fingers, whose `drag` also
 * gets how far they have spread.
 */
export function track(place, press, pinch) {
  const down = new Map();
  let gesture = null;

  const middleAndSpread = () => {
    const [a, b = a] = down.values();
    return [[(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], Math.hypot(a[0] - b[0], a[1] - b[1]) || 1];
  };
  const begin = (reactions) => {
    const [start, spread] = middleAndSpread();
    gesture = reactions && { ...reactions, start, spread, moved: false };
  };

  place.addEventListener("pointerdown", (event) => {
    // A second finger starts a pinch, unless the first is in the middle of a drag.
    const busy = down.size > 1 || (down.size === 1 && (!pinch || (gesture?.moved && gesture.drag)));
    if (event.button !== 0 || busy) return;
    place.setPointerCapture(event.pointerId);
    down.set(event.pointerId, positionIn(place, event));
    const [middle] = middleAndSpread();
    begin(down.size === 2 ? pinch(middle) : press(middle, event));
  });

  place.addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId) || !gesture) return;
    down.set(event.pointerId, positionIn(place, event));
    const [[x, y], spread] = middleAndSpread();
    const shift = [x - gesture.start[0], y - gesture.start[1]];
    gesture.moved ||= down.size === 2 || Math.hypot(...shift) > slop(event);
    if (gesture.moved) gesture.drag?.(shift, spread / gesture.spread);
  });

  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    place.addEventListener(type, (event) => {
      if (!down.has(event.pointerId)) return;
      down.clear();
      if (gesture?.moved) gesture.release?.();
      else if (type === "pointerup" && !isRepeatedPress()) gesture?.tap?.();
      gesture = null;
    });
  }

  // A finger on something that drags must not scroll the page. Elsewhere it may.
  const holdPage = (event) => gesture?.drag && event.cancelable && event.preventDefault();
  place.addEventListener("touchstart", holdPage, { passive: false });
  place.addEventListener("contextmenu", (event) => down.size && event.preventDefault());
}
