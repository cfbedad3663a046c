"""The figures of the Descent, More inputs and Overfitting pages."""

from bokeh.models import glyphs

from fitline_app.marks import points
from fitline_app.marks.figure import Figure, blank, curve, dots, mark, slope, source, words
from fitline_app.marks.fit import line_plot


def loss_map() -> Figure:
    plot = blank("map")
    # The contours nest, so their shading deepens towards the bottom.
    mark(
        plot,
        source("contours", "xs", "ys"),
        glyphs.Patches,
        still=True,
        xs="xs",
        ys="ys",
        fill_color="--square",
        fill_alpha=0.085,
        line_color="--square",
        line_alpha=0.75,
    )
    return plot


def best_on_map(plot: Figure) -> None:
    best = source("map-best", "x", "y", "text")
    dots(plot, best, "--ink", 15, marker="star")
    words(plot, best, "--ink", name="map-best-label", x_offset=12, y_offset=-12)


def descent_figures() -> list[Figure]:
    plot = loss_map()
    path = curve(plot, "map-path", "--yours", 1.5).data_source
    dots(plot, path, "--yours", 4, name="map-steps")
    best_on_map(plot)
    dots(plot, source("map-next", "x", "y"), None, 11, line_color="--yours", line_width=2)
    curve(plot, "map-arrow", "--ink", 2)
    dots(plot, source("map-dot", "x", "y"), "--yours", 18, line_color="--card", line_width=2)
    by_step = blank("loss-plot")
    losses = curve(by_step, "losses", "--yours", 2.5).data_source
    dots(by_step, losses, "--yours", 5, name="loss-steps")
    return [line_plot(), plot, by_step]


def _predicted_against_actual(name: str) -> Figure:
    plot = blank(name)
    slope(plot, f"{name}-perfect", "--muted", 1.5, gradient=1, y_intercept=0, line_dash=[6, 5])
    return plot


def inputs_figures() -> list[Figure]:
    plot = _predicted_against_actual("plot")
    dots(plot, source("guesses", "x", "y"), "--point", 8)
    space = blank("space-plot", axes=False)
    curve(space, "space-axes", "--edge", 1.2)
    for whose, colour, dash in (("best", "--squared", []), ("your", "--yours", [5, 4])):
        mark(
            space,
            source(f"{whose}-plane", "x", "y"),
            glyphs.Patch,
            x="x",
            y="y",
            fill_color=colour,
            fill_alpha=0.13,
            line_color=None,
        )
        curve(space, f"{whose}-mesh", colour, 1.2, line_alpha=0.7, line_dash=dash)
    data = source("space", "x", "y", "foot")
    mark(
        space,
        data,
        glyphs.Segment,
        "space-misses",
        x0="x",
        x1="x",
        y0="y",
        y1="foot",
        line_color="--muted",
        line_width=1.2,
    )
    dots(space, data, "--point", 8)
    words(
        space,
        source("space-names", "x", "y", "text"),
        "--muted",
        text_align="center",
        text_font_size="12px",
        text_font_style="normal",
    )
    return [plot, space]


def _hollow(plot: Figure, name: str, colour: str = "--point", **properties: object) -> None:
    dots(plot, source(name, "x", "y"), "--card", 8, line_color=colour, line_width=1.2, **properties)


def _chosen(plot: Figure, name: str) -> None:
    mark(
        plot,
        source(name, "x"),
        glyphs.VSpan,
        x="x",
        line_color="--yours",
        line_width=14,
        line_alpha=0.18,
    )


def overfit_figures() -> list[Figure]:
    plot = blank("plot")
    points.misses(plot, segments=False)
    curve(plot, "curve", "--yours", 3)
    points.points(plot, outline="--point")
    # The training points are those with a miss drawn, so the same source fills them in.
    dots(plot, plot.select_one({"name": "misses"}), "--point", 12, name="training")
    points.selection(plot)

    errors = blank("error-plot")
    _chosen(errors, "chosen-count")
    training = curve(errors, "training-error", "--point", 2).data_source
    dots(errors, training, "--point", 8, name="training-dots")
    held_out = curve(errors, "held-out-error", "--squared", 2, line_dash=[6, 4]).data_source
    dots(errors, held_out, "--card", 8, name="held-out-dots", line_color="--squared", line_width=2)
    least = source("least-error", "x", "y", "text")
    dots(errors, least, "--squared", 19, marker="star")
    words(errors, least, "--squared", name="least-label", y_offset=-22, text_align="center")

    samples = blank("sample-plot")
    curve(samples, "fits", "--yours", 1, line_alpha=0.3)
    curve(samples, "mean-fit", "--yours", 4)
    curve(samples, "truth", "--ink", 2.5, line_dash=[8, 6])
    dots(samples, source("sample", "x", "y"), "--point", 7)

    parts = blank("parts-plot")
    _chosen(parts, "chosen-degree")
    data = source("parts", "x", "zero", "noise", "bias", "variance")
    for bottom, top, colour, alpha in (
        ("zero", "noise", "--edge", 0.4),
        ("noise", "bias", "--square", 0.9),
        ("bias", "variance", "--yours", 1),
    ):
        mark(
            parts,
            data,
            glyphs.VBar,
            f"{top}-bars",
            x="x",
            width=0.72,
            bottom=bottom,
            top=top,
            fill_color=colour,
            fill_alpha=alpha,
            line_color="--card",
        )
    _hollow(parts, "measured", "--ink", marker="diamond")

    junk = _predicted_against_actual("junk-plot")
    _hollow(junk, "junk-held-out", "--squared")
    dots(junk, source("junk-training", "x", "y"), "--point", 9)
    return [plot, errors, samples, parts, junk]
