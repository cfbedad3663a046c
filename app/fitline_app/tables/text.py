"""The bytes of a text file as rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice

import chardet

from .cells import is_value
from .layout import HEAD_ROWS, is_comment
from .limits import check_lines
from .numbers import read_number
from .table import TableError, quoted

SPACES = " "
_WIDE_GAP = r"\s{2,}|\t"
_DIGIT = re.compile(r"\d")
_QUOTED = re.compile(r'(?<![^\s,;|])"((?:[^"]++|"")*+)"')
_REST_OF_CELL = re.compile(r'(?:[^"]++|"")*+"').match
_SEVERAL = re.compile(r"\d[\s;|,]+\d")
_MARKUP = re.compile(
    r"\s*(?:<[!?]|<(?:html|table|svg)\b|%PDF|\{\s*[\"\\]|\[\s*(?:{|\[[^,]*\]))", re.I
)
_SEPARATOR_LINE = re.compile(r'"?sep=([\t;|,])"?[,;]*(?=\n)')
_PAIR = re.compile(r"[(\[]([^()\[\]\t\n,;]+[,;][^()\[\]\t\n]+)[)\]]")
_PAIRS = re.compile(
    rf"^(?:[^\n(]*[:=])?[ \[{{]*(?:{_PAIR.pattern}(?:[ ,.]|; |and)*)++[\]}};]*$", re.M
)
_LIST = re.compile(
    r"(?m)^ *([^\W\d][^\n:=,;|\t]{0,60}?) *(?:=|<-|(?<!\d):|:(?!\d))[ \t]*"
    r"(?:[\w.]*[(\[{]+([^()\[\]{}]+)|([-+−.\d].+))"
)


def split_text(data: bytes, progress: Callable[[float], None]) -> tuple[Iterator[list[str]], str]:
    """The rows, and what separates their cells."""
    text = _decode(data)
    check_lines(text)
    if _MARKUP.match(text):
        raise TableError("This is a document or JSON, not a table. Save it as CSV or xlsx.")
    sample = _sample(text)
    if _LIST.search(text, 0, 2000) and text.count("\n") < 20_000 and (lists := _named_lists(text)):
        return iter(lists), ""
    if sample and _PAIRS.match(sample[-1]):
        text = _PAIRS.sub(lambda line: "\n".join(map(_tabbed, _PAIR.findall(line[0]))), text)
        sample = _sample(text)
    declared = _SEPARATOR_LINE.match(text)
    delimiter = declared[1] if declared else _find_delimiter(sample, text[:2000])
    text = text[declared.end() :] if declared else text
    if delimiter == SPACES:
        width = _usual_width(sample, [r"\s+", _WIDE_GAP])  # the second for "New York   3   4"
        return (_spaced(line, width) for line in _lines(text, progress)), SPACES
    width = _usual_width(sample, [re.escape(delimiter)])
    lines = _lines(_without_stray_quotes(text, delimiter, width), progress)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True), delimiter


def _decode(data: bytes) -> str:
    encoding = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data), prefer_superset=True
    )["encoding"]
    if encoding is None:
        raise TableError("This file holds bytes that are not text. Save it as CSV, xlsx or ods.")
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read().lstrip("\ufeff")


def _lines(text: str, progress: Callable[[float], None]) -> Iterator[str]:
    def batches() -> Iterator[list[str]]:
        start = 0
        while start < len(text):
            end = text.find("\n", start + 2**18) + 1 or len(text)
            yield io.StringIO(text[start:end]).readlines()
            progress(end / len(text))
            start = end

    return chain.from_iterable(batches())


def _plain(text: str) -> str:
    """With each quoted cell made a plain one of the same sort, so that it can be split simply."""
    return _QUOTED.sub(lambda cell: "0" if re.match(r"\W*\d", cell[1]) else "a", text)


def _sample(text: str) -> list[str]:
    """Lines likely to be data: past any title, and with digits."""
    top = "\n".join(text[: 2**20].split("\n", 5000)[:5000])
    with_digits = list(filter(_DIGIT.search, _plain(top).split("\n")))
    uncommented = (line for line in with_digits if not is_comment(line))
    return (list(islice(uncommented, HEAD_ROWS)) or with_digits)[-20:]


def _merit(rows: list[list[str]]) -> float:
    """Counts the values in rows of the usual width, less the cells that seem to hold several."""
    widths = Counter(len(row) for row in rows if row[1:])
    width, share = widths.most_common(1)[0] if widths else (0, 0)
    cells = [cell for row in rows if len(row) == width for cell in row[:40]]
    return share * sum(is_value(cell) or -0.4 * bool(_SEVERAL.search(cell)) for cell in cells)


def _find_delimiter(sample: list[str], top: str) -> str:
    """Spaces and commas also occur inside cells, so they must do far better than others to win."""
    has_header = re.search(r"(?m)^[^\d,\n#]+(?:,[^\d, \n][^\d,\n]*)+$", top)  # "Hours,Score"
    weak = SPACES if 2 * sum(map(_is_spaced, sample)) > len(sample) else ","
    weak = "," if has_header and all("," in line for line in sample) else weak
    merits = {d: 6 * _merit([line.split(d) for line in sample]) for d in "\t;|"}
    merits[weak] = _merit([line.split(None if weak == SPACES else weak) for line in sample])
    return max(merits, key=lambda d: max(merits[d], 0.5 * any(d in line for line in sample)))


def _is_spaced(line: str) -> bool:
    """Whether any commas are inside numbers. In "3 Jan 1970,4" only the comma parts values."""
    words, cells = line.split()[:40], line.split(",")[:40]
    values = sum(map(is_value, words))
    parts_values = values > 1 and (values == len(words) or not all(map(is_value, cells)))
    inside = (re.search(r"\d,", word) and read_number(word) for word in words if "," in word)
    return not cells[1:] or (parts_values and all(inside))


def _tabbed(pair: str) -> str:
    return pair.replace(next(gap for gap in (";", ", ", ",") if gap in pair), "\t")


def _named_lists(text: str) -> list[list[str]]:
    """The rows of "x = [1, 2, 3]" over "y: 4, 5, 6", if they hold most of the file's digits."""
    text = re.sub(r",\n(?= *[-\d])", ", ", text)
    found = [each for each in _LIST.finditer(text) if _SEVERAL.search(each[2] or each[3])]
    lists = [(each[2] or each[3]).strip(" ,;\n") for each in found]
    edges = [0, *chain.from_iterable(each.span() for each in found), len(text)]
    rest = "\n".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    listed = sum(len(re.sub(r"\D", "", values)) for values in lists)
    if (
        not 1 < len({each[1] for each in found}) == len(lists) < 10
        or listed < len(re.sub(r"#.*|\D", "", rest)) * 2
    ):
        return []
    if sums := re.search(r"[)\]] *[-+*/] *[\w(].*", rest):
        raise TableError(f"Fitline cannot work out {quoted(sums[0][1:])}. List the values.")
    ways = [[re.split(gap, values) for values in lists] for gap in (";", r",\s+", ",", r"\s+")]
    rows = [[each[1], *row] for each, row in zip(found, max(ways, key=_merit), strict=True)]
    return [[line] for line in rest.split("\n") if re.match(r" *[#\w]", line)] + rows


def _without_stray_quotes(text: str, delimiter: str, width: int) -> str:
    """A ditto mark, or a quote left open, would make one cell of the rows after it."""

    def is_row(line: str) -> bool:
        cells = _plain(line).split(delimiter)
        return len(cells) == width and any(map(is_value, cells))

    def swallows(cell: re.Match[str]) -> bool:
        start, end = text.rfind("\n", 0, cell.start()) + 1, text.find("\n", cell.end())
        first, *between, last = text[start : end if end > 0 else None].split("\n")
        return any(map(is_row, between)) or (is_row(first) and is_row(last))

    within = rf"(?<![^\n {re.escape(delimiter)}])"
    up_to_open_quote = re.compile(rf'(?:[^"]++|{within}"(?:[^"\n]++|"")*+"|(?!{within})")*+"')
    pieces, done, at = [], 0, 0
    while found := up_to_open_quote.match(text, at):
        cell = _REST_OF_CELL(text, at := found.end())
        if cell and not swallows(cell):
            at = cell.end()
        else:
            pieces.append(text[done : at - 1])
            done = at
    return "″".join([*pieces, text[done:]])


def _usual_width(sample: list[str], gaps: list[str]) -> int:
    widths = Counter(
        n for line in sample for n in {len(re.split(g, line.strip(" "))) for g in gaps}
    )
    return max(widths.keys() - {1}, key=lambda width: (widths[width], width), default=0)


def _spaced(line: str, width: int) -> list[str]:
    """Split "Time (s) Height (m)" or "New York   3   4" into the table's width, if it can be."""
    if '"' in line:
        return [cell.strip('"') for cell in re.findall(r'"[^"]*"|\S+', line)]
    if len(words := line.split()) == width:
        return words
    line = re.sub(r"^#\s+", "#", line.strip())
    line = re.sub(r"^[A-Za-z]+:\s+(?=[A-Za-z])", "", line)  # "Data:  y  x"
    splits = [re.split(gap, line) for gap in (r"\s+", _WIDE_GAP, r"(?<!\s)\s++(?![(\[])")]
    # One short, if the header has no name over the row numbers.
    return next((cells for n in (width, width - 1) for cells in splits if len(cells) == n), words)
