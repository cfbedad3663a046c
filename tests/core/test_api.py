"""What goes in, what comes out, and what is refused."""

import doctest
import pickle
import re
import statistics
import subprocess
import sys
import tracemalloc
from dataclasses import FrozenInstanceError
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas
import pytest

import fitline
from tests.core import awkward
from tests.core.oracles import coefficients, fractions, inner, least_squares, plane_rows

X = [1.0, 2.0, 3.0, 5.0, 8.0]
Y = [2.0, 1.0, 4.0, 6.0, 7.5]


@pytest.fixture(params=["squared", "absolute"])
def loss(request):
    return request.param


@pytest.mark.parametrize(("n", "p"), [(12, 1), (5000, 1), (40, 3)])
def test_figures_follow_their_definitions(loss, n, p):
    inputs, y = awkward.scattered(np.random.default_rng(0), n, p)
    fit = fitline.fit(inputs, y, loss)
    misses = y - inputs @ fit.weights - fit.intercept
    for result in [fit, fitline.score(inputs, y, fit.weights, fit.intercept)]:
        assert result.residuals == pytest.approx(misses, abs=1e-12)
        assert result.mse == pytest.approx(np.mean(misses**2))
        assert result.rmse == pytest.approx(np.mean(misses**2) ** 0.5)
        assert result.mae == pytest.approx(np.mean(abs(misses)))
        assert result.r2 == pytest.approx(1 - np.mean(misses**2) / y.var())
    assert fit.predict(inputs) == pytest.approx(y - misses)
    assert fit.r == (pytest.approx(np.corrcoef(inputs[:, 0], y)[0, 1]) if p == 1 else None)
    assert len(fit.through) == (p + 1 if loss == "absolute" else 0)
    assert not fit.residuals[list(fit.through)].any()


@pytest.mark.parametrize(("n", "p"), [(12, 1), (200, 1), (20, 2)])
def test_residuals_survive_a_huge_offset(n, p):
    inputs, y = awkward.timestamps(np.random.default_rng(1), n, p)
    rows = plane_rows(inputs)
    exact = least_squares(rows, y)
    expected = [float(b - inner(row, exact)) for row, b in zip(rows, fractions(y), strict=True)]
    assert fitline.fit(inputs, y).residuals == pytest.approx(expected, abs=1e-13)


@pytest.mark.parametrize("scale", [2.0**-700, 2.0**-330, 2.0**480])
@pytest.mark.parametrize("n", [9, 3000])
def test_units_and_order_change_nothing(loss, scale, n):
    inputs, y = awkward.scattered(np.random.default_rng(2), n, 1)
    plain = fitline.fit(inputs, y, loss)
    scaled = fitline.fit(inputs[::-1] * scale, y[::-1] * scale, loss)
    assert [scaled.slope, scaled.intercept / scale, scaled.rmse / scale, scaled.r2, scaled.r] == (
        pytest.approx([plain.slope, plain.intercept, plain.rmse, plain.r2, plain.r], rel=1e-12)
    )


@pytest.mark.parametrize("n", [3, 100])
def test_flat_y_has_no_correlation(loss, n):
    fit = fitline.fit(np.arange(n), [0.1] * n, loss)
    assert (fit.slope, fit.intercept, fit.mse, fit.r, fit.r2) == (0, 0.1, 0, None, None)


def test_a_hand_placed_line_can_be_worse_than_the_mean():
    result = fitline.score([0, 1], [0, 2], -2, 2)
    assert (result.residuals.tolist(), result.mse, result.mae, result.r2) == ([-2, 2], 4, 2, -3)
    assert fitline.score([3], [7], 2.0, 0.0).r2 is None


@pytest.mark.parametrize("make", [awkward.scattered, awkward.timestamps, awkward.far_scales])
@pytest.mark.parametrize("n", [7, 400])
def test_moments_against_the_standard_library(make, n):
    inputs, y = make(np.random.default_rng(3), n, 1)
    found, xs, ys = fitline.moments(inputs, y), fractions(inputs[:, 0]), fractions(y)
    assert [found.mean_x, found.mean_y] == [float(statistics.mean(v)) for v in (xs, ys)]
    variances = [statistics.pvariance(v) for v in (xs, ys)]
    assert [found.variance_x, found.variance_y] == [float(v) for v in variances]
    covariance = inner(xs, ys) / n - statistics.mean(xs) * statistics.mean(ys)
    assert found.covariance == float(covariance)
    assert found.r**2 == pytest.approx(float(covariance**2 / variances[0] / variances[1]), 1e-15)


def test_correlation_at_its_limits():
    assert fitline.moments([1, 2, 3], [9, 6, 3]).r == -1
    assert fitline.moments([1, 1], [2, 3]).r is None
    assert fitline.moments([1], [2]) == fitline.Moments(1, 2, 0, 0, 0, None)


@pytest.mark.parametrize("p", [1, 2])
def test_results_are_frozen_and_own_their_data(loss, p):
    inputs, y = awkward.scattered(np.random.default_rng(4), 9, p)

    def results():
        return [
            fitline.fit(inputs, y, loss),
            fitline.score(inputs, y, [1] * p, 0),
            fitline.fit_polynomial(inputs[:, 0], y, 2, loss),
        ]

    expected = [(repr(result), result.mse, result.r2) for result in results()]
    unread = results()
    inputs[:], y[:] = 0, 0
    assert [(repr(result), result.mse, result.r2) for result in unread] == expected
    for result in unread:
        assert pickle.loads(pickle.dumps(result)).mae == result.mae
        with pytest.raises(FrozenInstanceError):
            result.mse = 0
        with pytest.raises(ValueError, match="read-only"):
            result.residuals[0] = 0


@pytest.mark.parametrize("convert", [tuple, np.float32, np.vstack, lambda v: np.repeat(v, 2)[::2]])
def test_any_kind_of_sequence(loss, convert):
    expected = coefficients(fitline.fit(X, Y, loss))
    assert coefficients(fitline.fit(convert(X), convert(Y), loss)) == expected


def test_data_frames():
    frame = pandas.DataFrame({"age": X, "smokes": [True, False, True, True, False], "cost": Y})
    fit = fitline.fit(frame[["age", "smokes"]], frame["cost"])
    assert coefficients(fit) == coefficients(fitline.fit(np.c_[X, [1, 0, 1, 1, 0]], Y))
    with pytest.raises(fitline.NoFit, match="age and months repeat"):
        fitline.fit(frame.assign(months=12 * frame["age"]), Y)


def test_labelled_inputs_are_found_by_label(loss):
    frame = pandas.DataFrame({"a": X, "b": Y, "who": list("vwxyz")})
    y = 2 * frame["a"] - 3 * frame["b"]
    fit = fitline.fit(frame[["a", "b"]], y, loss)
    for asked in (frame[["b", "a"]], frame, pandas.DataFrame(np.c_[X, Y]), np.c_[X, Y]):
        assert fit.predict(asked) == pytest.approx(y.to_numpy())
    assert fit.predict(frame.loc[1, ["b", "a"]]) == pytest.approx(y[1])
    assert fitline.fit(frame[["a"]], y).predict(frame.loc[1, ["b", "a"]]).shape == (1,)
    assert fitline.score(frame[["a", "b"]], y, pandas.Series({"b": -3, "a": 2}), 0).mse == 0
    for other in (fit, fitline.fit(frame[["a"]], y), fitline.fit_polynomial(frame[["a"]], y, 2)):
        with pytest.raises(ValueError, match="no input called 'a'"):
            other.predict(frame[["b"]])


def test_exact_kinds_of_number_are_taken():
    x = [Decimal("1"), Fraction(2), np.float32(3), 5, 8.0]
    assert coefficients(fitline.fit(x, Y)) == coefficients(fitline.fit(X, Y))


@pytest.mark.parametrize("kind", ["float16", "float32"])
@pytest.mark.parametrize("seed", range(5))
def test_a_repeat_is_judged_by_the_digits_that_it_was_stored_with(loss, kind, seed):
    feet, other, y = np.random.default_rng(seed).uniform(1, 90, (3, 10 + 100 * seed))
    frame = pandas.DataFrame({"feet": feet, "other": other, "metres": feet * 0.3048})
    narrow = frame.astype(kind)
    for inputs in (
        narrow,
        narrow.to_numpy(),
        list(narrow.to_numpy()),
        frame.astype({"feet": kind}),
    ):
        with pytest.raises(fitline.NoFit, match="feet and metres repeat"):
            fitline.fit(inputs, y, loss, names=list(frame))
    # One coarse column does not blur the fine ones beside it.
    assert fitline.fit(narrow[["other"]].assign(seconds=1.7e9 + feet), y, loss).mae > 0


def test_predict_keeps_the_shape_of_its_question():
    line, plane = fitline.fit([0, 1], [1, 3]), fitline.fit([[0, 0], [1, 0], [0, 1]], [1, 2, 4])
    assert [type(line.predict(2)), type(plane.predict([1, 1]))] == [float, float]
    assert line.predict([2, 3]).tolist() == line.predict([[2], [3]]).tolist() == [5, 7]
    assert plane.predict([[1, 1], [2, 0]]).tolist() == [5, 3]
    with pytest.raises(ValueError, match="2 columns"):
        plane.predict([1, 2, 3])
    with pytest.raises(ValueError, match="single input"):
        line.predict([[1, 2]])
    with pytest.raises(AttributeError, match="weights"):
        _ = plane.slope


@pytest.mark.parametrize(
    ("x", "y", "sentence"),
    [
        ([], [], "A line needs at least 2 points. There are none."),
        ([1], [1], "A line needs at least 2 points. There is only 1."),
        ([2, 2, 2], [1, 2, 3], "Every point has the same x, so no one line fits best."),
        (np.eye(2), [1, 2], "A fit with 2 inputs needs at least 3 points. There are only 2."),
        ([0, 1e-300], [0, 1e100], "too steep"),
    ],
)
def test_no_fit_says_why(loss, x, y, sentence):
    with pytest.raises(fitline.NoFit, match=sentence):
        fitline.fit(x, y, loss)


def test_no_points_have_no_score_or_moments():
    with pytest.raises(fitline.NoFit, match="no points"):
        fitline.score([], [], 1.0, 0.0)
    with pytest.raises(fitline.NoFit, match="no points"):
        fitline.moments([], [])


@pytest.mark.parametrize(
    ("make", "columns"),
    [
        (lambda a, b, c: [a, b, c, b], "bd"),
        (lambda a, b, c: [a, b, c, 1.8 * a + 32], "ad"),
        (lambda a, b, c: [a, b, c, 0.1 * a - c / 3], "acd"),
        (lambda a, b, c: [a + 1.7e9, b, c, a + 1.7e9 + b], "abd"),
        (lambda a, b, c: [a + 1.7e9, b, c, b * 0.3048], "bd"),
        (lambda a, b, c: [a * 1e100, b, c, a * 1e-100], "ad"),
        (lambda a, b, c: [a < 0, b, (a >= 0) & (a < 1), a >= 1], "acd"),
        (lambda a, b, c: [a, 0 * a + 0.1, b, c], "b"),
        (lambda a, b, c: [0 * a, a, b, c], "a"),
    ],
)
def test_repeated_inputs_are_named(loss, make, columns):
    *inputs, y = np.random.default_rng(5).normal(size=(4, 40))
    with pytest.raises(fitline.NoFit) as error:
        fitline.fit(np.column_stack(make(*inputs)), y, loss, names=list("abcd"))
    assert error.value.columns == tuple(columns)
    assert pickle.loads(pickle.dumps(error.value)).columns == tuple(columns)


def test_inputs_that_are_merely_alike_are_fitted(loss):
    a, b = np.random.default_rng(6).integers(0, 100, (2, 30))
    fit = fitline.fit(np.c_[a, a + b * 2.0**-36], b, loss)
    assert coefficients(fit) == [0, -(2**36), 2**36]


@pytest.mark.parametrize(
    ("x", "y", "complaint"),
    [
        ([1, 2, np.nan], [1, 2, 3], "x must hold finite .* not nan"),
        ([1, 2, 3], [1, -np.inf, 3], "y must hold finite .* not -inf"),
        (np.r_[np.arange(5000), np.nan], np.arange(5001), "not nan"),
        (np.r_[1e200, np.arange(5000)], np.arange(5001), r"not 1e\+200"),
        ([1, 2, 1e200], [1, 2, 3], r"not 1e\+200"),
        ([1, None, 3], [1, 2, 3], "not nan"),
        ([1, 2, 3], [1, 2], "not 3 and 2"),
        (["1", "2"], [1, 2], "real numbers"),
        ([1j, 2], [1, 2], "real numbers"),
        ([[1, 2], [3]], [1, 2], "real numbers"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), [1, 2, 3], "masked"),
        (list(np.ma.array([[1], [2], [3]], mask=[[0], [1], [0]])), [1, 2, 3], "masked"),
        (pandas.Series(["1", "2", "4"]), [1, 2, 3], "real numbers"),
        (np.array([1, "2", 4], dtype=object), [1, 2, 3], "found '2'"),
        ([[1.0], [np.datetime64("NaT", "s")], [4.0]], [1, 2, 3], "NaT"),
        ([1.5, np.timedelta64("NaT", "s"), 4.0], [1, 2, 3], "real numbers"),
        ([1.0, pandas.NaT, 4.0], [1, 2, 3], "NaT"),
        (pandas.Series([3, 1, 2]).sort_values(), pandas.Series([1, 2, 3]), "row labels"),
        (pandas.Series([1, 2], [0, 1]), pandas.Series([1, 2], [0, 2]), "row labels"),
        (5, [1], "shape"),
        (np.zeros((3, 0)), [1, 2, 3], "shape"),
        ([1, 2], [[1, 2], [3, 4]], "shape"),
    ],
)
def test_bad_data_is_an_error_and_not_a_no_fit(x, y, complaint):
    for call in [
        lambda: fitline.fit(x, y),
        lambda: fitline.score(x, y, 1, 0),
        lambda: fitline.moments(x, y),
        lambda: fitline.fit_polynomial(x, y, 1),
    ]:
        with pytest.raises(ValueError, match=complaint) as error:
            call()
        assert not isinstance(error.value, fitline.NoFit)


def test_bad_options():
    with pytest.raises(ValueError, match="not 'huber'"):
        fitline.fit(X, Y, "huber")
    with pytest.raises(ValueError, match="True or False, not 5"):
        fitline.fit(X, Y, intercept=5)
    with pytest.raises(ValueError, match="one name for each"):
        fitline.fit(X, Y, names=["a", "b"])
    with pytest.raises(TypeError, match="earlier result"):
        fitline.fit(X, Y, start=(1, 2))
    with pytest.raises(ValueError, match="weights must be 1 number"):
        fitline.score(X, Y, [1, 2], 0)
    with pytest.raises(ValueError, match="intercept must hold finite"):
        fitline.score(X, Y, 1.0, float("nan"))


@pytest.mark.parametrize("make", [awkward.scattered, awkward.tenths, awkward.mostly_collinear])
@pytest.mark.parametrize("p", [1, 4])
def test_memory_stays_within_ten_times_the_input(loss, make, p):
    inputs, y = make(np.random.default_rng(7), 100_000, p)
    tracemalloc.start()
    fitline.fit(inputs, y, loss)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= 10 * (inputs.nbytes + y.nbytes)


def test_importing_loads_only_numpy():
    code = (
        "import sys; before = set(sys.modules); import fitline;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    output = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout
    assert {name for name in output.split() if name[:1] != b"_"} == {b"fitline", b"numpy"}


def test_the_manuals_examples():
    text = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "python.md", "", 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


@pytest.mark.parametrize("parts", [[3], [0, 20], list(range(39))], ids=len)
def test_a_repeat_among_many_inputs_is_named_without_exact_elimination(monkeypatch, parts):
    monkeypatch.setattr("fitline._exact.repeats.Elimination", None)
    X = np.random.default_rng(0).normal(50, 10, (60, 40))
    X[:, -1] = X[:, parts].sum(axis=1)
    with pytest.raises(fitline.NoFit) as raised:
        fitline.fit(X, np.arange(60), names=[f"<{n}>" for n in range(40)])
    assert {int(n) for n in re.findall(r"<(\d+)>", str(raised.value))} == {*parts, 39}
