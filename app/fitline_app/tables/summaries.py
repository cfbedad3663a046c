"""Rows that sum up the others, and so are not points."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitline_app.tables.cells import is_value, tidy
from fitline_app.tables.table import Column

is_total = re.compile(
    r"(?:(?:sub-?|grand )?totals?|summe|gesamt|totale|totaal|итого|[合总總][计計]):?", re.I
).fullmatch
_STATISTIC = re.compile(
    r"(?:totals? \(.*|sum|Σ|mean|average|avg|median|min(?:imum)?|max(?:imum)?|count|overall"
    r"|s\.?d|st(?:d|andard)?\.? ?dev(?:iation)?|std|variance|mittelwert|durchschnitt|moyenne"
    r"|somme|m[eé]dia|promedio|suma)[.:]?",
    re.I,
).fullmatch


def labelled_summaries(cells: NDArray[Any], totals: list[int]) -> list[int]:
    """`totals`, and the rows at the foot with a word such as "Mean" that its column holds once."""
    words = {}
    for index in range(len(cells) - 1, max(1, len(cells) - 12), -1):
        for column, cell in enumerate(cells[index].tolist()):
            is_word = is_total(tidy(cell)) or _STATISTIC(tidy(cell))
            if is_word and np.count_nonzero(cells[:, column] == cell) == 1:
                words[index] = tidy(cell).casefold(), is_value(cells[0, column])
                break
        else:
            break
    # Alone in a column of names, Max and Min are people.
    foot = [] if list(words.values()) in ([("max", False)], [("min", False)]) else list(words)
    # A word that heads many rows is a category, like "Total" among oil companies' sales.
    return sorted({*(totals if 3 * len(totals) <= len(cells) else ()), *foot})


def ends_with_sums(columns: tuple[Column, ...]) -> bool:
    """Whether the last row is the sum of the others, in two columns or more and in most."""
    numbers = [c.values for c in columns if c.kind == "number" and abs(c.values[-1]) > 0]
    # In a short table of numbers alone, that can be chance: 1, 2, 3, 4, 10 beside 2, 4, 6, 8, 20.
    if len(columns[0].values) < (4 if len(numbers) < len(columns) else 10):
        return False
    with np.errstate(all="ignore"):
        sums = sum(bool(abs(np.nansum(each[:-1]) / each[-1] - 1) < 1e-3) for each in numbers)
    return sums > max(1, len(numbers) / 2)
