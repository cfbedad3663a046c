"""The legend's switches, the table that compares its lines, and what the sliders are called."""

from fitline_app.model import LiveScene
from fitline_app.ui import NAMES, View, score
from fitline_app.ui.marks.lines import LOOKS


def draw(view: View, now: LiveScene) -> None:
    # While the user is placing their line, the legend does not offer the answers.
    offers_best = not now.answer_hidden and now.switched_on != ("yours",)
    for name in LOOKS if offers_best else ["yours"]:
        view.show(f"#{name}-row")
        view.control(f"show-{name}", name in now.switched_on)
    if now.focus:
        view.element(f"#{now.focus}-row button", aria_pressed="true")
    if now.points.hold == ("slope", 0):
        view.text("#squared-name", "Mean")
        view.text("#absolute-name", "Median")
    if hold := now.scene.hold:
        view.control(f"hold-{hold}", True)
        view.text(f"#{hold}-name", f"{hold.title()}, held")
        view.element(f"#{hold}-name", data_held=True)
    if "yours" not in now.switched_on:
        view.text("#your-line-name", "Your line (not shown)")
        view.element(".your-line", data_off=not hold)


def draw_comparison(view: View, now: LiveScene) -> None:
    view.show("#comparison")
    for name in now.lines:
        found = now.score if now.score and name == now.focus else now.score_of(name)
        view.show(f"#{name}-scores")
        for loss in NAMES:
            view.text(f"#{name}-line-{loss}", score.write_loss(now, found, loss))
