"""What a run of gradient descent is doing, in a sentence that its steps bear out."""

from itertools import pairwise

import numpy as np

from fitline.descent import Step
from fitline_app.model import MAX_STEPS, LiveScene, line_of
from fitline_app.wording import sentences
from .run import DescentRun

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


def tell(now: LiveScene, run: DescentRun, steps: list[Step]) -> str:
    last, taken = steps[-1], len(steps) - 1
    if last.diverged:
        return f"Diverged at step {taken}: it overshot, and landed far higher. Lower the rate."
    if not taken:
        turned_on = now.scene.standardise and now.scene.rate == run.presets["converge"]
        return _ROUND if turned_on and run.is_smooth else ""
    if run.is_at_rest(last):
        return _SETTLED
    stopped = f"Stopped after {MAX_STEPS:,} steps." * (taken == MAX_STEPS)
    return sentences(stopped, _progress(now, run, steps))


def _progress(now: LiveScene, run: DescentRun, steps: list[Step]) -> str:
    last, taken = steps[-1], len(steps) - 1
    turns = [bool(np.dot(a.gradient, b.gradient) < 0) for a, b in pairwise(steps[-9:])]
    near = ""
    if run.is_near(last) and not now.hides("score"):
        near = f"The loss is within {100 * run.near:g}% of the least possible."
    if taken > 1 and run.is_smooth and all(turns):
        return _ZIGZAG
    if taken > 1 and not run.is_smooth and sum(turns) >= min(4, taken):
        is_slight = max(step.loss for step in steps[-2:]) < 1.5 * run.least
        return sentences(_JITTER, near) if is_slight else _BOUNCE
    if taken >= 20 and _is_crawling(run, steps):
        if run.is_narrow and run.rate >= run.presets["converge"] / 2:
            return _NARROW
        if run.rate < run.presets["converge"] / 2:
            return _CRAWL
    if near or taken == MAX_STEPS:
        return near
    if last.loss > steps[-2].loss * (1 + 1e-9):
        return "That step overshot: the loss went up."
    return "Heading downhill." if last.loss < steps[-2].loss else ""


def _is_crawling(run: DescentRun, steps: list[Step]) -> bool:
    """Whether, at the pace of the last ten steps, the rest would take two thousand or more."""
    to_go, gained = steps[-1].loss - run.least, steps[-11].loss - steps[-1].loss
    if not (to_go > 0 and gained >= 0):
        return False
    if not run.is_smooth:
        return not run.is_near(steps[-1]) and to_go > 200 * gained
    # A bowl takes a share off what is left with each step, so it is the line that must be judged.
    later = (to_go / (to_go + gained)) ** 100
    best, last = run.x_scale.position(line_of(run.best)), steps[-1]
    slope, intercept = np.add(best, later * np.subtract((last.slope, last.intercept), best))
    loss = run.least + to_go * later**2
    return not run.has_settled(Step(float(slope), float(intercept), loss, last.gradient))
