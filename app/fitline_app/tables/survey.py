"""Measure a workbook before loading it, and find its hidden rows, which the library does not tell.

The library builds each sheet as a full rectangle, with repeated cells and shared text written
out, and ends the process if that does not fit in memory. A file of 2 kB can ask for terabytes.
"""

import io
import string
import zipfile
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from xml.parsers import expat

from . import limits
from .table import TableError

Attributes = dict[str, str]


def survey(data: bytes) -> dict[str, set[int]]:
    """The numbers of the hidden rows, by sheet."""
    found = _Survey()
    if not data.startswith(b"PK"):
        found.scan_xls(data)
        return found.hidden
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(part.file_size for part in archive.filelist)
        limits.check_bytes(size, "The workbook, unpacked,", limits.MAX_UNPACKED)
        for part in sorted(
            archive.filelist, key=lambda p: "sharedstrings" not in p.filename.lower()
        ):
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)  # a false size fails the checksum here
            name = found.sheet = part.filename.lower().rpartition("/")[2]
            if name == "workbook.bin":
                raise TableError("This is a binary (xlsb) workbook. Save it as xlsx or CSV.")
            if name == "content.xml":
                _scan(content, found.ods_tag, found.ods_text)
            if name.startswith(("sharedstrings", "workbook.xml")) or b"sheetData" in content:
                _scan(content, found.xlsx_tag, found.xlsx_text)
    parts = {name: found.parts.get(link, "") for name, link in found.links.items()}
    return found.hidden | {name: found.hidden[part] for name, part in parts.items()}


def _scan(
    content: bytes, tag: Callable[[str, Attributes], None], text: Callable[[str], None]
) -> None:
    parser = expat.ParserCreate()
    parser.buffer_text, parser.StartElementHandler, parser.CharacterDataHandler = True, tag, text
    parser.Parse(content, True)


class _Survey:
    def __init__(self) -> None:
        self.sheet, self.hidden = "", defaultdict[str, set[int]](set)
        self.row = self.column = self.last_row = self.last_column = 0
        self.earlier_cells = self.characters = 0
        self.row_copies = self.copies = 1  # ods repeats rows and cells
        # In xlsx a sheet's name leads to a link, and that to a part. Cells may share their text.
        self.links, self.parts = Attributes(), Attributes()
        self.shared_lengths, self.text_is = list[int](), ""

    def start_sheet(self, name: str) -> None:
        self.sheet, self.earlier_cells = name, self.earlier_cells + self.last_row * self.last_column
        self.row = self.column = self.last_row = self.last_column = 0

    def fill(self, characters: int) -> None:
        self.characters += characters * self.copies
        limits.check_bytes(self.characters, "The text in the workbook")
        self.last_row = max(self.last_row, self.row)
        self.last_column = max(self.last_column, self.column)
        if self.earlier_cells + self.last_row * self.last_column > limits.MAX_SHEET_CELLS:
            raise TableError(
                f"A sheet reaches row {self.last_row:,} and column {self.last_column:,}, which "
                f"takes the workbook past {limits.MAX_SHEET_CELLS:,} cells. "
                "Delete any stray cells, or save the table as CSV."
            )

    def scan_xls(self, data: bytes) -> None:
        from xlrd import open_workbook

        log = io.StringIO()
        for sheet in open_workbook("", log, 0, False, data, formatting_info=True, ragged_rows=True):
            self.start_sheet(sheet.name)
            self.hidden[sheet.name] = {n + 1 for n, row in sheet.rowinfo_map.items() if row.hidden}
            for row in range(sheet.nrows):
                sizes = {n: len(str(v)) for n, v in enumerate(sheet.row_values(row), 1) if v != ""}
                if sizes:
                    self.row, self.column = row + 1, max(sizes)
                    self.fill(sum(sizes.values()))

    def xlsx_tag(self, tag: str, attributes: Attributes) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self.text_is, self.column = attributes.get("t", ""), self.column + 1
            if address := attributes.get("r"):
                letters = address.rstrip(string.digits)
                self.row, self.column = int(address[len(letters) :]), _column_number(letters[:7])
        elif tag in ("v", "is"):
            self.fill(0)
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            if attributes.get("hidden") in ("1", "true"):
                self.hidden[self.sheet].add(self.row)
        elif tag == "si":
            self.text_is = "shared"
            self.shared_lengths.append(0)
        elif tag == "sheetData":
            self.start_sheet(self.sheet)
        elif tag == "sst":  # room is reserved for as many texts as are declared
            limits.check_bytes(int(attributes.get("uniqueCount", 0)), "The text in the workbook")
        elif tag == "sheet":
            link = next(value for key, value in attributes.items() if key.endswith(":id"))
            self.links[attributes["name"]] = link
        elif tag == "Relationship":
            self.parts[attributes["Id"]] = attributes["Target"].lower().rpartition("/")[2]

    def xlsx_text(self, text: str) -> None:
        if self.text_is == "shared":
            self.shared_lengths[-1] += len(text)
        elif self.text_is == "s" and text.isdigit():
            self.fill(self.shared_lengths[int(text)])

    def ods_tag(self, tag: str, attributes: Attributes) -> None:
        def count(name: str) -> int:
            return max(1, int(attributes.get(name, 1)))

        if tag == "table:table":
            self.start_sheet(attributes.get("table:name", ""))
        elif tag == "table:table-row":
            first, self.row_copies = self.row + 1, count("table:number-rows-repeated")
            self.row, self.column = self.row + self.row_copies, 0
            if attributes.get("table:visibility", "visible") != "visible":
                self.hidden[self.sheet].update(range(first, min(self.row, limits.MAX_ROWS) + 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += (columns := count("table:number-columns-repeated"))
            values = [v for key, v in attributes.items() if key.startswith(("office:", "table:f"))]
            self.copies, self.text_is = self.row_copies * columns, "value" * bool(values)
            self.ods_text("".join(values))
        elif tag in ("text:s", "text:p"):
            self.fill(count("text:c"))

    def ods_text(self, text: str) -> None:
        if self.text_is:
            self.fill(len(text))


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    return sum(26**n * (ord(letter) - 64) for n, letter in enumerate(reversed(letters.upper())))
