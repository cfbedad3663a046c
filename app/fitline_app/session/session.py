"""What a visit needs of an open page."""

from abc import ABC, abstractmethod

from fitline_app.model import AnyAction, LiveScene
from fitline_app.ui import View


class Session(ABC):
    now: LiveScene
    # What an action in progress would make of `now`.
    held: LiveScene | None = None

    @abstractmethod
    def do(
        self, action: AnyAction, *fields: object, held: bool = False, more: bool = False
    ) -> None:
        """Actions that mean nothing on this page are ignored."""

    @abstractmethod
    def draw(self, view: View) -> None: ...

    @abstractmethod
    def kept(self) -> dict[str, str]:
        """What the tab must keep, for the session to begin again from."""

    def take_back(self) -> bool:
        """After `draw` has failed: go back to what was last drawn, if anything was."""
        self.held = None
        return False

    def apologise(self, view: View, text: str) -> None:  # noqa: B027 (optional)
        """For a scene that cannot be drawn: only the ways to get to another."""

    @property
    def may_wait(self) -> bool:
        """Whether even an action in progress might have to wait for a store."""
        return False

    def close(self) -> None:  # noqa: B027 (optional)
        """The visitor has gone."""
