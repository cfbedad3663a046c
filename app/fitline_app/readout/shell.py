"""What every page shows around its plot: the data menu, the lesson and the settings."""

from fitline_app.datasets import CATALOGUE
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.scene import PREFERENCES, Lesson
from fitline_app.tables import account


def data_menu(view: View, now: Moment, put_aside: tuple[str, str] | None) -> None:
    """`put_aside` is the name and title of the user's last table, which stays on offer."""
    others = dict(filter(None, [put_aside, (now.source.name, now.source.title)]))
    # Bokeh finds the chosen option by its label, so no two may be equal.
    own = [
        (name, title[:40] + " " * n)
        for n, (name, title) in enumerate(others.items(), 1)
        if name not in CATALOGUE
    ]
    view.model("data", options=[*own, *((name, about.title) for name, about in CATALOGUE.items())])


def shell(view: View, now: Moment) -> None:
    scene, source = now.scene, now.source
    for field in PREFERENCES:
        view.control(field, getattr(scene, field))
    view.control("data", source.name)
    for name in ("data", "clear", "scatter", "add-outlier"):
        view.model(name, disabled=now.locked)
    view.text("#credit", now.memory.recall("credit", _columns(now), lambda: _credit(now)))

    lesson = scene.lesson or Lesson()
    hidden = {
        *lesson.hide,
        *["answer", "pages"] * lesson.hide_answer,
        *["editing"] * lesson.lock_points,
    }
    view.element("body", data_hide=" ".join(sorted(hidden)), data_loss=scene.loss)
    view.show(".in-lesson", scene.lesson is not None)
    view.show("#lead", not (lesson.title or lesson.instructions))
    view.text("#lesson-title", lesson.title)
    view.text("#lesson-instructions", lesson.instructions)


def _columns(now: Moment) -> tuple[object, ...]:
    return now.source.name, now.scene.data.x, now.scene.data.y


def _credit(now: Moment) -> str:
    notes = [
        now.source.credit,
        account.left_out(now.source.table, [now.scene.data.x, now.scene.data.y]),
        account.passed_over(now.source.table),
    ]
    if now.x_column.kind == "date":
        notes.append("x counts days since 1970-01-01, so the slope is per day.")
    return " ".join(filter(None, notes))


def status(view: View, *sentences: str) -> None:
    view.text("#status", " ".join(filter(None, sentences)))
