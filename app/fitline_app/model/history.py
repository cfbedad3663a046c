"""A tab's undo steps and its recent works, in a form that the browser can keep for the server."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from fitline_app.refusal import Refusal
from .framing import keep_preferences
from .migration import with_works
from .scene import noted
from .work import Step, Work

MAX_UNDO = 100
MAX_RECENT = 40
# The steps and the works must both fit in the message that reopens a visit.
MAX_CHARACTERS = 450_000


class History:
    """Steps are numbered for good, so that a new one changes little of what is kept."""

    def __init__(self, steps: dict[int, str], at: int, present: Step, works: dict[str, Step]):
        self._steps, self._at, self.present = steps | {at: present.text}, at, present
        # Each work as it was left, by id, with the present one last.
        self.works = {id_: step for id_, step in works.items() if id_ != present.work.id}
        room = MAX_CHARACTERS - sum(len(step.text) for step in (present, *self.works.values()))
        while self.works and (len(self.works) >= MAX_RECENT or room < 0):
            # Changed works go last, so that the browser has had time to put them in My work.
            oldest = min(self.works, key=lambda id_: bool(self.works[id_].work.revision))
            room += len(self.works.pop(oldest).text)
        self.works[present.work.id] = present

    @classmethod
    def starting(cls, step: Step) -> "History":
        return cls({}, 0, step, {})

    @classmethod
    def from_kept(cls, kept: dict[str, str], starter: Step) -> tuple["History", str]:
        """And what is wrong with it, if anything. Steps that cannot be read are still kept."""
        try:
            first, at, last = msgspec.json.decode(kept["history"], type=tuple[int, int, int])
            numbers = sorted({at, *range(first, min(last, first + 999) + 1)})
            steps = {n: kept[f"step-{n}"] for n in numbers}
            texts = [kept[f"work-{id_}"] for id_ in kept.get("works", "").split()]
        except (KeyError, msgspec.DecodeError):
            return cls.starting(starter), "The work that this tab had kept is damaged."
        try:
            works = list(map(Step.read, texts))
            if not works:
                steps, works = with_works(steps, at, kept)
            return cls(steps, at, Step.read(steps[at]), {s.work.id: s for s in works}), ""
        except Refusal as refusal:
            return cls(steps, max(steps) + 1, starter, {}), str(refusal)

    def kept(self) -> dict[str, str]:
        return {
            "history": f"[{min(self._steps)},{self._at},{max(self._steps)}]",
            "works": " ".join(self.works),
            **{f"step-{n}": text for n, text in self._steps.items()},
            **{f"work-{id_}": step.text for id_, step in self.works.items()},
        }

    def latest(self, is_wanted: Callable[[Step], bool]) -> Step | None:
        return next(filter(is_wanted, reversed(self.works.values())), None)

    def can_move(self, by: int) -> bool:
        return self._at + by in self._steps

    def amended(self, step: Step) -> "History":
        return History(self._steps, self._at, step, self.works)

    def extended(self, step: Step) -> "History":
        steps, room = {}, MAX_CHARACTERS - len(step.text)
        for n in range(self._at, self._at - MAX_UNDO, -1):
            if n not in self._steps or (room := room - len(self._steps[n])) < 0:
                break
            steps[n] = self._steps[n]
        return History(steps, self._at + 1, step, self.works)

    def moved(self, by: int) -> "History":
        """One step back or forward, still looked at in the present way."""
        at, now = self._at + by, self.present
        left = self.works.get(_label(self._steps[at]).id)
        if left and left.work.id != now.work.id:  # another work is met again as it was left
            at = _place_of(left.work, self._steps, otherwise=at)
        then = Step.read(self._steps[at])
        if then.scene.lesson == now.scene.lesson:
            then = Step(keep_preferences(then.scene, now.scene), then.work)
        if left and left.work.draft:
            then = Step(then.scene, replace(then.work, draft=left.work.draft))
        return History(self._steps, at, then, self.works)

    def turned_to(self, step: Step) -> "History":
        """Its own steps move to the end, so that Undo and Redo go on where they left off."""
        in_order = [text for _, text in sorted(self._steps.items())]
        steps = dict(enumerate(sorted(in_order, key=lambda t: _label(t).id == step.work.id)))
        at = _place_of(step.work, steps, otherwise=-1)
        return self.extended(step) if at < 0 else History(steps, at, step, self.works)

    def without(self, work_id: str) -> "History":
        """For any work but the present one."""
        stay = [n for n, text in sorted(self._steps.items()) if _label(text).id != work_id]
        steps = {place: self._steps[n] for place, n in enumerate(stay)}
        works = {id_: step for id_, step in self.works.items() if id_ != work_id}
        return History(steps, stay.index(self._at), self.present, works)


class _Label(msgspec.Struct, frozen=True):
    id: str = ""
    revision: str = ""


class _Labelled(msgspec.Struct):
    work: _Label = _Label()


def _label(text: str) -> _Label:
    """Whose step it is, without reading its scene."""
    return (noted(text, _Labelled) or _Labelled()).work


def _place_of(work: Work, steps: dict[int, str], otherwise: int) -> int:
    wanted = _Label(work.id, work.revision)
    return max((n for n, text in steps.items() if _label(text) == wanted), default=otherwise)
