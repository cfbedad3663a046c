"""Rooms in one SQLite file, which the workers share."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from .outage import Outages

_SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, expires REAL NOT NULL);
CREATE TABLE IF NOT EXISTS fields (
    code TEXT REFERENCES rooms ON DELETE CASCADE, name TEXT, value BLOB, PRIMARY KEY (code, name));
CREATE TABLE IF NOT EXISTS members (
    code TEXT REFERENCES rooms ON DELETE CASCADE, id TEXT, entry BLOB, PRIMARY KEY (code, id));
"""
_LIVING = "JOIN rooms USING (code) WHERE code = ? AND expires > ?"


class SqliteStore:
    """The file is not made until it is first needed."""

    def __init__(self, path: Path, life: float) -> None:
        self._path, self._life = path, life
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        self._outages = Outages(str(path))

    @contextmanager
    def _database(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._connection is None:
                    self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                    # The folder may be open to any user, as in the container.
                    if not self._path.exists():
                        self._path.touch(mode=0o600)
                    self._connection = sqlite3.connect(
                        self._path, timeout=3, isolation_level=None, check_same_thread=False
                    )
                    self._connection.executescript(_SET_UP)
                with self._connection:
                    if writing:
                        self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
                if writing:
                    self._outages.over()
            except (sqlite3.Error, OSError) as error:
                if self._connection:
                    self._connection.close()
                self._connection = None
                raise self._outages.down(error) from error

    def _renew(self, database: sqlite3.Connection, code: str) -> bool:
        now = time.time()
        renew = "UPDATE rooms SET expires = ? WHERE code = ? AND expires > ?"
        return database.execute(renew, (now + self._life, code, now)).rowcount > 0

    def _set(self, database: sqlite3.Connection, code: str, fields: Mapping[str, bytes]) -> None:
        rows = [(code, name, value) for name, value in fields.items()]
        database.executemany("INSERT OR REPLACE INTO fields VALUES (?, ?, ?)", rows)

    def create(self, code: str, fields: Mapping[str, bytes]) -> bool:
        self.sweep()
        with self._database(writing=True) as database:
            room = code, time.time() + self._life
            if not database.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?)", room).rowcount:
                return False
            self._set(database, code, fields)
            return True

    def get(self, code: str, field: str) -> bytes | None:
        with self._database() as database:
            query = f"SELECT value FROM fields {_LIVING} AND name = ?"
            rows = database.execute(query, (code, time.time(), field)).fetchall()
            return bytes(rows[0][0]) if rows else None

    def put(self, code: str, fields: Mapping[str, bytes]) -> None:
        with self._database(writing=True) as database:
            if self._renew(database, code):
                self._set(database, code, fields)

    def members(self, code: str) -> dict[str, bytes]:
        with self._database() as database:
            query = f"SELECT id, entry FROM members {_LIVING}"
            return dict(database.execute(query, (code, time.time())).fetchall())

    def admit(self, code: str, member: str, entry: bytes, most: int) -> bool:
        with self._database(writing=True) as database:
            [(size,)] = database.execute("SELECT count(*) FROM members WHERE code = ?", (code,))
            if size >= most or not self._renew(database, code):
                return False
            database.execute(
                "INSERT OR REPLACE INTO members VALUES (?, ?, ?)", (code, member, entry)
            )
            return True

    def update(self, code: str, entries: Mapping[str, bytes]) -> None:
        with self._database(writing=True) as database:
            if self._renew(database, code):
                rows = [(entry, code, member) for member, entry in entries.items()]
                database.executemany("UPDATE members SET entry = ? WHERE code = ? AND id = ?", rows)

    def remove(self, code: str, member: str) -> None:
        with self._database(writing=True) as database:
            self._renew(database, code)
            database.execute("DELETE FROM members WHERE code = ? AND id = ?", (code, member))

    def delete(self, code: str) -> None:
        self._erase("code = ?", code)

    def sweep(self) -> None:
        if self._path.exists():
            self._erase("expires <= ?", time.time())

    def _erase(self, condition: str, value: object) -> None:
        with self._database() as database:
            if database.execute(f"DELETE FROM rooms WHERE {condition}", (value,)).rowcount:
                # The write-ahead log would otherwise still hold the names.
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
