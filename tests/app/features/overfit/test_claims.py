"""The verdicts of the Overfitting page agree with the figures beside them."""

import re

import numpy as np
import pytest

from tests.app.driver import Visitor


def figure(visitor, selector):
    return float(visitor.text(selector).replace(",", "").replace("×10⁻", "e-").translate(DIGITS))


DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def test_a_curve_that_can_follow_the_wave_has_no_bias():
    visitor = Visitor("overfit").set(topic="variance", sample=13, degree=12)
    assert visitor.text("#bias-part") == "0"
    assert np.abs(visitor.column("mean-fit", "y") - visitor.column("truth", "y")).max() < 1e-3


@pytest.mark.parametrize("sample", [5, 13, 200])
@pytest.mark.parametrize("noise", [0, 0.01, 0.3, 1])
@pytest.mark.parametrize("truth", ["wave", "bend", "line"])
def test_stiff_and_loose_agree_with_the_figures(truth, noise, sample):
    visitor = Visitor("overfit").set(topic="variance", truth=truth, noise=noise, sample=sample)
    rows = []
    for degree in range(min(sample, 13)):
        visitor.set(degree=degree)
        parts = [figure(visitor, f"#{name}-part") for name in ("bias", "variance", "expected")]
        rows.append((*parts, visitor.text("#status")))
    least = min(row[2] for row in rows)
    for bias, variance, error, text in rows:
        assert ("No degree has a lower error" in text) == (error == least)
        if error > least:
            best = rows[int(re.search(r"Degree (\d+)", text)[1])]
            assert best[2] == least
            assert "stiff" not in text or bias > best[0]
            assert "loose" not in text or variance - best[1] > max(0, best[0] - bias)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("noise", [0, 0.2, 3])
def test_the_verdict_on_a_degree_agrees_with_its_errors(noise, seed):
    x = np.arange(1, 16) / 3
    y = x**2 + noise * np.random.default_rng(seed).normal(size=15)
    visitor, rows = Visitor("overfit").load_points(x, y).set(seed=seed), []
    for degree in range(10):
        errors = [
            figure(visitor.set(degree=degree), f"#{n}-rmse") for n in ("training", "held-out")
        ]
        rows.append((*errors, visitor.text("#status")))
    best = min(rows, key=lambda row: row[1])
    assert visitor.view["d:least-error"]["x"] == [rows.index(best)]
    for training, held_out, text in rows:
        assert "Overfitted" not in text or (training < best[0] and held_out > best[1])
        assert "stiff" not in text or (training > best[0] and held_out > best[1])
        assert "as well" not in text or held_out <= 1.101 * best[1]
        assert "does best" not in text or held_out == best[1]
