import numpy as np
import pytest
from pytest import approx

from fitline_app.features.overfit import junk
from fitline_app.model.framing import OPENING_SEED
from tests.app.driver import Visitor


def test_the_bars_add_up_to_the_error_really_made():
    visitor = Visitor("overfit").set(topic="variance")
    assert visitor.column("parts", "variance") == approx(visitor.column("measured", "y"), rel=0.05)


@pytest.mark.parametrize("seed", range(10))
def test_junk_lowers_the_training_error_and_raises_the_held_out_one(seed):
    prices, predictions = junk.trial(seed)
    squares = (prices[:, None] - predictions) ** 2
    training, held_out = (
        squares[: junk.TRAINING].mean(axis=0),
        squares[junk.TRAINING :].mean(axis=0),
    )
    assert (np.diff(training) < 0).all()
    assert held_out[-1] > 1.3 * held_out[0]


def test_junk_inputs_open_on_a_typical_draw():
    def rise(seed):
        prices, predictions = junk.trial(seed)
        errors = ((prices[:, None] - predictions)[junk.TRAINING :] ** 2).mean(axis=0)
        return errors[1:].mean() / errors[0]

    low, high = np.quantile([rise(seed) for seed in range(100)], [0.25, 0.75])
    assert low < rise(OPENING_SEED) < high
    visitor = Visitor("overfit").set(topic="junk")
    assert [visitor.view["d:least-error"][name] for name in ("x", "text")] == [[0], ["Best"]]
    assert visitor.set(seed=0).view["d:least-error"]["text"] == ["Lucky"]
    assert "happens to help" in visitor.text("#status")
