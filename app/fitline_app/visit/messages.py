"""Every message that a browser may send. Decoding checks each one's shape."""

import operator
from functools import reduce
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from fitline_app.model import AnyAction
from fitline_app.model.scene import PointId
from fitline_app.tables.reading import Options
from .registry import ACTIONS

Short = Annotated[str, Meta(max_length=300)]
Count = Annotated[int, Meta(ge=0, le=2**53)]


class Message(Struct, tag_field="is", tag=str.lower):
    pass


class Act(Message):
    """`held` marks an action in progress; `more`, one that continues the last undo step."""

    n: Count
    # Decoded later and alone, so that one bad action is refused without losing the others.
    action: Raw
    held: bool = False
    more: bool = False
    # The work that was on screen.
    on: Short = ""


class Opening(Message, tag="open"):
    n: Count
    page: Short
    build: Short
    base: Annotated[str, Meta(max_length=300, pattern="^https?://")]
    kept: dict[str, str] = {}
    outbox: Annotated[list[Act], Meta(max_length=5000)] = []
    join: str = ""
    # What all of this browser's tabs share.
    browser: dict[str, str] = {}
    # The dialog that is open, and whether a file is about to be sent again.
    dialog: Short = ""
    resending: bool = False


class Hover(Message):
    id: PointId


class Upload(Message):
    """An offer of bytes: a file, or when `restoring`, a table that the server asked for."""

    name: Short
    size: Count
    # The browser's name for the file, and how to read it if it has been read before.
    file: Short = ""
    options: Options | None = None
    restoring: bool = False


class Lost(Message):
    name: Short


class Ping(Message):
    pass


decode_message = msgspec.json.Decoder(Opening | Act | Hover | Upload | Lost | Ping).decode
_decode_call = msgspec.json.Decoder(reduce(operator.or_, ACTIONS)).decode


def decode_action(text: Raw) -> tuple[AnyAction, tuple[object, ...]]:
    call = _decode_call(text)
    return ACTIONS[type(call)], msgspec.structs.astuple(call)
