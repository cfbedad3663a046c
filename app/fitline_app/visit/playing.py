"""Playing gradient descent: the browser asks for each next frame after a pause."""

from fitline_app.scene.descent import Seek, walk_of
from fitline_app.scene.scene import MAX_STEPS
from fitline_app.visit.desk import Command, Desk


def _is_over(desk: Desk) -> bool:
    walk = walk_of(desk.now)
    last = walk.up_to(desk.now.scene.step)[-1]
    at_rest = walk.squared and walk.has_settled(last)
    return last.diverged or at_rest or desk.now.scene.step == MAX_STEPS


class Play(Command, frozen=True):
    """Play or pause."""

    def run(self, desk: Desk) -> None:
        if desk.playing:
            desk.playing = False
            return
        if _is_over(desk):
            desk.do(Seek(0))
        desk.playing = True
        Advance().run(desk)


class Advance(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        if not desk.playing:
            return
        # The first steps are the ones to watch. Later ones go by faster.
        step, desk.playing = desk.now.scene.step, False
        desk.do(Seek(min(MAX_STEPS, step + max(1, step // 30))))
        desk.playing = not _is_over(desk)
        if desk.playing:
            desk.context.effect("later", action={"do": "advance"}, wait=max(30, 200 - 10 * step))
