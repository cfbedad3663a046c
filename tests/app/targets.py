"""What a view's keys can point at on a page, read from the HTML that the page is built as."""

import json
import re
from collections import Counter
from functools import cache
from importlib.resources import files

from bs4 import BeautifulSoup

from fitline_app.hosts.pages.build import build

_STATE = files("fitline_app").joinpath("static/js/state.js").read_text().split("};")[0]
STATES = {"points", *re.findall(r"^  (\w+):", _STATE, re.M)}
_MAIN = files("fitline_app").joinpath("static/js/main.js").read_text()
# What the browser does without asking Python.
LOCAL = re.findall(
    r'^  (?:async )?"?([\w-]+)', _MAIN.split("const LOCAL")[1].split("\n};")[0], re.M
)


def _models(value):
    if isinstance(value, dict):
        if value.get("type") == "object":
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _models(part)


@cache
def _built(page):
    html = BeautifulSoup(build(page, "static"), "html.parser")
    document = json.loads(html.select_one("#document").extract().text)
    models = [model.get("attributes", {}) for model in _models(document)]
    counts = Counter(model.get("name") for model in models)
    return str(html), {m.get("name"): m for m in models if counts[m.get("name")] == 1}


@cache
def _filled(page, pieces):
    html = BeautifulSoup(_built(page)[0], "html.parser")
    for selector, piece in pieces:
        for element in html.select(selector):
            element.append(BeautifulSoup(piece, "html.parser"))
    return cache(lambda selector: bool(html.select_one(selector)))


def without_target(page, view):
    # Only HTML with ids or fields in it holds targets.
    pieces = [(k[2:], v) for k, v in view.items() if k[0] == "h" and re.search(" id=|-field=", v)]
    exists, models = _filled(page, tuple(pieces)), _built(page)[1]

    def has_target(kind, name, value):
        if kind in "teh":
            return all(map(exists, re.split(r", (?![^(]*\))", name)))
        if kind == "c":
            return exists(f"[data-field='{name}']")
        if kind == "s":
            return name in STATES
        if kind == "d" and name in models:
            return set(value) == set(dict(models[name]["data"]["entries"]))
        return name in models

    return [key for key, value in view.items() if not has_target(key[0], key[2:], value)]


@cache
def _controls(page):
    found = BeautifulSoup(_built(page)[0], "html.parser").select("[data-send]")
    return [each for each in found if json.loads(each["data-send"])["do"] not in LOCAL]


def from_controls(page, draw):
    """An action from each of the page's own controls, so that a new one is played too."""
    for control in _controls(page):
        action, kind = json.loads(control["data-send"]), control.get("data-kind")
        if control.name == "form":
            action |= {box["name"]: str(draw.randrange(9)) for box in control.select("input")}
        elif control.get("type") == "range":
            low, high = float(control["min"]), float(control["max"])
            value = draw.uniform(low, high)
            action["value"] = round(value) if control["step"].isdigit() else value
        elif kind == "switch" or control.get("type") == "checkbox":
            action["value"] = draw.random() < 0.6
        elif kind == "choice":
            action["value"] = draw.choice(json.loads(control["data-values"]))
        elif control.name == "select" and control.option:
            action["value"] = draw.choice(control.select("option"))["value"]
        elif control.has_attr("data-field"):
            action["value"] = str(draw.randrange(5))
        yield action
