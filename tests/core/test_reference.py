"""Published and independently computed answers."""

import json
from fractions import Fraction

import numpy as np
import pytest

import fitline
from tests.core.oracles import coefficients
from tests.reference import FOLDER, needs_reference

pytestmark = needs_reference

NIST_SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST_SETS += [f"Wampler{number}" for number in range(1, 6)]
CLASSIC = FOLDER / "classic" / "expected.json"
CLASSIC_FITS = json.loads(CLASSIC.read_text())["fits"] if CLASSIC.exists() else {}


def nist_fit(name):
    certified = json.loads((FOLDER / "nist" / "certified.json").read_text())[name]
    table = np.loadtxt(FOLDER / "nist" / certified["file"], skiprows=60)
    X, y = table[:, 1:], table[:, 0]
    if (certified.get("degree") or 1) > 1:
        return fitline.fit_polynomial(X, y, certified["degree"]).summary(), certified
    return fitline.fit(X, y, intercept=certified["intercept"]).summary(), certified


def digits(found, certified):
    """Correct digits in the worst figure, of NIST's 15. For a 0, decimal places."""
    pairs = zip(map(Fraction, found), map(Fraction, certified), strict=True)
    worst = max(abs(ours - theirs) / (abs(theirs) or 1) for ours, theirs in pairs)
    return -np.log10(max(float(worst), 1e-15))


@pytest.mark.parametrize("name", NIST_SETS)
def test_nist_to_thirteen_digits(name):
    summary, certified = nist_fit(name)
    estimates = digits(summary.coefficients, certified["coefficients"])
    errors = digits(summary.standard_errors, certified["standard_errors"])
    print(f"{name}: {estimates:.1f} digits, and {errors:.1f} in the standard errors")
    assert min(estimates, errors) >= 13
    assert digits([summary.s, summary.r2], [certified["residual_sd"], certified["r_squared"]]) >= 13


@pytest.mark.parametrize("name", CLASSIC_FITS)
def test_classic_answers(name):
    expected = CLASSIC_FITS[name]
    path = FOLDER / "classic" / expected["file"]
    header = path.read_text().partition("\n")[0].split(",")
    columns = [header.index(column) for column in [*expected["x"], expected["y"]]]
    table = np.genfromtxt(path, delimiter=",", skip_header=1, usecols=columns)
    table = table[~np.isnan(table).any(axis=1)]
    assert len(table) == expected["rows_used"]

    squared, ols = fitline.fit(table[:, :-1], table[:, -1]), expected["ols"]
    assert coefficients(squared) == pytest.approx(ols["coefficients"], rel=1e-13, abs=0)
    figures = [squared.r2, squared.mse, squared.mae]
    assert figures == pytest.approx([ols["r_squared"], ols["mse"], ols["mae"]], rel=1e-12)

    absolute, lad = fitline.fit(table[:, :-1], table[:, -1], "absolute"), expected["lad"]
    assert absolute.mae == pytest.approx(lad["mae"], rel=1e-13)
    assert absolute.unique == lad["unique"]
    answers = [lad["coefficients"]] if lad["unique"] else lad["optimal_vertices"]
    assert any(coefficients(absolute) == pytest.approx(answer, rel=1e-12) for answer in answers)
