"""What the browser can ask for."""

from collections.abc import Callable
from inspect import signature
from typing import Annotated, Any, Generic, ParamSpec, TypeVar

from msgspec import NODEFAULT, Meta, defstruct

from .scene import Scene

Typed = Annotated[str, Meta(max_length=200)]
Direction = Annotated[int, Meta(ge=-100, le=100)]
# Whether an edit makes an undo step, or how to tell from the old scene and the new.
Undoable = bool | Callable[[Scene, Scene], bool]
P = ParamSpec("P")
R = TypeVar("R")


class Action(Generic[P, R]):
    """A function that a message calls: {"do": "add-at", "x": 1, "y": 2} calls `add_at`.

    The type of its first parameter says what it acts on. One that takes a LiveScene is an *edit*,
    and returns the next scene. The other parameters are the fields, checked against their types.
    A tab stores its unanswered messages, so their names and fields outlive a release.
    """

    def __init__(self, run: Callable[P, R], name: str, undoable: Undoable) -> None:
        self.run, self.undoable = run, undoable
        first, *rest = signature(run).parameters.values()
        self.subject: type = first.annotation
        fields = [
            (p.name, p.annotation, NODEFAULT if p.default is p.empty else p.default) for p in rest
        ]
        name = name or run.__name__.replace("_", "-")
        self.message = defstruct(name, fields, tag_field="do", tag=name, forbid_unknown_fields=True)

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> R:
        return self.run(*arguments, **named)


AnyAction = Action[..., Any]


def action(name: str = "", undoable: Undoable = True) -> Callable[[Callable[P, R]], Action[P, R]]:
    return lambda run: Action(run, name, undoable)
