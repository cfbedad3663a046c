"""Columns of pure noise, added to a small sample of the house sales."""

import numpy as np

from fitline.overfit import choose_training, junk_predictions
from fitline_app.readout.inputs import predicted_against_actual
from fitline_app.readout.overfit import errors
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import built_in
from fitline_app.scene.scene import MAX_JUNK, Data
from fitline_app.tables.table import Floats
from fitline_app.wording import count, number

TRAINING = 36
HELD_OUT = 300


def trial(seed: int) -> tuple[Floats, Floats]:
    """Prices and their predictions by count of junk columns, the training houses first."""
    houses = built_in("king-county").points(Data("king-county"))
    training = choose_training(houses.ids, TRAINING, seed)
    held_out = choose_training(houses.ids, TRAINING + HELD_OUT, seed) & ~training
    rows = np.concatenate((np.flatnonzero(training), np.flatnonzero(held_out)))
    x, y = houses.x[rows], houses.y[rows]
    return y, junk_predictions(x, y, np.arange(len(rows)) < TRAINING, MAX_JUNK, seed)


def read_out(view: View, now: Moment) -> str:
    seed, junk = now.scene.seed, now.scene.junk
    prices, predictions = now.memory.recall("junk", seed, lambda: trial(seed))
    parts = {"junk-training": slice(TRAINING), "junk-held-out": slice(TRAINING, None)}
    sets = {name: (prices[rows], predictions[rows, junk]) for name, rows in parts.items()}
    predicted_against_actual(
        view, "junk-plot", "price ($)", np.array([0, np.quantile(prices, 0.99)]), sets
    )
    view.model("junk-held-out-glyph", fill_alpha=0)
    squares = (prices[:, None] - predictions) ** 2
    training, held_out = (np.sqrt(squares[rows].mean(axis=0)) for rows in parts.values())
    errors.draw(view, training, held_out, junk, 1.15 * float(held_out.max()), "Junk inputs")
    errors.figures(view, now, number(float(training[junk])), number(float(held_out[junk])))
    # Noise says nothing about prices, so if some of it does best, that is chance.
    best = errors.least(held_out, number)
    errors.star(view, now, held_out, best, "Lucky" if best else "Best")
    luck = " In this draw some junk happens to help: draw again." * (
        best > 0 and errors.may_judge(now)
    )
    return (
        f"The prices of {TRAINING} King County houses (filled), fitted from living area and "
        f"{count(junk, 'column')} of random numbers. {HELD_OUT} others (hollow) are held out.{luck}"
    )
