"""Arrays of points, and their best lines."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

import fitline
from fitline import Fit, Loss, Score
from fitline.losses import LOSSES
from fitline.terms import Terms
from fitline_app.tables.table import Floats
from .scene import Hold, Line

# The two losses whose lines an outlier parts.
COMPARED: tuple[Loss, Loss] = ("squared", "absolute")
Ids = NDArray[np.int64]


def line_of(fit: Fit) -> Line:
    return Line(fit.slope, fit.intercept)


def loss_of(score: Score, loss: Loss) -> float:
    return LOSSES[loss].of(score)


@dataclass(eq=False)
class Points:
    """Table rows in order, then added points in order. The arrays are never changed."""

    ids: Ids
    x: Floats
    y: Floats
    # The lines of a moment ago, which make the refit quick and steady.
    earlier: dict[Loss, Fit] = field(default_factory=dict)
    # What the best lines obey.
    sigma: Floats | None = None
    hold: Hold | None = None

    def __len__(self) -> int:
        return len(self.ids)

    def fit(self, loss: Loss, start: Fit | None = None) -> Fit:
        part, value = self.hold or (None, None)
        slope, intercept = (value, None) if part == "slope" else (None, value)
        return fitline.fit(
            self.x,
            self.y,
            loss,
            start=start,
            sigma=self.sigma,
            hold_slope=slope,
            hold_intercept=intercept,
        )

    @cached_property
    def best(self) -> dict[Loss, Fit]:
        """The best line under each loss. Empty when no line is possible."""
        earlier, self.earlier = self.earlier, {}
        try:
            return {loss: self.fit(loss, earlier.get(loss)) for loss in LOSSES}
        except fitline.NoFit:
            return {}

    @property
    def latest(self) -> dict[Loss, Fit]:
        """The newest lines known, without fitting."""
        return self.best if "best" in vars(self) else self.earlier

    @cached_property
    def weights(self) -> Floats | None:
        return Terms(self.sigma).weights

    def best_at_slope(self, slope: float, loss: Loss) -> Line:
        heights = self.y - slope * self.x if slope else self.y
        return Line(slope, LOSSES[loss].best_constant(heights, self.weights)[0])

    def least_flat_loss(self, loss: Loss) -> float:
        """Without `score`, whose copies of the points would slow a drag through very many."""
        return self._mean_loss(self.y - self.best_at_slope(0, loss).intercept, loss)

    def score(self, line: Line) -> Score:
        return fitline.score(self.x, self.y, line.slope, line.intercept)

    def loss(self, score: Score, loss: Loss) -> float:
        """With sigma it is a weighted mean, which is what the best lines make least."""
        is_plain = self.sigma is None
        return loss_of(score, loss) if is_plain else self._mean_loss(score.residuals, loss)

    def r2(self, score: Score) -> float | None:
        if self.sigma is None or score.r2 is None:
            return score.r2
        flat = self.least_flat_loss("squared")
        return 1 - self.loss(score, "squared") / flat if flat else None

    def _mean_loss(self, misses: Floats, loss: Loss) -> float:
        mean, weights = LOSSES[loss].mean, self.weights
        return mean(misses) if weights is None else mean(misses * weights) / mean(weights)

    def find(self, point_id: int | None) -> int | None:
        if point_id is None:
            return None
        (found,) = (self.ids == point_id).nonzero()
        return int(found[0]) if len(found) else None

    def only(self, rows: NDArray[np.bool_]) -> "Points":
        sigma = None if self.sigma is None else self.sigma[rows]
        return Points(self.ids[rows], self.x[rows], self.y[rows], self.latest, sigma, self.hold)

    def without(self, indices: list[int]) -> "Points":
        kept = np.ones(len(self), dtype=np.bool_)
        kept[indices] = False
        return self.only(kept)
