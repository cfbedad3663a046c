// Picking a student's dot on the projector.

import { model } from "./bokeh.js";
import { send } from "./conversation.js";
import { gestures } from "./gestures.js";
import { positionIn, reachOf, track } from "./pointer.js";
import { nearest } from "./points.js";

const picking = (source, topic) => (figure, place) => {
  const dotAt = (event) => {
    const { data } = model(source);
    const isOn = document.body.dataset.topic === topic;
    const found = isOn && nearest(figure, data, positionIn(place, event), reachOf(event));
    return found && { x: data.x[found.index], y: data.y[found.index] };
  };
  track(place, (_, event) => {
    const dot = dotAt(event);
    return dot ? { tap: () => send({ do: "pick-dot", ...dot }) } : null;
  });
  place.addEventListener("pointermove", (event) => {
    place.style.cursor = dotAt(event) ? "pointer" : "";
  });
};
gestures["pick-point"] = picking("points", "pool");
gestures["pick-guess"] = picking("map-guesses", "guess");
