"""Best-fitting lines, planes and polynomials under squared or absolute error.

To see how the answers are found, begin with `squared.py` and `absolute/line.py`.
"""

from fitline.errors import NoFit
from fitline.fitting import fit, fit_polynomial, moments, score
from fitline.inputs import Loss
from fitline.results import Fit, PolynomialFit, Score
from fitline.sums import Moments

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
