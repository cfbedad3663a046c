// Applies a view from the server. readout/view.py writes them.

import { image, model, setAxis } from "./bokeh.js";
import { setValue, showValues } from "./controls.js";
import { redraw } from "./geometry.js";
import { showTip } from "./hover.js";
import { takeFromServer } from "./points.js";
import { unanswered } from "./socket.js";
import { holding, state } from "./state.js";
import { restyle } from "./theme.js";

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function unpack(column) {
  if (column.each) return column.each.map(unpack);
  if (column.f8 !== undefined) return new Float64Array(bytesOf(column.f8).buffer);
  return column.u1 === undefined ? column : [image(bytesOf(column.u1), column.shape)];
}
const unpackAll = (columns) =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, unpack(column)]));
const each = (selector, change) => document.querySelectorAll(selector).forEach(change);
const isAhead = (what) => unanswered().some((action) => action.do === what);
// What a gesture has already moved further than the server's answer knows.
const isHeld = (name) =>
  (name === "your-line" && holding.handles) ||
  (name === "map-dot" && isAhead("map-to")) ||
  (/^plot-[xy]$/.test(name) && (holding.view || isAhead("look")));

const APPLY = {
  m(name, properties) {
    if (model(name)) restyle(model(name), properties);
  },
  d: (name, columns) => model(name)?.setv({ data: unpackAll(columns) }, { check_eq: false }),
  a: (name, axis) => model(name) && setAxis(model(name), axis),
  t: (selector, text) => each(selector, (element) => (element.textContent = text)),
  h(selector, html) {
    // A control that is drawn anew keeps the focus.
    const focused = document.activeElement;
    each(selector, (element) => (element.innerHTML = html));
    if (focused && !focused.isConnected && focused.type?.match(/checkbox|radio/)) {
      const { dataset, value } = focused;
      each(`[data-field="${dataset.field}"]`, (twin) => twin.value === value && twin.focus());
    }
  },
  e(selector, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
      const attribute = name.replaceAll("_", "-");
      each(selector, (element) =>
        value === false
          ? element.removeAttribute(attribute)
          : element.setAttribute(attribute, value === true ? "" : value),
      );
    }
  },
  c: setValue,
  s(name, value) {
    if (name !== "points") state[name] = value;
  },
};

let postponed = {};

export function applyView(view = {}) {
  const changes = { ...postponed, ...view };
  postponed = {};
  // New HTML goes in first, since other changes may be to parts of it.
  const entries = Object.entries(changes).sort(([a], [b]) => (b[0] === "h") - (a[0] === "h"));
  for (const [key, value] of entries) {
    const name = key.slice(2);
    if (isHeld(name)) postponed[key] = value;
    else APPLY[key[0]](name, value);
  }
  if (view["s:points"] && model("points"))
    takeFromServer(unpackAll(view["s:points"]), unanswered());
  each(
    "[data-point]",
    (row) => (row.ariaCurrent = Number(row.dataset.point) === state.selected ? "true" : null),
  );
  showValues();
  showTip();
  redraw();
}
