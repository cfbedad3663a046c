"""The points, their misses and the ring around the selected one."""

from bokeh.models import LinearColorMapper, glyphs

from fitline_app.marks.figure import Figure, dots, make, mark, source


def misses(plot: Figure, segments: bool = True) -> None:
    """The browser fills in `beside`, the far edge that makes each square square on screen."""
    data = source("misses", "x", "y", "predicted", "beside")
    mark(
        plot,
        data,
        glyphs.Quad,
        "squares",
        left="x",
        right="beside",
        top="y",
        bottom="predicted",
        fill_color="--square",
        line_color="--square",
        line_alpha=0.7,
        fill_alpha=0.2,
    )
    if not segments:
        return
    mark(
        plot,
        data,
        glyphs.Segment,
        "segments",
        x0="x",
        x1="x",
        y0="y",
        y1="predicted",
        line_color="--absolute",
        line_width=2.5,
        line_alpha=0.7,
    )


def points(plot: Figure, outline: str = "--card") -> None:
    # One blue that shows on both themes, from clear to solid.
    blue = (84, 116, 176)
    shades = [(*blue, 0.0), *((*blue, 0.3 + 0.7 * n / 31) for n in range(1, 32))]
    mark(
        plot,
        source("density", "image", "x", "y", "width", "height"),
        glyphs.Image,
        still=True,
        image="image",
        x="x",
        y="y",
        dw="width",
        dh="height",
        color_mapper=make(LinearColorMapper, palette=shades, low=0, high=255),
    )
    dots(
        plot,
        source("strays", "x", "y"),
        "#{:02x}{:02x}{:02x}".format(*blue),
        4,
        fill_alpha=0.6,
        still=True,
    )
    dots(plot, source("points", "id", "x", "y"), "--point", 13, line_color=outline, line_width=1.5)


def selection(plot: Figure, name: str = "selected") -> None:
    data = source(name, "x", "y")
    dots(plot, data, None, 23, line_color="--ink", line_width=1.5)
    dots(plot, data, "--point", 9, name=f"{name}-centre")
