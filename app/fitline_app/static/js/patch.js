// Applies a view, as ui/view.py writes it. A key's null puts its target back as it was built.

import { image, model, setAxis, setData } from "./bokeh.js";
import { setValue, showValues } from "./controls.js";
import { unanswered } from "./conversation.js";
import { redraw } from "./geometry.js";
import { showTip } from "./hover.js";
import { setMarkup } from "./markup.js";
import { indexOf, takeFromServer } from "./points.js";
import { BLANK, claims, stale, state } from "./state.js";
import { plainValue, restyle } from "./theme.js";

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
const eachColumn = (columns, change) =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, change(column)]));

const view = new Map();
const built = new WeakMap();

/** The properties to set: those wanted, and as built any others that this key has set before. */
function withOriginals(target, key, wanted, read) {
  if (!built.has(target)) built.set(target, {});
  const originals = (built.get(target)[key] ??= {});
  for (const name in wanted) if (!(name in originals)) originals[name] = read(name);
  return { ...originals, ...wanted };
}

function elements(selector, value) {
  const found = document.querySelectorAll(selector);
  // Markup that is waiting for the user to finish typing may hold it.
  const mayCome = !found.length && [...stale].some((key) => key[0] === "h");
  if (!found.length && value !== null && !mayCome)
    reportError(new Error(`The page has no ${selector}`));
  return found;
}

const asBuilt = (target, property, value) =>
  withOriginals(target, property, value === null ? {} : { value }, () => target[property]).value ??
  target[property];

const APPLY = {
  m(name, wanted) {
    const target = model(name);
    restyle(
      target,
      withOriginals(target, "", wanted, (key) => plainValue(target, key)),
    );
  },
  d(name, columns) {
    const source = model(name);
    setData(source, columns ? eachColumn(columns, unpack) : eachColumn(source.data, () => []));
  },
  a: (name, axis) => setAxis(model(name), axis ?? { ticks: [], title: "" }),
  t(selector, text) {
    for (const each of elements(selector, text)) {
      const wanted = asBuilt(each, "textContent", text);
      // Keeping the node is quicker than replacing it.
      const isPlain = each.childNodes.length === 1 && each.firstChild instanceof Text;
      if (isPlain && wanted) each.firstChild.data = wanted;
      else each.textContent = wanted;
    }
  },
  h(selector, html) {
    for (const each of elements(selector, html))
      if (!setMarkup(each, asBuilt(each, "innerHTML", html))) stale.add(`h:${selector}`);
    // Other keys may fill in parts of it.
    if (html?.includes(" id="))
      for (const key of view.keys()) if (/^[te]/.test(key)) stale.add(key);
  },
  e(selector, wanted) {
    const spelt = (name) => name.replaceAll("_", "-");
    for (const each of elements(selector, wanted)) {
      const read = (name) => each.getAttribute(spelt(name)) ?? false;
      for (const [name, value] of Object.entries(withOriginals(each, selector, wanted, read))) {
        if (typeof value === "boolean") each.toggleAttribute(spelt(name), value);
        else each.setAttribute(spelt(name), value);
      }
    }
  },
  c: setValue,
  s: (name, value) => (state[name] = value ?? BLANK[name]),
};

/** The first answer on a connection is a whole view, and the others are changes to it. */
export function applyView({ "s:points": points, ...changes }, isWhole) {
  if (isWhole) for (const key of view.keys()) changes[key] ??= null;
  for (const [key, value] of Object.entries(changes)) {
    view.set(key, value);
    stale.add(key);
  }
  const waiting = unanswered();
  const claimed = waiting.flatMap((action) => claims.get(action) ?? []);
  for (const kinds of ["h", "mdatecs"]) {
    for (const key of [...stale]) {
      if (!kinds.includes(key[0]) || claimed.includes(key)) continue;
      stale.delete(key);
      APPLY[key[0]](key.slice(2), view.get(key) ?? null);
    }
  }
  const none = points === null || (isWhole && !points);
  takeFromServer(none ? { id: [], x: [], y: [] } : points && eachColumn(points, unpack), waiting);
  for (const row of document.querySelectorAll("[data-point]"))
    row.ariaCurrent = indexOf(Number(row.dataset.point)) === indexOf(state.selected) || null;
  showValues();
  showTip();
  redraw();
}
