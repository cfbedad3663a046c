"""How often one address may do something."""

import time
from collections import Counter


class Allowance:
    """`most` times in each period of `per` seconds."""

    def __init__(self, most: int, per: float) -> None:
        self._most, self._per = most, per
        self._used: Counter[str] = Counter()
        self._until = 0.0

    def is_spent(self, address: str) -> bool:
        if time.monotonic() > self._until:
            self._used, self._until = Counter(), time.monotonic() + self._per
        return self._used[address] >= self._most

    def use(self, address: str) -> None:
        self._used[address] += 1
