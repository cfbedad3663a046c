// Everything that reaches into BokehJS, beyond getting and setting a model's properties.

const { Bokeh } = window;

/** What is used that Bokeh does not promise to keep, by module or by "plot view". */
export const HOOKS = {
  document: ["Document.from_json", "Document.prototype.notify_idle"],
  "core/view_manager": ["ViewManager.prototype.build_view", "ViewManager.prototype.add"],
  "core/util/ndarray": ["ndarray"],
  "core/visuals/visual": ["VisualProperties.prototype._get_css_value"],
  "models/annotations/slope": ["SlopeView.prototype._paint"],
  "plot view": [
    ...["build", "throttled_paint", "repaint", "repainted", "_paint_overlays", "_paint_levels"],
    ...["frame.bbox", "frame.x_scale", "canvas_view.events_el", "export"],
  ],
};

/** Replacing a hook that is gone would do nothing, and say nothing. */
function hooked(name, owner = Bokeh.require(name)) {
  for (const path of HOOKS[name]) {
    if (path.split(".").reduce((part, key) => part?.[key], owner) !== undefined) continue;
    const problem = `Fitline cannot run on Bokeh ${Bokeh.version}, which has no ${path}.`;
    document.body.textContent = problem;
    throw new Error(problem);
  }
  return owner;
}

const { Document } = hooked("document");
const { ViewManager } = hooked("core/view_manager");
const { ndarray } = hooked("core/util/ndarray");
const { VisualProperties } = hooked("core/visuals/visual");
const { SlopeView } = hooked("models/annotations/slope");

// Room for a dot on the frame's edge.
const EDGE = 7;

const doc = Document.from_json(JSON.parse(document.getElementById("document").textContent));
const views = (doc.views_manager = new ViewManager([], Bokeh.index));

export const models = [...doc.all_models];
const named = new Map(models.filter((each) => each.name).map((each) => [each.name, each]));
export const model = (name) => named.get(name);
export const rootOf = (place) => doc.get_model_by_id(place.dataset.root);
export const valueOf = (each, property) => each[property]?.value ?? each[property];
export const setData = (source, data, silent = false) =>
  source.setv({ data }, { silent, check_eq: false });
export const repaint = (source) => source.change.emit();
export const onChange = (each, property, react) => each.properties[property].change.connect(react);
export const image = (bytes, shape) => ndarray(bytes, { dtype: "uint8", shape });

// Bokeh looks in the stylesheet for each colour and width on every paint. Nothing is set there.
VisualProperties.prototype._get_css_value = () => "";

// Bokeh runs a line from the top edge to the bottom one. For a nearly flat line those ends are
// millions of pixels away, too far for the canvas to dash.
SlopeView.prototype._paint = function (ctx) {
  const { gradient, y_intercept } = this.model;
  if (gradient == null || y_intercept == null) return;
  const { x_scale, y_scale } = this.coordinates;
  const { left, right, top, bottom } = this.plot_view.frame.bbox;
  const height = (px) => y_scale.compute(gradient * x_scale.invert(px) + y_intercept);
  const [first, last] = [height(left), height(right)];
  const cuts = [top - 20, bottom + 20].map((edge) => (edge - first) / (last - first));
  const [from, to] =
    first === last ? [0, 1] : [Math.max(0, Math.min(...cuts)), Math.min(1, Math.max(...cuts))];
  if (!(from < to)) return;
  ctx.beginPath();
  for (const part of [from, to])
    ctx.lineTo(left + part * (right - left), first + part * (last - first));
  this.visuals.line.apply(ctx);
};

// Bokeh's own throttle skips every other frame.
function paintOnEveryFrame(view) {
  let next = null;
  const paint = () =>
    (next ??= new Promise((done) => {
      requestAnimationFrame(() => {
        next = null;
        view.repaint();
        done();
      });
    }));
  view.throttled_paint = Object.assign(paint, { stop() {} });
}

// Bokeh lets the overlay spill over the axes.
function clipOverlay(view) {
  view._paint_overlays = (ctx) =>
    view._paint_levels(ctx, "overlay", view.frame.bbox.grow_by(EDGE), true);
}

/** Measures one figure on screen. Positions are in pixels from its top left corner. */
const measured = (view) => ({
  get box() {
    return view.frame.bbox;
  },
  toScreen: (x, y) => [view.frame.x_scale.compute(x), view.frame.y_scale.compute(y)],
  toData: (px, py) => [view.frame.x_scale.invert(px), view.frame.y_scale.invert(py)],
  /** Pixels per unit of x and of y. */
  get scale() {
    const { x_range: x, y_range: y } = view.model;
    return [this.box.width / (x.end - x.start), this.box.height / (y.end - y.start)];
  },
  afterPaint: (react) => view.repainted.connect(react),
  picture(type) {
    const layer = view.export(type);
    if (type === "png") return layer.to_blob();
    return new Blob([layer.ctx.get_serialized_svg(true)], { type: "image/svg+xml" });
  },
});

/** Show each component once its place is on screen, so that folded ones cost nothing. */
export async function mount(onFigure) {
  const waiting = new Set(document.querySelectorAll("[data-root]"));
  const show = async (place) => {
    const view = await views.build_view(rootOf(place));
    if (place.dataset.figure) {
      paintOnEveryFrame(hooked("plot view", view));
      clipOverlay(view);
    }
    view.build(place);
    Bokeh.index.add(view);
    // The place takes the focus, not a nameless layer inside it.
    view.canvas_view?.events_el.removeAttribute("tabindex");
    if (place.dataset.figure) onFigure(measured(view), place);
  };
  const isFolded = (place) =>
    !place.getClientRects().length || place.closest("details:not([open])");
  const showUnfolded = () =>
    Promise.all(
      [...waiting].filter((place) => !isFolded(place) && waiting.delete(place)).map(show),
    );
  // A canvas is not repainted when a font arrives.
  await document.fonts.load("1em Inter").catch(() => {});
  await showUnfolded();
  for (const place of waiting) doc.notify_idle(rootOf(place));
  const attributeFilter = ["open", "hidden", "data-hide", "data-topic", "data-presenting"];
  new MutationObserver(showUnfolded).observe(document, { subtree: true, attributeFilter });
  addEventListener("resize", showUnfolded);
}

export function setAxis(axis, { ticks, title }) {
  axis.formatter.args = { labels: ticks };
  axis.ticker.ticks = ticks.map(([at]) => at);
  axis.axis_label.text = title;
  repaint(axis);
}
