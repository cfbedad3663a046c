"""The exact sums behind a least-squares line, and the moments that come from them."""

from dataclasses import dataclass
from math import isqrt
from operator import mul
from typing import NamedTuple

import numpy as np

from fitline.arrays import Array
from .digits import Digits
from .integers import scaled_integers

MOST_FOR_LISTS = 250


class Sums(NamedTuple):
    """Sums over x * x_scale and y * y_scale, which are whole numbers.

    xx, xy and yy are n² times the variance of x, the covariance and the variance of y.
    """

    n: int
    x: int
    y: int
    xx: int
    xy: int
    yy: int
    x_scale: int
    y_scale: int


@dataclass(frozen=True)
class Moments:
    """Means, variances and covariance, all dividing by n. `r` is None if x or y is flat."""

    mean_x: float
    mean_y: float
    variance_x: float
    variance_y: float
    covariance: float
    r: float | None


def exact_sums(x: Array, y: Array) -> Sums:
    n = len(x)
    if n <= MOST_FOR_LISTS:
        xs, x_scale = scaled_integers(x.tolist())
        ys, y_scale = scaled_integers(y.tolist())
        sum_x, sum_y = sum(xs), sum(ys)
        xx, xy, yy = sum(map(mul, xs, xs)), sum(map(mul, xs, ys)), sum(map(mul, ys, ys))
    else:
        digits = Digits([np.ones(n), x, y])
        (_, sum_x, sum_y), (_, xx, xy), (_, _, yy) = digits.products
        _, x_scale, y_scale = digits.scales
    # In floats these differences could cancel to nonsense. In whole numbers they are safe.
    xx, xy, yy = n * xx - sum_x * sum_x, n * xy - sum_x * sum_y, n * yy - sum_y * sum_y
    return Sums(n, sum_x, sum_y, xx, xy, yy, x_scale, y_scale)


def exact_moments(x: Array, y: Array) -> Moments:
    sums = exact_sums(x, y)
    x_divisor, y_divisor = sums.n * sums.x_scale, sums.n * sums.y_scale
    spread = isqrt(sums.xx * sums.yy << 160)  # the square root, to 80 binary places
    return Moments(
        mean_x=sums.x / x_divisor,
        mean_y=sums.y / y_divisor,
        variance_x=sums.xx / x_divisor**2,
        variance_y=sums.yy / y_divisor**2,
        covariance=sums.xy / (x_divisor * y_divisor),
        r=(sums.xy << 80) / spread if spread else None,
    )
