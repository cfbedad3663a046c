"""Who a browser is in a class.

Its tabs share the secrets of everyone who has joined on it, the present one last. Each tab also
keeps its own seat, so that it stays the same student when another tab changes to someone else.
"""

from functools import lru_cache

from fitline_app.model.scene import Record, noted
from fitline_app.session import Tab
from .rooms.room import Member, fingerprint, new_secret, tidy_code

MOST_ON_ONE_DEVICE = 12


class Seat(Record, frozen=True):
    secret: str
    # Their entry, in case the store missed it.
    me: Member | None = None
    # Version 1 removed a student by erasing them, so its seats do not come back once erased.
    may_return: bool = False

    @property
    def id(self) -> str:
        return _id_of(self.secret)


_id_of = lru_cache(maxsize=4096)(fingerprint)  # asked for on every move


def _key(tab: Tab) -> str:
    return f"students-{tidy_code(tab.join)}"


def secrets_of(tab: Tab) -> list[str]:
    return tab.browser.get(_key(tab), "").split()[-MOST_ON_ONE_DEVICE:]


def on_this_device(tab: Tab) -> dict[str, Seat]:
    return {seat.id: seat for seat in map(Seat, secrets_of(tab))}


def seat_of(tab: Tab, kept: dict[str, str]) -> Seat:
    """The first secret follows from the browser's, so two tabs that open at once get the same."""
    first = fingerprint(f"{tab.browser.get('device') or new_secret()} {tidy_code(tab.join)}")
    return noted(kept.get("seat"), Seat) or Seat([first, *secrets_of(tab)][-1])


def next_seat(tab: Tab) -> Seat:
    return Seat(fingerprint(f"after {sorted(secrets_of(tab))}"))


def remember(tab: Tab, seat: Seat, as_present: bool = False) -> None:
    known = secrets_of(tab)
    if as_present or seat.secret not in known:
        tab.browser[_key(tab)] = " ".join([*(s for s in known if s != seat.secret), seat.secret])


def forget(tab: Tab) -> None:
    tab.browser.pop(_key(tab), None)
