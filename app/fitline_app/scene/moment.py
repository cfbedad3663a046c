"""A scene together with the points that it stands for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from msgspec.structs import replace

from fitline import Fit
from fitline_app.scene.points import Points, Source, line_of
from fitline_app.scene.scene import Line, Part, Scene
from fitline_app.tables.table import Column

T = TypeVar("T")


class Memory:
    """One visitor's last result of each slow calculation."""

    def __init__(self) -> None:
        self._results: dict[str, tuple[object, Any]] = {}

    def recall(self, name: str, depends_on: object, work_out: Callable[[], T]) -> T:
        known = self._results.get(name)
        if known is None or known[0] != depends_on:
            self._results[name] = depends_on, work_out()
        result: T = self._results[name][1]
        return result


@dataclass
class Moment:
    scene: Scene
    source: Source
    points: Points
    memory: Memory = field(default_factory=Memory)
    # While a pointer is down: the moment before it went down.
    before: "Moment | None" = None

    @classmethod
    def of(cls, scene: Scene, source: Source, memory: Memory | None = None) -> "Moment":
        return cls(scene, source, source.points(scene.data), memory or Memory())

    def with_scene(self, scene: Scene) -> "Moment":
        """For a scene with the same points."""
        return Moment(scene, self.source, self.points, self.memory, self.before)

    @property
    def held(self) -> bool:
        return self.before is not None

    @property
    def moving_a_point(self) -> bool:
        return self.before is not None and self.before.scene.data is not self.scene.data

    @property
    def settled(self) -> "Moment":
        """What to derive axes and ranges from, so that they stay still under the pointer."""
        return self.before or self

    @property
    def x_column(self) -> Column:
        return self.source.table.columns[self.scene.data.x]

    @property
    def y_column(self) -> Column:
        return self.source.table.columns[self.scene.data.y]

    @property
    def locked(self) -> bool:
        return bool(self.scene.lesson and self.scene.lesson.lock_points)

    @property
    def answer_hidden(self) -> bool:
        return bool(self.scene.lesson and self.scene.lesson.hide_answer)

    def hides(self, part: Part) -> bool:
        return bool(self.scene.lesson and part in self.scene.lesson.hide)

    def shows_check(self, name: str) -> bool:
        """Whether one of the Fit page's panels is open, and the lesson allows it."""
        gives_answer = self.answer_hidden and name in ("without", "working")
        return bool(getattr(self.scene, name)) and not (gives_answer or self.hides("checks"))

    @property
    def shows_points(self) -> bool:
        """Two of the Overfitting page's experiments bring their own."""
        scene = self.scene
        is_made_up = scene.topic == "junk" or (scene.topic == "variance" and scene.truth != "yours")
        return not (scene.page == "overfit" and is_made_up)

    @property
    def ghosts(self) -> tuple[Line, Line] | None:
        """The lines from before the outlier, for as long as it is all that has changed since."""
        ghosts, data = self.scene.ghosts, self.scene.data
        outlier = min(data.edits, default=0)
        if not ghosts or outlier >= 0:
            return None
        earlier = replace(data, edits={i: at for i, at in data.edits.items() if i != outlier})
        if self.before and not earlier.edits.items() <= self.before.scene.data.edits.items():
            return None  # another point is being dragged, which spares a fit on every move

        def still_hold() -> bool:
            best, frame = self.source.points(earlier, self.points).best, self.scene.frame
            return (
                bool(best) and frame.gap(ghosts[0], line_of(best["squared"])) < 1e-9 * frame.height
            )

        return ghosts if self.memory.recall("ghosts", (ghosts, earlier), still_hold) else None

    @property
    def shows_best(self) -> bool:
        return self.scene.best and not self.answer_hidden and bool(self.points.best)

    @property
    def best(self) -> Fit | None:
        """The best line under the chosen loss."""
        return self.points.best.get(self.scene.loss)

    @property
    def missed_line(self) -> Line:
        """The line whose misses are drawn."""
        if self.scene.misses_of == "best" and self.best and not self.answer_hidden:
            return line_of(self.best)
        return self.scene.line
