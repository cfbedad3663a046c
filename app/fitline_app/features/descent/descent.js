// Dragging the line's dot on the loss map.

import { model, setData } from "./bokeh.js";
import { send } from "./conversation.js";
import { dragging, plus, positionAt } from "./dragging.js";
import { gestures } from "./gestures.js";
import { track } from "./pointer.js";
import { claim } from "./state.js";

gestures["drag-dot"] = (figure, place) =>
  track(place, (at) => {
    const actionAt = (shift) => {
      const [x, y] = positionAt(figure, plus(at, shift));
      setData(model("map-dot"), { x: [x], y: [y] });
      return claim({ do: "map-to", x, y }, "d:map-dot");
    };
    const tap = () => send(actionAt([0, 0]));
    return figure.box.contains(...at) ? { tap, ...dragging(actionAt) } : null;
  });
