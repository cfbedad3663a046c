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

document.querySelector("[role=tablist]").addEventListener("keydown", (event) => {
  const tabs = [...event.currentTarget.querySelectorAll("[role=tab]:not([hidden])")];
  const at = tabs.indexOf(event.target);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  tabs.at(to).focus();
  tabs.at(to).click();
});
