"""Student's t distribution: how many standard errors an estimate strays from the truth."""

from functools import lru_cache
from math import exp, inf, lgamma, log, log1p, pi, sqrt
from statistics import NormalDist


def tails(t: float, freedom: int) -> float:
    """The chance of straying at least this far, either way. It is an incomplete beta function."""
    ratio = t * t / freedom
    if not 0 < ratio < inf:
        return 0.0 if ratio else 1.0
    a, x = freedom / 2, 1 / (1 + ratio)
    front = 2 * abs(t) * _density(t, freedom)
    # The fraction settles quickly only on one side of the middle, so the other uses a symmetry.
    if x < (a + 1) / (a + 2.5):
        return front * _fraction(a, 0.5, x) / freedom
    return 1 - front * _fraction(0.5, a, ratio * x)


@lru_cache(maxsize=256)
def reach(level: float, freedom: int) -> float:
    """How many standard errors either way hold the truth this often, by Newton's method."""
    t = -NormalDist().inv_cdf((1 - level) / 2)  # too short, so every step is forwards
    for _ in range(200):
        step = (tails(t, freedom) - (1 - level)) / (2 * _density(t, freedom))
        t += step
        if step < 1e-12 * t:
            break
    return t


def _density(t: float, freedom: int) -> float:
    a = freedom / 2
    # For many points the two logarithms all but cancel, so a series takes their place.
    growth = lgamma(a + 0.5) - lgamma(a) if a < 200 else log(a) / 2 - 1 / (8 * a) + a**-3 / 192
    return exp(growth - (a + 0.5) * log1p(t * t / freedom)) / sqrt(pi * freedom)


def _fraction(a: float, b: float, x: float) -> float:
    """The incomplete beta function's continued fraction, by Lentz's method."""
    top, bottom = 1.0, 1 / (1 - (a + b) * x / (a + 1))
    value = bottom
    for m in range(1, 10_000):
        before, middle = value, a + 2 * m
        for term in (m * (b - m) / (middle - 1), -(a + m) * (a + b + m) / (middle + 1)):
            top, bottom = 1 + term * x / middle / top, 1 / (1 + term * x / middle * bottom)
            value *= top * bottom
        if abs(value - before) < 1e-15 * value:
            break
    return value
