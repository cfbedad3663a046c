"""From a batch of one visitor's messages to one answer."""

import time
from collections import deque
from dataclasses import dataclass
from typing import Any

import msgspec

from fitline_app.failure import log_failure
from fitline_app.readout.cloud import about_point
from fitline_app.readout.view import Screen, View
from fitline_app.refusal import OUT_OF_RANGE, Refusal
from fitline_app.scene.edits.points import Place, Remove
from fitline_app.scene.saved import Saved
from fitline_app.tables.reading import Reading
from fitline_app.tables.table import TableError
from fitline_app.visit.desk import Context, Desk, MissingTable, NotYet
from fitline_app.visit.importing import Arrival, take_in
from fitline_app.visit.messages import Act, Hover, Lost, Open, decode_action
from fitline_app.visit.student import StudentDesk
from fitline_app.visit.teacher import TeacherDesk

_TURN = 0.1
_DESKS = {"class": TeacherDesk, "student": StudentDesk}
FAILED = "Fitline could not work that out, so it left things as they were."
CANNOT_SHOW = "This page cannot show these points. They are kept: try another page, or Undo."


@dataclass
class Restored:
    """A table that the server had asked the browser for."""

    name: str
    found: Reading | Saved


Event = Act | Hover | Lost | Arrival | Restored


class Visit:
    def __init__(self, opening: Open, context: Context) -> None:
        self.context = context
        self.desk: Desk | None = None
        # Set when an answer left work that can go on at once.
        self.has_more = False
        self._kept = opening.kept
        self._waiting: deque[Act | Arrival] = deque(opening.outbox)
        self._answered, self._opened_at = 0, opening.n
        self._asked_for: str | None = None
        self._hovered: int | None = None
        self._screen = Screen()
        self._unkept = True
        self._importing = False
        self._is_shown = False

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    def answer(self, events: list[Event]) -> dict[str, Any]:
        for event in events:
            self._note(event)
        try:
            self.desk = self.desk or _DESKS.get(self.context.page, Desk)(self.context, self._kept)
        except MissingTable as missing:
            self._ask_for(missing)
            return {"effects": self._take_effects()}
        desk, view = self.desk, View()
        if self.has_more or not (events and all(isinstance(event, Hover) for event in events)):
            view = self._work(desk)
        if self._hovered is not None and not desk.held:
            tip = about_point(desk.now, self._hovered, with_miss=self.context.page != "overfit")
            view.state("tip", {"id": self._hovered, "text": tip})
        answer: dict[str, Any] = {"n": self._answered, "view": self._screen.changes(view)}
        if self._unkept and (keep := self._keep(desk.kept())):
            answer["keep"] = keep
        self._unkept = not desk.held
        # Until now, the browser would send the file again after a break.
        if self._importing and not desk.draft:
            self._importing = False
            self.context.effect("upload-ended")
        if self.context.effects:
            answer["effects"] = self._take_effects()
        return answer

    def _ask_for(self, missing: MissingTable) -> None:
        if self._asked_for != missing.args[0]:
            self._asked_for = missing.args[0]
            self.context.effect("need", name=self._asked_for)

    def _note(self, event: Event) -> None:
        if isinstance(event, Hover):
            self._hovered = event.id
        elif isinstance(event, Lost | Restored):
            if event.name == self._asked_for:
                found = event.found if isinstance(event, Restored) else None
                source = found.source if isinstance(found, Saved) else None
                self.context.tables[event.name] = (
                    source if source and source.name == event.name else None
                )
                self._asked_for = None
        else:
            # The newest position wins, and so does the newest file.
            if self._waiting and isinstance(last := self._waiting[-1], Act) and last.held:
                self._waiting.pop()
            if isinstance(event, Arrival):
                self._waiting = deque(each for each in self._waiting if isinstance(each, Act))
            # An action may be waiting for a file to be read again.
            draft = self.desk and self.desk.draft
            is_awaited = isinstance(event, Arrival) and draft and draft.is_being_read
            (self._waiting.appendleft if is_awaited else self._waiting.append)(event)

    def _work(self, desk: Desk) -> View:
        before, was_shown = (desk.now, desk.history), self._is_shown
        self._take_turn(desk)
        view = self._look(desk)
        if view is None and was_shown:
            # A change that cannot be shown is taken back.
            desk.now, desk.history = before
            self._refuse(FAILED)
            view = self._look(desk)
        elif view is None:
            self._refuse(CANNOT_SHOW)
        self._is_shown = view is not None
        return desk.apologise(CANNOT_SHOW) if view is None else view

    def _look(self, desk: Desk) -> View | None:
        try:
            return desk.look()
        except Exception as error:
            log_failure(error)
            desk.held = desk.draft = None
            return None

    def _take_turn(self, desk: Desk) -> None:
        """Work through the waiting actions, but give way to other visitors after a while."""
        ends, self.has_more = time.monotonic() + _TURN, False
        while self._waiting and not self.has_more:
            event = self._waiting[0]
            try:
                self._attempt(desk, event)
            except NotYet as reason:
                if isinstance(reason, MissingTable):
                    self._ask_for(reason)
                return
            self._waiting.popleft()
            if isinstance(event, Act):
                self._answered = event.n
            self._unkept |= not (isinstance(event, Act) and event.held)
            self._importing |= isinstance(event, Arrival)
            self.has_more = bool(self._waiting) and time.monotonic() > ends
        if not self._waiting:
            self._answered = max(self._answered, self._opened_at)
            self.context.tables.clear()

    def _attempt(self, desk: Desk, event: Act | Arrival) -> None:
        try:
            if isinstance(event, Arrival):
                take_in(desk, event)
            else:
                action = decode_action(event.action)
                desk.do(action, event.held, event.more)
                if not event.held:
                    self._screen.gesture_ended(
                        action.id if isinstance(action, Place | Remove) else None
                    )
            return
        except NotYet:
            raise
        except (Refusal, TableError) as refusal:
            reason = str(refusal)
        except msgspec.ValidationError:
            reason = OUT_OF_RANGE
        except Exception as error:
            log_failure(error)
            reason = FAILED
        desk.held = None
        if not (isinstance(event, Act) and event.held):
            self._refuse(reason)

    def _refuse(self, reason: str) -> None:
        if not any(effect.get("text") == reason for effect in self.context.effects):
            self.context.effect("notice", text=reason)
        # The browser may have moved things ahead of the answer, so it gets everything again.
        self._screen = Screen()

    def _keep(self, wanted: dict[str, str]) -> dict[str, str | None]:
        changes: dict[str, str | None] = dict.fromkeys(self._kept.keys() - wanted.keys())
        changes |= {key: text for key, text in wanted.items() if self._kept.get(key) != text}
        self._kept = wanted
        return changes

    def _take_effects(self) -> list[dict[str, object]]:
        effects, self.context.effects = self.context.effects, []
        return effects

    def close(self) -> None:
        if self.desk:
            self.desk.close()
