import csv
import re

import numpy as np
from playwright.sync_api import expect
from pytest import approx

from tests import oracle
from tests.browser.tab import PHONE
from tests.browser.test_sharing import scan
from tests.serving import Redis, Server

GUESSES = [(0.7, 1.5), (0.2, 4), (1, 0)]


def start_class(teacher):
    teacher.follow(teacher.button("Start a class"), "**/?page=class")
    return teacher.page.get_by_test_id("join-link").get_attribute("href")


def guess(student, slope, intercept):
    student.slide("Slope", slope)
    student.slide("Intercept", intercept)


def expect_guesses(teacher, guesses):
    dots = "(d => [...d.x].map((x, i) => [x, d.y[i]]).join())(probe.model('map-guesses').data)"
    teacher.until(f"{dots} === '{','.join(str(n) for line in guesses for n in line)}'")


def expect_size(teacher, size):
    expect(teacher.page.get_by_test_id("class-size")).to_have_text(re.compile(f"^{size} "))


def test_a_class_through_both_activities_and_a_restart(visit):
    with Server(workers=2) as server:
        teacher = visit(server.url)
        points = teacher.points
        link = start_class(teacher)
        expect(teacher.page.locator("#only-local")).to_be_visible()
        expect(teacher.button("Let phones in")).to_be_hidden()
        expect(teacher.page.get_by_alt_text("QR code")).to_have_count(0)
        students = [visit(link, **PHONE) for _ in GUESSES]
        first, second, third = students
        first.type("You are (your nickname)", "=1+1 <b>Z</b>")
        for student, line in zip(students, GUESSES, strict=True):
            guess(student, *line)
        expect_size(teacher, 3)
        expect_guesses(teacher, GUESSES)
        assert len(teacher.columns("fan", "y0")[0]) == 3

        first.swipe(first.pixel_of(-1), first.pixel(2, 9))
        assert first.points == points
        assert first.line("best-squared") == (None, None)
        received = "".join(first.page.evaluate("probe.traffic.received"))
        assert str(oracle.least_squares(*points)[0])[:6] not in received

        server.kill()
        second.slider("Slope").fill("0.3")
        server.start()
        third.reload()
        guesses = [GUESSES[0], (0.3, 4), GUESSES[2]]
        expect_guesses(teacher, guesses)
        expect_size(teacher, 3)
        assert third.line() == GUESSES[2]

        teacher.tick("Hide the guesses")
        assert len(teacher.columns("fan", "y0")[0]) == 0
        teacher.tick("Lock entries")
        expect(second.slider("Slope")).to_be_disabled()
        teacher.click("Reveal")
        teacher.assert_best_lines()
        assert teacher.line("class-median")[0] == 0.7
        assert teacher.text("#closest tbody th") == "=1+1 <b>Z</b>"
        expect(first.page.locator("#result")).to_contain_text("1 of 3")
        first.assert_best_lines()
        assert first.figure("#result td") == approx(
            oracle.mean_errors(*points, GUESSES[0])[0], rel=1e-3
        )

        teacher.click("Next round, with an outlier")
        first.until("probe.count() == 13")
        assert first.line("best-squared") == (None, None)
        assert first.line()[0] == 0

        teacher.click("Pool the data", "Ask the class")
        measured = [(150, 152), (171, 168.5), (1800, 181)]
        for student, (span, height) in zip(students, measured, strict=True):
            student.page.get_by_label("Arm span (cm)").fill(str(span))
            student.type("Height (cm)", height)
        teacher.until("probe.count() == 3 && probe.model('points').data.x[2] == 1800")
        teacher.click("Students")
        teacher.page.get_by_role("button", name="Remove entry").last.click()
        teacher.until("probe.count() == 2")
        expect(third.page.get_by_label("Height (cm)")).to_have_value("")
        teacher.click("Close")

        header, *rows = csv.reader(
            teacher.download("Download results").decode("utf-8-sig").splitlines()
        )
        assert rows[0][:2] == ["1", "'=1+1 <b>Z</b>"]
        assert np.array([row[2:4] for row in rows[:3]], dtype=float) == approx(np.array(guesses))
        assert [row[header.index("Height (cm)")] for row in rows[3:]] == ["152", "168.5"]

        teacher.follow(teacher.button("Use these points"), "**/?page=fit")
        assert teacher.points == [[150, 171], [152, 168.5]]
        teacher.follow(teacher.button("Back to class"), "**/?page=class")
        teacher.click("End the class", "End and delete")
        expect(first.page.locator("#outside")).to_have_text("This class has ended.")
        assert "ERROR" not in server.output


def test_the_teacher_keeps_order(visit):
    teacher = visit()
    link = start_class(teacher)
    student = visit("?join=")
    student.page.get_by_label("Class code").fill(teacher.text("#class-code").lower())
    student.follow(student.button("Join"), "**/?join=*+*")
    nickname = student.page.locator("#nickname").input_value()
    teacher.click("Students")
    expect(teacher.page.locator("#roster")).to_contain_text(nickname)
    teacher.tick("Hide names")
    assert nickname not in teacher.page.content()
    teacher.tick("Close the door to newcomers")
    late = visit(link)
    assert "closed to newcomers" in late.text("#outside")
    student.reload()
    assert student.page.locator("#nickname").input_value() == nickname
    teacher.click("Remove student: Student 1")
    expect(student.page.locator("#outside")).to_contain_text("removed you")
    teacher.tick("Close the door to newcomers")
    expect(late.slider("Slope")).to_be_visible()
    expect_size(teacher, 1)


def test_class_mode_puts_a_reachable_address_in_the_qr_code(visit):
    with Server("--class", "--address", "127.0.0.1") as server:
        assert "local network" in server.output
        teacher = visit(f"http://localhost:{server.port}/", device_scale_factor=2)
        link = start_class(teacher)
        assert link.startswith(server.url)
        assert scan(teacher.page.get_by_alt_text("QR code").first) == link
        assert teacher.scrolls() == [False, False]


def test_one_class_across_two_servers_on_one_redis(visit, redis):
    shared = {"FITLINE_REDIS_URL": redis.url}
    with Server(env=shared) as near, Server(env=shared) as far:
        teacher = visit(near.url)
        teacher.load([1, 2, 3, 4], [1, 3, 2, 5])
        student = visit(start_class(teacher).replace(near.url, far.url))
        assert student.points == [[1, 2, 3, 4], [1, 3, 2, 5]]
        guess(student, 1, 0.5)
        expect_guesses(teacher, [(1, 0.5)])
        teacher.click("Reveal")
        expect(student.page.locator("#result")).to_contain_text("1 of 1")


def test_with_the_store_down_the_page_says_so_and_fitting_works(visit):
    with Redis() as redis, Server(env={"FITLINE_REDIS_URL": redis.url}) as server:
        teacher = visit(server.url)
        student = visit(start_class(teacher))
        redis.kill()
        for tab in (teacher, student):
            expect(tab.page.locator("#trouble")).to_contain_text("cannot reach its store")
        other = visit(server.url)
        other.drag(other.pixel_of(0), other.pixel(1, 9))
        other.assert_best_lines()
        other.follow(other.button("Start a class"), "**/?page=class")
        assert "cannot reach its store" in other.text("#outside")
