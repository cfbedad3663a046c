"""The Overfitting page, which has three topics."""

from fitline_app.datasets import CATALOGUE
from fitline_app.readout.lines import slider
from fitline_app.readout.overfit import degree, junk, variance
from fitline_app.readout.shell import shell, status
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.wording import number

_TOPICS = {"degree": degree.read_out, "variance": variance.read_out, "junk": junk.read_out}


def read_out(now: Moment) -> View:
    view, scene = View(), now.scene
    if not now.held:
        shell(view, now)
        view.element("body", data_topic=scene.topic)
        view.show(".toolbar", now.shows_points)
        if scene.topic == "junk":
            view.text("#credit", CATALOGUE["king-county"].credit)
        elif not now.shows_points:
            view.text("#credit", "")
    for name in ("degree", "sample", "noise", "junk"):
        slider(view, name, getattr(scene, name), number(getattr(scene, name)))
    sentence = _TOPICS[scene.topic](view, now)
    status(view, sentence)
    if not now.held:
        view.text("#announcement", sentence)
    return view
