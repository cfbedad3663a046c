"""Best-fitting lines, planes and polynomials under squared or absolute error.

To see how the answers are found, begin with `least_squares.py` and `least_absolute.py`.
"""

from fitline._exact.sums import Moments
from fitline.errors import NoFit
from fitline.fitting import fit, fit_polynomial, moments, score
from fitline.losses import Loss
from fitline.results import Fit, PolynomialFit, Score

__all__ = [
    "Fit",
    "Loss",
    "Moments",
    "NoFit",
    "PolynomialFit",
    "Score",
    "fit",
    "fit_polynomial",
    "moments",
    "score",
]
