"""Time the core beside its peers, and print each ratio beside its target.

    python -m tests.benchmarks.core

Needs SciPy, statsmodels, and R with quantreg (Debian's r-cran-quantreg). Run it on a quiet machine.
"""

import csv
import math
import platform
import shutil
import subprocess
import tempfile
import tracemalloc
import warnings
from functools import partial
from importlib.resources import files
from itertools import cycle
from pathlib import Path
from statistics import mean, median
from timeit import timeit

import numpy as np
from scipy.stats import linregress
from statsmodels.regression.quantile_regression import QuantReg

import fitline
from tests import r

SIZES = [20, 200, 2_000, 20_000, 200_000, 1_000_000]
MOST_FOR_BR = 25_000  # its time grows as n², and it is far behind the others well before this
HOUSE_INPUTS = ["Living area (sq ft)", "Bedrooms", "Bathrooms", "Grade", "Year built"]


def seconds(call):
    """The median of three batches after a warm-up, as in quantreg.R."""
    call()
    calls = math.ceil(0.02 / timeit(call, number=1))
    return median(timeit(call, number=calls) / calls for _ in range(3))


def absolute_fit(X, y):
    return fitline.fit(X, y, "absolute")


def quantreg(X, y):
    """Seconds for each of quantreg's methods, having checked that none found a better fit."""
    methods = ["fn", "pfn"] + ["br"] * (len(y) <= MOST_FOR_BR)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points"
        np.column_stack([X, y]).T.tofile(path)
        command = ["Rscript", Path(__file__).with_name("quantreg.R"), path, str(len(y)), *methods]
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    results = [line.split() for line in output.splitlines()]
    ours = absolute_fit(X, y).mae
    assert all(ours <= float(mae) * (1 + 1e-12) for _, _, mae in results), (ours, results)
    return {method: float(time) for method, time, _ in results}


def random_points(n, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, n)
    return x, 3 + 2 * x + rng.standard_t(3, n)


def tied_points(n, seed):
    x, y = random_points(n, seed)
    return x.round(), y.round()


def sorted_points(n, seed):
    x, y = random_points(n, seed)
    order = x.argsort()
    return x[order], y[order]


def seeds(n):
    """The number of steps to a fit is a matter of luck, so average over several sets of points."""
    return range(3 if n <= 20_000 else 1)


def houses():
    lines = (files("fitline_app") / "datasets" / "king-county.csv").read_text().splitlines()
    sales = list(csv.DictReader(lines))
    X = np.array([[float(sale[name]) for name in HOUSE_INPUTS] for sale in sales])
    return X, np.array([float(sale["Price ($)"]) for sale in sales])


def duration(time):
    return f"{time * 1e6:8.1f} µs" if time < 1e-3 else f"{time * 1e3:8.2f} ms"


def report(case, ours, peer, theirs, *, at_least=None, at_most=None):
    if at_least:
        ratio, target = theirs / ours, f"faster, target at least {at_least}x"
        met = ratio >= at_least
    else:
        ratio, target = ours / theirs, f"the cost, target at most {at_most}x"
        met = ratio <= at_most
    times = f"{duration(ours)}  {peer:>10} {duration(theirs)}"
    print(f"  {case:<22}{times} {ratio:6.1f}x {target}: {'met' if met else 'MISSED'}", flush=True)


def cold_seconds(make, n):
    return mean(seconds(partial(absolute_fit, *make(n, seed))) for seed in seeds(n))


def absolute_lines(has_r):
    print("Absolute error, one input, cold")
    for n in SIZES:
        ours = cold_seconds(random_points, n)
        if has_r:
            runs = [quantreg(*random_points(n, seed)) for seed in seeds(n)]
            methods = set.intersection(*map(set, runs))
            theirs, method = min((mean(run[name] for run in runs), name) for name in methods)
            report(f"{n:,} points", ours, method, theirs, at_least=1 if n == 20 else 3)
        report(f"{n:,} tied", cold_seconds(tied_points, n), "random", ours, at_most=3)
        report(f"{n:,} sorted", cold_seconds(sorted_points, n), "random", ours, at_most=3)


def absolute_plane(has_r):
    print("Absolute error, five inputs")
    X, y = houses()
    ours = seconds(partial(absolute_fit, X, y))
    if has_r:
        theirs, method = min((time, name) for name, time in quantreg(X, y).items())
        report("King County", ours, method, theirs, at_least=2)
    with_ones = np.column_stack([np.ones(len(y)), X])
    with warnings.catch_warnings(action="ignore"):  # it stops at its limit of iterations
        theirs = seconds(lambda: QuantReg(y, with_ones).fit(q=0.5))
    report("King County", ours, "QuantReg", theirs, at_least=10)


BOOT = """
suppressPackageStartupMessages(library(quantreg))
once <- function() {
  began <- Sys.time()
  boot.rq(cbind(1, d$x), d$y, tau = 0.5, R = 1000, bsmethod = "xy")
  as.numeric(Sys.time() - began, units = "secs")
}
show("seconds", median(replicate(7, once())))
"""


def resamples():
    print("1,000 resamples under absolute error, with the first fit")
    for make, n in (
        (random_points, 200),
        (tied_points, 200),
        (random_points, 20),
        (random_points, 2000),
    ):
        sets = [make(n, seed) for seed in seeds(n)]
        ours = mean(
            seconds(lambda each=each: fitline.resample(absolute_fit(*each))) for each in sets
        )
        theirs = mean(r.ask(BOOT, x=x, y=y)["seconds"][0] for x, y in sets)
        report(
            f"{n:,} {make.__name__.replace('_', ' ')}",
            ours,
            "boot.rq",
            theirs,
            at_least=1 if n == 20 else 2,
        )


def squared_lines():
    print("Squared error, one input")
    for n in SIZES[2:]:
        x, y = random_points(n)
        theirs, peer = min(
            (seconds(partial(np.polyfit, x, y, 1)), "polyfit"),
            (seconds(partial(linregress, x, y)), "linregress"),
        )
        report(f"{n:,} points", seconds(partial(fitline.fit, x, y)), peer, theirs, at_least=2)
    # A slope that is all but zero loses digits in floats, so it is worked out exactly.
    noise = y - 2 * x
    ours, theirs = (seconds(partial(call, x, noise)) for call in (fitline.fit, linregress))
    report("the same, no trend", ours, "linregress", theirs, at_least=2)


def drag_seconds(n, loss):
    """One refit, with its errors read, while a point is carried round a circle."""
    x, y = random_points(n)
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    places = cycle(zip(5 + 4 * np.cos(angles), 13 + 12 * np.sin(angles), strict=True))
    last = fitline.fit(x, y, loss)

    def lap():
        nonlocal last
        for _ in angles:
            x[0], y[0] = next(places)
            last = fitline.fit(x, y, loss, start=last)
            _ = last.mse, last.mae

    return seconds(lap) / len(angles)


def everyday_calls():
    print(f"{'No targets':<28}squared    absolute")
    losses = ["squared", "absolute"]
    for n in [12, 200, 21_613, 500_000]:
        print(f"  {f'drag, {n:,} points':<22}", *(duration(drag_seconds(n, k)) for k in losses))
    x, y = random_points(30)
    for degree in [3, 12]:
        times = (seconds(partial(fitline.fit_polynomial, x, y, degree, k)) for k in losses)
        print(f"  {f'degree {degree}, 30 points':<22}", *map(duration, times))


def memory():
    print("Peak memory over the size of the input, target at most 10x")
    for case, (X, y) in {"1,000,000 points": random_points(10**6), "King County": houses()}.items():
        for loss in ["squared", "absolute"]:
            tracemalloc.start()
            fitline.fit(X, y, loss)
            ratio = tracemalloc.get_traced_memory()[1] / (X.nbytes + y.nbytes)
            tracemalloc.stop()
            print(f"  {case:<22}{loss:<10}{ratio:5.1f}x: {'met' if ratio <= 10 else 'MISSED'}")


def main():
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.machine()}")
    has_r = shutil.which("Rscript") is not None
    if not has_r:
        print("Rscript was not found, so the comparisons with quantreg are left out.")
    absolute_lines(has_r)
    absolute_plane(has_r)
    if has_r:
        resamples()
    squared_lines()
    everyday_calls()
    memory()


if __name__ == "__main__":
    main()
