"""R, as an independent oracle."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

_SHOW = 'show <- function(name, v) cat(name, sprintf("%.17g", t(as.matrix(v))), "\\n")'


def ask(script, **columns):
    """The script has the columns as the frame `d`, and answers with show("name", values)."""
    assert shutil.which("Rscript"), "R is not on the PATH. tests/run installs it."
    with tempfile.TemporaryDirectory() as folder:
        table = np.column_stack(list(columns.values()))
        np.savetxt(
            Path(folder, "d.csv"), table, "%.17g", ",", header=",".join(columns), comments=""
        )
        Path(folder, "s.R").write_text(f'{_SHOW}\nd <- read.csv("d.csv")\n{script}')
        done = subprocess.run(["Rscript", "s.R"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = map(str.split, done.stdout.splitlines())
    return {name: np.array(values, dtype=float) for name, *values in rows}


def cars():
    found = ask('show("x", cars$speed); show("y", cars$dist)', unused=[0])
    return found["x"], found["y"]
