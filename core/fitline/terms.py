"""The terms on which a fit was made, beyond its points and its loss."""

from math import inf
from typing import NamedTuple

from .arrays import Array


class Terms(NamedTuple):
    # Each point's uncertainty in y.
    sigma: Array | None = None
    # Coefficients that were held at a value, rather than fitted.
    slope: float | None = None
    intercept: float | None = None

    @property
    def weights(self) -> Array | None:
        """1 / sigma, scaled so that the largest is 1 and nothing overflows."""
        return None if self.sigma is None else self.sigma.min(initial=inf) / self.sigma


FREE = Terms()
