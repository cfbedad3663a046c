"""A class room and its members, as they are stored. docs/format.md describes the form."""

import hashlib
import secrets
from collections.abc import Collection
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from fitline_app.model.scene import Line, Record, Value
from fitline_app.refusal import Refusal

VERSION = 2
MAX_STUDENTS = 500
MAX_POINTS = 25_000
MAX_ROUNDS = 50
MAX_NAME = 24
LIFE = 24 * 3600

# No vowels, so no words; and nothing that reads as something else from the back row.
_LETTERS = "BCDFGHJKMNPQRTVWXZ2346789"
_CODE_LENGTH = 6
_MOODS = (
    "Amber Bold Brisk Calm Clever Cosmic Eager Gentle Golden Jolly Keen Lively Lucky Merry "
    "Mighty Nimble Noble Polar Quiet Rapid Silver Sunny Swift Witty"
)
_ANIMALS = (
    "Badger Bison Crane Dolphin Falcon Finch Fox Gecko Heron Ibis Koala Lemur Lynx Marten "
    "Moose Newt Orca Otter Owl Panda Puffin Robin Tiger Wren"
)


class Room(Record, frozen=True):
    version: int
    teacher: str  # the fingerprint of the teacher's secret
    round: int = 1
    # What students measure in this round. None when they guess the line.
    pool: tuple[str, str] | None = None
    locked: bool = False
    revealed: bool = False
    hide_fan: bool = False
    hide_names: bool = False
    door_closed: bool = False
    # Students whom the teacher has removed. Their records stay, so that it can be undone.
    removed: tuple[str, ...] = ()


class Member(Record, frozen=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    joined: float
    # Counts the changes, so that of two copies the newer is known.
    serial: Annotated[int, Meta(ge=0, le=2**53)] = 0
    round: Annotated[int, Meta(ge=0, le=MAX_ROUNDS)] = 0
    line: Line | None = None
    measurement: tuple[Value, Value] | None = None
    # What the teacher has done to this entry.
    ruling: Literal["", "removed", "changed"] = ""
    # With no page open. A full room gives such a seat to a newcomer.
    away: bool = False


class Result(Record, frozen=True, array_like=True):
    """One student's entry in a round that is over."""

    round: int
    name: str
    line: Line | None = None
    errors: tuple[float, float] | None = None
    measurement: tuple[float, float] | None = None
    # Whose it is, and the names of what was measured. Version 1 kept neither.
    member: str = ""
    pool: tuple[str, str] | None = None


class _Versioned(msgspec.Struct):
    version: int


def read_room(stored: bytes) -> Room:
    if msgspec.json.decode(stored, type=_Versioned).version > VERSION:
        raise Refusal("This class was started by a newer Fitline than this one.")
    return msgspec.json.decode(stored, type=Room)


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def tidy_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed[:40])).upper()


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def fingerprint(secret: str) -> str:
    """What is stored and shown in place of a secret."""
    return hashlib.sha256(secret.encode()).hexdigest()[:24]


def nickname(taken: Collection[str]) -> str:
    names = [f"{mood} {animal}" for mood in _MOODS.split() for animal in _ANIMALS.split()]
    return secrets.choice([name for name in names if name not in taken] or names)


def tidy_name(typed: str, most: int = MAX_NAME) -> str:
    name = "".join(filter(str.isprintable, " ".join(typed.split())))
    if not 0 < len(name) <= most:
        raise Refusal(f"A name needs from 1 to {most} characters.")
    return name
