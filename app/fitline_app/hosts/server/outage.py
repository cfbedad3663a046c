"""Telling the operator why the store is down, once for each cause."""

from fitline_app.failure import log
from fitline_app.features.classroom.rooms.store import StoreDown


class Outages:
    def __init__(self, store: str) -> None:
        self._store = store
        self._causes: set[str] = set()

    def down(self, error: Exception) -> StoreDown:
        """A store's own messages name paths and hosts, and nothing of a visitor's."""
        if (cause := f"{type(error).__name__}: {error}") not in self._causes:
            self._causes.add(cause)
            log.warning("Classes cannot use %s. %s", self._store, cause)
        return StoreDown()

    def over(self) -> None:
        """After a write, since a locked or read-only store can still be read."""
        self._causes.clear()
