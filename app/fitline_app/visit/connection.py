"""A visit as text in and text out, for any host to carry."""

from typing import Protocol

import msgspec

from fitline_app.session import Tab
from .messages import Opening, Ping, Upload, decode_message
from .registry import PAGES
from .visit import Event, Visit

# An action can carry a whole work.
MAX_ACTION = 300_000
MAX_UNANSWERED = 2**21
_encode = msgspec.json.Encoder(enc_hook=lambda numpy_number: numpy_number.item()).encode


class Host(Protocol):
    def admit(self, opening: Opening) -> Tab | None:
        """None if it has turned the visitor away."""

    def wake(self) -> None:
        """Soon, send the `answer` to the next batch."""

    def send_now(self, text: bytes) -> None:
        """Ahead of any answer that is being worked out."""

    def take_upload(self, upload: Upload) -> None:
        """Fetch and read the bytes, and `deliver` what they hold."""


class Connection:
    def __init__(self, host: Host) -> None:
        self.visit: Visit | None = None
        self._host = host
        self._inbox: list[Event] = []
        self._unanswered = 0

    def receive(self, text: str) -> bool:
        """False if the sender has broken the protocol, and must be cut off."""
        if self.visit and len(text) > MAX_ACTION:
            return False
        try:
            message = decode_message(text)
        except (msgspec.DecodeError, RecursionError):
            return False
        if isinstance(message, Opening):
            if self.visit or message.page not in PAGES:
                return False
            if tab := self._host.admit(message):
                self.visit = Visit(message, tab)
                self._host.wake()
        elif self.visit is None:
            return False
        elif isinstance(message, Ping):
            self.tell("pong")
        elif isinstance(message, Upload):
            self._host.take_upload(message)
        else:
            self.deliver(message)
            self._unanswered += len(text) + 200  # the objects that hold it count too
        return self._unanswered < MAX_UNANSWERED

    def deliver(self, event: Event) -> None:
        self._inbox.append(event)
        self._host.wake()

    def tell(self, do: str, **fields: object) -> None:
        self._host.send_now(_encode({"effects": [{"do": do, **fields}]}))

    def take_batch(self) -> list[Event]:
        batch, self._inbox = self._inbox, []
        return batch

    def answer(self, batch: list[Event]) -> bytes:
        """May run on another thread than the rest, one call at a time."""
        assert self.visit
        answer = self.visit.answer(batch)
        if not self.visit.backlog:
            self._unanswered = 0
        return _encode(answer)
