import base64
import contextlib
import csv
import json
import sqlite3
import time
from types import SimpleNamespace

import pytest

from fitline_app.features.classroom.rooms import room as rooms
from fitline_app.features.classroom.rooms.allowance import Allowance
from fitline_app.features.classroom.rooms.hub import Hub
from fitline_app.hosts.server.sqlite_store import SqliteStore
from tests.app.driver import FROZEN, VERSION_1, Visitor


@pytest.fixture
def hub(tmp_path):
    return Hub(SqliteStore(tmp_path / "rooms.sqlite", 60))


def teach(hub, first=None):
    kept = (first or Visitor()).do("start-class").kept
    teacher = Visitor("class", kept, hub)
    return teacher, teacher.kept["note-class"].split()[0]


def guess(student, intercept):
    student.do("set-line", part="intercept", value=intercept)
    student.hub.beat()
    return student


def intercepts(teacher):
    teacher.take()
    return [line.intercept for line in teacher.visit.session.watch.snapshot.guesses.values()]


def test_nothing_sent_to_a_student_holds_the_answer_or_the_secret(hub):
    own = (
        Visitor()
        .do("open", value="salary")
        .set(best=True, working=True)
        .do("add-outlier")
        .do("remove", id=-1)
    )
    own.do("set-line", part="slope", value="1021.212")
    teacher, code = teach(hub, own)
    student = guess(Visitor("student", hub=hub, join=code), 500)
    student.set(best=True).do("export").do("share").do("set-line", part="slope", value=3, held=True)
    secret = teacher.kept["note-class"].split()[1]
    for text in ("1021", "366,388", "salary", secret):
        assert text not in student.sent
    assert secret not in str(teacher.view)
    assert secret.encode() not in hub.store.get(code, "room")
    teacher.do("set-room", field="revealed", value=True)
    assert "1021.21" in student.take().sent


def test_only_the_secret_controls_a_room(hub):
    teacher, code = teach(hub)
    student = guess(Visitor("student", hub=hub, join=code), 1)
    pretender = Visitor("class", {"note-class": f"{code} {student.kept['seat']}"}, hub)
    for other in (student, pretender, Visitor(hub=hub)):
        other.do("set-room", field="revealed", value=True).do("end-class")
    assert "t:#class-size" not in pretender.view
    assert intercepts(teacher) == [1]
    assert not teacher.visit.session.watch.snapshot.room.revealed


def test_locked_points_and_locked_guesses_stay_as_they_are(hub):
    teacher, code = teach(hub)
    student = guess(Visitor("student", hub=hub, join=code), 1)
    assert len(student.do("clear").do("remove", id=0).now.points) == 12
    teacher.do("set-room", field="locked", value=True)
    assert "locked" in guess(student, 2).notice
    forged = {
        **student.kept,
        "seat": student.kept["seat"].replace("1.0]", "7.0]").replace('"serial":1', '"serial":9'),
    }
    assert forged != student.kept
    Visitor("student", forged, hub, code)
    hub.beat()
    assert intercepts(teacher) == [1]


def test_a_guess_that_a_dying_server_never_stored_comes_back_from_the_tab(hub):
    teacher, code = teach(hub)
    student = Visitor("student", hub=Hub(hub.store), join=code).do(
        "set-line", part="intercept", value=4
    )
    hub.beat()
    assert intercepts(teacher) == []
    Visitor("student", student.kept, hub, code)
    hub.beat()
    assert intercepts(teacher) == [4]
    assert teacher.text("#class-size") == "1 student"


def test_a_removed_entry_and_an_old_rounds_move_do_not_come_back(hub):
    teacher, code = teach(hub)
    student = guess(Visitor("student", hub=hub, join=code), 1)
    teacher.do("strike", member=next(iter(hub.store.members(code))))
    student = Visitor("student", student.kept, hub, code)
    hub.beat()
    assert intercepts(teacher) == []
    teacher.do("next-round", points="random")
    assert "round is over" in guess(student, 2).notice
    assert intercepts(teacher) == []


def test_a_whole_school_gets_in_up_to_the_rooms_limit(hub):
    teacher, code = teach(hub)
    for _ in range(300):
        assert "No class has" in Visitor("student", hub=hub, join="WRONG1").text("#outside")
    for _ in range(rooms.MAX_STUDENTS):
        assert "t:#outside" not in Visitor("student", hub=hub, join=code).view
    assert "full" in Visitor("student", hub=hub, join=code).text("#outside")
    assert teacher.take().text("#class-size") == "500 students"
    assert len({each.name for each in teacher.visit.session.watch.snapshot.members.values()}) == 500


def test_abandoned_seats_make_way_and_can_be_taken_up_again(hub, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_STUDENTS", 3)
    teacher, code = teach(hub)
    guesser, idler, present = (Visitor("student", hub=hub, join=code) for _ in range(3))
    guess(present, 1)
    for gone in (guess(guesser, 2), idler):
        gone.visit.close()
    hub.beat()
    first = guess(Visitor("student", hub=hub, join=code), 3)
    assert intercepts(teacher) == [2, 1, 3]
    guess(Visitor("student", hub=hub, join=code), 4)
    assert "full" in Visitor("student", guesser.kept, hub, code).text("#outside")
    first.visit.close()
    hub.beat()
    Visitor("student", guesser.kept, hub, code)
    hub.beat()
    assert intercepts(teacher) == [1, 4, 2]


def test_a_seat_is_not_abandoned_while_another_tab_has_it(hub):
    _, code = teach(hub)
    closing, staying = (Visitor("student", hub=hub, join=code, device="one") for _ in range(2))
    closing.visit.close()
    hub.beat()
    assert staying.wakes > 0
    staying.take()
    hub.beat()
    assert [each.away for each in staying.visit.session.room.members.values()] == [False]


@pytest.fixture
def clock(monkeypatch):
    now = SimpleNamespace(seconds=1000.0)
    monkeypatch.setattr(time, "monotonic", lambda: now.seconds)
    return now


def test_a_guesser_is_slowed_and_a_right_code_still_gets_in(hub, clock):
    hub.wrong_codes = Allowance(2, per=10, longest_wait=8)
    _, code = teach(hub)
    member = Visitor("student", hub=hub, join=code)
    guesses = [Visitor("student", hub=hub, join=f"WRONG{n}") for n in range(9)]
    right = Visitor("student", hub=hub, join=code)
    assert guesses[-1].view.keys() == right.view.keys()
    assert guesses[-1].text("#outside") == right.text("#outside") != guesses[0].text("#outside")
    assert "t:#outside" not in Visitor("student", member.kept, hub, code).view
    assert "t:#outside" not in Visitor("student", hub=hub, join=code, address="elsewhere").view
    assert "Checking" in right.do("show-all").text("#outside")
    clock.seconds += 8
    hub.beat()
    assert (right.wakes, "t:#outside" in right.take().view) == (1, False)
    assert "No class has" in guesses[-1].take().text("#outside")


def test_new_rooms_are_paced(hub, clock):
    hub.new_rooms = Allowance(1, per=30, longest_wait=30)
    teach(hub)
    second = Visitor("class", {"note-start-class": "yes"}, hub)
    assert "Try again in 30 s" in second.text("#outside")
    clock.seconds += 30
    assert second.do("start-class").text("#class-size") == "0 students"


def results(teacher):
    data = base64.b64decode(teacher.do("download-results").effects["download"]["data"])
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))


def test_results_name_their_columns_and_tell_namesakes_apart(hub):
    teacher, code = teach(hub)
    one, other = (Visitor("student", hub=hub, join=code).do("rename", value="Sam") for _ in "ab")
    guess(other, 1)
    for names, student in ((("Span (cm)", "Slope"), one), (("Span (cm)", "=Shoe"), other)):
        teacher.do("start-pool", x=names[0], y=names[1])
        student.take().do("measure", x="170 cm", y="7")
    header, *rows = results(teacher)
    assert header[6:] == ["Span (cm)", "Slope", "'=Shoe", "Student"]
    assert [row[6:] for row in rows] == [
        ["", "", "", "2"],
        ["170", "7", "", "1"],
        ["170", "", "7", "2"],
    ]


@pytest.mark.parametrize(
    ("name", "text", "outcome"),
    [
        ("Height (cm)", "170 cm", 170),
        ("Height (cm)", "170,5CM", 170.5),
        ("Height in cm", "170 centimeters", 170),
        ("Height", "170 cm", 170),
        ("Time [s]", "12 secs", 12),
        ("Temperature (K)", "290 K", 290),
        ("Height (cm)", "1.7 m", "needs cm"),
        ("Income", "5k", "not a number"),
    ],
)
def test_a_measurement_may_carry_its_unit(hub, name, text, outcome):
    teacher, code = teach(hub)
    teacher.do("start-pool", x=name, y="Age")
    student = Visitor("student", hub=hub, join=code).do("measure", x=text, y="1")
    if isinstance(outcome, str):
        assert outcome in student.notice
    else:
        assert student.visit.session.me.measurement == (outcome, 1)


def test_results_can_be_downloaded_while_the_store_is_down(hub, tmp_path, caplog):
    teacher, code = teach(hub)
    student = guess(Visitor("student", hub=hub, join=code), 1)
    teacher.do("next-round", points="random")
    with contextlib.closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as damage:
        damage.execute("DROP TABLE members")
        damage.execute("CREATE TABLE members (other)")
    guess(student.take(), 2)
    teacher.visit.close()
    for _ in range(3):
        hub.beat()
    teacher = Visitor("class", teacher.kept, hub)
    assert "still download" in teacher.text("#trouble")
    assert [row[3] for row in results(teacher)[1:]] == ["1", "2"]
    assert ["no such column" in record.getMessage() for record in caplog.records] == [True]


def teacher_of_frozen(hub, frozen):
    hub.store.create(
        "FROZEN", {name: base64.b64decode(value) for name, value in frozen["fields"].items()}
    )
    for member, entry in frozen["members"].items():
        hub.store.admit("FROZEN", member, entry.encode(), 9)
    return Visitor("class", {"note-class": f"FROZEN {frozen['secret']}"}, hub)


def test_a_room_stored_by_version_2_opens_whole(hub):
    frozen = json.loads((FROZEN / "room-2.json").read_text())
    assert results(teacher_of_frozen(hub, frozen)) == frozen["results"]
    mended, removed = (Visitor("student", frozen[s], hub, "FROZEN") for s in ("mended", "removed"))
    assert "changed your point to 180" in mended.text("#lead")
    assert "removed you" in removed.text("#outside")


def test_a_room_stored_by_version_1_opens_whole(hub):
    teacher = teacher_of_frozen(hub, frozen := VERSION_1["room"])
    assert intercepts(teacher) == [3]
    assert [row[:-1] for row in results(teacher)] == list(
        csv.reader(frozen["results"].splitlines())
    )
    assert Visitor("student", frozen["student"], hub, "FROZEN").scene.line.intercept == 3


def test_a_student_whom_version_1_removed_stays_out(hub):
    _, code = teach(hub)
    assert "removed" in Visitor("student", VERSION_1["room"]["student"], hub, code).text("#outside")


def test_a_room_from_a_newer_version_is_refused(hub):
    hub.store.create("NEWER1", {"room": b'{"version":3}'})
    assert "newer Fitline" in Visitor("student", hub=hub, join="NEWER1").text("#outside")


def test_a_guess_made_offline_waits_for_a_store_that_is_down(hub, tmp_path):
    teacher, code = teach(hub)
    kept = guess(Visitor("student", hub=hub, join=code), 1).kept
    (link := tmp_path / "link").touch()
    other = Hub(SqliteStore(link / "rooms.sqlite", 60))
    student = Visitor(
        "student", kept, other, code, outbox=[{"do": "set-line", "part": "intercept", "value": 2}]
    )
    assert (student.answer["n"], "cannot reach" in student.text("#outside")) == (0, True)
    link.unlink()
    link.symlink_to(tmp_path)
    other.beat()
    assert student.take().answer["n"] == 1
    other.beat()
    hub.beat()
    assert intercepts(teacher) == [2]


def test_next_round_asked_again_after_a_lost_answer_happens_once(hub):
    teacher, _ = teach(hub)
    kept = teacher.kept
    teacher.do("next-round", points="outlier")
    again = Visitor("class", kept, hub, outbox=[{"do": "next-round", "points": "outlier"}])
    assert again.text("#lead").startswith("Round 2")


def test_a_drag_that_outlasts_its_round_is_no_guess_in_the_next(hub):
    teacher, code = teach(hub)
    student = Visitor("student", hub=hub, join=code).do(
        "set-line", part="intercept", value=1, held=True
    )
    teacher.do("next-round", points="outlier")
    assert "round is over" in guess(student.take(), 2).notice
    assert intercepts(teacher) == []
    guess(student, 3)
    assert intercepts(teacher) == [3]


def test_nothing_unreadable_or_oversized_reaches_the_store(hub):
    teacher, code = teach(hub, Visitor().do("open", value="penguins"))
    student = guess(Visitor("student", hub=hub, join=code), 1)
    assert "out of range" in student.do("set-line", part="slope", value=1e100).notice
    seat = student.kept["seat"].replace('"name":"', '"name":"' + "x" * 999).replace(":1,", ":9,")
    Visitor("student", {"seat": seat}, hub, code)
    hub.beat()
    assert intercepts(teacher) == [1]
    assert "xxx" not in str(teacher.view)


def test_one_visit_counts_as_one_wrong_code(hub):
    hub.wrong_codes = Allowance(2, per=60, longest_wait=10)
    _, code = teach(hub)
    stranger = Visitor("student", hub=hub, join="WRONG1")
    for _ in range(5):
        stranger.do("show-all")
    assert "t:#outside" not in Visitor("student", hub=hub, join=code).view
