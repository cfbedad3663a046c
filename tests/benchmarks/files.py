"""File to both lines, as whole processes: `fitline fit` against pandas and statsmodels.

Run `python -m tests.benchmarks.files` on a quiet machine. It exits with 1 if a target is missed.
"""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

RUNS_BY_ROWS = {20: 4, 20_000: 3, 500_000: 2}
QUARTER = 125_000
LEAST_SPEEDUP = 2
# Four times the rows take 4 times as much if the cost is linear, and 16 times if it is quadratic.
MOST_GROWTH = 6

FITLINE = "from fitline_app.hosts.cli.main import main; main()"
PEER = """
import json, sys
import pandas
from statsmodels.regression.linear_model import OLS
from statsmodels.regression.quantile_regression import QuantReg
from statsmodels.tools import add_constant

table = pandas.read_csv(sys.argv[1])
inputs = add_constant(table["x"])
fits = {"squared": OLS(table["y"], inputs).fit(), "absolute": QuantReg(table["y"], inputs).fit(0.5)}
print(json.dumps({
    loss: {"slope": fit.params["x"], "mae": fit.resid.abs().mean()} for loss, fit in fits.items()
}))
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    answer: dict


def write_table(path, rows):
    """Row by row: on Linux, a child's peak memory starts from this process's own."""
    draw = random.Random(rows)
    with path.open("w") as file:
        file.write("x,y\n")
        for _ in range(rows):
            x = draw.uniform(0, 100)
            noise = draw.gauss(0, 100 if draw.random() < 0.05 else 10)
            file.write(f"{x:.4f},{3 * x + 20 + noise:.4f}\n")


def run_once(script, *arguments):
    start = time.perf_counter()
    command = [sys.executable, "-c", script, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"A run on {arguments} failed.")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(seconds, peak_bytes / 2**20, json.loads(output))


def fastest(runs, *command):
    return min((run_once(*command) for _ in range(runs)), key=lambda run: run.seconds)


def agree(ours, theirs):
    """QuantReg is approximate, so our absolute error may be a little lower, but not higher."""
    same_slope = math.isclose(ours["squared"]["slope"], theirs["squared"]["slope"], rel_tol=1e-9)
    return same_slope and 1 - 1e-3 < ours["absolute"]["mae"] / theirs["absolute"]["mae"] < 1 + 1e-9


def report(line, met):
    print(f"{line}  {'ok' if met else 'MISSED'}", flush=True)
    return met


def main():
    results, ours = [], {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        # Both sides run from bytecode, as installed programs do. Each one's first run compiles it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        for rows, runs in RUNS_BY_ROWS.items():
            write_table(path, rows)
            own = ours[rows] = fastest(runs, FITLINE, "fit", path, "--json")
            peer = fastest(runs, PEER, path)
            if not agree(own.answer, peer.answer):
                sys.exit(f"The answers differ at {rows:,} rows: {own.answer} and {peer.answer}")
            speedup = peer.seconds / own.seconds
            line = (
                f"{rows:>7,} rows: fitline {own.seconds:.2f} s, {own.megabytes:.0f} MB; "
                f"pandas + statsmodels {peer.seconds:.2f} s, {peer.megabytes:.0f} MB; "
                f"{speedup:.1f}x as fast (target: at least {LEAST_SPEEDUP}x)"
            )
            results.append(report(line, speedup >= LEAST_SPEEDUP))
        write_table(path, QUARTER)
        quarter = fastest(3, FITLINE, "fit", path, "--json")

    for name, field in (("Time", "seconds"), ("Peak memory", "megabytes")):
        start_up, small, large = (getattr(run, field) for run in (ours[20], quarter, ours[500_000]))
        growth = (large - start_up) / (small - start_up)
        line = (
            f"{name} beyond start-up, for 4x the rows: {growth:.1f}x "
            f"(target: at most {MOST_GROWTH}x)"
        )
        results.append(report(line, 0 < growth <= MOST_GROWTH))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
