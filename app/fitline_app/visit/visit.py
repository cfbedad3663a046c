"""From a batch of one visitor's messages to one answer."""

import time
from collections import deque
from typing import Any, cast

import msgspec

from fitline_app.failure import log_failure
from fitline_app.features.importing.importer import Arrival, Importer
from fitline_app.model import Source, is_own_table
from fitline_app.refusal import OUT_OF_RANGE, Refusal
from fitline_app.session import MissingTable, NotYet, Session, Standing, Tab, Workspace
from fitline_app.tables.table import Table
from fitline_app.ui import View
from .messages import Act, Hover, Lost, Opening, decode_action
from .registry import FEATURES, PAGES
from .screen import Screen

_TURN = 0.1
FAILED = "Fitline could not work that out, so it left things as they were."
CANNOT_SHOW = "This page cannot show these points. They are kept: try another page, or Undo."


# A Source is a table that the browser had been asked for.
Event = Act | Hover | Lost | Arrival | Source


class Visit:
    def __init__(self, opening: Opening, tab: Tab) -> None:
        self.tab, self.page = tab, PAGES[opening.page]
        tab.join, tab.dialog, tab.resending = opening.join, opening.dialog, opening.resending
        self.session: Session | None = None
        # Set when an answer left work that can go on at once.
        self.has_more = False
        # A host clears this, from any thread, once nobody waits for the answer.
        self.is_wanted = True
        self._kept, self._shared = opening.kept, opening.browser
        tab.browser = opening.browser.copy()
        self._refused: list[int] = []
        self._waiting: deque[Act | Arrival] = deque(opening.outbox)
        self._answered, self._opened_at = 0, opening.n
        self._asked_for: str | None = None
        self._hovered: int | None = None
        self._screen = Screen()
        self._unkept = True

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    @property
    def importer(self) -> Importer | None:
        tool = self.session.tools[Importer] if isinstance(self.session, Workspace) else None
        return cast(Importer | None, tool)

    def standing(self) -> Standing:
        """It may have to wait for a store."""
        return self.page.standing(self.tab, self._kept) if self.page.standing else "none"

    def own_tables(self) -> list[Table]:
        """Those that take up memory for this visitor alone."""
        source = self.session and self.session.now.source
        tables = [source.table] if source and is_own_table(source.name) else []
        pending = self.importer and self.importer.pending
        return [*tables, pending.reading.table] if pending else tables

    def is_in_passing(self, events: list[Event]) -> bool:
        """Whether these are only the pointer's movement, whose answer waits for nothing."""
        moves = (isinstance(e, Hover) or (isinstance(e, Act) and e.held) for e in events)
        is_ready = self.session and not (self.session.may_wait or self._waiting)
        return bool(events and is_ready and all(moves))

    def answer(self, events: list[Event]) -> dict[str, Any]:
        for event in events:
            self._note(event)
        try:
            session = self.session or self._begin()
        except MissingTable as missing:
            self._ask_for(missing)
            return {"effects": self._take_effects()}
        # The dialog would be blank until its file is back, so the page keeps what it has.
        is_back = any(isinstance(each, Arrival) for each in self._waiting)
        if self.importer and self.importer.is_resuming and not is_back:
            return {"effects": self._take_effects()}
        only_hovers = events and all(isinstance(event, Hover) for event in events)
        is_same = only_hovers and self._screen.view and not (self.has_more or self.page.session)
        view = self._screen.view.copy() if is_same else self._work(session)
        if not session.held and (index := session.now.points.find(self._hovered)) is not None:
            text = "\n".join(self.page.tip(session.now, index))
            view["s:tip"] = {"id": self._hovered, "text": text}
        answer: dict[str, Any] = {"n": self._answered, "view": self._screen.changes(view)}
        if self._unkept:
            kept, shared = session.kept(), self.tab.browser.copy()
            answer |= {"keep": _changes(self._kept, kept), "share": _changes(self._shared, shared)}
            self._kept, self._shared = kept, shared
        self._unkept = not session.held
        answer |= {"refused": self._refused, "effects": self._take_effects()}
        self._refused = []
        return {key: part for key, part in answer.items() if part or key in ("n", "view")}

    def _begin(self) -> Session:
        self.session = (self.page.session or Workspace)(self.tab, self.page, self._kept, FEATURES)
        return self.session

    def _ask_for(self, missing: MissingTable) -> None:
        if self._asked_for != missing.args[0]:
            self._asked_for = missing.args[0]
            self.tab.effect("need", name=self._asked_for)

    def _note(self, event: Event) -> None:
        if isinstance(event, Hover):
            self._hovered = event.id
        elif isinstance(event, Lost | Source):
            if event.name == self._asked_for:
                self.tab.tables[event.name] = event if isinstance(event, Source) else None
                self._asked_for = None
        else:
            # The newest position wins, and so does the newest file.
            if self._waiting and isinstance(last := self._waiting[-1], Act) and last.held:
                self._waiting.pop()
            if isinstance(event, Arrival):
                self._waiting = deque(each for each in self._waiting if isinstance(each, Act))
            # An action may be waiting for a file to be read again.
            is_awaited = (
                isinstance(event, Arrival) and self.importer and self.importer.awaits_a_file
            )
            (self._waiting.appendleft if is_awaited else self._waiting.append)(event)

    def _work(self, session: Session) -> View:
        self._take_turn(session)
        if not self.is_wanted:
            return View(session.now.cache)
        view = self._draw(session)
        if view is None and session.take_back():
            self._refuse(FAILED)
            view = self._draw(session)
        if view is None:
            self._refuse(CANNOT_SHOW)
            session.apologise(view := View(session.now.cache), CANNOT_SHOW)
        return view

    def _draw(self, session: Session) -> View | None:
        try:
            session.draw(view := View(session.now.cache))
        except Exception as error:
            log_failure(error)
            return None
        return view

    def _take_turn(self, session: Session) -> None:
        """Work through the waiting actions, but give way to other visitors after a while."""
        ends, self.has_more = time.monotonic() + _TURN, False
        while self._waiting and self.is_wanted and not self.has_more:
            event = self._waiting[0]
            try:
                self._attempt(session, event)
            except NotYet as reason:
                if isinstance(reason, MissingTable):
                    self._ask_for(reason)
                return
            self._waiting.popleft()
            if isinstance(event, Act):
                self._answered = event.n
            self._unkept |= not (isinstance(event, Act) and event.held)
            self.has_more = bool(self._waiting) and time.monotonic() > ends
        if not self._waiting:
            self._answered = max(self._answered, self._opened_at)
            self.tab.tables.clear()

    def _attempt(self, session: Session, event: Act | Arrival) -> None:
        try:
            if isinstance(event, Act):
                action, fields = decode_action(event.action)
                self.tab.work_on_screen = event.on
                session.do(action, *fields, held=event.held, more=event.more)
            elif self.importer:
                self.importer.take_in(event)
            return
        except NotYet:
            raise
        except Refusal as refusal:
            reason = str(refusal)
        except msgspec.ValidationError:
            reason = OUT_OF_RANGE
        except Exception as error:
            log_failure(error)
            reason = FAILED
        session.held = None
        if not (isinstance(event, Act) and event.held):
            self._refuse(reason)
            self._refused += [event.n] if isinstance(event, Act) else []

    def _refuse(self, reason: str) -> None:
        if not any(effect.get("text") == reason for effect in self.tab.effects):
            self.tab.effect("notice", text=reason)

    def _take_effects(self) -> list[dict[str, object]]:
        effects, self.tab.effects = self.tab.effects, []
        return effects

    def close(self) -> None:
        if self.session:
            self.session.close()
            self.session.now.cache.results.clear()  # it and the scenes refer to each other


def _changes(old: dict[str, str], new: dict[str, str]) -> dict[str, str | None]:
    changed = {key: text for key, text in new.items() if old.get(key) != text}
    return dict.fromkeys(old.keys() - new.keys()) | changed
