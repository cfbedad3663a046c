"""Who gets a place for their page when there are few left."""

from collections import Counter
from collections.abc import MutableSequence
from typing import Protocol

from fitline_app.features.classroom.rooms.room import MAX_STUDENTS
from fitline_app.session import Standing, Tab

# Sockets that pages may not take, so that newcomers can still load one and be told.
_FOR_LOADING = 40


class Visitor(Protocol):
    tab: Tab
    # When it last sent anything but a sign of life.
    active_at: float

    @property
    def memory_in_use(self) -> int: ...

    def turn_away(self) -> None:
        """It keeps its work, and asks again by itself."""

    def close(self, code: int) -> None: ...


def _holder(visitor: Visitor) -> str:
    """A school is one address, so those in a class each count by themselves."""
    return visitor.tab.seat or visitor.tab.address


class Places:
    def __init__(self, most: int, most_sockets: int) -> None:
        self._most, self._most_here = most, most_sockets - _FOR_LOADING
        self.visitors: set[Visitor] = set()
        # How many each worker has, in memory that the workers share, and which one this is.
        self.counts: MutableSequence[int] = [0]
        self.number = 0

    def take_free(self, visitor: Visitor, standing: Standing, is_returning: bool) -> bool:
        """Someone changing page or reconnecting was inside already, and gets some slack."""
        most = self._most + is_returning * (1 + self._most // 10)
        share = 0.95 if is_returning else 0.9
        if standing != "none":
            most = self._most + 1 + self._most // 10 + MAX_STUDENTS
        if standing == "member":
            share = 1
        if sum(self.counts) < most and len(self.visitors) < share * self._most_here:
            self._add(visitor)
        return visitor in self.visitors

    def take(self, visitor: Visitor, standing: Standing, is_returning: bool) -> bool:
        """If none is free, whoever holds more than their share gives up their idlest page."""
        if self.take_free(visitor, standing, is_returning):
            return True
        held = Counter(map(_holder, self.visitors))
        [(greediest, count)] = held.most_common(1) or [("", 0)]
        own = 0 if standing == "invited" else held[_holder(visitor)]
        if count > own + 1 and (standing == "member" or 2 * count > len(self.visitors)):
            theirs = (each for each in self.visitors if _holder(each) == greediest)
            self.release(idlest := min(theirs, key=lambda each: each.active_at))
            idlest.turn_away()
            self._add(visitor)
        elif standing == "member" and not own and len(self.visitors) < self._most_here:
            self._add(visitor)
        return visitor in self.visitors

    def _add(self, visitor: Visitor) -> None:
        self.visitors.add(visitor)
        self.counts[self.number] = len(self.visitors)

    def release(self, visitor: Visitor) -> None:
        self.visitors.discard(visitor)
        self.counts[self.number] = len(self.visitors)
