"""What all of one worker's connections share."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import TracebackType

from tornado.web import HTTPError, RequestHandler

from fitline_app.failure import log_failure
from fitline_app.features.classroom.rooms.hub import Hub
from fitline_app.features.classroom.rooms.room import LIFE
from fitline_app.features.classroom.rooms.store import Store
from fitline_app.hosts.pages.build import build
from fitline_app.model import FIRST_PAGE, Scene, Source
from fitline_app.refusal import Refusal
from . import capacity
from .assets import Asset, load_assets
from .doorkeeper import Doorkeeper
from .places import Places
from .settings import Settings
from .sqlite_store import SqliteStore

_SLACK_MB = 40


def _store(settings: Settings) -> Store:
    if not settings.redis_url:
        return SqliteStore(Path(settings.data_dir, "rooms.sqlite"), LIFE)
    try:
        from fitline_app.hosts.server.redis_store import RedisStore

        return RedisStore(settings.redis_url, LIFE)
    except ImportError:
        raise Refusal("Keeping rooms in Redis needs Fitline’s “redis” extra installed.") from None
    except ValueError:
        raise Refusal("The Redis address must be like redis://host:6379/0.") from None


class Worker:
    """Made once before the workers fork, so it starts no thread until it is used."""

    def __init__(self, settings: Settings, files: dict[str, tuple[Scene, Source]]) -> None:
        self.settings = settings
        self.files = files
        self.hub = Hub(_store(settings))
        self.static, self.assets = load_assets()
        self._pages = {FIRST_PAGE: self._build(FIRST_PAGE)}
        self._building = asyncio.Lock()
        self.most_sockets = capacity.most_sockets()
        self.places = Places(settings.max_visitors, self.most_sockets)
        self.doorkeeper: Doorkeeper | None = None
        self.has_named_a_proxy = False
        self._ceiling = capacity.memory_held() + (settings.table_memory_mb + _SLACK_MB) * 2**20
        # Visitors with slow work queue behind each other, not in front of everyone else. Work is
        # not known to be slow until it has been done once, so the quick lane has threads to spare.
        self.quick_lane = ThreadPoolExecutor(8, "quick")
        self.slow_lane = ThreadPoolExecutor(1, "slow")
        # Pages in a class may have to wait for the store.
        self.class_lane = ThreadPoolExecutor(4, "class")
        # A pasted table does not wait for a 50 MB one.
        self.readers = asyncio.Semaphore(1)
        self.small_readers = asyncio.Semaphore(2)

    def _build(self, page: str) -> Asset:
        return Asset.of("page.html", build(page, self.static).encode())

    async def page(self, name: str) -> Asset:
        if name not in self._pages:
            async with self._building:
                if name not in self._pages:
                    self._pages[name] = await asyncio.to_thread(self._build, name)
        return self._pages[name]

    @property
    def free_memory(self) -> int:
        in_use = sum(visitor.memory_in_use for visitor in self.places.visitors)
        return self.settings.table_memory_mb * 2**20 - in_use

    def memory_for_a_reader(self) -> int:
        """What is free by the books, unless this process is holding more than they say."""
        return min(self.free_memory, self._ceiling - capacity.memory_held())

    def close(self) -> None:
        self.hub.stop()
        for lane in (self.quick_lane, self.slow_lane, self.class_lane):
            lane.shutdown(wait=False, cancel_futures=True)


class WorkerHandler(RequestHandler):
    def initialize(self, worker: Worker) -> None:
        self.worker = worker

    def log_exception(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        if error and not isinstance(error, HTTPError):
            log_failure(error)
