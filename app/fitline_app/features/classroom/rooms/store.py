"""What a place to keep rooms must do. tests/app/hosts/test_stores.py holds each one to it."""

from collections.abc import Mapping
from typing import Protocol

from fitline_app.refusal import Refusal

DOWN = "The server cannot reach its store of classes just now. It keeps trying."


class StoreDown(Refusal):
    def __init__(self) -> None:
        super().__init__(DOWN)


class Store(Protocol):
    """A room is some named fields and some members, all bytes.

    Each call is atomic and may raise `StoreDown`. Each write renews the room's life, and a write
    to a room that is gone does nothing.
    """

    def create(self, code: str, fields: Mapping[str, bytes]) -> bool:
        """False if the code is taken."""

    def get(self, code: str, field: str) -> bytes | None: ...

    def put(self, code: str, fields: Mapping[str, bytes]) -> None: ...

    def members(self, code: str) -> dict[str, bytes]: ...

    def admit(self, code: str, member: str, entry: bytes, most: int) -> bool:
        """False if the room is full or gone."""

    def update(self, code: str, entries: Mapping[str, bytes]) -> None:
        """Only of those who are members still."""

    def remove(self, code: str, member: str) -> None: ...

    def delete(self, code: str) -> None: ...

    def sweep(self) -> None:
        """Erase the rooms whose life is over."""
