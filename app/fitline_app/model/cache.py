"""The one way in which work is skipped."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from fitline_app.refusal import Refusal

T = TypeVar("T")
A = TypeVarTuple("A")


class Cache:
    """One visitor's last result of each function, which stands while its arguments are equal."""

    def __init__(self) -> None:
        self.results: dict[object, tuple[object, Any]] = {}

    def __call__(self, function: Callable[[*A], T], *arguments: *A, slot: object = None) -> T:
        known = self.results.get(key := slot or function)
        if known is None and "<locals>" in getattr(key, "__qualname__", ""):
            raise TypeError(f"{key} is a closure, whose result could not be used again.")
        if known is None or known[0] != arguments:
            try:
                known = self.results[key] = arguments, function(*arguments)
            except Refusal as refusal:  # it may have taken as long as a result
                known = self.results[key] = arguments, Refusal(*refusal.args)
        if isinstance(known[1], Refusal):
            raise Refusal(*known[1].args)
        result: T = known[1]
        return result
