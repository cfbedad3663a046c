"""Find, in floats, where a moving line or plane should stop."""

import numpy as np

from fitline.arrays import Array


def resting_point(misses: Array, speeds: Array, gain: float) -> int | None:
    """The point at which the error stops falling, or None if none is met.

    The fit rises towards each point at its speed, and at first the error falls at the rate
    `gain`. Every point that is passed takes twice its speed off that rate.
    """
    nearness = speeds / misses  # 1 / the time until the point is met
    ahead = ((nearness > 0) & (misses != 0)).nonzero()[0]
    nearness = nearness[ahead]
    # The answer is nearly always among the first few, so sort no more than is needed.
    count = 128
    while len(ahead):
        if 2 * count < len(ahead):
            first = nearness.argpartition(-count)[-count:]
            order = first[nearness[first].argsort()]
        else:
            order = nearness.argsort()
        met = ahead[order[::-1]]
        slowing = np.add.accumulate(np.abs(speeds[met]))
        stop = slowing.searchsorted(gain / 2 * (1 - 1e-12))  # at a tie, stop early
        if stop < len(met):
            return int(met[stop])
        if len(met) == len(ahead):
            break
        count *= 16
    return None
