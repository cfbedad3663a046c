"""Scenes and tables as links and files. docs/format.md describes the format."""

import base64
import gzip
import hashlib
import io
import zlib
from array import array
from dataclasses import dataclass
from typing import Annotated, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Raw, field

from fitline_app.refusal import Refusal
from fitline_app.tables import limits
from fitline_app.tables.export import json_numbers
from fitline_app.tables.table import Column, Kind, Reason, Table
from .scene import Record, Scene
from .source import Source, built_in, is_own_table

VERSION = 2
MAX_LINK = 8000
MAX_SMALL = 1_000_000
MAX_UNPACKED = 250_000_000

T = TypeVar("T")
_RowNumber = Annotated[int, Meta(ge=1, le=limits.MAX_LINES)]
_RowNumbers = Annotated[list[_RowNumber], Meta(max_length=limits.MAX_LINES)]


class _Versioned(msgspec.Struct):
    fitline: int


class _Column(Record, frozen=True):
    name: str
    kind: Kind
    values: Raw  # decoded a column at a time, to keep memory small
    labels: tuple[str, ...] = ()
    unreadable: dict[int, str] = field(default_factory=dict)
    unit: str = ""


class _Table(Record, frozen=True):
    title: Annotated[str, Meta(max_length=200)]
    columns: Annotated[list[_Column], Meta(min_length=1, max_length=limits.MAX_COLUMNS)]
    row_numbers: _RowNumbers = field(default_factory=list)
    set_aside: dict[Reason, _RowNumbers] = field(default_factory=dict)


class _Document(Record, frozen=True):
    fitline: int
    scene: Scene | None = None
    table: _Table | None = None


@dataclass(frozen=True)
class Saved:
    scene: Scene | None
    source: Source | None

    def whole(self) -> tuple[Scene, Source]:
        if self.scene is None:
            raise Refusal("This file holds no scene.")
        return self.scene, self.source or built_in(self.scene.data.source)


def own_source(title: str, table: Table) -> Source:
    """Name a user's table after its content, so that the name means the same on any server."""
    digest = hashlib.sha256()
    for column in table.columns:
        digest.update(msgspec.json.encode([column.name, column.kind, column.labels]))
        # One bit pattern for every gap, and one for both zeros.
        values = np.where(np.isnan(column.values), np.inf, column.values + 0.0)
        digest.update(values.astype("<f8").tobytes())
    if table.row_numbers:
        unread = [[column.unreadable, column.unit] for column in table.columns]
        digest.update(msgspec.json.encode([unread, table.set_aside]))
        digest.update(np.asarray(table.row_numbers, dtype="<i8").tobytes())
    return Source(f"table-{digest.hexdigest()[:32]}", title[:200], table)


def to_file(scene: Scene | None, source: Source) -> bytes:
    table = None
    if is_own_table(source.name):
        own = source.table
        columns = list(map(_pack, own.columns))
        table = _Table(source.title, columns, list(own.row_numbers), own.set_aside)
    text = msgspec.json.encode(_Document(VERSION, scene, table))
    return gzip.compress(text, compresslevel=9 if len(text) < MAX_SMALL else 1, mtime=0)


def is_saved(data: bytes | bytearray) -> bool:
    return data.startswith(b"\x1f\x8b")


def from_file(data: bytes, what: str = "file", limit: int = MAX_UNPACKED) -> Saved:
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error):
        raise _damaged(what) from None
    if len(text) > limit:
        raise Refusal(f"This {what} is too large: it unpacks to over {limit // 10**6} MB.")
    found = _read(text, what)
    if found.scene and is_own_table(found.scene.data.source) and not found.source:
        raise _damaged(what)
    return found


def to_link(scene: Scene, source: Source) -> str | None:
    """What follows "#scene=" in a link, or None if that would be too long."""
    cells = source.table.rows * len(source.table.columns)
    if is_own_table(source.name) and cells > 40_000:
        return None
    text = base64.urlsafe_b64encode(to_file(scene, source)).decode().rstrip("=")
    return text if len(text) <= MAX_LINK else None


def from_link(text: str) -> tuple[Scene, Source | None]:
    if len(text) > MAX_LINK:
        raise Refusal(f"This link is too long: Fitline’s have at most {MAX_LINK:,} characters.")
    try:
        data = base64.urlsafe_b64decode(text + "==")
    except ValueError:
        raise _damaged("link") from None
    found = from_file(data, "link", MAX_SMALL)
    if found.scene is None:
        raise _damaged("link")
    return found.scene, found.source


def _damaged(what: str) -> Refusal:
    return Refusal(f"This {what} is damaged or cut short, so it cannot be opened.")


def _decode(text: bytes | Raw, shape: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise _damaged(what) from None


def decode_versioned(text: bytes, shape: type[T], what: str) -> T:
    if _decode(text, _Versioned, what).fitline > VERSION:
        raise Refusal(f"This {what} was made by a newer Fitline. Open it there, or upgrade here.")
    return _decode(text, shape, what)


def _read(text: bytes, what: str) -> Saved:
    document = decode_versioned(text, _Document, what)
    if document.table is None:
        return Saved(document.scene, None)
    stored = document.table
    columns = tuple(_unpack(column, what) for column in stored.columns)
    table = Table(columns, array("q", stored.row_numbers), stored.set_aside)
    source = own_source(stored.title, table)
    lengths = {len(table.row_numbers) or table.rows, *(len(column.values) for column in columns)}
    ragged = len(lengths) > 1
    if ragged or (document.scene and document.scene.data.source != source.name):
        raise _damaged(what)
    return Saved(document.scene, source)


def _pack(column: Column) -> _Column:
    values = Raw(b"[%b]" % json_numbers(column.values))
    return _Column(column.name, column.kind, values, column.labels, column.unreadable, column.unit)


def _unpack(column: _Column, what: str) -> Column:
    if bytes(column.values).count(b",") >= limits.MAX_ROWS:
        raise Refusal(f"This {what} has more than {limits.MAX_ROWS:,} rows.")
    values = np.array(_decode(column.values, list[float | None], what), dtype=float)
    known = np.isin(values, np.arange(len(column.labels))) | np.isnan(values)
    if column.kind == "text" and not known.all():
        raise _damaged(what)
    return Column(column.name, column.kind, values, column.labels, column.unreadable, column.unit)
