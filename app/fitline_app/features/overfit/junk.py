"""Columns of pure noise, added to a small sample of the house sales."""

import numpy as np

from fitline.overfit import choose_training, junk_predictions
from fitline_app.model import LiveScene, built_in
from fitline_app.model.scene import MAX_JUNK, Data
from fitline_app.tables.table import Floats
from fitline_app.ui import Figure, View, dots
from fitline_app.ui.marks import predicted
from fitline_app.wording import count, number
from . import errors

TRAINING = 36
HELD_OUT = 300
_TRAINING = dots("junk-training", "--point", 9)
_HELD_OUT = dots("junk-held-out", "--card", 8, line_color="--squared", line_width=1.2)
FIGURE = Figure("junk-plot", (predicted.DIAGONAL, _HELD_OUT, _TRAINING))


def trial(seed: int) -> tuple[Floats, Floats]:
    """Prices and their predictions by count of junk columns, the training houses first."""
    houses = built_in("king-county").points(Data("king-county"))
    training = choose_training(houses.ids, TRAINING, seed)
    held_out = choose_training(houses.ids, TRAINING + HELD_OUT, seed) & ~training
    rows = np.concatenate((np.flatnonzero(training), np.flatnonzero(held_out)))
    x, y = houses.x[rows], houses.y[rows]
    return y, junk_predictions(x, y, np.arange(len(rows)) < TRAINING, MAX_JUNK, seed)


def draw(view: View, now: LiveScene) -> str:
    seed, junk = now.scene.seed, now.scene.junk
    prices, predictions = now.cache(trial, seed)
    parts = slice(TRAINING), slice(TRAINING, None)
    predicted.draw_axes(view, FIGURE, "price ($)", np.array([0, np.quantile(prices, 0.99)]))
    for each, rows in zip((_TRAINING, _HELD_OUT), parts, strict=True):
        predicted.draw(view, each, prices[rows], predictions[rows, junk])
    view.style(_HELD_OUT, fill_alpha=0)
    squares = (prices[:, None] - predictions) ** 2
    training, held_out = (np.sqrt(squares[rows].mean(axis=0)) for rows in parts)
    errors.draw(view, training, held_out, junk, 1.15 * float(held_out.max()), "Junk inputs")
    errors.figures(view, now, number(float(training[junk])), number(float(held_out[junk])))
    # Noise says nothing about prices, so if some of it does best, that is chance.
    best = errors.least(held_out, number)
    errors.star(view, now, held_out, best, "Lucky" if best else "Best")
    is_lucky = best > 0 and errors.may_judge(now)
    luck = " In this draw some junk happens to help: draw again." * is_lucky
    return (
        f"The prices of {TRAINING} King County houses (filled), fitted from living area and "
        f"{count(junk, 'column')} of random numbers. {HELD_OUT} others (hollow) are held out.{luck}"
    )
