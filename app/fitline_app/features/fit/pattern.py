"""What shape the misses have, if the evidence is strong enough to say.

Each sign is weighed as a z: how many standard errors it is from what chance gives. A shape must
show both with and without the most suspect point, so that no one point decides it.
"""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.polynomial.legendre import legvander

from fitline_app.tables.table import Floats
from fitline_app.ui.marks.points import spread

Shape = Literal["curve", "fan", "outlier", "band"]
FEWEST = 8
_MOST = 600  # of more points, an even sample says as much
_SURE = 2.8


class _Signs(NamedTuple):
    """A strength is a correlation. Among many points, even a slight one is more than chance."""

    curve_z: float
    curve_strength: float
    fan_z: float
    fan_strength: float
    # Misses from a line and from a curve, each scaled so that all have the same spread by chance.
    from_line: Floats
    from_curve: Floats


def shape_of(x: Floats, misses: Floats) -> Shape | None:
    """None when unsure."""
    sizes = np.abs(misses)
    largest = int(sizes.argmax())
    rows = np.union1d(spread(len(x), _MOST), [largest])
    rows = rows[np.argsort(x[rows], kind="stable")]
    across, up = x[rows], misses[rows] / sizes[largest]
    if len(rows) < FEWEST or not (signs := _signs(across, up)):
        return None
    suspect = int(np.abs(signs.from_line).argmax())
    if not (rest := _signs(np.delete(across, suspect), np.delete(up, suspect))):
        return None
    both = (signs, rest)
    if all(each.curve_z > _SURE and each.curve_strength > 0.33 for each in both):
        return "curve"
    if all(each.fan_z > _SURE and each.fan_strength > 0.2 for each in both):
        return "fan"
    dwarfs = rows[suspect] == largest and np.count_nonzero(sizes > sizes[largest] / 2) == 1
    if dwarfs and _stands_apart(signs, rest, suspect):
        return "outlier"
    # Where a few far-out x stand for much of the plot, too little is known about that part.
    is_covered = np.diff(across).max() < 0.2 * (across[-1] - across[0])
    return "band" if is_covered and _is_even(signs) else None


def _signs(x: Floats, y: Floats) -> _Signs | None:
    """x is in order."""
    n, different = len(x), np.count_nonzero(np.diff(x)) + 1
    if different < 3:
        return None
    degree = 3 if different > 3 and n > 10 else 2
    axes = np.linalg.qr(legvander(2 * (x - x[0]) / (x[-1] - x[0]) - 1, degree))[0]
    terms = axes.T @ y
    left = y[:, None] - np.cumsum(axes * terms, axis=1)  # the misses of each degree
    freedom = np.maximum(1 - np.cumsum(axes**2, axis=1), 1e-9)
    spare, rounding = n - degree - 1, 1e-24 * n
    # A fan can pass for a curve, so a bend is also judged allowing for an uneven spread (HC3).
    # That is too wary of few points, and a bend that is plain by the usual error needs no more.
    usual = left[:, -1] @ left[:, -1] / spare + rounding
    uneven = np.maximum(usual, (axes**2).T @ (left[:, -1] / freedom[:, -1]) ** 2)
    plain, wary = (
        _z(float(np.abs(terms / np.sqrt(each))[2:].max()), spare) for each in (usual, uneven)
    )
    curve_z = max(wary, min(plain, 2 * wary) - 0.8)
    curve_strength = math.sqrt(terms[2:] @ terms[2:] / (left[:, 1] @ left[:, 1] + rounding))

    from_line, from_curve = (left / np.sqrt(freedom))[:, [1, -1]].T
    # Roots of sizes keep a few large misses from deciding, and ranks serve where x is lopsided.
    ranks = np.searchsorted(x, x) + np.searchsorted(x, x, side="right") - n
    widths = np.sqrt(np.abs(from_curve)) * (np.abs(from_curve) > 1e-9)
    widths -= widths.mean()
    trends = np.abs(np.array([ranks / math.sqrt(ranks @ ranks), axes[:, 1]]) @ widths)
    fan = float(trends.max()) / math.sqrt(widths @ widths + rounding)
    fan_z = _z(fan * math.sqrt(spare / max(1 - fan**2, 1e-9)), spare)
    return _Signs(curve_z, curve_strength, fan_z, fan, from_line, from_curve)


def _stands_apart(signs: _Signs, rest: _Signs, suspect: int) -> bool:
    """Whether a miss is too large for chance, for the end of a curve or for the mouth of a fan."""
    n = len(rest.from_curve)
    count = max(5, n // 4)
    first = min(max(0, suspect - count // 2), n - count)
    neighbours = rest.from_curve[first : first + count]
    usual = math.sqrt(max(np.mean(rest.from_line**2), np.mean(neighbours**2))) + 1e-12
    size = min(abs(signs.from_line[suspect]), 1.2 * abs(signs.from_curve[suspect]))
    # The largest of n misses reaches a z of about this by chance.
    return _z(size / usual, n - 2) > math.sqrt(2 * math.log(n)) + 1.05


def _is_even(signs: _Signs) -> bool:
    """Finding no shape says little unless there are enough points for one to have shown."""
    misses = signs.from_line / (signs.from_line.std() + 1e-12)
    n, sizes = len(misses), np.abs(misses) - np.abs(misses).mean()
    chance = 1 / math.sqrt(n)
    # Neighbours are alike along any wave or step, and their sizes along any bulge.
    alike = max(each[1:] @ each[:-1] / (each @ each + 1e-12) for each in (misses, sizes))
    return bool(
        max(signs.curve_strength, signs.fan_strength) + 1.6 * chance < 0.33
        and max(signs.curve_z, signs.fan_z, alike / chance) < 2
        and np.abs(misses).max() < math.sqrt(2 * math.log(n)) + 0.3
    )


def _z(t: float, freedom: int) -> float:
    """The z that is as rare as this value of Student's t, by Wallace's approximation."""
    return (8 * freedom + 1) / (8 * freedom + 3) * math.sqrt(freedom * math.log1p(t * t / freedom))
