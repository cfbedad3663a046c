"""The websocket that carries one visitor's actions and their answers."""

import asyncio
import time

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from fitline_app.failure import log, log_failure
from fitline_app.session import Standing, Tab
from fitline_app.visit.connection import Connection
from fitline_app.visit.messages import Opening, Upload
from fitline_app.visit.visit import Event, Visit
from . import network
from .reader import memory_for
from .uploads import Uploads
from .worker import Worker, WorkerHandler

MAX_MESSAGE = 2**21
MESSAGES_A_SECOND = 300
FULL = "This Fitline is full. The page will open by itself as soon as there is room."
_UNLISTED_PROXY = (
    "%s forwards visitors but is not in --trusted-proxies, so all who come through it count as one "
    "address, and share its allowance of wrong class codes and new rooms."
)

_BAD_MESSAGE, _FAILED, _FULL, _OUTDATED = 1008, 1011, 1013, 4000
_PIECE = 2**18
_MAX_UNREAD = 2000
# Work quicker than this is done on the spot; handing it to a thread would cost more.
_QUICK = 0.003
_SLOW = 0.03


class LiveSocket(WorkerHandler, WebSocketHandler):
    def initialize(self, worker: Worker) -> None:
        super().initialize(worker)
        self._begin_afresh()
        self._woken = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._allowance, self._allowed_at = float(MESSAGES_A_SECOND), time.monotonic()
        self._unread, self.active_at = 0, time.monotonic()

    def _begin_afresh(self) -> None:
        self._connection, self.tab = Connection(self), Tab("")
        self._uploads = Uploads(self.worker, self._connection)

    def check_origin(self, origin: str) -> bool:
        return super().check_origin(origin) or origin in self.worker.settings.origins

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        # A socket that never says who it is holds no place.
        self._deadline = asyncio.get_running_loop().call_later(20, self.close, _BAD_MESSAGE)

    async def on_message(self, message: str | bytes) -> None:
        if isinstance(message, str):
            is_sound = self._connection.receive(message)
        else:
            is_sound = self._uploads.add_piece(message)
        if not is_sound:
            self.close(_BAD_MESSAGE, "bad message")
        # A flood is read slowly, which holds up only its sender.
        now = time.monotonic()
        earned = (now - self._allowed_at) * MESSAGES_A_SECOND
        cost = 1 + len(message) // (32_000 if isinstance(message, str) else 200_000)
        self._allowance = min(MESSAGES_A_SECOND, self._allowance + earned) - cost
        self._allowed_at = now
        if self._allowance < 0:
            await asyncio.sleep(-self._allowance / MESSAGES_A_SECOND)

    def admit(self, opening: Opening) -> Tab | None:
        self._deadline.cancel()
        loop, worker, wake = asyncio.get_running_loop(), self.worker, self._woken.set
        if opening.build != worker.static:
            self.close(_OUTDATED, "a newer page is available")
            return None
        keeper = worker.doorkeeper
        self.tab = Tab(
            base=opening.base,
            reachable_base=network.reachable_base(opening.base, worker.settings),
            address=self._address(),
            wake=lambda: loop.call_soon_threadsafe(wake),
            services=[worker.hub, keeper and keeper.door_for(opening.browser)],
            files=worker.files,
        )
        worker.places.take_free(self, "none", bool(opening.kept))
        self._task = asyncio.create_task(self._serve(self._connection, bool(opening.kept)))
        return self.tab

    def _address(self) -> str:
        peer, worker = self.request.remote_ip or "", self.worker
        forwarded = self.request.headers.get("X-Forwarded-For", "")
        if forwarded and not (
            worker.has_named_a_proxy or network.is_trusted(peer, worker.settings)
        ):
            worker.has_named_a_proxy = True
            log.warning(_UNLISTED_PROXY, peer)
        return network.visitor_address(peer, forwarded, worker.settings)

    async def _has_a_place(self, visit: Visit, is_returning: bool) -> bool:
        places = self.worker.places
        if self in places.visitors:
            return True
        standing: Standing = "none"
        if visit.page.standing:
            standing = await asyncio.wrap_future(self.worker.class_lane.submit(visit.standing))
        return places.take(self, standing, is_returning)

    def turn_away(self) -> None:
        self.close(_FULL, FULL)

    def wake(self) -> None:
        self._woken.set()

    def take_upload(self, upload: Upload) -> None:
        if self in self.worker.places.visitors:
            self._uploads.offer(upload)

    async def _serve(self, connection: Connection, is_returning: bool) -> None:
        """Answer whatever has come in, one batch at a time, for as long as the visit lasts."""
        cost, job, visit = 0.0, None, connection.visit
        assert visit
        try:
            if not await self._has_a_place(visit, is_returning):
                return self.turn_away()
            while True:
                await self._woken.wait()
                self._woken.clear()
                if batch := connection.take_batch():
                    self.active_at = time.monotonic()
                if cost < _QUICK and visit.is_in_passing(batch):
                    answer, cost = _timed_answer(connection, batch)
                else:
                    slow = cost > _SLOW or len(batch) + visit.backlog > 50
                    lane = self.worker.slow_lane if slow else self.worker.quick_lane
                    if visit.page.session:
                        lane = self.worker.class_lane
                    job = lane.submit(_timed_answer, connection, batch)
                    answer, cost = await asyncio.wrap_future(job)
                await self._write(answer)
                if visit.has_more:
                    self.wake()
        except WebSocketClosedError:
            pass
        except Exception as error:
            log_failure(error)
            self.close(_FAILED)
        finally:
            visit.is_wanted = False
            # Not before a job that is still running has finished with the visit.
            if job:
                job.add_done_callback(lambda _: visit.close())

    async def _write(self, answer: bytes) -> None:
        """Waits until it has gone, so answers to a browser that is not reading do not pile up."""
        if len(answer) > _PIECE:
            # In pieces, so that a slow network still shows signs of life.
            for start in range(0, len(answer), _PIECE):
                await self.write_message(answer[start : start + _PIECE], binary=True)
            answer = b""
        await self.write_message(answer)

    def send_now(self, text: bytes) -> None:
        if self._unread > _MAX_UNREAD:
            self.close(_BAD_MESSAGE, "not reading")
        elif self.ws_connection and not self.ws_connection.is_closing():
            self._unread += 1
            self.write_message(text).add_done_callback(self._sent)

    def _sent(self, writing: "asyncio.Future[None]") -> None:
        if not writing.cancelled() and not writing.exception():
            self._unread -= 1

    @property
    def memory_in_use(self) -> int:
        tables = self._connection.visit.own_tables() if self._connection.visit else []
        return self._uploads.memory_in_use + sum(map(memory_for, tables))

    def on_close(self) -> None:
        self._deadline.cancel()
        self._uploads.stop()
        if self._task:
            self._task.cancel()
        self.worker.places.release(self)
        # A handler lives on until the cycle collector comes; the visitor's data need not.
        self._task = None
        self._begin_afresh()


def _timed_answer(connection: Connection, batch: list[Event]) -> tuple[bytes, float]:
    start = time.thread_time()
    return connection.answer(batch), time.thread_time() - start
