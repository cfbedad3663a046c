"""Best-fitting lines, planes and polynomials under squared or absolute error.

To see how the answers are found, begin with `least_squares.py` and `least_absolute.py`.
"""

from ._exact.sums import Moments
from .errors import NoFit
from .fitting import fit, fit_polynomial, moments, score
from .losses import Loss
from .results import Fit, PolynomialFit, Score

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
