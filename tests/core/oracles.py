"""Slow, obvious ways to the same answers, which share no code with the core."""

from fractions import Fraction
from itertools import combinations

import numpy as np
from scipy import sparse
from scipy.optimize import linprog


def fractions(values):
    return [Fraction(value) for value in np.asarray(values, dtype=float).tolist()]


def plane_rows(X, intercept=True):
    X = np.asarray(X, dtype=float).reshape(len(X), -1)
    return [[Fraction(1)] * intercept + fractions(row) for row in X]


def power_rows(x, degree):
    return [[value**power for power in range(degree + 1)] for value in fractions(x)]


def inner(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))


def solve(matrix, right):
    """Gauss-Jordan in fractions. None if the matrix is singular."""
    rows = [[*map(Fraction, row), Fraction(b)] for row, b in zip(matrix, right, strict=True)]
    for k in range(len(rows)):
        rows[k:] = sorted(rows[k:], key=lambda row: row[k] == 0)
        if rows[k][k] == 0:
            return None
        pivot = [entry / rows[k][k] for entry in rows[k]]
        rows = [[a - row[k] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[k] = pivot
    return [row[-1] for row in rows]


def least_squares(rows, y):
    columns, y = list(zip(*rows, strict=True)), fractions(y)
    return solve([[inner(a, b) for b in columns] for a in columns], [inner(a, y) for a in columns])


def through(rows, y, chosen):
    return solve([rows[i] for i in chosen], [Fraction(float(y[i])) for i in chosen])


def absolute_error(rows, y, weights):
    return sum(abs(b - inner(row, weights)) for row, b in zip(rows, fractions(y), strict=True))


def best_corners(rows, y):
    """Every fit through as many points as unknowns that has the least absolute error."""
    fits = (through(rows, y, chosen) for chosen in combinations(range(len(rows)), len(rows[0])))
    errors = {fit: absolute_error(rows, y, fit) for fit in {tuple(fit) for fit in fits if fit}}
    least = min(errors.values(), default=None)
    return [list(fit) for fit, error in errors.items() if error == least]


def judge_line(x, y, chosen):
    """(is it best, is it the only best), by trying a tiny turn about every point on the line."""
    intercept, slope = through(plane_rows(x[list(chosen)]), y[list(chosen)], (0, 1))
    xs = fractions(x)
    misses = [b - intercept - slope * a for a, b in zip(xs, fractions(y), strict=True)]
    sides = [(miss > 0) - (miss < 0) for miss in misses]
    on_line = sorted(a for a, side in zip(xs, sides, strict=True) if not side)
    moment, balance = inner(sides, xs), sum(sides)
    left, right, costs = 0, sum(on_line), []
    for passed, pivot in enumerate(on_line):
        distances = (passed * pivot - left) + (right - (len(on_line) - passed) * pivot)
        costs.append(distances - abs(moment - balance * pivot))
        left, right = left + pivot, right - pivot
    return min(costs) >= 0, min(costs) > 0


def highs_mae(X, y):
    """The least mean absolute error, from the dual linear program."""
    columns = sparse.csr_array(np.column_stack([np.ones(len(y)), X]).T)
    result = linprog(-y, A_eq=columns, b_eq=np.zeros(columns.shape[0]), bounds=(-1, 1))
    assert result.success
    return -result.fun / len(y)


def rounded(values):
    return [float(value) for value in values]


def coefficients(fit):
    return [fit.intercept, *fit.weights.tolist()]


def least_weighted_absolute(x, y, weights, hold_slope=None, hold_intercept=None):
    """By the dual linear program, which has one bounded unknown for each point."""
    y = y - (hold_slope or 0) * x - (hold_intercept or 0)
    columns = [x] * (hold_slope is None) + [np.ones(len(x))] * (hold_intercept is None)
    bounds = np.transpose([-weights, weights])
    return -linprog(-y, A_eq=columns, b_eq=np.zeros(len(columns)), bounds=bounds).fun
