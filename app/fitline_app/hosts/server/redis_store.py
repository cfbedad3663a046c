"""Rooms in Redis or Valkey, which several hosts can share."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from fitline_app.features.classroom.rooms.store import StoreDown

# Each write is one script over a room's two hashes: its fields, and its members.
# ARGV[1] is the room's life in milliseconds.
_IF_THERE = "if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end "
_SET = "redis.call('HSET', KEYS[1], unpack(ARGV, 2)) "
_RENEW = "for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, ARGV[1]) end return 1"
_CREATE = "if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end " + _SET
_ADMIT = _IF_THERE + (
    "if redis.call('HLEN', KEYS[2]) >= tonumber(ARGV[4]) then return 0 end "
    "redis.call('HSET', KEYS[2], ARGV[2], ARGV[3]) "
)
_UPDATE = _IF_THERE + (
    "for i = 2, #ARGV, 2 do if redis.call('HEXISTS', KEYS[2], ARGV[i]) == 1 then "
    "redis.call('HSET', KEYS[2], ARGV[i], ARGV[i + 1]) end end "
)
_REMOVE = _IF_THERE + "redis.call('HDEL', KEYS[2], ARGV[2]) "


def _keys(code: str) -> tuple[str, str]:
    return f"fitline:{{{code}}}:fields", f"fitline:{{{code}}}:members"


class RedisStore:
    def __init__(self, url: str, life: float) -> None:
        self._life = round(life * 1000)
        self._redis: Any = redis.Redis.from_url(
            url, socket_timeout=2, socket_connect_timeout=2, retry=Retry(NoBackoff(), 1)
        )

    def _ask(self, command: str, *arguments: object) -> Any:
        try:
            return getattr(self._redis, command)(*arguments)
        except redis.RedisError as error:
            raise StoreDown from error

    def _write(self, script: str, code: str, *values: object) -> bool:
        return bool(self._ask("eval", script + _RENEW, 2, *_keys(code), self._life, *values))

    def create(self, code: str, fields: Mapping[str, bytes]) -> bool:
        return self._write(_CREATE, code, *chain(*fields.items()))

    def get(self, code: str, field: str) -> bytes | None:
        value: bytes | None = self._ask("hget", _keys(code)[0], field)
        return value

    def put(self, code: str, fields: Mapping[str, bytes]) -> None:
        self._write(_IF_THERE + _SET, code, *chain(*fields.items()))

    def members(self, code: str) -> dict[str, bytes]:
        return {id_.decode(): entry for id_, entry in self._ask("hgetall", _keys(code)[1]).items()}

    def admit(self, code: str, member: str, entry: bytes, most: int) -> bool:
        return self._write(_ADMIT, code, member, entry, most)

    def update(self, code: str, entries: Mapping[str, bytes]) -> None:
        self._write(_UPDATE, code, *chain(*entries.items()))

    def remove(self, code: str, member: str) -> None:
        self._write(_REMOVE, code, member)

    def delete(self, code: str) -> None:
        self._ask("delete", *_keys(code))

    def sweep(self) -> None:
        """Redis erases expired keys by itself."""
