"""Best-fitting lines, planes and polynomials under squared or absolute error.

To see how the answers are found, begin with `least_squares.py` and `least_absolute.py`.
"""

from ._exact.sums import Moments
from .errors import NoFit
from .fitting import fit, fit_polynomial, moments, score
from .losses import Loss
from .resampling import Resamples, Shuffles, resample, shuffle
from .results import Fit, PolynomialFit, Score
from .summary import Inverse, Summary

__all__ = [
    "Fit",
    "Inverse",
    "Loss",
    "Moments",
    "NoFit",
    "PolynomialFit",
    "Resamples",
    "Score",
    "Shuffles",
    "Summary",
    "fit",
    "fit_polynomial",
    "moments",
    "resample",
    "score",
    "shuffle",
]
