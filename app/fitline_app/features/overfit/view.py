"""What the three topics share: their sliders, their seed and whose points they use."""

from fitline_app.datasets import CATALOGUE
from fitline_app.model import LiveScene, Scene, Source, built_in, framing
from fitline_app.model.shared import points_in_view
from fitline_app.ui import View
from fitline_app.wording import number
from . import degree, errors, junk, variance

FIGURES = degree.FIGURE, errors.FIGURE, variance.SAMPLES, variance.PARTS, junk.FIGURE
_TOPICS = {"degree": degree.draw, "variance": variance.draw, "junk": junk.draw}


def _uses_points(scene: Scene) -> bool:
    return scene.topic == "degree" or (scene.topic == "variance" and scene.truth == "yours")


def in_view(now: LiveScene) -> tuple[Scene, Source]:
    if _uses_points(now.scene):
        return points_in_view(now, keep_rows=True)  # the choice of training points goes by row
    source = built_in("starter")
    return framing.opening(source, after=now.scene), source


def draw(view: View, now: LiveScene) -> None:
    scene = now.scene
    view.element("body", data_topic=scene.topic)
    if not _uses_points(scene):
        view.show(".toolbar, #credit, #changes", False)
    if scene.topic == "junk":
        view.text("#houses-credit", CATALOGUE["king-county"].credit)
    for name in ("degree", "sample", "noise", "junk"):
        view.slider(name, getattr(scene, name), number(getattr(scene, name)))
    view.part(degree.draw_points, now.settled)
    said = view.status(_TOPICS[scene.topic](view, now))
    view.text("#announcement", "" if now.held else said)
