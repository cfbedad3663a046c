"""The five ready-made lessons. docs/teaching.md says how to teach each."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from fitline_app.model import built_in, framing
from fitline_app.model.scene import Lesson, Line, Scene


@dataclass(frozen=True)
class Plan:
    lesson: Lesson
    data: str
    settings: dict[str, object] = field(default_factory=dict)
    added: tuple[tuple[float, float], ...] = ()

    def scene(self) -> Scene:
        scene = framing.opening(built_in(self.data))
        edits = {-n: at for n, at in enumerate(self.added, 1)}
        data = replace(scene.data, edits=edits)
        return replace(scene, data=data, lesson=self.lesson, **self.settings)


LESSONS = [
    Plan(
        Lesson(
            "Guess, score, reveal",
            "Place the line by eye, then use the score to improve it. "
            "Switch on Best fit only when you can do no better.",
            lock_points=True,
            hide=("data", "outlier", "checks", "pages"),
        ),
        "salary",
    ),
    Plan(
        Lesson(
            "Where an outlier hurts",
            "Drag the ringed point up and down in the middle, then at the far right. "
            "Where does it tilt the lines most?",
            hide=("line", "outlier", "pages"),
        ),
        "starter",
        {"best": True, "misses_of": "best", "selected": -1, "without": True, "line": Line(0.6, 2)},
        added=((5, 9.5),),
    ),
    Plan(
        Lesson(
            "Four sets, one line",
            "Open Anscombe 1 to 4 from the data menu. The squared-error line hardly changes. "
            "What do the misses below say about each?",
            hide=("outlier", "pages"),
        ),
        "anscombe-1",
        {"best": True, "misses_of": "best", "residuals": True, "misses": False},
    ),
    Plan(
        Lesson(
            "Break gradient descent",
            "Play, then raise the learning rate and play again. "
            "Find the fastest rate that still settles.",
            hide=("pages",),
        ),
        "starter",
        {"page": "descent", "standardise": True},
    ),
    Plan(
        Lesson(
            "Too good to be true",
            "Raise the degree until the curve hits every filled point. "
            "Which degree would you trust with a new point?",
            hide=("pages",),
        ),
        "starter",
        {"page": "overfit"},
    ),
]
