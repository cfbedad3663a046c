"""What a host offers to the browser that it opened itself, and to no other."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Door:
    secret: str
    # By address, the names of this computer's networks, the likeliest first.
    find_networks: Callable[[], dict[str, str]]
    # Listens at one of those in place of any other, or with None at none.
    listen_at: Callable[[str | None], None]
    # Where phones are let in, if they are.
    address: str | None = None
    # False if the command line asked for it to be open.
    can_shut: bool = True
    networks: dict[str, str] = field(default_factory=dict)
