"""Rooms in Redis or Valkey, which several hosts can share."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from .outage import Outages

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
# The codes of the rooms that Redis's own files may hold.
_ON_DISK = "fitline:rooms"


def _keys(code: str) -> tuple[str, str]:
    return f"fitline:{{{code}}}:fields", f"fitline:{{{code}}}:members"


class RedisStore:
    def __init__(self, url: str, life: float) -> None:
        self._life, self._outages = round(life * 1000), Outages("Redis")
        self._redis: Any = redis.Redis.from_url(
            url, socket_timeout=2, socket_connect_timeout=2, retry=Retry(NoBackoff(), 1)
        )

    def _ask(self, command: str, *arguments: object) -> Any:
        try:
            return getattr(self._redis, command)(*arguments)
        except redis.RedisError as error:
            raise self._outages.down(error) from error

    def _write(self, script: str, code: str, *values: object) -> bool:
        is_done = self._ask("eval", script + _RENEW, 2, *_keys(code), self._life, *values)
        self._outages.over()
        return bool(is_done)

    def create(self, code: str, fields: Mapping[str, bytes]) -> bool:
        is_new = self._write(_CREATE, code, *chain(*fields.items()))
        self._ask("sadd", _ON_DISK, code)
        return is_new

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
        self._ask("sadd", _ON_DISK, code)
        self._ask("delete", *_keys(code))
        self.sweep()

    def sweep(self) -> None:
        """Redis erases expired keys by itself, but its append-only file keeps their history."""
        codes = [code.decode() for code in self._ask("smembers", _ON_DISK)]
        # Asking for both keys makes Redis drop them now if they have expired.
        if gone := [code for code in codes if not self._ask("exists", *_keys(code))]:
            try:
                if self._redis.info("persistence").get("aof_enabled"):
                    self._redis.bgrewriteaof()
            except redis.RedisError as error:
                # A rewrite that began earlier has these rooms in it, so the next sweep tries again.
                # A hosted Redis may forbid the command, and then nothing can be done.
                if not isinstance(error, redis.ResponseError) or "in progress" in str(error):
                    return
            self._ask("srem", _ON_DISK, *gone)
