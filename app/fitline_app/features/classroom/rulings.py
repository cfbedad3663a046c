"""What a teacher can do about one student or one entry. Each can be undone."""

import msgspec
from msgspec.structs import replace

from fitline_app.model import Typed, action, typed
from fitline_app.model.sliders import pivot
from fitline_app.refusal import Refusal
from .teacher import OwnRoom
from .teaching import change_room

_GONE = "That entry is no longer there."
_DIALOG = "entry"


def _rule(own: OwnRoom, member: str, round_: int | None, **changes: object) -> None:
    entry, now = own.snapshot.members.get(member), own.snapshot.room.round
    if not entry or not entry.round == now == (round_ or now):
        raise Refusal(_GONE)
    ruled = replace(entry, serial=entry.serial + 1, **changes)
    own.store.update(own.code, {member: msgspec.json.encode(ruled)})


@action()
def pick_entry(own: OwnRoom, member: Typed) -> None:
    own.teacher.notes["note-picked"] = member
    own.teacher.tab.effect("dialog", id=_DIALOG)


@action()
def pick_dot(own: OwnRoom, x: float, y: float) -> None:
    """A point of the pool, or a guess on the map."""
    snapshot = own.snapshot
    zero = pivot(snapshot.round.scene.frame)
    guesses = {id_: (line.slope, line.at(zero)) for id_, line in snapshot.guesses.items()}
    found = [id_ for id_, at in (snapshot.measurements | guesses).items() if at == (x, y)]
    if not found:
        raise Refusal(_GONE)
    pick_entry(own, found[-1])


@action()
def mend_entry(own: OwnRoom, member: Typed, round: int, x: Typed, y: Typed) -> None:
    names = own.snapshot.room.pool
    if not names:
        raise Refusal(_GONE)
    point = tuple(map(typed.measurement, (x, y), names))
    if point != own.snapshot.measurements.get(member):
        _rule(own, member, round, measurement=point, ruling="changed")
    own.teacher.tab.effect("dialog", id=None)


@action()
def strike(own: OwnRoom, member: Typed, round: int | None = None) -> None:
    """Remove a student's entry. They may enter another. A picked entry names its `round`."""
    _rule(own, member, round, ruling="removed")
    if round:
        own.teacher.tab.effect("dialog", id=None)
        own.teacher.tab.effect("notice", text="Removed. You can put it back under Students.")


@action()
def restore_entry(own: OwnRoom, member: Typed) -> None:
    _rule(own, member, None, ruling="")


@action()
def expel(own: OwnRoom, member: Typed) -> None:
    if member in own.snapshot.members:
        change_room(own, removed=(*own.snapshot.room.removed, member))


@action()
def readmit(own: OwnRoom, member: Typed) -> None:
    change_room(own, removed=tuple(id_ for id_ in own.snapshot.room.removed if id_ != member))
