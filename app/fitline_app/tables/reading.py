"""What the user can say about how to read a file, and what the reader says back."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from .limits import MAX_LINES
from .table import Table, TableError, quoted


@dataclass(frozen=True)
class Options:
    """As typed, and empty where the reader is to decide. docs/data.md says what each means."""

    sheet: str = ""
    header: str = ""
    layout: str = ""
    missing: str = ""
    skip: str = ""
    keep: str = ""
    hash: str = ""
    decimal: str = ""
    dates: str = ""
    years_from: str = ""
    times: str = ""
    codes: str = ""

    def check(self) -> None:
        if not re.fullmatch("[0-9]{0,4}", self.header):
            raise TableError(f"{quoted(self.header)} is not a row number, or 0 for no names.")
        if not re.fullmatch("([12][0-9]{3}|none)?", self.years_from):
            raise TableError(f"{quoted(self.years_from)} is not a year such as 1950.")


@dataclass(frozen=True)
class Question:
    """Something that can be read in several ways. While `answer` is empty, it cannot be used."""

    option: str
    text: str
    choices: dict[str, str]  # each answer, and its wording
    answer: str = ""
    column: int | None = None  # None if it concerns them all


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    questions: tuple[Question, ...] = ()
    header: int = 0
    across: bool = False
    missing: str = ""
    # By row number, the text of the first few rows that were set aside for each reason.
    lines: dict[int, str] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    sheet: str = ""

    def open_questions(self, columns: Iterable[int]) -> list[Question]:
        concerned = {None, *columns}
        return [each for each in self.questions if not each.answer and each.column in concerned]


def read_rows(text: str) -> set[int]:
    """Row numbers written like "4, 7-9"."""
    rows: list[int] = []
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split():
        ends = re.fullmatch("([0-9]{1,7})(?:-([0-9]{1,7}))?", part)
        rows += range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else ()
        if not ends or int(ends[1]) > int(ends[2] or ends[1]) or len(rows) > MAX_LINES:
            raise TableError(f"{quoted(part)} is not a row number, or a range such as 7-9.")
    return set(rows)
