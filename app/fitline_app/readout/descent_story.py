"""What a run of gradient descent is doing, in a sentence that its steps bear out."""

from itertools import pairwise

import numpy as np

from fitline.descent import Step
from fitline_app.scene.descent import NEAR, Walk
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import line_of
from fitline_app.scene.scene import MAX_STEPS

_ROUND = "With x standardised the bowl is round, so one rate suits slope and intercept."
_SETTLED = "Settled at the bottom. The ground flattens there, so the steps shrink by themselves."
_ZIGZAG = "Zigzagging: each step overshoots the valley floor and the next turns back."
_JITTER = "Jittering across a crease: the steps do not shrink there, so they keep overshooting."
_BOUNCE = "Bouncing from one side of the valley to the other: the steps are too long."
_NARROW = (
    "Crawling along a narrow valley: a rate that is safe across it is tiny along it. "
    "Try Standardise x."
)
_CRAWL = "Crawling: the steps are so short that it would take thousands. Raise the rate."


def tell(now: Moment, walk: Walk, steps: list[Step]) -> str:
    last, taken = steps[-1], len(steps) - 1
    if last.diverged:
        return f"Diverged at step {taken}: it overshot, and landed far higher. Lower the rate."
    if not taken:
        turned_on = now.scene.standardise and now.scene.rate == walk.presets["converge"]
        return _ROUND if turned_on and walk.squared else ""
    if walk.squared and walk.has_settled(last):
        return _SETTLED
    stopped = f"Stopped after {MAX_STEPS:,} steps." * (taken == MAX_STEPS)
    return " ".join(filter(None, [stopped, _progress(now, walk, steps)]))


def _progress(now: Moment, walk: Walk, steps: list[Step]) -> str:
    last, taken = steps[-1], len(steps) - 1
    turns = [bool(np.dot(a.gradient, b.gradient) < 0) for a, b in pairwise(steps[-9:])]
    near = ""
    if walk.is_near(last) and not now.hides("score"):
        near = f"The loss is within {100 * NEAR[now.scene.loss]:g}% of the least possible."
    if taken > 1 and walk.squared and all(turns):
        return _ZIGZAG
    if taken > 1 and not walk.squared and sum(turns) >= min(4, taken):
        is_slight = max(step.loss for step in steps[-2:]) < 1.5 * walk.least
        return f"{_JITTER} {near}".strip() if is_slight else _BOUNCE
    if taken >= 20 and _is_crawling(walk, steps):
        if walk.is_narrow and walk.rate >= walk.presets["converge"] / 2:
            return _NARROW
        if walk.rate < walk.presets["converge"] / 2:
            return _CRAWL
    if near or taken == MAX_STEPS:
        return near
    if last.loss > steps[-2].loss * (1 + 1e-9):
        return "That step overshot: the loss went up."
    return "Heading downhill." if last.loss < steps[-2].loss else ""


def _is_crawling(walk: Walk, steps: list[Step]) -> bool:
    """Whether, at the pace of the last ten steps, the rest would take two thousand or more."""
    to_go, gained = steps[-1].loss - walk.least, steps[-11].loss - steps[-1].loss
    if not (to_go > 0 and gained >= 0):
        return False
    if not walk.squared:
        return not walk.is_near(steps[-1]) and to_go > 200 * gained
    # A bowl takes a share off what is left with each step, so it is the line that must be judged.
    later = (to_go / (to_go + gained)) ** 100
    best, last = walk.ruler.position(line_of(walk.best)), steps[-1]
    slope, intercept = np.add(best, later * np.subtract((last.slope, last.intercept), best))
    loss = walk.least + to_go * later**2
    return not walk.has_settled(Step(float(slope), float(intercept), loss, last.gradient))
