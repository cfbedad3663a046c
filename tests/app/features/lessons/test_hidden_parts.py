"""What a lesson hides is in no panel, caption or announcement. Each test first sees it shown."""

import pytest

from tests.app.driver import Visitor

PANELS = ("table", "residuals", "without", "predict", "working")


def words(visitor):
    return " ".join(
        text for key, text in visitor.view.items() if key[0] in "th" and "qr" not in key
    )


def teacher(page, data="salary", **settings):
    visitor = Visitor(page).do("open", value=data).do("select-next", by=1)
    return visitor.set(best=True, anchors=True, **dict.fromkeys(PANELS, True), **settings)


def assert_hides(visitor, option, secrets):
    shown, student = words(visitor), visitor.as_lesson(option)
    assert [secret for secret in secrets if secret not in shown] == []
    assert [secret for secret in secrets if secret in words(student)] == []
    return student


@pytest.mark.parametrize("page", ["fit", "descent"])
def test_the_score(page):
    visitor = teacher(page)
    secrets = [visitor.text(name) for name in (".yours-squared", "#rmse", ".yours-absolute")]
    secrets += ["Mean squared error", *["Worse than", "R² of"] * (page == "fit")]
    assert_hides(visitor, "hide-score", secrets)


def test_the_answer_on_the_fit_page():
    secrets = ["1021.2", "53.33", "366,388", "0.979", "0.959", "best line"]
    student = assert_hides(teacher("fit", misses_of="best"), "hide_answer", secrets)
    assert not student.view["m:best-squared"]["visible"]


def test_the_answer_is_not_announced_on_descent():
    assert_hides(teacher("descent"), "hide_answer", ["1021.2"])


def test_the_checks():
    student = assert_hides(teacher("fit"), "hide-checks", ["r = ", "dotted lines", "8,970,100"])
    assert not any(f"e:#{name}-panel" in student.view for name in PANELS)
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
