"""The user's line, the best lines and what is written on them."""

from fitline_app.marks.figure import Figure, dots, slope, source, words
from fitline_app.scene.points import LOSSES


def label(plot: Figure, line: str, colour: str) -> None:
    """The browser turns `slope` and `side` into an offset on screen."""
    data = source(f"{line}-label", "x", "y", "slope", "side", "text", "dx", "dy")
    words(plot, data, colour, x_offset="dx", y_offset="dy")


def lines(plot: Figure) -> None:
    for loss in LOSSES:
        slope(plot, f"ghost-{loss}", f"--{loss}", 2, line_alpha=0.35, visible=False)
    slope(plot, "your-line", "--yours", 3.5)
    best_lines(plot)


def best_lines(plot: Figure) -> None:
    for loss in LOSSES:
        slope(plot, f"best-{loss}", f"--{loss}", 3, visible=False)


def best_labels(plot: Figure) -> None:
    for loss in LOSSES:
        label(plot, f"best-{loss}", f"--{loss}")


def labels(plot: Figure) -> None:
    label(plot, "your-line", "--yours")
    best_labels(plot)


def handles(plot: Figure) -> None:
    dots(
        plot,
        source("handles", "x", "y"),
        "--card",
        22,
        marker="diamond",
        line_color="--yours",
        line_width=3,
    )


def anchors(plot: Figure) -> None:
    dots(
        plot,
        source("through", "x", "y"),
        None,
        22,
        marker="square",
        line_color="--absolute",
        line_width=2.5,
    )
    mean = source("mean", "x", "y", "text")
    dots(plot, mean, "--squared", 19, marker="plus", line_color="--card")
    words(plot, mean, "--squared", y_offset=24, text_align="center")
