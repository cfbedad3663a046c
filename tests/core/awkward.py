"""Seeded data of the kinds that break fitting code. Each maker gives X of shape (n, p) and y."""

import numpy as np


def scattered(rng, n, p):
    X = rng.normal(size=(n, p))
    return X, 1 + X.sum(axis=1) + rng.standard_t(2, n)


def integer_grid(rng, n, p):
    return rng.integers(-4, 5, (n, p)).astype(float), rng.integers(-4, 5, n).astype(float)


def heavy_ties(rng, n, p):
    return rng.integers(0, 2, (n, p)).astype(float), rng.integers(0, 3, n).astype(float)


def tenths(rng, n, p):
    """Collinear as decimals, but not quite as floats."""
    X = rng.integers(0, 12, (n, p))
    return X / 10, (X.sum(axis=1) + rng.integers(-2, 3, n)) / 10


def mostly_collinear(rng, n, p):
    X = rng.integers(-n, n, (n, p)).astype(float)
    return X, 3 * X.sum(axis=1) - 7 + (rng.random(n) < 0.25) * rng.integers(-50, 50, n)


def collinear_but_for_rounding(rng, n, p):
    X = rng.random((n, p))
    return X, 0.3 * X.sum(axis=1) + 0.7 + (rng.random(n) < 0.2) * rng.normal(size=n)


def duplicates(rng, n, p):
    X, y = scattered(rng, p + 4, p)
    rows = rng.integers(0, len(y), n)
    return X[rows], y[rows]


def in_order(rng, n, p):
    X, y = scattered(rng, n, p)
    return np.sort(X, axis=0), np.sort(y)


def periodic(rng, n, p):
    X = (np.arange(n)[:, None] % (4 + np.arange(p))).astype(float)
    return X, X.sum(axis=1) + rng.normal(size=n)


def timestamps(rng, n, p):
    X, y = scattered(rng, n, p)
    return 1.7e9 + 10 * X, y


def far_scales(rng, n, p):
    X, y = scattered(rng, n, p)
    return X * 10.0 ** rng.choice([-100, 0, 100], p), y * 10.0 ** rng.choice([-100, 100])


def mixed_scales(rng, n, p):
    X, y = scattered(rng, n, p)
    return X * 10.0 ** rng.integers(-40, 40, (n, p)), y * 10.0 ** rng.integers(-40, 40, n)


def leverage(rng, n, p):
    X, y = scattered(rng, n, p)
    X[rng.integers(n)] *= 10.0 ** rng.choice([6, 12, 20])
    return X, y


def wild_outlier(rng, n, p):
    X, y = scattered(rng, n, p)
    y[rng.integers(n)] = 1e30
    return X, y


def flat(rng, n, p):
    return rng.normal(size=(n, p)), np.full(n, 0.1)


MAKERS = [
    scattered,
    integer_grid,
    heavy_ties,
    tenths,
    mostly_collinear,
    collinear_but_for_rounding,
    duplicates,
    in_order,
    periodic,
    timestamps,
    far_scales,
    mixed_scales,
    leverage,
    wild_outlier,
    flat,
]
