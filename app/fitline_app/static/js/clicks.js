// A double click is one intent. Its second click counts only on a button that still does the same,
// such as Undo or Zoom in: never on whatever has come under the pointer since the first.
// A button of the class "once" never repeats.

const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };
let first = null;
let isSecondPress = false;

/** Whether the mouse button is down for the second time in a double click. */
export const isRepeatedPress = () => isSecondPress;

function isSecond(event) {
  // The keyboard's clicks have no count, and iOS counts every tap as a first.
  if (!first || !event.detail) return false;
  const apart = Math.hypot(event.clientX - first.x, event.clientY - first.y);
  const isQuick = event.timeStamp - first.time < DOUBLE_TAP.milliseconds;
  return event.detail > 1 || (first.byFinger && isQuick && apart < DOUBLE_TAP.pixels);
}

export function watchClicks() {
  let byFinger = false;
  const on = (type, react) => document.addEventListener(type, react, { capture: true });
  on(
    "pointerdown",
    (event) => ([byFinger, isSecondPress] = [event.pointerType === "touch", false]),
  );
  on("mousedown", (event) => (isSecondPress = !byFinger && event.detail > 1));
  on("click", (event) => {
    const path = event.composedPath();
    const control = path.find((each) => each.matches?.("button, a, summary, label, .tick"));
    const sends = event.target.closest("[data-send]:not(form, .once)")?.dataset.send;
    const isTick = path.some((each) => each.matches?.("label, [type=checkbox], [type=radio]"));
    const repeats = isTick ? control === first?.control : sends && sends === first?.sends;
    if (control && isSecond(event) && !repeats) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail) {
      const { clientX: x, clientY: y, timeStamp: time } = event;
      first = { x, y, time, byFinger, control, sends };
    }
  });
}
