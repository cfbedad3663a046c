"""Opening and shutting the door, and saying what that does."""

from fitline_app.model import Typed, action
from fitline_app.refusal import Refusal
from fitline_app.session import Tool, Workspace
from fitline_app.ui import View, markup, message, tag
from .door import Door


class Phones(Tool):
    is_for_classes = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        workspace.tab.browser.pop("offered", None)
        self._door = door = workspace.tab.service(Door)
        if door:
            workspace.tab.browser["owner"] = door.secret
            door.networks = door.find_networks()

    def door(self) -> Door:
        if self._door:
            return self._door
        raise Refusal("Only the browser that Fitline opened when it started can do that.")

    def draw(self, view: View) -> None:
        if door := self._door:
            view.part(_door, door.address, door.networks, door.can_shut)
        elif not self.workspace.tab.reachable_base:
            view.show("#not-owner")


def _door(view: View, address: str | None, networks: dict[str, str], can_shut: bool) -> None:
    view.show("#shut-phones-out", bool(address) and can_shut)
    view.show("#door-shut", not address)
    about = "This computer is on no network. Connect it first."
    if first := next(iter(networks), None):
        about = (
            f"That opens Fitline to anyone on “{networks[first]}” at {first}, until you shut it or "
            "stop Fitline. They cannot see your work or your files."
        )
    view.text("#door-about", about)
    view.show("#other-network", bool(address) and len(networks) > 1)
    options = (tag("option", f"{name}: {each}", value=each) for each, name in networks.items())
    view.html("#network", markup.joined(options))
    view.control("network", address or "")
    view.element("#let-phones-in", data_send=message("let-phones-in", value=first or ""))


@action()
def let_phones_in(phones: Phones, value: Typed = "") -> None:
    """`value` is the address that the page named, so nothing is opened that it did not say."""
    door = phones.door()
    door.networks = door.find_networks()
    if value not in door.networks:
        raise Refusal("This computer’s networks are not as they were. Look, and try again.")
    door.listen_at(value)


@action()
def shut_phones_out(phones: Phones) -> None:
    if (door := phones.door()).can_shut:
        door.listen_at(None)
