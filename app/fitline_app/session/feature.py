"""What a folder in features/ offers, as its FEATURE."""

import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, ClassVar, Literal

from fitline_app.model import LiveScene, Scene, Source
from fitline_app.model.shared import points_in_view
from fitline_app.ui import Figure, View
from fitline_app.ui.marks import points
from .session import Session
from .tab import Tab

if TYPE_CHECKING:
    from fitline_app.session.workspace import Workspace

# A visitor's claim to a place on a full server.
Standing = Literal["none", "invited", "member"]


@dataclass(frozen=True)
class Page:
    """Its template is NAME.html, and its script NAME.js if it has one, in the feature's folder."""

    name: str
    figures: Sequence[Figure]
    # For the navigation. A page with a label shows the user's own scene, with the tools around it.
    label: str = ""
    draw: Callable[[View, LiveScene], None] = lambda view, now: None
    # What a link carries of the user's own table.
    in_view: Callable[[LiveScene], tuple[Scene, Source]] = points_in_view
    tip: Callable[[LiveScene, int], list[str]] = points.describe
    may_be_embedded: bool = True
    # In place of a Workspace, for a page that can change without the user's doing.
    session: "Callable[[Tab, Page, dict[str, str], Sequence[Feature]], Session] | None" = None
    standing: Callable[[Tab, dict[str, str]], Standing] | None = None


class Tool:
    """A feature's own state in one workspace, and the places where it can join in."""

    dialog: ClassVar[str] = ""
    # Whether it also draws on a teacher's page.
    is_for_classes: ClassVar[bool] = False

    def __init__(self, workspace: "Workspace") -> None:
        # Weak, as a cycle would keep a big table in memory after its visitor has gone.
        self.workspace: Workspace = weakref.proxy(workspace)

    def follow(self, edit: Callable[[LiveScene], Scene], scene: Scene) -> Scene:
        """Amend the scene that an edit has made."""
        return scene

    def leave_table(self) -> None:
        """Other data are about to take the place of the user's own table."""

    def close_dialog(self) -> None:
        """`dialog` has been closed, or could not be drawn."""

    def draw(self, view: View) -> None:
        """On every page that has a label, after the page has drawn."""


@dataclass(frozen=True)
class Feature:
    pages: Sequence[Page] = ()
    # The modules that define its actions.
    actions: Sequence[ModuleType] = ()
    tool: type[Tool] | None = None
    # Names that every template can use.
    for_templates: Mapping[str, object] = field(default_factory=dict)
