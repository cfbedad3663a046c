import argparse
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.stats import linregress, t

from fitline_app.hosts.cli import answer_key
from tests.reference import FOLDER, needs_reference

LINE = "x,y\n0,1\n1,3\n2,5\n3,7\n4,29\n5,\n"


@pytest.fixture
def command(tmp_path, capsys):
    def run(text, *options):
        path = tmp_path / "table.csv"
        if text is not None:
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        parser = argparse.ArgumentParser()
        answer_key.add_arguments(parser)
        status = answer_key.run(parser.parse_args([str(path), *options]))
        return status, *capsys.readouterr()

    return run


def test_json(command):
    status, out, err = command(LINE, "--json")
    assert status == 0
    found = json.loads(out)
    uncertainties = ["terms", "level", "degrees_of_freedom", "s", "standard_errors", "intervals"]
    assert all(found["squared"].pop(name) for name in [*uncertainties, "p_values"])
    assert found == {
        "rows": 5,
        "skipped": 1,
        "squared": pytest.approx(
            {"slope": 6, "intercept": -3, "mse": 32, "mae": 4.8, "r2": 1 - 32 / 104}
        ),
        "absolute": pytest.approx(
            {"slope": 2, "intercept": 1, "mse": 80, "mae": 4, "r2": 1 - 80 / 104}
        ),
    }
    assert "1 row was left out" in err


def test_text(command):
    _, out, _ = command(LINE)
    for expected in ("5 rows used", "1 row was left out", "y = 6x − 3", "y = 2x + 1", "MSE 32"):
        assert expected in out


def test_flat_y_has_no_r2(command):
    assert json.loads(command("1,5\n2,5\n", "--json")[1])["squared"]["r2"] is None
    assert "undefined" in command("1,5\n2,5\n")[1]


@pytest.mark.parametrize(
    ("options", "slope"),
    [([], 2), (["--x", "b", "--y", "3"], 3), (["--y", "c"], 6), (["--x", "b"], 0.5)],
)
def test_columns(command, options, slope):
    _, out, err = command("a,b,c\n1,2,6\n2,4,12\n", "--json", *options)
    assert json.loads(out)["squared"]["slope"] == pytest.approx(slope)
    assert ("choose other columns" in err) == (len(options) < 4)


def test_dates_give_a_slope_per_day(command):
    text = "Day,y\n01/02/2020,0\n01/03/2020,29\n"
    for order, slope in [("day-first", 1), ("month-first", 29)]:
        report = json.loads(command(text, "--dates", order, "--json")[1])
        assert report["squared"]["slope"] == pytest.approx(slope)


def test_a_reading_taken_from_other_columns_is_said(command):
    text = "x;y\n1,5;1.000\n2,5;2.000\n"
    assert 'Read "y" as with --decimal comma' in command(text)[1]
    assert "Read" not in command(text, "--decimal", "point")[1]


def test_day_numbers_are_pointed_out(command):
    assert "day numbers" in command("Date,y\n43831,1\n43835,2\n")[1]
    assert "day numbers" not in command("Salary,y\n43831,1\n43835,2\n")[1]


def test_a_doubt_in_an_unused_column_does_not_matter(command):
    assert command("d,x,y\n01/02/2020,1,2\n01/03/2020,2,3\n")[0] == 0


def test_several_inputs_with_a_category(command):
    generator = np.random.default_rng(2)
    size, y = generator.normal(size=(2, 31))
    area = np.array(["town"] * 15 + ["city"] * 9 + ["farm"] * 7)
    rows = "".join(f"{a},{b},{c}\n" for a, b, c in zip(size, area, y, strict=True))
    text = f"Size,Area,Fee\n{rows}"
    report = json.loads(command(text, "--x", "Size", "--x", "Area", "--json")[1])
    assert report["inputs"] == ["Size", "Area: city", "Area: farm"]
    assert report["baselines"] == {"Area": "town"}

    matrix = np.column_stack([size, area == "city", area == "farm", np.ones(31)])
    squared = [*report["squared"]["weights"], report["squared"]["intercept"]]
    assert squared == pytest.approx(np.linalg.lstsq(matrix, y)[0])
    dual = linprog(-y, A_eq=matrix.T, b_eq=np.zeros(4), bounds=(-1, 1))
    assert report["absolute"]["mae"] == pytest.approx(-dual.fun / 31)
    assert "baseline, town" in command(text, "--x", "Size", "--x", "Area")[1]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (None, [], "Cannot read"),
        ("", [], "empty"),
        ("x,y\n1e308,1\n2,3\n", [], "no larger than"),
        ("x,y\n1,2\n2,\n", [], "at least 2 usable rows. 1 row was left out"),
        ("x,y\n1,2\n1,3\n", [], "same"),
        (LINE, ["--x", "z"], 'no column "z"'),
        (LINE, ["--x", "x", "--y", "1"], "both --x and --y"),
        (LINE, ["--x", "x", "--x", "y"], "left to predict"),
        ("x,y\n1,a\n2,b\n", ["--y", "y"], "holds text"),
        ("x;y\n1;25.461\n2;28.972\n", [], "or 25461? Add --decimal point or --decimal comma"),
        ("x,y\n03/04/2020,1\n04/04/2020,2\n", [], "3 April 2020 or 4 March 2020? Add --dates"),
        ("a,b,y\n1,2,1\n2,4,5\n3,6,2\n4,8,9\n", ["--x", "a", "--x", "b"], "b"),
    ],
)
def test_an_error_is_one_line_on_stderr(command, text, options, cause):
    status, out, err = command(text, *options)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_the_command_reads_stdin_on_an_ascii_terminal_without_loading_the_page():
    script = "from fitline_app.hosts.cli.main import main; main()"
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", script, "fit", "-"],
        input=LINE.encode(),
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert b"y = 6x - 3" in result.stdout
    loaded = {line.split()[-1] for line in result.stderr.decode().splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"panel", "bokeh", "pandas", "scipy", "python_calamine"}


TYPED = FOLDER / "typed"
TYPED_FILES = (
    json.loads((TYPED / "index.json").read_text("utf-8"))["files"] if TYPED.exists() else []
)
ANSWERS = {
    "hash-ids.csv": ["--hash", "data"],
    "year-month-code.csv": ["--codes", "dates"],
    "day-code.csv": ["--codes", "dates"],
    "year-first.csv": ["--dates", "year-first"],
}


@needs_reference
@pytest.mark.parametrize("entry", TYPED_FILES, ids=lambda entry: entry["file"])
def test_a_typed_file_gives_its_known_line_at_once_or_after_one_question(command, entry):
    data, answer = (TYPED / entry["file"]).read_bytes(), ANSWERS.get(entry["file"], [])
    options = ["--x", str(entry["x"]), "--y", str(entry["y"])]
    if answer:
        status, _, err = command(data, *options)
        assert (status, entry["or_quotes"] in err, " ".join(answer) in err) == (1, True, True)
    report = json.loads(command(data, *options, *answer, "--json")[1])
    assert (report["rows"], report["skipped"]) == (entry["rows"], entry["skipped"])
    assert report["squared"]["slope"] == pytest.approx(entry["slope"], rel=1e-9)
    assert all(name in command(data, *options, *answer)[1] for name in entry.get("names", []))


def test_options_correct_the_reading_and_the_notes_give_row_numbers(command):
    text = "Trial 2\n10,20\n1,3\n2,-1\n3,7\n4,50\n5,11\n"
    out = command(text, "--header", "2", "--missing", "-1", "--skip", "6")[1]
    for words in ('row 4, with no value for "20"', "row 6, at your request", "comments: row 1."):
        assert words in out
    assert "20 = 2 × 10 + 1" in out


def test_a_column_that_was_passed_over_or_made_labels_is_explained(command):
    text = "Age,a,b\n10-19,1,2\n20-29,2,5\n10-19,3,4\n20-29,4,9\n"
    assert '"10-19" in row 2 is a range' in command(text)[1]
    assert "is a range" in command(text, "--x", "Age", "--y", "b")[1]
    assert "is a range" not in command(text, "--x", "a", "--y", "b")[1]


MEASURED = "dT,L,T\n0.02,0.2,0.9\n0.02,0.4,1.27\n0.03,0.6,1.55\n0.03,0.8,1.8\n0.1,0,0\n0,1,2\n"


def test_uncertainties_agree_with_scipy(command):
    theirs = linregress([0, 1, 2, 3, 4], [1, 3, 5, 7, 29])
    ours = json.loads(command(LINE, "--json", "--level", "90")[1])["squared"]
    assert ours["standard_errors"] == pytest.approx([theirs.intercept_stderr, theirs.stderr])
    assert ours["p_values"][1] == pytest.approx(theirs.pvalue)
    assert ours["intervals"][1] == pytest.approx(t.interval(0.9, 3, theirs.slope, theirs.stderr))
    assert f"{theirs.stderr:.6g}" in command(LINE)[1]


def test_two_points_have_a_sentence_and_no_errors(command):
    assert "cannot tell how uncertain" in command("x,y\n0,1\n1,3\n")[1]
    assert json.loads(command("x,y\n0,1\n1,3\n", "--json")[1])["squared"]["standard_errors"] is None


def test_transforms_and_weights(command):
    status, out, err = command(MEASURED, "--sigma", "dT", "--x-as", "ln", "--y-as", "ln", "--json")
    sigma, x, y = np.array([[0.02, 0.02, 0.03, 0.03], [0.2, 0.4, 0.6, 0.8], [0.9, 1.27, 1.55, 1.8]])
    (slope, intercept), spread = np.polyfit(np.log(x), np.log(y), 1, w=y / sigma, cov="unscaled")
    found = json.loads(out)
    assert (status, found["rows"], found["skipped"]) == (0, 4, 2)
    assert found["squared"]["original_units"] == f"T = {np.exp(intercept):.6g} × L^{slope:.6g}"
    assert found["squared"]["unscaled_errors"] == pytest.approx(np.diag(spread)[::-1] ** 0.5)
    assert 'row 6, where "L" has no logarithm' in err
    assert 'row 7, where "dT" gives no ± above zero' in err


def test_held_coefficients(command):
    found = json.loads(command("20\n21\n22\n29\n33\n", "--slope", "0", "--json")[1])
    assert [found[loss]["intercept"] for loss in ("squared", "absolute")] == [25, 22]
    found = json.loads(command(LINE, "--intercept", "0", "--json")[1])["squared"]
    assert (found["slope"], found["terms"]) == (5, ["slope"])
    assert "two columns" in command("20\n21\n22\n")[2]
