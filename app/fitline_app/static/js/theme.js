// Carries the stylesheet's colours and weight onto the canvas, which CSS cannot reach.

import { models, valueOf } from "./bokeh.js";
import { remembered } from "./storage.js";

const root = document.documentElement;
const SCALED = [
  "line_width",
  "size",
  "min_border_right",
  "text_font_size",
  "major_label_text_font_size",
  "axis_label_text_font_size",
];
// For each model, the sizes and colours that it was given, before the theme had its say.
const given = new Map(models.map((model) => [model, { ...model.tags[0]?.colours }]));
const colours = new Map();
export let weight = 1;

const scaled = (size) =>
  typeof size === "string" ? `${parseFloat(size) * weight}px` : size && size * weight;

function coloured(name) {
  if (!colours.has(name)) colours.set(name, getComputedStyle(root).getPropertyValue(name).trim());
  return colours.get(name);
}

export const plainValue = (model, name) =>
  name in given.get(model) ? given.get(model)[name] : valueOf(model, name);

/** Set a model's properties. Sizes are multiplied by the weight, and "--ink" is a colour. */
export function restyle(model, properties) {
  const changes = { ...properties };
  for (const [name, value] of Object.entries(properties)) {
    const themed = SCALED.includes(name)
      ? scaled
      : name.endsWith("_color") && value?.startsWith?.("--") && coloured;
    if (themed) changes[name] = themed((given.get(model)[name] = value));
  }
  model.setv(changes);
}

function repaint() {
  weight = Number(getComputedStyle(root).getPropertyValue("--weight"));
  colours.clear();
  for (const model of models.filter((each) => each.tags[0]?.colours)) {
    const looks = { ...given.get(model) };
    for (const name of SCALED) if (model[name] != null) looks[name] = plainValue(model, name);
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
