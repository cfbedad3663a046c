"""The keyboard. One table drives both the keys and the list of them that `?` opens."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Keys:
    written: str
    does: str
    # By key, as the browser names it, with "ctrl+" (or Cmd) and "shift+" in front.
    sends: dict[str, dict[str, object]]
    on_plot: bool = False


def _arrows(prefix: str, size: int) -> dict[str, dict[str, object]]:
    ways = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
    return {
        f"{prefix}arrow{way}": {"do": "nudge", "across": across * size, "up": up * size}
        for way, (across, up) in ways.items()
    }


def _select(back: str, forward: str, by: int) -> dict[str, dict[str, object]]:
    return {back: {"do": "select-next", "by": -by}, forward: {"do": "select-next", "by": by}}


def _pan(**ways: tuple[int, int]) -> dict[str, dict[str, object]]:
    return {key: {"do": "pan", "across": across, "up": up} for key, (across, up) in ways.items()}


KEYS = [
    Keys("N, B", "Select the next point, or the one before", _select("b", "n", 1), True),
    Keys("Page Up, Page Down", "Skip 100 points", _select("pageup", "pagedown", 100), True),
    Keys("Arrows", "Nudge the selected point", _arrows("", 1), True),
    Keys("Shift + arrows", "Move it ten times as far", _arrows("shift+", 10), True),
    Keys("Enter", "Add a point", {"enter": {"do": "add"}}, True),
    Keys(
        "Delete",
        "Remove the selected point",
        {"delete": {"do": "remove"}, "backspace": {"do": "remove"}},
        True,
    ),
    Keys("Esc", "Select nothing", {"escape": {"do": "select"}}, True),
    Keys(
        "+, −, 0",
        "Zoom in, zoom out, show all",
        {
            "+": {"do": "zoom", "by": 2},
            "=": {"do": "zoom", "by": 2},
            "-": {"do": "zoom", "by": 0.5},
            "0": {"do": "show-all"},
        },
        True,
    ),
    Keys("W, A, S, D", "Pan the view", _pan(w=(0, 1), a=(-1, 0), s=(0, -1), d=(1, 0)), True),
    Keys("Tab, then arrows", "Move the line with its sliders", {}),
    Keys("Ctrl + Z", "Undo", {"ctrl+z": {"do": "undo"}}),
    Keys("Ctrl + Shift + Z", "Redo", {"ctrl+shift+z": {"do": "redo"}, "ctrl+y": {"do": "redo"}}),
    Keys("P", "Present on a projector, or stop", {"p": {"do": "present"}}),
    Keys("?", "List these keys", {"?": {"do": "dialog", "id": "keys"}}),
]
