import pytest

from fitline_app import wording
from fitline_app.model import typed
from fitline_app.model.scene import Frame, Line
from fitline_app.model.units import Units
from fitline_app.refusal import Refusal


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-0.0, "0"),
        (-3, "−3"),
        (0.000123456, "0.0001235"),
        (1234.56, "1235"),
        (12345.6, "12,346"),
        (2.5e-9, "2.5×10⁻⁹"),
        (1e20, "1×10²⁰"),
        (float("nan"), "–"),
        (None, "–"),
    ],
)
def test_numbers(value, text):
    assert wording.number(value) == text


@pytest.mark.parametrize(
    ("frame", "line", "text"),
    [
        (Frame(0, 10, 0, 10), Line(2, -3), "y = 2x − 3"),
        (Frame(0, 10, 0, 10), Line(-1e-15, 4), "y = 4"),
        (Frame(0, 10, 0, 10), Line(0.5, 1e-15), "y = 0.5x"),
        (Frame(0, 5000, 0, 1), Line(0.00012345, 0.1), "y = 0.00012345x + 0.1"),
        (Frame(1990, 2020, 350, 420), Line(1.912345, -3451.2345), "y = 1.912345x − 3451.235"),
    ],
)
def test_an_equation_has_the_digits_that_its_data_need(frame, line, text):
    assert Units(frame, "number", "number").equation(line) == text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,5", 1.5),
        (" −2 ", -2),
        ("1.234", 1.234),
        ("1,234.5", 1234.5),
        ("1e-3", 0.001),
        ("2.5×10⁻⁹", 2.5e-9),
        ("$20", 20),
    ],
)
def test_typed_numbers(text, value):
    assert typed.value(text) == value


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("1,234", "number", "1234 or 1.234"),
        ("5k", "number", "not a number"),
        ("nan", "number", "not a number"),
        ("1e60", "number", "too large"),
        ("03/04/2020", "date", "day first or month first"),
    ],
)
def test_typed_values_in_doubt_are_refused(text, kind, words):
    with pytest.raises(Refusal, match=words):
        typed.value(text, kind)
