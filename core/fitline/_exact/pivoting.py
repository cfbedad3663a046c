"""The line with the least absolute error, in whole numbers.

Some best line always passes through two of the points, so only such lines are visited:

1. Ask whether turning the line about a point that lies on it would lower the error.
2. If not, stop. The error is convex, so a line that no small move improves is best of all.
3. If so, turn it about that pivot for as long as the error falls. It comes to rest on another
   point. Go back to 1.

The error falls every time, so no line is visited twice and the search ends.
"""

from typing import TypeVar

Number = TypeVar("Number", int, float)
Pair = tuple[int, int]


def best_pair(xs: list[int], ys: list[int], pair: Pair | None) -> tuple[Pair, bool]:
    """Two points on a best line, searching from `pair`, and whether it is the only best line."""
    if pair is None:
        middle = xs.index(sorted(xs)[len(xs) // 2])
        pair = middle, best_partner(xs, ys, middle, 1)
    while True:
        balance = torque = 0
        on_line = {}
        for index, height in enumerate(heights_above(xs, ys, *pair)):
            if height > 0:
                balance += 1
                torque += xs[index]
            elif height < 0:
                balance -= 1
                torque -= xs[index]
            else:
                on_line[index] = xs[index]
        gain, direction, pivot_x = best_turn(sorted(on_line.values()), balance, torque)
        if gain <= 0:
            return pair, gain < 0  # a turn that gains exactly nothing leads to a tied line
        pivot = next(index for index, x in on_line.items() if x == pivot_x)
        pair = pivot, best_partner(xs, ys, pivot, direction)


def line_through(xs: list[int], ys: list[int], first: int, second: int) -> tuple[int, int, int]:
    """(rise, offset, run) of the line y = (rise * x + offset) / run, with run positive."""
    rise, run = ys[second] - ys[first], xs[second] - xs[first]
    if run < 0:
        rise, run = -rise, -run
    return rise, ys[first] * run - rise * xs[first], run


def heights_above(xs: list[int], ys: list[int], first: int, second: int) -> list[int]:
    """Each point's miss from the line through two of them, times that line's run."""
    rise, offset, run = line_through(xs, ys, first, second)
    return [y * run - x * rise - offset for x, y in zip(xs, ys, strict=True)]


def best_turn(on_line: list[Number], balance: int, torque: Number) -> tuple[Number, int, Number]:
    """How fast the most promising turn lowers the error, its direction and its pivot's x.

    `on_line` is the sorted x of the points on the line. `balance` is the number of points above
    the line minus the number below, and `torque` is the same difference for their sums of x.
    Direction 1 raises the slope and -1 lowers it.
    """
    count = len(on_line)
    turns = []
    for direction in (1, -1):
        # Sliding the pivot along the line helps until this many points lie to its left.
        left = (count - direction * balance) // 2
        left = 0 if left < 0 else count - 1 if left >= count else left
        pivot = on_line[left]
        # Points off the line pull it round like weights on a lever. Points on it hold it back.
        pull = direction * (torque - balance * pivot)
        hold = sum(on_line[left:]) - sum(on_line[:left]) + (2 * left - count) * pivot
        turns.append((pull - hold, direction, pivot))
    return max(turns)


def best_partner(xs: list[int], ys: list[int], pivot: int, direction: int) -> int:
    """The point at which a line turning about the pivot has its least error.

    A point's miss is |run| * |its slope from the pivot - the line's slope|. So the best slope is
    the median of the points' slopes, each weighted by its |run|.
    """
    pivot_x, pivot_y = xs[pivot], ys[pivot]
    runs = [x - pivot_x for x in xs]
    weight = sum(map(abs, runs))
    # Unequal slopes differ by at least 1 / weight², so these whole numbers order them exactly.
    zoom = direction * weight * weight
    slopes = {i: (ys[i] - pivot_y) * zoom // run for i, run in enumerate(runs) if run}
    for index in sorted(slopes, key=slopes.__getitem__):
        weight -= 2 * abs(runs[index])
        if weight <= 0:
            break
    return index
