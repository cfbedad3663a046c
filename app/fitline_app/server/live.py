"""The websocket that carries one visitor's actions and their answers."""

import asyncio
import time
from typing import Any

import msgspec
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from fitline_app.failure import log_failure
from fitline_app.pages.build import FIGURES
from fitline_app.scene.points import is_own_table
from fitline_app.scene.scene import PAGES
from fitline_app.server import network
from fitline_app.server.base import SiteHandler
from fitline_app.server.site import Site
from fitline_app.server.uploads import Uploads, memory_for
from fitline_app.visit.desk import Context
from fitline_app.visit.messages import Act, Hover, Open, Ping, Upload, decode_message
from fitline_app.visit.visit import Event, Visit

MAX_MESSAGE = 2**21
MAX_ACTION = 32_000
MAX_UNANSWERED = 2**21
MESSAGES_A_SECOND = 300
FULL = "This Fitline is full. The page will open by itself as soon as there is room."

_BAD_MESSAGE, _FAILED, _FULL, _OUTDATED = 1008, 1011, 1013, 4000
_PIECE = 2**18
_MAX_UNREAD = 2000
# Work quicker than this is done on the spot; handing it to a thread would cost more.
_QUICK = 0.003
_SLOW = 0.03
_encode = msgspec.json.Encoder(enc_hook=lambda numpy_number: numpy_number.item()).encode


class LiveSocket(SiteHandler, WebSocketHandler):
    def initialize(self, site: Site) -> None:
        super().initialize(site)
        self._visit: Visit | None = None
        self._inbox: list[Event] = []
        self._wake = asyncio.Event()
        self._uploads = Uploads(site, self._tell, self._deliver)
        self._task: asyncio.Task[None] | None = None
        self._allowance, self._allowed_at = float(MESSAGES_A_SECOND), time.monotonic()
        self._unread = self._unanswered = 0

    def check_origin(self, origin: str) -> bool:
        return super().check_origin(origin) or origin in self.site.settings.origins

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        # A socket that never says who it is holds no place.
        self._deadline = asyncio.get_running_loop().call_later(20, self.close, _BAD_MESSAGE)

    async def on_message(self, message: str | bytes) -> None:
        if not self._accept(message):
            self.close(_BAD_MESSAGE, "bad message")
        # A flood is read slowly, which holds up only its sender.
        now = time.monotonic()
        earned = (now - self._allowed_at) * MESSAGES_A_SECOND
        self._allowance = (
            min(MESSAGES_A_SECOND, self._allowance + earned) - 1 - len(message) // 200_000
        )
        self._allowed_at = now
        if self._allowance < 0:
            await asyncio.sleep(-self._allowance / MESSAGES_A_SECOND)

    def _accept(self, text: str | bytes) -> bool:
        if isinstance(text, bytes):
            return self._uploads.add_piece(text)
        if self._visit and len(text) > MAX_ACTION:
            return False
        try:
            message = decode_message(text)
        except (msgspec.DecodeError, RecursionError):
            return False
        if isinstance(message, Open):
            return self._visit is None and self._begin(message)
        if self._visit is None:
            return False
        if isinstance(message, Ping):
            self._tell("pong")
        elif isinstance(message, Upload):
            self._uploads.offer(message)
        else:
            self._deliver(message)
            self._unanswered += len(text) + 200  # the objects that hold it count too
        return self._unanswered < MAX_UNANSWERED

    def _begin(self, opening: Open) -> bool:
        self._deadline.cancel()
        if opening.build != self.site.static:
            self.close(_OUTDATED, "a newer page is available")
        elif opening.page not in FIGURES:
            return False
        elif self.site.is_full(returning=bool(opening.kept)):
            self.close(_FULL, FULL)
        else:
            self._visit = Visit(opening, self._context(opening))
            self.site.sockets.add(self)
            self.site.count_visitors()
            self._wake.set()
            self._task = asyncio.create_task(self._serve(self._visit))
        return True

    def _context(self, opening: Open) -> Context:
        loop, site, request = asyncio.get_running_loop(), self.site, self.request
        forwarded = request.headers.get("X-Forwarded-For", "")
        wake = self._wake.set

        def wake_from_any_thread() -> None:
            loop.call_soon_threadsafe(wake)

        return Context(
            page=opening.page,
            hub=site.hub,
            base=opening.base,
            join_base=network.reachable_base(opening.base, site.settings),
            address=network.visitor_address(request.remote_ip or "", forwarded, site.settings),
            join=opening.join,
            wake=wake_from_any_thread,
            files=site.files,
        )

    def _deliver(self, event: Event) -> None:
        self._inbox.append(event)
        self._wake.set()

    async def _serve(self, visit: Visit) -> None:
        """Answer whatever has come in, one batch at a time, for as long as the visit lasts."""
        cost, job = 0.0, None
        try:
            while True:
                await self._wake.wait()
                self._wake.clear()
                events, self._inbox = self._inbox, []
                in_passing = all(
                    isinstance(e, Hover) or (isinstance(e, Act) and e.held) for e in events
                )
                is_ready = visit.desk and not visit.desk.may_wait and not visit.backlog
                if events and in_passing and is_ready and cost < _QUICK:
                    answer, cost = _timed_answer(visit, events)
                else:
                    slow = cost > _SLOW or len(events) + visit.backlog > 50
                    lane = self.site.slow_lane if slow else self.site.quick_lane
                    if visit.context.page not in PAGES:
                        lane = self.site.class_lane
                    job = lane.submit(_timed_answer, visit, events)
                    answer, cost = await asyncio.wrap_future(job)
                await self._write(answer)
                if visit.has_more:
                    self._wake.set()
                elif not visit.backlog:
                    self._unanswered = 0
        except WebSocketClosedError:
            pass
        except Exception as error:
            log_failure(error)
            self.close(_FAILED)
        finally:
            # Not before a job that is still running has finished with the desk.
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

    def _tell(self, do: str, **fields: Any) -> None:
        """Send one effect ahead of any answer that is being worked out."""
        if self._unread > _MAX_UNREAD:
            self.close(_BAD_MESSAGE, "not reading")
        elif self.ws_connection and not self.ws_connection.is_closing():
            self._unread += 1
            self.write_message(_encode({"effects": [{"do": do, **fields}]})).add_done_callback(
                self._sent
            )

    def _sent(self, writing: "asyncio.Future[None]") -> None:
        if not writing.cancelled() and not writing.exception():
            self._unread -= 1

    @property
    def memory_in_use(self) -> int:
        desk = self._visit and self._visit.desk
        tables = [desk.draft.reading.table] if desk and desk.draft else []
        if desk and is_own_table(desk.now.source.name):
            tables.append(desk.now.source.table)
        return self._uploads.memory_in_use + sum(map(memory_for, tables))

    def on_close(self) -> None:
        self._deadline.cancel()
        self._uploads.stop()
        if self._task:
            self._task.cancel()
        self.site.sockets.discard(self)
        self.site.count_visitors()
        # A handler lives on until the cycle collector comes; the visitor's data need not.
        self._visit = self._task = None
        self._inbox = []


def _timed_answer(visit: Visit, events: list[Event]) -> tuple[bytes, float]:
    start = time.thread_time()
    answer = _encode(visit.answer(events))
    return answer, time.thread_time() - start
