"""Best lines found without Fitline."""

import numpy as np
from pytest import approx


def least_squares(x, y):
    centre = np.mean(x)
    slope, height = np.polyfit(np.asarray(x) - centre, y, 1)
    return slope, height - slope * centre


def mean_errors(x, y, line):
    misses = np.asarray(y) - line[0] * np.asarray(x) - line[1]
    return np.mean(misses**2), np.mean(np.abs(misses))


def least_absolute_error(x, y):
    """For a given slope the median is the best intercept, and the error is convex in the slope."""
    x, y = np.asarray(x) - np.mean(x), np.asarray(y)

    def error(slope):
        heights = y - slope * x
        return np.mean(np.abs(heights - np.median(heights)))

    high = np.ptp(y) / np.diff(np.unique(x)).min() + 1
    low = -high
    for _ in range(120):
        left, right = low + (high - low) / 3, high - (high - low) / 3
        low, high = (low, right) if error(left) < error(right) else (left, high)
    return error(low)


def assert_best_lines(x, y, squared, absolute):
    assert tuple(squared) == approx(least_squares(x, y), rel=1e-8, abs=1e-9)
    assert mean_errors(x, y, absolute)[1] == approx(least_absolute_error(x, y), rel=1e-9, abs=1e-9)
