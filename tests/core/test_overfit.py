import tracemalloc

import numpy as np
import pandas
import pytest
from numpy.polynomial import Polynomial
from pytest import approx

from fitline.overfit import choose_training, curves_by_degree, decompose, junk_predictions, resample


def test_curves_match_numpy_for_every_sample_and_degree():
    x, y = np.random.default_rng(0).uniform(1990, 2020, (2, 3, 30))
    at = np.linspace(1995, 2015, 7)
    curves = curves_by_degree(x, y, at, 9)
    for sample in range(3):
        for degree in range(10):
            assert curves[sample, :, degree] == approx(
                Polynomial.fit(x[sample], y[sample], degree)(at)
            )


def test_degrees_stop_where_a_sample_runs_out_of_different_x():
    x = np.array([[1.0, 2, 3, 4, 5], [1, 1, 2, 2, 3]])
    assert curves_by_degree(x, x, np.array([2.0]), 12).shape == (2, 1, 3)


def test_the_parts_match_theory_and_add_up():
    trial = decompose(np.exp, 0.5, 20, 6, seed=3, samples=4000)
    for degree in range(7):
        # A fit is linear in y, so its mean and its variance follow from the weights that y gets.
        weights = np.vander(trial.at, degree + 1) @ np.linalg.pinv(np.vander(trial.x, degree + 1))
        bias = weights @ np.exp(trial.x) - np.exp(trial.at)
        assert trial.bias_squared[degree] == approx(np.mean(bias**2), rel=1e-4)
        assert trial.variance[degree] == approx(0.25 * np.mean((weights**2).sum(axis=1)))
    assert trial.bias_squared + trial.variance + trial.noise == approx(trial.measured, rel=0.015)


def test_resampling_repeats_by_seed_and_varies_more_with_degree():
    x, y = np.random.default_rng(0).uniform(size=(2, 200))
    first, again, other = (resample(x, y, 20, 6, seed).variance for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()
    assert first[6] > first[1] > first[0] > 0


def test_a_new_point_displaces_at_most_one_training_point():
    before = choose_training(np.arange(30), 20, 5)
    after = choose_training(np.append(np.arange(30), -1), 20, 5)
    assert (before.sum(), after.sum()) == (20, 20)
    assert (before != after[:30]).sum() <= 1
    assert (before != choose_training(np.arange(30), 20, 6)).any()


def test_junk_predictions_match_least_squares_on_the_training_rows():
    x, y = np.random.default_rng(0).uniform(size=(2, 40))
    training = np.arange(40) < 15
    predictions = junk_predictions(x, y, training, 13, seed=7)
    assert predictions[:, 0] == approx(np.polyval(np.polyfit(x[training], y[training], 1), x))
    # Least squares leaves misses at right angles to every fit that it could have chosen.
    fitted = predictions[training]
    products = (y[training, None] - fitted).T @ np.column_stack([np.ones(15), x[training], fitted])
    assert np.abs(np.tril(products, 2)).max() < 1e-9
    assert np.linalg.matrix_rank(fitted) == 14
    assert fitted[:, -1] == approx(y[training])
    assert junk_predictions(x, np.where(training, y, 99), training, 13, 7) == approx(predictions)
    # Each junk column is the same on the held-out rows: a fit to a fit gives it back.
    again = junk_predictions(x, predictions[:, 5], ~training, 13, seed=7)
    assert again[:, 5] == approx(predictions[:, 5])


def test_a_curve_that_can_follow_the_truth_has_no_bias_however_noisy_its_fits():
    trial = decompose(lambda x: np.sin(2 * np.pi * x), 0.3, 13, 12, seed=0)
    assert trial.bias_squared[12] < 1e-12
    assert trial.variance[12] > 1


def test_the_experiments_check_their_data():
    x, y = (pandas.Series(values) for values in np.random.default_rng(0).uniform(size=(2, 30)))
    training = np.arange(30) < 10
    with pytest.raises(ValueError, match="row labels"):
        resample(x.sort_values(), y, 10, 2, 0)
    with pytest.raises(ValueError, match="row labels"):
        junk_predictions(x.sort_values(), y, training, 2, 0)
    with pytest.raises(ValueError, match="at least 11 points"):
        junk_predictions(x, y, training, 9, 0)
    with pytest.raises(ValueError, match="same x"):
        junk_predictions(x * 0, y, training, 2, 0)
    with pytest.raises(ValueError, match="True or False"):
        junk_predictions(x, y, training.astype(int), 2, 0)
    with pytest.raises(ValueError, match="x and training"):
        junk_predictions(x, y, (x < 0.5)[::-1], 2, 0)
    with pytest.raises(ValueError, match="whole numbers"):
        choose_training(x, 4, 0)
    with pytest.raises(ValueError, match="spread"):
        decompose(np.exp, np.nan, 9, 2, 0)
    with pytest.raises(ValueError, match="from 0 to 30"):
        choose_training(np.arange(30), -2, 0)


def test_the_memory_of_a_decomposition_grows_in_step_with_its_size():
    peaks = []
    for size in (500, 2000):
        tracemalloc.start()
        decompose(np.exp, 0.3, size, 4, seed=0, samples=5)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 6 * peaks[0]
