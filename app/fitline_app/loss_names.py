"""What the page calls each loss."""

from typing import NamedTuple

from fitline import Loss
from fitline.losses import LOSSES


class Names(NamedTuple):
    label: str
    mean: str
    mean_in_full: str
    # The CSS variable for its best line.
    colour: str
    dash: tuple[int, ...]
    line: str
    heading: str
    best_line: str
    closest: str


def _names(loss: Loss) -> Names:
    match loss:
        case "squared":
            return Names(
                label="Squared",
                mean="MSE",
                mean_in_full="Mean squared error",
                colour="--squared",
                dash=(),
                line="the squared-error line",
                heading="Least squared error",
                best_line="Best for squared error: {}.",
                closest="Closest, squared",
            )
        case "absolute":
            return Names(
                label="Absolute",
                mean="MAE",
                mean_in_full="Mean absolute error",
                colour="--absolute",
                dash=(10, 6),
                line="the absolute-error line",
                heading="Least absolute error",
                best_line="Best for absolute error: {}.",
                closest="Closest, absolute",
            )


NAMES = {loss: _names(loss) for loss in LOSSES}
