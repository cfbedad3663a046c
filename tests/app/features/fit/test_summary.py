"""What the drawer's tabs say, against R."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

import fitline
from tests import r
from tests.app.driver import Visitor, parse

ASK = """
m <- lm({formula}, d, weights = {weights}); s <- summary(m); new <- data.frame(x = 12)
w <- 1 / {typical}^2
show("Estimate", coef(m)); show("Standard error", coef(s)[, 2]); show("t", coef(s)[, 3])
show("p-value, against 0", coef(s)[, 4]); show("to", confint(m)[, 2]); show("low", confint(m)[, 1])
show("fit", c(s$r.squared, s$sigma, deviance(m), cor(d$x, d$y), sd(d$x), sd(d$y)))
show("line", predict(m, new, interval = "confidence")[, 2:3])
show("new", predict(m, new, interval = "prediction", weights = w)[, 2:3])
rest <- summary(update(m, subset = -4)); show("without", c(hatvalues(m)[4], rest$sigma))
"""


def numbers(text):
    return [parse(each) for each in re.findall(r"−?\d[\d,]*(?:\.\d+)?", text)]


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("through_origin", [False, True])
def test_the_page_agrees_with_r_after_a_drag(through_origin, is_weighted):
    draw = np.random.default_rng(2)
    x, sigma = draw.uniform(1, 20, 11).round(1), draw.uniform(1, 4, 11).round(1)
    y = (3 + x / 2 + sigma * draw.normal(size=11)).round(1)
    visitor = Visitor().load(
        "x,y,dy\n" + "".join(f"{a},{b},{c}\n" for a, b, c in zip(x, y, sigma, strict=True))
    )
    if is_weighted:
        visitor.do("use-column", use="sigma", value="2")
    if through_origin:
        visitor.do("hold-at-zero", part="intercept")
    x[3], y[3] = 19, 4
    script = ASK.format(
        formula="y ~ x" + " + 0" * through_origin,
        weights="1 / dy^2" if is_weighted else "NULL",
        typical="median(d$dy)" if is_weighted else 1,
    )
    theirs = r.ask(
        re.sub(r'show\("[^"]+"', lambda call: call[0].replace(" ", "_"), script), x=x, y=y, dy=sigma
    )
    visitor.set(summary=True).do("place", id=3, x=19, y=4, held=True)
    for name in ("Estimate", "Standard error", "t", "p-value, against 0", "to"):
        assert visitor.figures("#summary-errors", name) == approx(
            theirs[name.replace(" ", "_")], rel=5e-3
        )
    assert visitor.figures("#summary-errors", "95% interval, from") == approx(
        theirs["low"], rel=1e-3
    )
    rows = visitor.rows("#summary-figures")
    starts = [
        "R² around 0" if through_origin else "R²",
        "s (",
        "χ², " if is_weighted else "SSE",
        "r",
        "Sample SD",
    ]
    shown = [
        cell for start in starts for cell in next(v for k, v in rows.items() if k.startswith(start))
    ]
    assert list(map(parse, shown)) == approx(theirs["fit"], rel=1e-3)

    visitor.do("place", id=3, x=19, y=4).set(predict=True).do("predict-at", value="12")
    _, line, new = visitor.rows("#prediction").values()
    assert numbers(line[0]) + numbers(new[0]) == approx([*theirs["line"], *theirs["new"]], abs=0.01)
    visitor.set(without=True)
    leverage = numbers(visitor.words("#without-table").split("leverage")[1])[0]
    assert [leverage, visitor.figures("#without-table", "s")[1]] == approx(
        theirs["without"], rel=5e-3
    )


def test_cars():
    visitor = Visitor().load_points(*r.cars()).set(summary=True, notation="a+bx")
    visitor.do("rename-axis", along="x", value="Speed (mph)")
    text = visitor.do("rename-axis", along="y", value="Distance (ft)").text("#summary-text")
    for expected in (
        "predicted Distance (ft) = -17.58 + 3.9324 × Speed (mph)",
        "When Speed goes up by 1 mph, the predicted Distance goes up by 3.9324 ft.",
        "\tIntercept, a\tSlope, b\n",
        "Standard error\t6.758\t0.4155",
        "s (÷ n - 2)\t15.38",
        "SST, around the mean\t32,539",
    ):
        assert expected in text
    assert visitor.text("#squared-equation") == "ŷ = −17.58 + 3.9324x"


def test_the_bands_are_the_cores_and_follow_a_drag():
    visitor = Visitor().set(confidence_band=True, prediction_band=True, level="99")
    points = visitor.do("place", id=0, x=1, y=9, held=True).visit.session.held.points
    x, summary = visitor.column("confidence", "x"), fitline.fit(points.x, points.y).summary(0.99)
    assert visitor.column("confidence", "y2") == approx(summary.confidence(x)[:, 1])
    assert visitor.column("prediction", "y")[: len(x)] == approx(summary.prediction(x)[:, 0])
    assert "d:confidence" not in visitor.do("show-line", name="squared", value=False).view


@pytest.mark.parametrize(
    ("y", "words"),
    [([2, 5], "Two points can always be fitted"), ([0.1, 0.2, 0.3], "exactly on the line")],
)
def test_no_scatter_gives_a_sentence_and_no_zero_error(y, words):
    visitor = Visitor().load_points(range(len(y)), y).set(summary=True, confidence_band=True)
    assert words in visitor.words("#summary-errors")
    assert words in visitor.text("#status")
    assert "Standard error" not in visitor.text("#summary-text")
    assert words in visitor.set(predict=True).words("#prediction")
    assert "interval for" not in visitor.set(resample=True).text("#chance-result")


@pytest.mark.parametrize(
    ("header", "x_as", "y_as", "y", "sentence"),
    [
        (
            "Area (sq ft),Price ($)",
            "",
            "",
            [280, 560, 1120],
            "by 1 sq ft, the predicted Price goes up by $280.",
        ),
        (
            "Age (years),Fat (%)",
            "",
            "",
            [9, 7, 3],
            "1 year, the predicted Fat goes down by 2 percentage points.",
        ),
        (
            "Year (from 1990),n",
            "",
            "",
            [1, 2, 4],
            "Year (from 1990) goes up by 1, the predicted n goes up by 1.",
        ),
        ("t,N", "", "ln", [3, 9, 81], "t goes up by 1, the predicted N is multiplied by 3."),
        ("r,V", "ln", "log", [1, 8, 64], "r doubles, the predicted V is multiplied by 8."),
        ("r,V", "log", "", [1, 6, 11], "r doubles, the predicted V goes up by 5."),
        (
            "t (s),d (m)",
            "square",
            "",
            [5, 20, 80],
            "t² goes up by 1, the predicted d goes up by 5 m.",
        ),
        ("a,b", "", "", [4, 4, 4], "Whatever a is, the predicted b is the same."),
    ],
)
def test_what_the_slope_means(header, x_as, y_as, y, sentence):
    visitor = Visitor().load(
        header + "".join(f"\n{a},{b}" for a, b in zip([1, 2, 4], y, strict=True))
    )
    visitor.do("transform", along="x", value=x_as).do("transform", along="y", value=y_as)
    assert sentence in visitor.set(summary=True).words("#summary-line")


def test_predicting_backwards_in_the_original_units():
    x, y = np.arange(1.0, 7), np.array([2.1, 3.9, 8.4, 15.7, 33, 62])
    visitor = Visitor().load_points(x, y).do("transform", along="y", value="ln").set(predict=True)
    found = fitline.fit(x, np.log(y)).summary().inverse(np.log(20))
    said = visitor.do("predict-back", value="20").words("#prediction-back")
    assert visitor.figures("#prediction-back", "x")[0] == approx(found.x, abs=1e-3)
    assert numbers(said)[-3:] == approx([*found.interval, found.standard_error], abs=1e-3)
    visitor.do("predict-at", value=repr(found.x))
    assert parse(next(iter(visitor.rows("#prediction").values()))[0]) == approx(20)
    assert "no logarithm" in visitor.do("predict-back", value="-1").notice


@pytest.mark.parametrize("loss", ["squared", "absolute"])
def test_resampling_follows_a_drag_and_travels_in_a_link(loss):
    visitor = Visitor().set(loss=loss, resample=True).do("reseed")
    before = visitor.text("#chance-result")
    points = visitor.do("place", id=0, x=1, y=9, held=True).visit.session.held.points
    best = fitline.fit(points.x, points.y, loss)
    found, said = fitline.resample(best, seed=visitor.scene.seed), visitor.text("#chance-result")
    assert said != before
    assert numbers(said) == approx([95, *found.interval], abs=1e-3)
    dots = [len(visitor.column(name, "x")) for name in ("usual-slopes", "unusual-slopes")]
    assert (sum(dots), len(visitor.column("fan", "y0"))) == (1000, 40)
    assert (
        Visitor().follow(visitor.do("place", id=0, x=1, y=9).share()).text("#chance-result") == said
    )

    steep, count, p = numbers(visitor.set(chance="shuffle").text("#chance-result"))
    assert (steep, count) == (fitline.shuffle(best, seed=visitor.scene.seed).as_steep, 1000)
    assert (len(visitor.column("unusual-slopes", "x")), p) == (steep, approx(steep / 1000, rel=0.1))


def test_the_figure_has_the_title_and_the_chosen_lines_only():
    visitor = Visitor().do("open", value="penguins").do("use-column", use="group", value="4")
    visitor.do("show-line", name="squared", value=True).do("show-line", name="yours", value=False)
    visitor.set(figure_title="<b>Birds</b> & \x07more").do("figure", type="svg")
    svg = ElementTree.fromstring(visitor.effects["save-figure"]["svg"])
    texts = [element.text for element in svg.iter() if element.text]
    assert texts[0] == "<b>Birds</b> & more"
    assert [text.split(":")[0] for text in texts if ":" in text] == [
        "Squared-error line",
        "Standard errors",
        "Adelie",
        "Gentoo",
        "Chinstrap",
    ]
    assert "Squared-error line: y = 49.686x − 5780.8, R² = 0.759" in texts
    markers = [each for each in svg.iter() if each.tag.endswith(("circle", "polygon"))]
    assert len(markers) == 342 + 3


def test_a_line_that_hangs_on_one_point_has_leverage_1_and_no_resampled_interval():
    visitor = Visitor().do("open", value="anscombe-4").do("select-next", by=-1).set(without=True)
    assert "leverage is 1," in visitor.words("#without-table")
    assert "Too many samples" in visitor.set(resample=True).text("#chance-result")
