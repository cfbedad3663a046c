"""The More inputs page fits the points in use, and says truly what a tick did."""

import numpy as np
from pytest import approx

from tests.app.driver import Visitor


def test_inputs_use_the_dragged_points_and_leave_out_added_ones():
    visitor = Visitor("inputs").do("open", value="stack-loss")
    visitor.do("place", id=0, x=75, y=30).do("remove", id=1).do("place", id=-1, x=60, y=9)
    points, water = visitor.now.points, visitor.now.source.table.columns[2].values
    inputs = np.column_stack([points.x[:-1], np.delete(water, 1), np.ones(20)])
    weights = np.linalg.lstsq(inputs, points.y[:-1])[0]
    assert [float(visitor.text(f"#weight-{n}")) for n in (0, 1)] == approx(weights[:2], rel=1e-4)
    assert "1 lack" in visitor.text("#status")


def test_a_tick_is_compared_with_the_score_just_shown_or_names_its_rows():
    visitor = Visitor("inputs").do("open", value="penguins")
    before = visitor.text("#mse")
    after = visitor.do("tick", column=4, value=True).text("#mse")
    assert visitor.text("#last-tick").startswith(
        f"Ticking Species takes the MSE from {before} to {after}"
    )
    after = visitor.do("tick", column=5, value=True).text("#mse")
    assert visitor.text("#last-tick").startswith(
        f"On the 333 points that have Sex, ticking it takes the MSE from 113,574 to {after}"
    )
    assert "333 points" in visitor.do("tick", column=5, value=False).text("#last-tick")


def test_a_fall_is_not_rounded_to_all_of_it():
    rows = "".join(f"{n % 3},{100 * n + n % 2},{n}\n" for n in range(12))
    visitor = Visitor("inputs").load("a,b,c\n" + rows).do("tick", column=2, value=True)
    assert float(visitor.text("#mse")) > 0
    assert "100%" not in visitor.text("#last-tick")
