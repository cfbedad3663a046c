"""The search of `_exact/pivoting.py`, arranged for many points.

Floats propose each next line. Whether a line is best is still decided exactly: a float is
believed only when it is further from zero than rounding could have carried it.
"""

import numpy as np

from fitline._exact.digits import Digits
from fitline._exact.integers import scaled_integers, signed_ratio
from fitline._exact.pivoting import Pair, best_pair, best_turn, heights_above, line_through
from fitline.arrays import DOT_BLOCK, Array, Indices, dot, scattered_rows, total
from .line_guess import central_point, guess_nearby, guess_pair
from .resting_point import resting_point

MOST_UNSAMPLED = 1000
MOST_DOUBTS_FOR_LISTS = 250
ROUNDING = 2.0**-49  # sixteen times the most that one operation can be out, relative to its size
UNDERFLOW = 1e-300  # and more than it can be out near zero


def search(x: Array, y: Array, pair: Pair | None, width: float) -> tuple[Pair, bool]:
    """As `best_pair`. `width` is the range of x."""
    pair = pair or _opening_pair(x, y, width)
    visited: set[frozenset[int]] = set()
    while frozenset(pair) not in visited:
        visited.add(frozenset(pair))
        runs, misses, on_line = _measure(x, y, pair, width)
        sides = np.sign(misses)
        gain, direction, pivot = _judge(x, runs, sides, on_line, width)
        if gain <= 0:
            return pair, gain < 0
        # The misses stand in for y: that keeps differences too fine for y's own digits.
        guess = guess_nearby(runs, misses, sides, pivot, len(on_line), len(visited))
        if guess and frozenset(guess) not in visited and x[guess[0]] != x[guess[1]]:
            pair = guess
        elif (partner := resting_point(misses, direction * (x - x[pivot]), gain)) is not None:
            pair = pivot, partner
    # Rounding has led round in a circle. Whole numbers cannot.
    return best_pair(scaled_integers(x.tolist())[0], scaled_integers(y.tolist())[0], pair)


def _opening_pair(x: Array, y: Array, width: float) -> Pair:
    """A line that is probably close: the best for a sample, or for few points a guess."""
    if len(x) <= MOST_UNSAMPLED:
        if pair := guess_pair(x, y, central_point(x, y)):
            return pair
    else:
        rows = scattered_rows(len(x), len(x) // 16)
        sample = x[rows]
        if (sample != sample[0]).any():
            (first, second), _ = search(sample, y[rows], None, width)
            return rows.item(first), rows.item(second)
    return int(x.argmin()), int(x.argmax())


def _measure(x: Array, y: Array, pair: Pair, width: float) -> tuple[Array, Array, Indices]:
    """Runs from one of the pair, misses whose signs are exact, and the points on the line."""
    first, second = pair
    if abs(x.item(first)) > abs(x.item(second)):
        first, second = second, first  # runs from a far outlier would all round alike
    runs = x - x.item(first)
    misses = y - y.item(first)
    slope = misses.item(second) / runs.item(second)
    sizes = runs * slope
    misses -= sizes
    # A miss near zero has been through seven roundings, of terms no larger than slope * width.
    doubt = (abs(slope) + UNDERFLOW) * width * ROUNDING + UNDERFLOW
    np.abs(misses, out=sizes)
    doubtful = (sizes <= doubt).nonzero()[0] if doubt < np.inf else np.arange(len(x))
    if len(doubtful) == 2:
        misses[first] = misses[second] = 0.0
        return runs, misses, doubtful
    rows = np.concatenate((pair, doubtful))
    exact = misses[doubtful] = _exact_misses(x[rows], y[rows])[2:]
    return runs, misses, doubtful[exact == 0]


def _exact_misses(x: Array, y: Array) -> Array:
    """Misses from the line through the first two points."""
    if len(x) <= MOST_DOUBTS_FOR_LISTS:
        (xs, _), (ys, y_scale) = scaled_integers(x.tolist()), scaled_integers(y.tolist())
        divisor = abs(xs[1] - xs[0]) * y_scale
        return np.array(
            [h and signed_ratio(h, divisor) for h in heights_above(xs, ys, 0, 1)], float
        )
    digits = Digits([np.ones(len(x)), x, y])
    _, xs, ys = map(list, zip(*digits.rows(np.arange(2)), strict=True))
    rise, offset, run = line_through(xs, ys, 0, 1)
    return digits.combine([-offset, -rise, run], run * digits.scales[-1])


def _judge(
    x: Array, runs: Array, sides: Array, on_line: Indices, width: float
) -> tuple[float, int, int]:
    """The best turn's gain, whose sign is exact, with its direction and its pivot."""
    balance = int(total(sides))
    along = runs[on_line]
    along.sort()
    gain, direction, pivot_run = best_turn(along.tolist(), balance, dot(sides, runs))
    # Each run is at most `width`, and passes through at most `additions` roundings.
    additions = min(len(x), DOT_BLOCK) + len(x) / DOT_BLOCK
    if abs(gain) > (additions * len(x) + len(along) ** 2) * width * ROUNDING + UNDERFLOW:
        if gain < 0:
            return gain, direction, -1
        return gain, direction, on_line.item((runs[on_line] == pivot_run).argmax())
    digits = Digits([x])
    xs = [row[0] for row in digits.rows(on_line)]
    exact_gain, direction, pivot_x = best_turn(sorted(xs), balance, digits.totals(sides)[0])
    return signed_ratio(exact_gain, digits.scales[0]), direction, on_line.item(xs.index(pivot_x))
