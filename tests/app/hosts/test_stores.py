"""One contract, for every place that rooms can be kept."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from fitline_app.features.classroom.rooms.store import StoreDown
from fitline_app.hosts.server import sqlite_store
from fitline_app.hosts.server.redis_store import RedisStore
from fitline_app.hosts.server.sqlite_store import SqliteStore
from tests.serving import Program, free_port, wait_until


@pytest.fixture(params=["sqlite", "redis"])
def connect(request, tmp_path):
    """Each call makes another worker's connection to the same store."""
    if request.param == "sqlite":
        return lambda life=60: SqliteStore(tmp_path / "rooms.sqlite", life)
    return lambda life=60: RedisStore(request.getfixturevalue("redis").url, life)


@pytest.fixture
def code():
    return secrets.token_hex(4)


def test_fields_are_shared_and_a_code_is_taken_once(connect, code):
    store, other = connect(), connect()
    assert store.create(code, {"room": b"1", "points": bytes(range(256))})
    assert not other.create(code, {"room": b"2"})
    other.put(code, {"room": b"3", "results": b"4"})
    found = [store.get(code, field) for field in ("room", "points", "results", "other")]
    assert found == [b"3", bytes(range(256)), b"4", None]


def test_only_members_are_updated(connect, code):
    store = connect()
    store.create(code, {"room": b""})
    assert all(store.admit(code, member, b"new", 5) for member in "ab")
    store.remove(code, "b")
    store.update(code, {"a": b"moved", "b": b"back", "c": b"stranger"})
    assert connect().members(code) == {"a": b"moved"}


def test_a_room_never_overfills(connect, code):
    stores = [connect() for _ in range(4)]
    stores[0].create(code, {"room": b""})
    with ThreadPoolExecutor(4) as pool:
        admitted = list(pool.map(lambda n: stores[n % 4].admit(code, str(n), b"", 25), range(60)))
    assert sum(admitted) == len(stores[0].members(code)) == 25


def test_a_deleted_room_stays_deleted(connect, code):
    store = connect()
    store.create(code, {"room": b"1"})
    store.admit(code, "a", b"", 5)
    store.delete(code)
    store.put(code, {"room": b"2"})
    store.update(code, {"a": b"2"})
    assert not store.admit(code, "b", b"", 5)
    assert (store.get(code, "room"), store.members(code)) == (None, {})


def test_a_room_expires_a_lifetime_after_its_last_write(connect, code):
    """Each write sets the life of the connection that makes it."""
    brief, lasting = connect(life=0.05), connect()
    for each in (code, f"{code}-renewed"):
        lasting.create(each, {"room": b"1"})
        lasting.admit(each, "a", b"1", 5)
    brief.update(code, {"a": b"1"})
    wait_until(lambda: brief.get(code, "room") is None)
    assert (brief.members(code), brief.members(f"{code}-renewed")) == ({}, {"a": b"1"})
    assert lasting.create(code, {"room": b"2"})
    assert brief.members(code) == {}


def test_ended_and_expired_rooms_leave_no_name_on_disk(tmp_path, monkeypatch):
    store = SqliteStore(tmp_path / "rooms.sqlite", 600)
    for code in ("ended", "idle"):
        store.create(code, {"room": b""})
        store.admit(code, "a", b"Jolly Puffin", 5)
    assert any(b"Puffin" in file.read_bytes() for file in tmp_path.iterdir())
    store.delete("ended")
    monkeypatch.setattr(sqlite_store, "time", SimpleNamespace(time=lambda: time.time() + 601))
    store.sweep()
    assert not any(b"Puffin" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_store_that_cannot_be_reached_says_so(tmp_path):
    (tmp_path / "file").touch()
    for store in (
        SqliteStore(tmp_path / "file/rooms.sqlite", 1),
        RedisStore(f"redis://127.0.0.1:{free_port()}", 1),
    ):
        with pytest.raises(StoreDown):
            store.get("code", "room")


@pytest.mark.parametrize("end", ["deleted", "expired"])
def test_the_compose_files_redis_keeps_no_name_of_a_room_that_is_over(tmp_path, end):
    compose = yaml.safe_load((Path(__file__).parents[3] / "deploy/compose.yaml").read_text())
    port = free_port()
    command = [*compose["services"]["redis"]["command"], "--bind", "127.0.0.1", "--port", str(port)]

    def is_on_disk(name):
        with suppress(FileNotFoundError):  # in the middle of a rewrite
            return any(name in each.read_bytes() for each in tmp_path.rglob("*.*"))

    with Program(command, port, "Ready to accept", cwd=tmp_path):
        store, brief = (RedisStore(f"redis://127.0.0.1:{port}", life) for life in (600, 0.05))
        for code in ("Puffin", "Badger"):
            store.create(code[0], {"room": b""})
            store.admit(code[0], "a", code.encode(), 5)
        wait_until(lambda: is_on_disk(b"Puffin"))
        if end == "deleted":
            store.delete("P")
        else:
            brief.put("P", {"room": b""})
            wait_until(lambda: store.get("P", "room") is None)
            store.sweep()
        wait_until(lambda: is_on_disk(b"Puffin") is False)
        assert is_on_disk(b"Badger")
