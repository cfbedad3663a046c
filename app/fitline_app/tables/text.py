"""The bytes of a text file as rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

import chardet

from fitline_app.tables.body import BATCH_ROWS
from fitline_app.tables.cells import is_value
from fitline_app.tables.layout import HEAD_ROWS, is_comment
from fitline_app.tables.table import TableError

SPACES = " "
_DELIMITERS = "\t;|,"
_TOP_LINES = 5000
_SAMPLE_LINES = 20
_SAMPLE_CELLS = 40
_WIDE_GAP = r"\s{2,}|\t"
_END = "\uffff"  # not a character, so in no text
_DIGIT = re.compile(r"\d")
_QUOTED = re.compile(r'(?<![^\s,;|])"[^"]*(?:""[^"]*)*"')
_MARKUP = re.compile(r"\s*(?:<[!?]|<(?:html|table|svg)\b|%PDF|\{\s*[\"\\]|\[\s*[\[{])", re.I)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;]*\n')


def split_text(data: bytes, progress: Callable[[float], None]) -> tuple[Iterator[list[str]], str]:
    """The rows, and what separates their cells."""
    text = _decode(data)
    if _MARKUP.match(text):
        raise TableError("This is a document or JSON, not a table. Save it as CSV or xlsx.")
    sample = _sample(text)
    declared = _SEPARATOR_LINE.match(text)
    if declared and declared[1] in _DELIMITERS:
        delimiter, text = declared[1], text[declared.end() - 1 :]
    else:
        delimiter = _find_delimiter(sample)
    lines = chain.from_iterable(_line_batches(text, progress))
    if delimiter == SPACES:
        return _spaced_rows(lines, _usual_width(sample)), SPACES
    return chain.from_iterable(_delimited_batches(lines, delimiter)), delimiter


def _decode(data: bytes) -> str:
    encoding = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data), prefer_superset=True
    )["encoding"]
    if encoding is None:
        raise TableError("This file holds bytes that are not text. Save it as CSV, xlsx or ods.")
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read().lstrip("\ufeff")


def _line_batches(text: str, progress: Callable[[float], None]) -> Iterator[list[str]]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + 2**18) + 1 or len(text)
        yield io.StringIO(text[start:end]).readlines()
        progress(end / len(text))
        start = end


def _sample(text: str) -> list[str]:
    """Lines likely to be data: past any title, with digits, and with quoted cells made plain."""
    top = "\n".join(text[: 2**20].split("\n", _TOP_LINES)[:_TOP_LINES])
    with_digits = [line for line in _QUOTED.sub("0", top).split("\n") if _DIGIT.search(line)]
    uncommented = (line for line in with_digits if not is_comment(line))
    return (list(islice(uncommented, HEAD_ROWS)) or with_digits)[-_SAMPLE_LINES:]


def _find_delimiter(sample: list[str]) -> str:
    outlines = list(map(_outline, sample))
    if len(set(outlines)) == 1 and len(used := set(outlines[0]) - {"0"}) == 1:
        return used.pop()  # nothing to weigh, and the library takes longer to load than NumPy
    from clevercsv import Detector

    dialect = Detector().detect("\n".join(outlines), delimiters=_DELIMITERS + SPACES)
    return (dialect and dialect.delimiter) or SPACES


def _outline(line: str) -> str:
    """The line's separators, without the commas inside values such as 1,200 and 3,5."""
    pieces = re.split(r"[\t;|]", line, maxsplit=_SAMPLE_CELLS)[:_SAMPLE_CELLS]
    if len(pieces) > 1 and any(is_value(piece.strip()) for piece in pieces):
        line = line.replace(",", "")
    elif _are_spaced_values(line):
        return SPACES.join("0" * min(len(line.split()), _SAMPLE_CELLS))
    return "0".join(["", *re.findall(f"[{_DELIMITERS}]", line)[:_SAMPLE_CELLS], ""])


def _are_spaced_values(line: str) -> bool:
    """Two or more values, perhaps after a name, with no comma but inside a number."""
    words = line.split(maxsplit=_SAMPLE_CELLS)[:_SAMPLE_CELLS]
    values = words[1:] if len(words) > 2 and "," not in words[0] else words
    return len(values) > 1 and all(map(is_value, values)) and not re.search(r"\D,|,\D", line)


def _delimited_batches(lines: Iterable[str], delimiter: str) -> Iterator[list[list[str]]]:
    # A quote that is never closed swallows the rest of the file, and with it the end mark.
    reader = csv.reader(chain(lines, [_END]), delimiter=delimiter, skipinitialspace=True)
    rows_before = 0
    while True:
        batch: list[list[str]] = []
        try:
            batch.extend(islice(reader, BATCH_ROWS))
        except csv.Error:
            break
        if not batch or "".join(batch[-1][-1:]).endswith(_END):
            if batch and batch.pop() != [_END]:
                break
            yield batch
            return
        rows_before += len(batch)
        yield batch
    raise TableError(
        f"Row {rows_before + len(batch) + 1:,} has a quotation mark that is never closed, "
        "or a huge cell."
    )


def _usual_width(sample: list[str]) -> int:
    widths: Counter[int] = Counter()
    for line in sample:
        widths.update({len(line.split()), len(re.split(_WIDE_GAP, line.strip()))} - {1})
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _spaced_rows(lines: Iterable[str], width: int) -> Iterator[list[str]]:
    for line in lines:
        cells = line.split()
        if '"' in line:
            cells = [cell.strip('"') for cell in re.findall(r'"[^"]*"|\S+', line)]
        elif len(cells) != width:
            cells = _keep_names_whole(line.strip(), width) or cells
        yield cells


def _keep_names_whole(line: str, width: int) -> list[str] | None:
    """Split "Time (s) Height (m)" or "New York   3   4" into the table's width, if it can be."""
    line = re.sub(r"^#\s+", "#", line)
    line = re.sub(r"^[A-Za-z]+:\s+(?=[A-Za-z])", "", line)  # "Data:  y  x"
    splits = [re.split(gap, line) for gap in (r"\s+", _WIDE_GAP, r"(?<!\s)\s++(?![(\[])")]
    # One short, if the header has no name over the row numbers.
    return next((cells for n in (width, width - 1) for cells in splits if len(cells) == n), None)
