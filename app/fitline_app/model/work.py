"""A piece of work: one data set, lesson, link or file, and what the user has made of it."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import msgspec
from msgspec import Meta

from fitline_app.refusal import OUT_OF_RANGE, Refusal
from . import saved
from .scene import Lesson, Record, Scene

Token = Annotated[str, Meta(max_length=40)]


def new_token() -> str:
    return secrets.token_urlsafe(9)


class Work(Record, frozen=True):
    """What a scene does not say of itself. None of it goes into a link or a file."""

    id: Token = ""
    # Empty until the user changes something, and new with each change.
    revision: Token = ""
    # The data's title, and how many points there are.
    title: Annotated[str, Meta(max_length=200)] = ""
    size: Annotated[str, Meta(max_length=40)] = ""
    # Opened again from My work, and so with no undo steps to protect it.
    is_reopened: bool = False
    # In a lesson, the scene that Reset returns to.
    start: Scene | None = None
    # The lesson that is being written for it in the Share dialog.
    draft: Lesson | None = None


class _Stored(Record, frozen=True):
    fitline: int
    scene: Scene
    work: Work = Work()


@dataclass(frozen=True)
class Step:
    scene: Scene
    work: Work

    @classmethod
    def read(cls, text: str) -> "Step":
        stored = saved.decode_versioned(text.encode(), _Stored, "saved work")
        return cls(stored.scene, stored.work)

    @cached_property
    def text(self) -> str:
        """Refuses what could not be read back, as arithmetic can leave a field's range."""
        text = msgspec.json.encode(_Stored(saved.VERSION, self.scene, self.work))
        try:
            msgspec.json.decode(text, type=_Stored)
        except msgspec.ValidationError:
            raise Refusal(OUT_OF_RANGE) from None
        return text.decode()
