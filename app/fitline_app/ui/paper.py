"""A plot drawn as SVG, at one size and in the light theme, whatever the screen is like."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from markupsafe import Markup

from fitline_app.model import Frame, Line
from fitline_app.tables.table import Floats
from .axes import Ticks
from .markup import tag

WIDTH, _PLOT_HEIGHT, _EDGE = 800, 440, 20
_FONTS = "Inter, Helvetica, Arial, sans-serif"
# Each marker's outline from its centre, for a radius of 1, in the order of the groups' signs.
_STAR = [
    (r * np.sin(n * np.pi / 5), -r * np.cos(n * np.pi / 5)) for n, r in enumerate([1.3, 0.55] * 5)
]
_ARM = [(-0.35, -1.1), (0.35, -1.1), (0.35, -0.35)]
_PLUS = [(z.real, z.imag) for n in range(4) for z in (complex(*at) * 1j**n for at in _ARM)]
_CORNERS: dict[str, Sequence[tuple[float, float]]] = {
    "triangle": [(0, -1.2), (1.1, 0.8), (-1.1, 0.8)],
    "inverted_triangle": [(0, 1.2), (1.1, -0.8), (-1.1, -0.8)],
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "star": _STAR,
    "plus": _PLUS,
    "x": [((x - y) * 0.7, (x + y) * 0.7) for x, y in _PLUS],
}


@cache
def _colour(variable: str) -> str:
    """The first value in the stylesheet is the light theme's."""
    theme = files("fitline_app").joinpath("static/css/theme.css").read_text(encoding="utf-8")
    return str(re.findall(rf"{variable}: (#\w+)", theme)[0])


def _ems(text: str) -> float:
    """More than the text takes in any common font, as the reader may have none of ours."""
    return sum(map(_letter_ems, text))


def _letter_ems(letter: str) -> float:
    if letter in "mwMW%@—" or letter > "\u2e7f":
        return 1.1
    if letter.isupper() or letter in "=+−×<":
        return 0.87
    return 0.4 if letter in " .,il" else 0.7


def _text(
    text: str, x: float, y: float, size: float, room: float, colour: str = "--ink", **more: object
) -> Markup:
    """It shrinks rather than leave its room."""
    text = "".join(filter(str.isprintable, text))  # XML has no way to write a control character
    size = round(min(size, room / max(1, _ems(text))), 1)
    return tag(
        "text", text, x=round(x, 1), y=round(y, 1), font_size=size, fill=_colour(colour), **more
    )


def _stroke(path: str, colour: str, width: float, dash: Sequence[int] = ()) -> Markup:
    dashes = bool(dash) and " ".join(map(str, dash))
    return tag(
        "path",
        d=path,
        fill="none",
        stroke=_colour(colour),
        stroke_width=width,
        stroke_dasharray=dashes,
    )


def _marker(shape: str, x: float, y: float, radius: float) -> str:
    if shape not in _CORNERS:
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:g}"/>'
    corners = " ".join(f"{x + a * radius:.1f},{y + b * radius:.1f}" for a, b in _CORNERS[shape])
    return f'<polygon points="{corners}"/>'


class Paper:
    """From the top: the title, the plot, and the notes. Marks are placed in the data's units."""

    def __init__(
        self, title: str, frame: Frame, names: tuple[str, str], across: Ticks, up: Ticks
    ) -> None:
        self._frame, self._marks, self._parts = frame, list[Markup](), list[Markup]()
        self._top, room = 16.0, WIDTH - 2 * _EDGE
        for line in textwrap.wrap(title, 62):
            self._top += 26
            self._parts.append(
                _text(
                    line,
                    WIDTH / 2,
                    self._top - 8,
                    19,
                    room,
                    text_anchor="middle",
                    font_weight="bold",
                )
            )
        self._top += 8
        self._left = 52 + 13 * max((_ems(text) for _, text in up), default=0)
        longest = 13 * max((_ems(text) for _, text in across), default=0)
        self._width = WIDTH - self._left - max(_EDGE, longest / 2)
        self._end = self._top + _PLOT_HEIGHT + 58
        self._axes(names, across[:: int(len(across) * longest / self._width) + 1], up)

    def _axes(self, names: tuple[str, str], across: Ticks, up: Ticks) -> None:
        left, top, width, bottom = self._left, self._top, self._width, self._top + _PLOT_HEIGHT
        for at, text in across:
            x = float(self._x(at))
            self._parts.append(_stroke(f"M{x:.1f} {top}V{bottom}", "--grid", 1))
            self._parts.append(
                _text(text, x, bottom + 19, 13, WIDTH, "--muted", text_anchor="middle")
            )
        for at, text in up:
            y = float(self._y(at))
            self._parts.append(_stroke(f"M{left:.1f} {y:.1f}h{width:.1f}", "--grid", 1))
            self._parts.append(
                _text(text, left - 7, y + 4.5, 13, WIDTH, "--muted", text_anchor="end")
            )
        self._parts += [
            _stroke(f"M{left:.1f} {top}V{bottom}h{width:.1f}", "--muted", 1),
            _text(names[0], left + width / 2, bottom + 44, 15, width, text_anchor="middle"),
            _text(
                names[1],
                -top - _PLOT_HEIGHT / 2,
                30,
                15,
                _PLOT_HEIGHT,
                text_anchor="middle",
                transform="rotate(-90)",
            ),
        ]

    def _x(self, x: Floats | float) -> Floats:
        return np.asarray(self._left + (x - self._frame.left) / self._frame.width * self._width)

    def _y(self, y: Floats | float) -> Floats:
        share = (self._frame.top - y) / self._frame.height
        return np.asarray(self._top + np.clip(share, -1e4, 1e4) * _PLOT_HEIGHT)

    def _path(self, x: Floats, y: Floats) -> str:
        return "M" + "L".join(
            f"{a:.1f} {b:.1f}" for a, b in zip(self._x(x), self._y(y), strict=True)
        )

    def curve(
        self, x: Floats, y: Floats, colour: str, width: float, dash: Sequence[int] = ()
    ) -> None:
        self._marks.append(_stroke(self._path(x, y), colour, width, dash))

    def line(self, line: Line, colour: str, dash: Sequence[int] = ()) -> None:
        if self._frame.shows(line):
            x = np.array([self._frame.left, self._frame.right])
            if line.slope:
                edges = np.array([self._frame.bottom, self._frame.top])
                x = np.clip((edges - line.intercept) / line.slope, x[0], x[1])
            self.curve(x, line.slope * x + line.intercept, colour, 2.25, dash)

    def band(self, x: Floats, low: Floats, high: Floats, colour: str) -> None:
        outline = self._path(np.append(x, x[::-1]), np.append(low, high[::-1]))
        self._marks.append(tag("path", d=outline, fill=_colour(colour), fill_opacity=0.16))

    def bars(self, x: Floats, low: Floats, high: Floats) -> None:
        ends = zip(self._x(x), self._y(low), self._y(high), strict=True)
        path = "".join(f"M{x - 4:.1f} {a:.1f}h8m-4 0V{b:.1f}m-4 0h8" for x, a, b in ends)
        self._marks += [_stroke(path, "--point", 1.2)] * bool(path)

    def dots(
        self, x: Floats, y: Floats, colour: str, shape: str, size: float, alpha: float
    ) -> None:
        inside = self._frame.holds_each(x, y)
        places = self._x(x[inside]) + 1j * self._y(y[inside])
        if len(places) > 30_000:  # one dot for each two pixels keeps the file small
            places = np.unique(np.round(places / 2)) * 2
        shapes = "".join(_marker(shape, at.real, at.imag, size / 2) for at in places.tolist())
        self._marks.append(tag("g", Markup(shapes), fill=_colour(colour), fill_opacity=alpha))

    def note(
        self, text: str, colour: str = "", dash: Sequence[int] | None = None, shape: str = ""
    ) -> None:
        """Under the plot, after a key: a line if `dash` is given, and a marker if `shape` is."""
        y = self._end + 12
        if dash is not None:
            self._parts.append(_stroke(f"M{_EDGE} {y}h32", colour, 2.25, dash))
        if shape:
            self._parts.append(
                tag("g", Markup(_marker(shape, _EDGE + 16, y, 5)), fill=_colour(colour))
            )
        for line in textwrap.wrap(text, 84):
            self._end += 21
            self._parts.append(_text(line, _EDGE + 42, self._end - 4, 14, WIDTH - 2 * _EDGE - 42))

    def svg(self) -> str:
        size = {"width": WIDTH, "height": round(self._end + 14)}
        inside = tag("rect", x=self._left, y=self._top, width=self._width, height=_PLOT_HEIGHT)
        return tag(
            "svg",
            tag("rect", fill=_colour("--card"), **size),
            tag("clipPath", inside, id="plot"),
            *self._parts,
            tag("g", *self._marks, clip_path="url(#plot)"),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {WIDTH} {size['height']}",
            font_family=_FONTS,
            **size,
        )
