"""Measure a workbook before loading it.

The library builds each sheet as a full rectangle, with repeated cells and shared text written
out, and ends the process if that does not fit in memory. A file of 2 kB can ask for terabytes.
"""

import io
import string
import zipfile
from xml.parsers import expat

from fitline_app.tables import limits
from fitline_app.tables.table import TableError

_UNPACKED = "The workbook, unpacked,"


def check_workbook_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        limits.check_bytes(sum(part.file_size for part in parts), _UNPACKED)
        if any(part.filename.lower().endswith("workbook.bin") for part in parts):
            raise TableError("This is a binary (xlsb) workbook. Save it as xlsx or CSV.")
        xlsx, ods = _XlsxMeasure(), _OdsMeasure()
        for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)  # a false size fails the checksum here
            name = part.filename.lower()
            if name.endswith("content.xml"):
                ods.scan(content)
            if "sharedstrings" in name or b"sheetData" in content:
                xlsx.scan(content)


class _Measure:
    def __init__(self) -> None:
        self.row = self.column = 0
        self.last_row = self.last_column = 0
        self.earlier_cells = self.characters = 0

    def scan(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.CharacterDataHandler = self.text
        parser.Parse(content, True)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def text(self, text: str) -> None:
        raise NotImplementedError

    def start_sheet(self) -> None:
        self.earlier_cells += self.last_row * self.last_column
        self.row = self.column = self.last_row = self.last_column = 0

    def fill(self, row: int, column: int, characters: int) -> None:
        self.characters += characters
        limits.check_bytes(self.characters, _UNPACKED)
        self.last_row = max(self.last_row, row)
        self.last_column = max(self.last_column, column)
        if self.earlier_cells + self.last_row * self.last_column > limits.MAX_SHEET_CELLS:
            raise TableError(
                f"A sheet reaches row {self.last_row:,} and column {self.last_column:,}, which "
                f"takes the workbook past {limits.MAX_SHEET_CELLS:,} cells. "
                "Delete any stray cells, or save the table as CSV."
            )


class _XlsxMeasure(_Measure):
    def __init__(self) -> None:
        super().__init__()
        self.shared_lengths: list[int] = []
        self.in_shared_text = self.refers_to_shared = False
        self.cell_row = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self.refers_to_shared = attributes.get("t") == "s"
            if address := attributes.get("r"):
                letters = address.rstrip(string.digits)
                self.cell_row, self.column = int(address[len(letters) :]), 0
                for letter in letters[:7].upper():
                    self.column = self.column * 26 + string.ascii_uppercase.index(letter) + 1
            else:
                self.cell_row, self.column = self.row, self.column + 1
        elif tag in ("v", "is"):
            self.fill(self.cell_row, self.column, 0)
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "si":
            self.in_shared_text = True
            self.shared_lengths.append(0)
        elif tag == "sheetData":
            self.in_shared_text = False
            self.start_sheet()
        elif tag == "sst":  # room is reserved for as many texts as are declared
            limits.check_bytes(int(attributes.get("uniqueCount", 0)), _UNPACKED)

    def text(self, text: str) -> None:
        if self.in_shared_text:
            self.shared_lengths[-1] += len(text)
        elif self.refers_to_shared and text.isdigit():
            self.fill(self.cell_row, self.column, self.shared_lengths[int(text)])


class _OdsMeasure(_Measure):
    def __init__(self) -> None:
        super().__init__()
        self.row_copies = self.cell_copies = 0
        self.has_value = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.start_sheet()
        elif tag == "table:table-row":
            self.row_copies = _count(attributes, "table:number-rows-repeated")
            self.row, self.column, self.cell_copies = self.row + self.row_copies, 0, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.cell_copies = _count(attributes, "table:number-columns-repeated")
            self.column += self.cell_copies
            values = [v for key, v in attributes.items() if key.startswith(("office:", "table:f"))]
            self.has_value = bool(values)
            if values:
                self.add(sum(map(len, values)))
        elif tag == "text:s":
            self.add(_count(attributes, "text:c"))
        elif tag == "text:p":
            self.add(1)

    def text(self, text: str) -> None:
        if self.has_value:
            self.add(len(text))

    def add(self, characters: int) -> None:
        self.fill(self.row, self.column, characters * self.row_copies * self.cell_copies)


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
