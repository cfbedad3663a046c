"""The five ready-made lessons. docs/teaching.md says how to teach each."""

from msgspec.structs import replace

from fitline_app.model import built_in, framing
from fitline_app.model.scene import Data, Lesson, Scene


def _on(name: str, lesson: Lesson, **settings: object) -> Scene:
    return replace(framing.opening(built_in(name)), lesson=lesson, **settings)


_GUESS = Lesson(
    "Guess, score, reveal",
    "Place the line by eye, then use the score to improve it. "
    "Switch on Best fit only when you can do no better.",
    lock_points=True,
    hide=("data", "outlier", "checks", "pages"),
)
_OUTLIER = Lesson(
    "Where an outlier hurts",
    "Drag the ringed point up and down in the middle, then at the far right. "
    "Where does it tilt the lines most?",
    hide=("line", "outlier", "pages"),
)
_ANSCOMBE = Lesson(
    "Four sets, one line",
    "Open Anscombe 1 to 4 from the data menu. The squared-error line hardly changes. "
    "What do the residuals say about each?",
    hide=("outlier", "pages"),
)
_DESCENT = Lesson(
    "Break gradient descent",
    "Play, then raise the learning rate and play again. Find the fastest rate that still settles.",
    hide=("pages",),
)
_OVERFIT = Lesson(
    "Too good to be true",
    "Raise the degree until the curve hits every filled point. "
    "Which degree would you trust with a new point?",
    hide=("pages",),
)
_RINGED = {"data": Data("starter", edits={-1: (5, 9.5)}), "selected": -1}
_BEST_LINES = {"yours": False, "best": True, "misses_of": "best"}
LESSONS = [
    _on("salary", _GUESS),
    _on("starter", _OUTLIER, without=True, **_BEST_LINES, **_RINGED),
    _on("anscombe-1", _ANSCOMBE, residuals=True, misses=False, **_BEST_LINES),
    _on("starter", _DESCENT, page="descent", standardise=True),
    _on("starter", _OVERFIT, page="overfit"),
]
