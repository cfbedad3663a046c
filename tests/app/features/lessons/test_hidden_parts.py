"""What a lesson hides is in no panel, caption or announcement. Each test first sees it shown."""

import pytest

from fitline_app.model.scene import TABS
from tests.app.driver import Visitor


def words(visitor):
    return " ".join(
        text for key, text in visitor.view.items() if key[0] in "th" and "qr" not in key
    )


def teacher(page, data="salary", **settings):
    visitor = Visitor(page).do("open", value=data).do("select-next", by=1)
    return visitor.set(best=True, anchors=True, **settings)


def assert_hides(visitor, option, secrets):
    shown, student = words(visitor), visitor.as_lesson(option)
    assert [secret for secret in secrets if secret not in shown] == []
    assert [secret for secret in secrets if secret in words(student)] == []
    return student


@pytest.mark.parametrize("page", ["fit", "descent"])
def test_the_score(page):
    visitor = teacher(page, residuals=True, misses_of="yours")
    secrets = [visitor.text(name) for name in ("#mse", "#rmse", "#mae")]
    secrets += ["Mean squared error", *["Worse than", "R² of"] * (page == "fit")]
    assert_hides(visitor, "hide-score", secrets)


@pytest.mark.parametrize("tab", ["table", "summary"])
def test_the_score_in_the_drawer(tab):
    assert_hides(teacher("fit", **{tab: True}), "hide-score", ["3,663,879"])


ANSWERS = {
    "table": [],
    "summary": ["74.51", "0.9592"],
    "residuals": ["0.979", "0.959"],
    "predict": ["5670", "interval"],
    "resample": ["interval"],
    "without": ["leverage"],
    "working": ["8,970,100"],
}


@pytest.mark.parametrize("tab", TABS)
def test_the_answer_on_the_fit_page(tab):
    visitor = teacher("fit", confidence_band=True, **{tab: True}).do("predict-at", value=5.5)
    secrets = ["1021.2", "53.33", "366,388", "confidence", *ANSWERS[tab]]
    student = assert_hides(visitor, "hide_answer", secrets)
    assert not student.view["m:best-squared"]["visible"]
    assert "d:confidence" not in student.view


def test_the_answer_is_not_announced_on_descent():
    assert "1021.2" not in words(teacher("descent"))


def test_the_checks():
    student = assert_hides(teacher("fit", without=True), "hide-checks", ["dotted lines"])
    assert "e:#drawer" not in student.view
    assert "s:tapSelects" not in student.view
    assert "hides the table" in student.do("open-table").notice


@pytest.mark.parametrize(
    ("option", "secrets"),
    [("hide_answer", ["0.67115", "8.99"]), ("hide-score", ["8.99", "98.54", "takes the MSE"])],
)
def test_more_inputs(option, secrets):
    visitor = teacher("inputs", "stack-loss").do("tick", column=2, value=True)
    assert_hides(visitor, option, secrets)


@pytest.mark.parametrize("option", ["hide_answer", "hide-score"])
@pytest.mark.parametrize(
    ("topic", "score"), [("degree", "#held-out-rmse"), ("variance", "#bias-part")]
)
def test_overfitting(topic, score, option):
    visitor = teacher("overfit", "starter", topic=topic, degree=0)
    secrets = ["stiff", *[visitor.text(score)] * (option == "hide-score")]
    student = assert_hides(visitor, option, secrets)
    if (topic, option) == ("degree", "hide_answer"):
        assert ("d:least-error" in visitor.view, "d:least-error" in student.view) == (True, False)
