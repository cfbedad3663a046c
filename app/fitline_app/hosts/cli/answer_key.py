"""`fitline fit`: both best lines for a file, as a teacher's answer key."""

import argparse
import json
import re
import sys
from dataclasses import replace

import numpy as np

from fitline import NoFit, Summary, fit
from fitline_app import wording
from fitline_app.loss_names import NAMES
from fitline_app.tables import account, choose
from fitline_app.tables.table import Floats, Table, TableError, quoted
from fitline_app.tables.transforms import TRANSFORMS, TransformName, transformed_name
from fitline_app.tables.uncertainty import in_units_of
from . import table_options
from .report import Report, as_json, as_text

_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_PLAIN = str.maketrans({wording.MINUS: "-", "×": "*", "χ": "chi", "±": "+/-", "√": "sqrt "})


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="CSV, TSV, text, xlsx, xls or ods; - for stdin"
    )
    table_options.add_reading_arguments(parser)
    held = parser.add_mutually_exclusive_group()
    held.add_argument("--slope", type=float, help="hold the slope; 0 gives the mean and median")
    held.add_argument("--intercept", type=float, help="hold the intercept; 0 is through the origin")
    for along in "xy":
        choices = list(filter(None, TRANSFORMS))
        parser.add_argument(f"--{along}-as", choices=choices, default="", help=f"transform {along}")
    parser.add_argument("--sigma", metavar="COL", help="the column of y's ±, which weights the fit")
    parser.add_argument("--level", type=_percent, default=95.0, help="of the intervals, in percent")
    parser.add_argument("--json", action="store_true", help="print JSON, at full precision")


def _percent(text: str) -> float:
    if not 1 <= (level := float(text.removesuffix("%"))) < 100:
        raise argparse.ArgumentTypeError(f"give a percentage, such as 95, not {text}")
    return level


def run(args: argparse.Namespace) -> int:
    try:
        report = _fitted(args)
    except ValueError as error:  # TableError, NoFit, or numbers too large for the core
        print(f"fitline: {error}", file=sys.stderr)
        return 1
    if args.json:
        print(json.dumps(as_json(report), indent=2), flush=True)
        for note in report.notes:
            print(note, file=sys.stderr)
    else:
        _print_anywhere(as_text(report))
    return 0


def _fitted(args: argparse.Namespace) -> Report:
    reading, xs, y = table_options.load(args, allows_list=args.slope == 0)
    table, used = reading.table, [*xs, y]
    if args.sigma:
        used.append(table_options.sigma_column(reading, args.sigma))
        if used[-1] in used[:-1]:
            raise TableError(f"{quoted(args.sigma)} is being fitted, so it cannot be --sigma too.")
    transforms = dict.fromkeys(xs, args.x_as) | {y: args.y_as}
    plotted, lost = _transformed(table, transforms, used[-1] if args.sigma else None, y)
    rows = choose.complete_rows(plotted, used)
    left_out = wording.sentences(account.left_out(table, used), *lost)
    fewest = 1 + (args.slope is args.intercept is None)
    if rows.sum() < fewest:
        raise TableError(
            f"A line needs at least {wording.count(fewest, 'usable row')}. {left_out}".strip()
        )
    design = choose.input_matrix(plotted, xs, rows)
    if args.slope is not None and len(design.names) > 1:
        raise TableError("--slope needs a single input.")
    inputs = design.matrix[:, 0] if len(design.names) == 1 else design.matrix
    observed = plotted.columns[y].values[rows]
    sigma = plotted.columns[used[-1]].values[rows] if args.sigma else None
    terms = {"sigma": sigma, "hold_slope": args.slope, "hold_intercept": args.intercept}
    fits = {loss: fit(inputs, observed, loss, names=design.names, **terms) for loss in NAMES}
    summary: Summary | str
    try:
        summary = fits["squared"].summary(args.level / 100)
    except NoFit as reason:
        summary = str(reason)
    notes = left_out, account.passed_over(table), *table_options.guesses(args, reading, xs, y)
    skipped = sum(map(len, account.lost_rows(table, used).values()))
    skipped += int(choose.complete_rows(table, used).sum() - rows.sum())
    held = "slope" if args.slope is not None else "intercept" if args.intercept is not None else ""
    return Report(
        table,
        design,
        y,
        (args.x_as, args.y_as),
        held,
        sigma is not None,
        fits,
        summary,
        skipped,
        list(filter(None, notes)),
    )


def _transformed(
    table: Table, transforms: dict[int, TransformName], sigma: int | None, y: int
) -> tuple[Table, list[str]]:
    """With a gap for each value that cannot be used, and sentences that name their rows."""
    columns, said = list(table.columns), []
    left = choose.complete_rows(table, [*transforms, *([] if sigma is None else [sigma])])

    def put(index: int, values: Floats, name: str, lacking: str) -> None:
        rows = np.flatnonzero(left & np.isnan(values))
        left[rows] = False
        if len(rows):
            numbers = [table.row_numbers[row] for row in rows.tolist()]
            lost = (
                f"{wording.count(len(rows), 'row')} {'was' if len(rows) == 1 else 'were'} left out"
            )
            said.append(
                f"{lost}: {account.named(numbers)}, where {quoted(columns[index].name)} {lacking}."
            )
        columns[index] = replace(columns[index], name=name, values=values)

    for index, name in transforms.items():
        column, transform = columns[index], TRANSFORMS[name]
        if name and column.kind != "number":
            raise TableError(
                f"{quoted(column.name)} does not hold numbers, so it has no {transform.result}."
            )
        if name:
            put(
                index,
                transform.of(column.values),
                transformed_name(column.name, name),
                f"has no {transform.result}",
            )
    if sigma is not None:
        heights, given = table.columns[y].values, columns[sigma]
        plain = in_units_of(table.columns[y], heights, given, given.values)
        values = TRANSFORMS[transforms[y]].sigma(heights, plain)
        put(
            sigma,
            np.where((values > 0) & (values < np.inf), values, np.nan),
            columns[sigma].name,
            "gives no ± above zero",
        )
    return replace(table, columns=tuple(columns)), said


def _print_anywhere(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda raised: f"^{raised[0].translate(_LOWERED)}", text)
        text = text.translate(_PLAIN)
    sys.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding) + "\n")
