"""Undo and redo, in a form that the browser can keep for the server."""

import msgspec

from fitline_app.refusal import Refusal
from . import saved
from .framing import keep_preferences
from .scene import Scene

MAX_UNDO = 100
# The whole history must fit in the message that reopens a visit.
MAX_CHARACTERS = 500_000


class History:
    """Steps are numbered for good, so that a new one changes little of what is kept."""

    def __init__(self, steps: dict[int, str], at: int) -> None:
        self._steps = steps
        self._at = at

    @classmethod
    def starting(cls, scene: Scene) -> "History":
        return cls({0: saved.scene_text(scene)}, 0)

    @classmethod
    def from_kept(cls, kept: dict[str, str]) -> "History":
        try:
            first, at, last = msgspec.json.decode(kept["history"], type=tuple[int, int, int])
            steps = {n: kept[f"step-{n}"] for n in (at, *range(first, min(last, first + 999) + 1))}
        except (KeyError, msgspec.DecodeError):
            raise Refusal("The work that this tab had kept is damaged.") from None
        return cls(steps, at)

    def kept(self) -> dict[str, str]:
        span = f"[{min(self._steps)},{self._at},{max(self._steps)}]"
        return {"history": span, **{f"step-{n}": text for n, text in self._steps.items()}}

    def present(self) -> Scene:
        return saved.scene_from_text(self._steps[self._at])

    def can_move(self, by: int) -> bool:
        return self._at + by in self._steps

    def amended(self, scene: Scene) -> "History":
        return History({**self._steps, self._at: saved.scene_text(scene)}, self._at)

    def extended(self, scene: Scene) -> "History":
        at = self._at + 1
        steps = {at: saved.scene_text(scene)}
        room = MAX_CHARACTERS - len(steps[at])
        for n in range(self._at, self._at - MAX_UNDO, -1):
            if n not in self._steps or (room := room - len(self._steps[n])) < 0:
                break
            steps[n] = self._steps[n]
        return History(steps, at)

    def moved(self, by: int) -> "History":
        """One step back or forward, still looked at in the present way."""
        other = History(self._steps, self._at + by)
        then, now = other.present(), self.present()
        return other.amended(keep_preferences(then, now)) if then.lesson == now.lesson else other
