"""Random actions, as the controls and gestures of each kind of page would send them."""

from fitline_app.model.scene import PARTS
from fitline_app.tables.transforms import TRANSFORMS

SWITCHES = (
    "best misses anchors snap table summary residuals without predict resample working standardise "
    "confidence_band prediction_band group_lines"
)
BUTTONS = (
    "add-outlier add remove undo undo redo reset show-all take-step play advance reseed share "
    "export clear choose-columns use-columns leave-lesson"
)
SETS = ["starter", "salary", "engel", "penguins", "stack-loss", "insurance"]


def looking_or_guessing(draw, frame):
    x, y = frame.point(draw.random(), draw.random())
    slope = draw.uniform(-1, 1) * frame.height / frame.width
    part = draw.choice(["slope", "intercept"])
    return [
        {"do": "select-next", "by": 1},
        {"do": "zoom", "by": draw.choice([0.5, 2])},
        {"do": "look", "at": [frame.left, x, frame.bottom, y], "held": draw.random() < 0.5},
        {"do": "aim", "line": [slope, y - slope * x], "held": draw.random() < 0.5},
        {"do": "set-line", "part": part, "value": draw.choice(["0", "1e30", "-3"])},
    ]


def regression(draw, x, y):
    line, along = draw.choice(["yours", "squared", "absolute"]), draw.choice("xy")
    part, on = draw.choice(["slope", "intercept"]), draw.random() < 0.5
    return [
        {"do": "show-line", "name": line, "value": on},
        {"do": "focus-line", "name": line},
        {"do": "hold", "field": f"hold-{part}", "value": on},
        {"do": "hold-at-zero", "part": part},
        {"do": "transform", "along": along, "value": draw.choice([*TRANSFORMS, "", ""])},
        {"do": "use-column", "use": "sigma", "value": draw.choice(["", "typed", "2"])},
        {"do": "use-column", "use": "group", "value": draw.choice(["", "4", "5"])},
        {"do": "type-cell", "id": draw.randrange(5), "axis": "sigma", "value": repr(abs(y) / 9)},
        {"do": "add-row", "x": repr(x), "y": repr(y), "sigma": draw.choice(["", "0.5"])},
        {"do": "predict-back", "value": repr(y)},
        {"do": "set", "field": "chance", "value": draw.choice(["resample", "shuffle"])},
        {"do": "figure", "type": "svg"},
    ]


def on_own_points(draw, frame):
    x, y = frame.point(draw.random(), draw.random())
    held = draw.random() < 0.5
    settings = {
        **{name: draw.random() < 0.7 for name in SWITCHES.split()},
        "loss": draw.choice(["squared", "absolute"]),
        "misses_of": draw.choice(["yours", "best"]),
        "topic": draw.choice(["degree", "variance", "junk"]),
        "truth": draw.choice(["wave", "yours"]),
        "degree": draw.randrange(13),
        "sample": draw.randrange(5, 40),
        "noise": draw.choice([0, 1]),
    }
    preset = draw.choice(["crawl", "converge", "zigzag", "diverge"])
    return [
        *({"do": "set", "field": field, "value": value} for field, value in settings.items()),
        *({"do": do} for do in BUTTONS.split()),
        *looking_or_guessing(draw, frame),
        *({"do": "close-dialog", "id": name} for name in ("share", "columns")),
        {"do": "place", "id": draw.randrange(-2, 5), "x": x, "y": y, "held": held},
        *regression(draw, x, y),
        {"do": "add-at", "x": x, "y": y},
        {"do": "nudge", "across": 1, "up": -1},
        {"do": "predict-at", "value": x + 3 * frame.width},
        {"do": "seek", "value": draw.choice([3, 200])},
        {"do": "set-rate", "value": draw.choice([-30, 0, 30])},
        {"do": "preset", "field": "", "value": preset},
        {"do": "tick", "column": draw.randrange(5), "value": draw.random() < 0.7},
        {"do": "set-plane", "part": draw.randrange(3), "value": draw.random(), "held": held},
        {"do": "turn", "across": 30, "down": 9, "held": held},
    ]


def changing_data(draw):
    hidden = draw.choice(["lock_points", "hide_answer", *(f"hide-{part}" for part in PARTS)])
    return [
        *({"do": "open", "value": name} for name in draw.sample(SETS, 3)),
        {"do": "open-lesson", "number": draw.randrange(5)},
        {"do": "draft", "field": hidden, "value": draw.random() < 0.7},
    ]


def teaching(draw):
    switches = ("locked", "hide_fan", "hide_names", "revealed")
    return [
        *({"do": "set-room", "field": name, "value": draw.random() < 0.5} for name in switches),
        {"do": "set", "field": "loss", "value": draw.choice(["squared", "absolute"])},
        {"do": "set", "field": "best", "value": draw.random() < 0.5},
        {"do": "next-round", "points": draw.choice(["outlier", "random", "mine"])},
        {"do": "start-pool", "x": "Span", "y": "Height"},
    ]
