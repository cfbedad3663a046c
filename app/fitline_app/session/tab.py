"""What is known of the browser's tab, and what is to be asked of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from fitline_app.model import Scene, Source, built_in, is_own_table
from fitline_app.refusal import Refusal

T = TypeVar("T")


class NotYet(Exception):
    """The action must wait, unanswered, so that the browser goes on keeping it."""


class MissingTable(NotYet):
    """The scene names a table that only the browser has."""


@dataclass
class Tab:
    # The first page's address, and one that other devices can reach, if there is one.
    base: str
    reachable_base: str | None = None
    # Where the visitor connects from, and the class code in the page's address.
    address: str = ""
    join: str = ""
    # Who they are in that class, once it is known.
    seat: str = ""
    # The work that the user was looking at when they sent the present action.
    work_on_screen: str = ""
    # As the visit opened: its dialog, and whether a file was about to be sent again.
    dialog: str = ""
    resending: bool = False
    # What the browser keeps for all its tabs, and after they close. Changes are sent back to it.
    browser: dict[str, str] = field(default_factory=dict)
    # Asks, from any thread, for the page to be drawn again.
    wake: Callable[[], object] = field(default_factory=lambda: lambda: None)
    # What this host has to offer, such as a hub of class rooms. A feature finds it by its type.
    services: Sequence[object] = ()
    # Scenes that `fitline FILE` opened, by the secret in their address.
    files: dict[str, tuple[Scene, Source]] = field(default_factory=dict)
    # Tables that the browser has sent back, or None for one that it no longer has.
    tables: dict[str, Source | None] = field(default_factory=dict)
    # What the browser should do once, such as start a download.
    effects: list[dict[str, object]] = field(default_factory=list)

    def service(self, kind: type[T]) -> T | None:
        return next((each for each in self.services if isinstance(each, kind)), None)

    def effect(self, do: str, **fields: object) -> None:
        self.effects.append({"do": do, **fields})

    def source(self, name: str) -> Source:
        if not is_own_table(name):
            return built_in(name)
        if name not in self.tables:
            raise MissingTable(name)
        if source := self.tables[name]:
            return source
        raise Refusal("This browser no longer holds that table. Open its file again.")
