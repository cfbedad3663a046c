"""A table that has been read, while the user says which columns to use and how to read them."""

from dataclasses import dataclass, field, replace

from fitline_app import wording
from fitline_app.model import Source, saved
from fitline_app.refusal import Refusal
from fitline_app.tables import account, choose
from fitline_app.tables.reading import Options, Question, Reading, read_rows
from fitline_app.tables.table import TableError


@dataclass(frozen=True)
class PendingTable:
    title: str
    reading: Reading
    # The columns for x and y, if the user has chosen them.
    chosen: tuple[int, int] | None = None
    # The browser's name for the file, while it can send it again to be read another way.
    file: str = ""
    read_with: Options = field(default_factory=Options)
    # Differs from `read_with` while the file is being read again, or if that ran into a problem.
    wanted: Options = field(default_factory=Options)
    problem: str = ""

    @property
    def is_being_read(self) -> bool:
        return self.wanted != self.read_with and not self.problem

    @property
    def axes(self) -> tuple[int, int]:
        """Raises TableError if the table has no two columns of values."""
        return self.chosen or choose.default_columns(self.reading.table)

    @property
    def is_clean(self) -> bool:
        """Whether there is nothing to ask."""
        reading = self.reading
        usable = choose.main_columns(reading.table)
        passed_over = account.nearly_values(reading.table)
        is_sure = not (passed_over or reading.open_questions(usable))
        return len(usable) == 2 and len(reading.sheets) <= 1 and is_sure

    def questions(self, axes: tuple[int, ...]) -> list[Question]:
        """One of each kind. Any column may be used later, so each open question is asked."""
        found: dict[str, Question] = {}
        near = {None, *axes}
        ranked = sorted(
            self.reading.questions, key=lambda q: (bool(q.answer), q.column not in near)
        )
        for question in ranked:
            is_mine = getattr(self.wanted, question.option)
            if question.column in near or is_mine or not question.answer:
                found.setdefault(question.option, question)
        return sorted(found.values(), key=lambda question: question.option)

    def corrected(self, option: str, value: str) -> Options:
        # Row numbers mean other rows on another sheet, or once the table is turned.
        if option == "sheet":
            return Options(sheet=value)
        if option == "missing" and not value.strip():
            value = "none"  # or a code that the file declares would come back
        wanted = replace(self.wanted, **{option: value.strip()})
        return replace(wanted, header="", skip="", keep="") if option == "layout" else wanted

    def with_row(self, number: int, used: bool) -> Options:
        skip, keep = read_rows(self.wanted.skip), read_rows(self.wanted.keep)
        (keep if used else skip).add(number)
        (skip if used else keep).discard(number)
        skipped, kept = wording.runs(sorted(skip)), wording.runs(sorted(keep))
        return replace(self.wanted, skip=skipped, keep=kept)

    def reread(self, reading: Reading, options: Options) -> "PendingTable":
        """The chosen columns stay, if the file still has the same shape."""
        before, after = (
            (each.sheet, each.across, len(each.table.columns)) for each in (self.reading, reading)
        )
        usable = choose.usable_columns(reading.table)
        stays = before == after and all(index in usable for index in self.chosen or ())
        chosen = self.chosen if stays else None
        return replace(self, reading=reading, read_with=options, chosen=chosen)

    def source(self) -> tuple[Source, dict[int, int]]:
        """The table to use, and where each column went.

        A column that is still in doubt is dropped, rather than guessed at on another page.
        """
        table, axes = self.reading.table, self.axes
        if self.problem:
            raise Refusal(self.problem)
        if self.reading.open_questions(axes):
            raise Refusal("Answer the question about how to read the file first.")
        if not choose.complete_rows(table, axes).any():
            raise TableError(f"No row has both values. {account.left_out(table, axes)}")
        doubtful = {each.column for each in self.reading.questions if not each.answer}
        sure = [index for index in range(len(table.columns)) if index not in doubtful]
        table = replace(table, columns=tuple(table.columns[index] for index in sure))
        return saved.own_source(self.title, table), {old: new for new, old in enumerate(sure)}
