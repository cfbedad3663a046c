"""A class among closed tabs, shared devices, double clicks and slips."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.browser.test_class import expect_guesses, expect_size, guess, start_class
from tests.serving import Proxy


def name_of(student):
    return student.page.locator("#nickname").input_value()


def expect_lead(tab, words):
    expect(tab.page.locator("#lead")).to_contain_text(words)


def measure(student, span, height):
    student.page.get_by_label("Arm span (cm)").fill(str(span))
    student.type("Height (cm)", height)


def test_a_student_is_the_same_in_any_tab_of_their_browser(visit):
    teacher = visit()
    link = start_class(teacher)
    first = visit(link, **PHONE)
    guess(first, 1, 2)
    name = name_of(first)
    teacher.click("Students")
    teacher.tick("Close the door to newcomers")
    second = visit(link, beside=first)
    guess(second, 0.5, 3)
    first.until("probe.model('your-line').y_intercept === 3")
    first.page.close()
    typed = visit(f"?join={link[-6:-3]}+{link[-3:]}".lower(), beside=second)
    assert (name_of(second), name_of(typed), typed.line()) == (name, name, (0.5, 3))
    expect_guesses(teacher, [(0.5, 3)])
    expect_size(teacher, 1)


def test_two_students_on_one_device(visit):
    teacher = visit()
    link = start_class(teacher)
    device = visit(link, **PHONE)
    guess(device, 1, 2)
    name = name_of(device)
    device.button("Join as someone else").dblclick()
    device.settle()
    assert (name_of(device) != name, device.line()[0]) == (True, 0)
    guess(device, 0.5, 3)
    assert name_of(visit(link, beside=device)) == name_of(device)
    device.click(f"Back to {name}")
    assert (name_of(device), device.line()) == (name, (1, 2))
    expect_guesses(teacher, [(1, 2), (0.5, 3)])
    expect_size(teacher, 2)


def test_any_tab_leads_the_teacher_back_until_the_class_ends(visit):
    first = visit()
    link = start_class(first)
    first.page.close()
    teacher = visit(beside=first)
    teacher.follow(teacher.button("Back to class"), "**/?page=class")
    assert teacher.page.get_by_test_id("join-link").get_attribute("href") == link
    assert "No class is running" in visit("?page=class").text("#outside")
    teacher.click("End the class", "End and delete")
    assert start_class(visit(beside=teacher)) != link


@pytest.mark.parametrize("delay", [0, 0.15])
def test_removing_a_student_happens_once_holds_and_can_be_undone(visit, server, delay):
    with Proxy(server.port, delay) as proxy:
        teacher = visit(proxy.url)
        link = start_class(teacher).replace(proxy.url, server.url)
        best, middle, worst = students = [visit(link, **PHONE) for _ in range(3)]
        for student, intercept in zip(students, (1.5, 3, 6), strict=True):
            guess(student, 0.7, intercept)
        expect_guesses(teacher, [(0.7, 1.5), (0.7, 3), (0.7, 6)])
        teacher.click("Reveal", "Students")
        name = name_of(best)
        teacher.button(f"Remove student: {name}").dblclick(delay=60)
        expect(worst.page.locator("#result")).to_contain_text("2 of 2")
        best.page.get_by_label("Class code").fill(f"{link[-6:-3]} {link[-3:]}")
        best.follow(best.button("Join"), "**/?join=*+*")
        assert "removed you" in best.text("#outside")
        expect(best.button("Join as someone else")).to_be_hidden()
        expect_size(teacher, 2)
        teacher.click(f"Let back in: {name}")
        expect(best.page.locator("#result")).to_contain_text("1 of 3")
        teacher.click(f"Remove entry: {name_of(middle)}")
        expect_lead(middle, "removed your guess")
        expect(worst.page.locator("#result")).to_contain_text("2 of 2")
        teacher.click(f"Put entry back: {name_of(middle)}", "Close")
        expect(worst.page.locator("#result")).to_contain_text("3 of 3")
        teacher.button("Next round, with an outlier").dblclick(delay=60)
        teacher.settle()
        expect_lead(teacher, "Round 2")


def test_the_pool_shows_what_is_recorded_and_a_stray_dot_can_be_mended(visit):
    teacher = visit()
    link = start_class(teacher)
    careful, hasty = (visit(link, **PHONE) for _ in range(2))
    teacher.click("Pool the data", "Ask the class")
    measure(careful, "150 cm", 152)
    measure(hasty, 1800, 181)
    span = hasty.page.get_by_label("Arm span (cm)")
    expect(span).to_have_attribute("inputmode", "decimal")
    teacher.until("probe.count() == 2")
    teacher.settle()
    teacher.tap(teacher.pixel(1800, 181))
    assert name_of(hasty) not in teacher.text("#entry")
    assert "1800" not in teacher.page.locator("#roster").text_content()
    teacher.press(*"180", "Enter")
    expect_lead(hasty, "Your teacher changed your point to 180 and 181.")
    teacher.tap(teacher.pixel(150, 152))
    teacher.click("Remove this entry")
    expect_lead(careful, "Your teacher removed your point.")
    assert teacher.points == [[180], [181]]

    span.fill("179")
    expect(hasty.page.get_by_text("Not sent yet")).to_be_visible()
    teacher.tick("Lock entries")
    expect(span).to_have_value("180")
    teacher.tick("Lock entries")
    expect(span).to_have_value("179")
    name = name_of(hasty)
    hasty.click("Join as someone else")
    expect(span).to_have_value("")
    span.fill("199")
    hasty.click(f"Back to {name}")
    expect(span).to_have_value("180")
    span.fill("178")
    teacher.click("Random points", "Cancel")
    expect_lead(teacher, "Enter your")
    teacher.click("Pool the data")
    expect(teacher.page.locator("#pooling")).to_contain_text("ends the pool of 1 point")
    teacher.click("Ask the class")
    expect(span).to_have_value("")


def test_a_guess_can_be_picked_on_the_map(visit):
    teacher = visit()
    student = visit(start_class(teacher))
    guess(student, 1, 2)
    expect_guesses(teacher, [(1, 2)])
    teacher.tap(teacher.pixel(1, 2, "map"))
    teacher.click("Remove this entry")
    expect_guesses(teacher, [])
