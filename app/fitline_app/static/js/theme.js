// Carries the stylesheet's colours and weight onto the canvas, which CSS cannot reach.

import { models, valueOf } from "./bokeh.js";
import { remembered } from "./storage.js";

const root = document.documentElement;
const SCALED = [
  "line_width",
  "size",
  "min_border_left",
  "text_font_size",
  "major_label_text_font_size",
  "axis_label_text_font_size",
];
const plainSizes = new Map();
export let weight = 1;

const scaled = (size) =>
  typeof size === "string" ? `${parseFloat(size) * weight}px` : size && size * weight;

export const plainValue = (model, name) =>
  name in (plainSizes.get(model) ?? {}) ? plainSizes.get(model)[name] : valueOf(model, name);

/** Set a model's properties, with sizes multiplied by the present weight. */
export function restyle(model, properties) {
  const sizes = plainSizes.get(model) ?? {};
  const changes = { ...properties };
  for (const name of SCALED) {
    if (name in properties) changes[name] = scaled((sizes[name] = properties[name]));
  }
  plainSizes.set(model, sizes);
  model.setv(changes);
}

function repaint() {
  const style = getComputedStyle(root);
  weight = Number(style.getPropertyValue("--weight"));
  for (const model of models) {
    const { colours } = model.tags[0] ?? {};
    if (!colours) continue;
    const looks = {};
    for (const name of SCALED) if (model[name] != null) looks[name] = plainValue(model, name);
    for (const name in colours) looks[name] = style.getPropertyValue(colours[name]).trim();
    restyle(model, looks);
  }
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme(theme = remembered.get("theme")) {
  root.dataset.theme = theme ?? (systemIsDark.matches ? "dark" : "light");
  repaint();
}
systemIsDark.addEventListener("change", () => applyTheme());

export function switchTheme() {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  remembered.set("theme", theme);
  applyTheme(theme);
}

function setPresenting(on) {
  root.toggleAttribute("data-presenting", on);
  repaint();
}

export function present() {
  const on = !root.hasAttribute("data-presenting");
  setPresenting(on);
  // Where full screen is not allowed, the large view still fills the window.
  if (on) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}
document.addEventListener(
  "fullscreenchange",
  () => document.fullscreenElement || setPresenting(false),
);
