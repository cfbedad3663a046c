"""Rows that sum up the others, and so are not points."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np

from .table import Column, Floats

_LARGEST_GROUP = 1000  # how far to look back from a row in the middle, which keeps the work linear
_TOTAL = r"(?:sub-?|grand )?totals?|summe|gesamt|totale|totaal|итого|[合总總][计計]"
_STATISTIC = (
    rf"{_TOTAL}|sum|Σ|somme|suma|mean|average|avg|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio"
    r"|平均|median|count|overall|variance|s\.?d|std|st(?:d|andard)?\.? ?(?:dev(?:iation)?|error)"
    r"|uncertainty"
)
_IS_TOTAL = re.compile(rf"(?:{_TOTAL})(?::| \(.*)?", re.I).fullmatch
_IS_STATISTIC = re.compile(rf"(?:{_STATISTIC}|m(?:in|ax)imum) ?[.:=]?", re.I).fullmatch
# These may also be part of a name, as in "Mean Girls", or be one, like Max.
_HINTS = re.compile(rf"\b(?:{_STATISTIC}|m(?:in|ax)(?:imum)?|range|cv|se)\b|^\d\d%$", re.I).search


def summary_rows(columns: tuple[Column, ...]) -> list[int]:
    """Those that say what they are, and those whose figures bear out a hint."""
    rows, words = len(columns[0].values), _words(columns)
    numbers = np.array([c.values for c in columns if c.kind == "number"]).reshape(-1, rows)
    # A word that heads many rows is a category, like "Total" among oil companies' sales.
    often = Counter(words.values())
    words = {row: word for row, word in words.items() if often[word] <= max(1, rows / 3)}
    foot = [*takewhile(lambda row: often[words.get(row, "")] == 1, range(rows - 1, 1, -1)[:12])]
    foot *= any(_IS_STATISTIC(words[row]) for row in foot)
    found: list[int] = []
    for row in sorted({*words, *range(max(3, rows - 2), rows)}):
        word, first = words.get(row, ""), found[-1] + 1 if found else 0
        follows = bool(found) and first == row
        above = numbers[:, max(first, row - _LARGEST_GROUP) : row]
        if row > rows - 12 and (follows or not found):
            above = np.delete(numbers[:, :row], found, 1)
        sums, *others = _agreeing(above, numbers[:, row])
        is_borne_out = (word or follows) and any([sums, *others])
        # In a few rows of numbers alone, sums can be chance: 1, 2, 3, 6 beside 2, 4, 6, 12.
        is_plain = sums > 1 and (rows > 9 or len(numbers) < len(columns) or _differ(above))
        if _IS_TOTAL(word) or row in foot or is_borne_out or is_plain:
            found.append(row)
    # "Average" as a rating will now and then match the rows above it, but not every time.
    doubted = {words[row] for row in words.keys() - set(found)}
    return [row for row in found if words.get(row) not in doubted]


def _differ(columns: Floats) -> bool:
    with np.errstate(all="ignore"):
        shares = columns / columns.sum(axis=1, keepdims=True)
    return not np.allclose(shares, shares[0], atol=0.015)


def _words(columns: tuple[Column, ...]) -> dict[int, str]:
    """By row, a cell that hints at a summary. The leftmost wins."""
    words: dict[int, str] = {}
    for column in reversed(columns):
        words |= {row: text for row, text in column.unreadable.items() if _HINTS(text)}
        # Hints are slow to find, so of very many labels only the last ones are searched for them.
        early = len(column.labels) - 10_000
        labels = enumerate(column.labels)
        codes = [n for n, text in labels if (_IS_TOTAL if n < early else _HINTS)(text)]
        rows = np.flatnonzero(np.isin(column.values, codes)).tolist() if codes else []
        words |= {row: column.labels[int(column.values[row])] for row in rows}
    return words


def _agreeing(above: Floats, row: Floats) -> list[int]:
    """In how many columns, if in most, the row has the sum, mean, least and greatest from above."""
    if above.shape[1] < 2:
        return [0]
    with np.errstate(all="ignore"):
        sums, ends = np.nansum(above, 1), (np.fmin.reduce(above, 1), np.fmax.reduce(above, 1))
        errors = np.abs(np.array([sums, sums / np.isfinite(above).sum(1), *ends]) / row - 1)
    counts = (errors <= np.array([[0.001], [0.02], [0], [0]])).sum(1)  # means are often rounded
    return [int(n) if 2 * n > np.count_nonzero(np.abs(row) > 0) else 0 for n in counts]
