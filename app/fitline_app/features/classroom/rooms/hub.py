"""One worker's view of the rooms that its visitors are in.

Workers and hosts share only the store. Ten times a second, each writes the entries that its own
students have changed and reads the room back, so the store's load does not grow with the class.
"""

import contextlib
import threading
import time

from fitline_app.failure import log_failure
from fitline_app.refusal import Refusal
from fitline_app.session import Tab
from .allowance import Allowance
from .store import Store, StoreDown
from .watch import Wake, Watch

_BEAT = 0.1
_SWEEP = 60


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        # By address. A school is one address, and 300 students mistype a lot.
        self.wrong_codes = Allowance(3000, per=600, longest_wait=10)
        self.new_rooms = Allowance(120, per=3600, longest_wait=30)
        self._watches: dict[str, Watch] = {}
        self._alarms: dict[Wake, float] = {}
        self._lock = threading.Lock()
        self._stopping = threading.Event()

    def watch(self, code: str, wake: Wake, member: str | None) -> Watch:
        with self._lock:
            watch = self._watches.setdefault(code, Watch(code, self.store))
            watch.listeners[wake] = member
        if not (watch.snapshot or watch.trouble):
            watch.refresh()
        return watch

    def wake_in(self, seconds: float, wake: Wake) -> None:
        self._alarms[wake] = time.monotonic() + seconds

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name="rooms", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Writes what is still unwritten."""
        self._stopping.set()
        self._thread.join(2)

    def _run(self) -> None:
        sweep_at, stopping = 0.0, False
        while not stopping:
            stopping = self._stopping.wait(_BEAT)
            self.beat()
            if time.monotonic() > sweep_at:
                sweep_at = time.monotonic() + _SWEEP
                self.wrong_codes.sweep()
                self.new_rooms.sweep()
                with contextlib.suppress(StoreDown):
                    self.store.sweep()

    def beat(self) -> None:
        for wake, at in self._alarms.copy().items():
            if at <= time.monotonic():
                del self._alarms[wake]
                wake()
        with self._lock:
            self._watches = {code: w for code, w in self._watches.items() if w.is_needed}
            watches = list(self._watches.values())
        for watch in watches:
            try:
                watch.refresh()
            except Exception as error:  # one room's fault must not stop the others
                log_failure(error)


def hub_of(tab: Tab) -> Hub:
    if hub := tab.service(Hub):
        return hub
    raise Refusal("Classes need a Fitline server.")
