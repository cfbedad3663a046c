// Turning the plane's view by dragging it.

import { dragging } from "./dragging.js";
import { gestures } from "./gestures.js";
import { track } from "./pointer.js";

gestures["drag-plane"] = (figure, place) =>
  track(place, () => dragging(([across, down]) => ({ do: "turn", across, down })));
