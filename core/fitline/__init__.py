"""Best-fitting lines, planes and polynomials under squared or absolute error."""

from fitline.fitting import Fit, Loss, Moments, NoFit, Score, fit, moments, score

__all__ = ["Fit", "Loss", "Moments", "NoFit", "Score", "fit", "moments", "score"]
