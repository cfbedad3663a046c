"""A scene together with the points that it stands for."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from fitline import Fit
from .cache import Cache
from .points import Points, Source, line_of
from .scene import Data, Frame, Line, Part, Scene
from .units import Units


@dataclass(eq=False)
class LiveScene:
    scene: Scene
    source: Source
    points: Points
    cache: Cache = field(default_factory=Cache)
    # While a pointer is down: how things were before it went down.
    before: "LiveScene | None" = None

    def __post_init__(self) -> None:
        columns, data = self.source.table.columns, self.scene.data
        self.x_column, self.y_column = columns[data.x], columns[data.y]
        self.units = Units(self.scene.frame, self.x_column.kind, self.y_column.kind)
        self.locked = bool(self.scene.lesson and self.scene.lesson.lock_points)
        self.answer_hidden = bool(self.scene.lesson and self.scene.lesson.hide_answer)

    @classmethod
    def of(cls, scene: Scene, source: Source) -> "LiveScene":
        return cls(scene, source, source.points(scene.data))

    def with_scene(self, scene: Scene) -> "LiveScene":
        """For a scene with the same points."""
        return LiveScene(scene, self.source, self.points, self.cache, self.before)

    @property
    def held(self) -> bool:
        return self.before is not None

    @property
    def settled(self) -> "LiveScene":
        """What to draw from, for whatever should stay still under the pointer."""
        return self.before or self

    def hides(self, part: Part) -> bool:
        return bool(self.scene.lesson and part in self.scene.lesson.hide)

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
        holds = self.cache(_is_best, ghosts[0], self.source, earlier, self.scene.frame)
        return ghosts if holds else None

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


def _is_best(line: Line, source: Source, data: Data, frame: Frame) -> bool:
    best = source.points(data).best
    return bool(best) and frame.gap(line, line_of(best["squared"])) < 1e-9 * frame.height
