"""A column whose cells can be read in several ways, such as 25.461 or 03/04/2020 throughout."""

from dataclasses import dataclass

import numpy as np

from fitline_app import wording
from .table import Floats

# By option and answer: how a value so read is written, in words not open to the same doubt.
WORDINGS = {
    "decimal": {"point": "{number}", "comma": "{number}"},
    "dates": {
        "day-first": "{day}",
        "month-first": "{day}",
        "year-first": "{day}",
        "month-year": "{day}",
        "month-day": "{day} (with every date in 2000)",
    },
    "times": {"minutes": "{number} seconds (m:ss)", "hours": "{number} seconds (h:mm)"},
    "codes": {"dates": "{day}", "numbers": "the number {number}"},
}
_UNUSUAL = ("year-first", "month-day")


@dataclass(frozen=True, eq=False)
class Doubt:
    option: str
    # The column's values under each answer that its cells allow.
    readings: dict[str, Floats]
    # The answers that some cell proves, and those that are as likely as any.
    proven: set[str]
    likely: list[str]

    @classmethod
    def among(cls, option: str, readings: dict[str, Floats]) -> "Doubt":
        """Cells that read one way only decide for those that read both ways."""
        usual = {answer: values for answer, values in readings.items() if answer not in _UNUSUAL}
        known = {answer: ~np.isnan(values) for answer, values in usual.items()}
        ways = np.sum(list(known.values()), axis=0)
        proven = {answer for answer in usual if (known[answer] & (ways == 1)).any()}
        either = np.fmax.reduce(list(usual.values()))
        allowed = {
            answer: np.where(known[answer], values, either)
            for answer, values in usual.items()
            if len(proven) != 1 or answer in proven
        }
        likely, usual_gaps = list(allowed), np.isnan(either)
        for answer, values in readings.items():
            gaps = np.isnan(values)
            if answer in usual or gaps.all() or (gaps > usual_gaps).any():
                continue
            if usual_gaps.all():
                allowed, likely = {}, []
            # Read the wrong way, neighbouring days lie years apart.
            steps = map(_typical_step, allowed.values())
            if (gaps < usual_gaps).any() or 2 * _typical_step(values) < min(steps):
                likely.append(answer)
            allowed[answer] = values
        return cls(option, allowed, proven, likely)

    def first_difference(self, answers: list[str]) -> int | None:
        """The index of the first cell that these answers do not agree on."""
        first, *others = (self.readings[answer] for answer in answers)
        rows = [np.flatnonzero(~np.isnan(values) & (values != first))[:1] for values in others]
        return min((int(row[0]) for row in rows if len(row)), default=None)

    def answer(self, given: str, elsewhere: set[str]) -> str:
        """The user's, else the only likely one, else what the other columns agree on, else none."""
        if given in self.readings:
            return given
        if self.first_difference(self.likely) is None:
            return self.likely[0]
        suggested = elsewhere.intersection(self.likely)
        is_settled = len(suggested) == 1 and self.likely[-1] not in _UNUSUAL
        return suggested.pop() if is_settled else ""

    def meanings(self, row: int) -> dict[str, str]:
        def meaning(answer: str, value: float) -> str:
            number = f"{value:.0f}" if value.is_integer() else f"about {value:.1f}"
            written = WORDINGS[self.option][answer]
            return written.format(number=number, day=wording.day(value))

        values = {answer: float(column[row]) for answer, column in self.readings.items()}
        return {a: "no date" if np.isnan(v) else meaning(a, v) for a, v in values.items()}


def _typical_step(values: Floats) -> float:
    steps = np.abs(np.diff(values))
    return float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0
