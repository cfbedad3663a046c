"""The panels that open beside the Fit page's plot."""

from fitline_app.readout.checks import predict, residuals, table, without, working
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.units import Units

_PANELS = {
    "table": table.read_out,
    "residuals": residuals.read_out,
    "without": without.read_out,
    "predict": predict.read_out,
    "working": working.read_out,
}


def panels(view: View, now: Moment, units: Units) -> None:
    if not now.held:
        without.erase(view)
        predict.erase(view)
    for name, read_out in _PANELS.items():
        opened = now.shows_check(name)
        if not now.held:
            view.show(f"#{name}-panel", opened)
        if opened:
            read_out(view, now, units)
