"""How often one address may do something."""

import time


class Allowance:
    """`most` times at once, and after that at a pace of `most` in `per` seconds."""

    def __init__(self, most: int, per: float, longest_wait: float) -> None:
        self._each, self._per, self._longest = per / most, per, longest_wait
        # By address, when all that it has used will have come back.
        self._whole_at: dict[str, float] = {}

    def wait(self, address: str) -> float:
        """The seconds until it may go again."""
        owed = self._whole_at.get(address, 0) + self._each - time.monotonic()
        return min(self._longest, max(0, owed - self._per))

    def use(self, address: str) -> None:
        now = time.monotonic()
        whole_at = max(now, self._whole_at.get(address, 0)) + self._each
        self._whole_at[address] = min(whole_at, now + self._per + self._longest)

    def sweep(self) -> None:
        now = time.monotonic()
        self._whole_at = {key: at for key, at in self._whole_at.copy().items() if at > now}
