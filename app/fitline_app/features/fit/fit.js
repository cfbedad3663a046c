// The Fit page's own gestures.

import { model } from "./bokeh.js";
import { dragging, plus, positionAt } from "./dragging.js";
import { send } from "./conversation.js";
import { gestures } from "./gestures.js";
import { grips } from "./hover.js";
import { reachOf, track } from "./pointer.js";
import { nearest } from "./points.js";

grips.push({
  source: "probe",
  press: (figure, at) =>
    dragging((shift) => ({ do: "predict-at", value: positionAt(figure, plus(at, shift))[0] })),
});

gestures.select = (figure, place) =>
  track(place, (at, event) => {
    const { data } = model("residuals");
    const found = nearest(figure, data, at, reachOf(event));
    return { tap: () => send({ do: "select", id: found && data.id[found.index] }) };
  });
