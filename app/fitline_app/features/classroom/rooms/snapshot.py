"""A room as last read, and what follows from it: the round's points, scores and standings."""

from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

import msgspec
import numpy as np
from msgspec.structs import replace

from fitline import Loss
from fitline.losses import LOSSES
from fitline_app.model import LiveScene, Points, Source, is_own_table, loss_of, saved
from fitline_app.model.scene import Data, Lesson, Line, Scene
from fitline_app.refusal import Refusal
from fitline_app.tables.table import Column, Table
from .room import MAX_POINTS, Member, Result, Room


def pack_round(now: LiveScene) -> bytes:
    """The points and the way to look at them, with no trace of the answer or of other columns."""
    scene, source = now.scene, now.source
    data = replace(scene.data, sigma=None, sigmas={}, row_names={}, label=None, group=None)
    points = source.points(data)
    if not points.best:
        raise Refusal("A class needs at least two points with different x.")
    if len(points) > MAX_POINTS:
        raise Refusal(f"A class can use at most {MAX_POINTS:,} points, as every phone draws them.")
    if is_own_table(source.name):
        axes = ((now.x_column, points.x), (now.y_column, points.y))
        columns = tuple(Column(column.name, column.kind, values) for column, values in axes)
        source = saved.own_source("Class points", Table(columns))
        data = Data(source.name)
    level = Line(0, scene.shown.point(0.5, 0.5)[1])
    plain = Scene(data, level, scene.shown, lesson=Lesson(lock_points=True))
    return saved.to_file(replace(plain, loss=scene.loss, misses=scene.misses), source)


@dataclass(frozen=True, eq=False)
class Round:
    scene: Scene
    source: Source
    points: Points
    # The same points as students have them until the reveal: with no best lines to let slip.
    unsolved: Points

    @classmethod
    def unpack(cls, packed: bytes) -> "Round":
        scene, source = saved.from_file(packed).whole()
        points = source.points(scene.data)
        unsolved = Points(points.ids, points.x, points.y)
        unsolved.best = {}
        return cls(scene, source, points, unsolved)


@dataclass(frozen=True, eq=False)
class Snapshot:
    room: Room
    round: Round
    everyone: dict[str, Member]  # in the order of joining, with those who were removed
    earlier_results: bytes

    @cached_property
    def members(self) -> dict[str, Member]:
        removed = set(self.room.removed)
        return {id_: each for id_, each in self.everyone.items() if id_ not in removed}

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {id_: n for n, id_ in enumerate(self.everyone, 1)}

    @cached_property
    def names(self) -> dict[str, str]:
        """As the projector shows them."""
        if self.room.hide_names:
            return {id_: f"Student {n}" for id_, n in self.numbers.items()}
        return {id_: member.name for id_, member in self.everyone.items()}

    @cached_property
    def entrants(self) -> dict[str, Member]:
        members, now = self.members.items(), self.room.round
        return {id_: m for id_, m in members if m.round == now and m.ruling != "removed"}

    @cached_property
    def guesses(self) -> dict[str, Line]:
        return {id_: each.line for id_, each in self.entrants.items() if each.line}

    @cached_property
    def measurements(self) -> dict[str, tuple[float, float]]:
        return {id_: each.measurement for id_, each in self.entrants.items() if each.measurement}

    @cached_property
    def errors(self) -> dict[Loss, dict[str, float]]:
        """By loss, each guess's error, the least first."""
        errors: dict[Loss, dict[str, float]] = {loss: {} for loss in LOSSES}
        for id_, guess in self.guesses.items():
            score = self.round.points.score(guess)
            for loss, each in errors.items():
                each[id_] = loss_of(score, loss)
        return {
            loss: dict(sorted(each.items(), key=itemgetter(1))) for loss, each in errors.items()
        }

    def place(self, member: str, loss: Loss) -> int:
        """Equal errors share a place."""
        errors = self.errors[loss]
        return 1 + sum(other < errors[member] for other in errors.values())

    @cached_property
    def median(self) -> Line | None:
        """The median slope, at the median height over the middle of the points."""
        if not self.guesses:
            return None
        middle = float(self.round.points.x.mean())
        slope, height = np.median([(g.slope, g.at(middle)) for g in self.guesses.values()], axis=0)
        return Line(float(slope), float(height - slope * middle))

    def results(self) -> list[Result]:
        """Of every round so far."""
        mse, mae = self.errors["squared"], self.errors["absolute"]
        errors = {id_: (mse[id_], mae[id_]) for id_ in self.guesses}
        return msgspec.json.decode(self.earlier_results, type=list[Result]) + [
            Result(m.round, m.name, m.line, errors.get(id_), m.measurement, id_, self.room.pool)
            for id_, m in self.entrants.items()
            if m.line or m.measurement
        ]

    def pooled(self) -> Source:
        return pool_of(self.room.pool or ("x", "y"), self.measurements)


def pool_of(names: tuple[str, str], measurements: dict[str, tuple[float, float]]) -> Source:
    values = np.array(list(measurements.values())).reshape(-1, 2)
    columns = tuple(Column(name, "number", values[:, n]) for n, name in enumerate(names))
    return saved.own_source("Our class", Table(columns))
