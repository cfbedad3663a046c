"""The bundled data sets.

Links name a set, its columns and its rows by number, so a released set may gain columns on the
right and must not change otherwise.
"""

import csv
import random
from dataclasses import dataclass
from importlib.resources import files
from statistics import NormalDist

import numpy as np

from fitline_app.tables.table import Column, Table


@dataclass(frozen=True)
class About:
    title: str
    credit: str


_ANSCOMBE = "Anscombe (1973), Graphs in Statistical Analysis."
CATALOGUE = {
    "starter": About("Starter points", ""),
    "salary": About("Salary by experience", "A made-up example."),
    **{f"anscombe-{n}": About(f"Anscombe {n}", _ANSCOMBE) for n in range(1, 5)},
    "engel": About("Engel’s food budgets", "Belgian households, Engel (1857). Public domain."),
    "penguins": About("Palmer penguins", "Gorman, Williams and Fraser (2014), Palmer LTER. CC0."),
    "king-county": About("King County houses", "Sales in King County, Washington, 2014–15. CC0."),
    "insurance": About("Insurance (made up)", "Made-up data: these are not real drivers."),
    "stack-loss": About("Stack loss", "Ammonia lost by a plant, Brownlee (1965). Public domain."),
}


def bundled(name: str) -> Table:
    text = files(__name__).joinpath(f"{name}.csv").read_text(encoding="utf-8")
    columns = zip(*csv.reader(text.splitlines()), strict=True)
    return Table(tuple(_column(heading, cells) for heading, *cells in columns))


def _column(heading: str, cells: list[str]) -> Column:
    if not cells[0].isalpha():
        return Column(heading, "number", np.array(cells, dtype=float))
    labels = tuple(dict.fromkeys(filter(None, cells)))
    codes = [labels.index(cell) if cell else np.nan for cell in cells]
    return Column(heading, "text", np.array(codes, dtype=float), labels)


def scattered(seed: int) -> Table:
    """A dozen points around a random line."""
    # Python promises that `random()` repeats across versions, which links rely on. NumPy does not.
    draw = random.Random(seed).random
    slope = (0.25 + 0.5 * draw()) * (1 if draw() < 0.6 else -1)
    noise = NormalDist(0, 0.5 + 0.5 * draw())
    x = [round(0.4 + 0.77 * (i + 0.15 + 0.7 * draw()), 1) for i in range(12)]
    y = [round(5 + slope * (at - 5) + noise.inv_cdf(0.02 + 0.96 * draw()), 1) for at in x]
    return Table((Column("x", "number", np.array(x)), Column("y", "number", np.array(y))))
