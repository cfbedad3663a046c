"""Dragging in Chromium: `python -m tests.benchmarks.drag [fit] [pages] [start]`."""

import asyncio
import shutil
import sys
import time
from pathlib import Path

import numpy as np
from playwright.async_api import async_playwright

from fitline_app.features.fit.drawer import DRAWER
from tests.benchmarks.stock import Stock, points_of
from tests.browser.tab import PROBE, QUIET
from tests.serving import Proxy, Server

MOVES = 200
READY = "window.Bokeh?.documents[0]?.is_idle && Bokeh.index.roots.length"


TABS = [tab.label for tab in DRAWER.values()]


async def open_page(browser, url, data="starter", ticks=()):
    """`data` is a bundled set, or a count of random points."""
    context = await browser.new_context(viewport={"width": 1280, "height": 720})
    page = await context.new_page()
    page.set_default_timeout(120_000)
    for script in (PROBE, Path(__file__).with_name("paint.js")):
        await page.add_init_script(path=script)
    await page.goto(f"{url}{'&' if '?' in url else '?'}data={data}")
    await page.wait_for_function(READY)
    if data.isdecimal() and await page.locator("#file").count():
        rows = "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(*points_of(data), strict=True))
        await page.locator("#file").set_input_files(
            {"name": "t.csv", "mimeType": "text/csv", "buffer": rows.encode()}
        )
        await page.wait_for_function(f"probe.count() == {data}")
    for label in ticks:
        if label in TABS:
            await page.get_by_role("button", name="Check the fit").click()
            await page.get_by_role("tab", name=label).click()
            continue
        await page.locator(f"label:has(span:text-is('{label}')) input").first.click()
    await page.wait_for_timeout(1500)
    return page


async def move_at_60_hz(page, path):
    """Moves are sent on time, whether or not the page has dealt with the last one."""
    session = await page.context.new_cdp_session(page)
    await page.mouse.move(*path[0])
    await page.mouse.down()
    await page.evaluate("startRecording()")
    start, sending = time.perf_counter(), []
    for n, (x, y) in enumerate(path[1:]):
        await asyncio.sleep(start + n / 60 - time.perf_counter())
        event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
        sending.append(asyncio.create_task(session.send("Input.dispatchMouseEvent", event)))
    await asyncio.gather(*sending)
    await page.wait_for_timeout(400)
    return await page.evaluate("log")


async def drag_a_point(browser, url, data, ticks=()):
    """The share of moves whose fit was painted, and the median and p95 delay in ms."""
    page = await open_page(browser, url, data, ticks)
    x, y = await page.evaluate(
        "probe.pixelOfPoint((y => y.indexOf(y.reduce((a, b) => Math.max(a, "
        "b))))(probe.model('points').data.y))"
    )
    _, bottom = await page.evaluate("probe.pixel(0, probe.model('plot').y_range.start)")
    path = [(x, y), *((x, height) for height in np.linspace(y + 6, bottom - 2, MOVES))]
    slope = "probe.model('best-squared').gradient"
    first = await page.evaluate(slope)
    log = await move_at_60_hz(page, path)
    last = None
    while last != (last := await page.evaluate(slope)):
        await page.wait_for_timeout(700)
    await page.context.close()
    # The slope is linear in the point's height, so each painted slope names its move.
    moves, paints = np.array(log["moves"]), np.array(log["paints"], dtype=float)
    paints = paints[np.diff(paints[:, 1], prepend=first) != 0]
    heights = y + (paints[:, 1] - first) / (last - first) * (path[-1][1] - y)
    delays = paints[:, 0] - moves[np.abs(heights[:, None] - moves[:, 1]).argmin(axis=1), 0]
    return len(paints) / MOVES, *np.percentile(delays, (50, 95))


async def fit_page(browser, server, stock):
    print(
        "Fit page at 60 Hz, median of 3 drags: fits painted, pointer to paint in ms (median, p95)"
    )
    cases = [(data, delay, ()) for delay in (0, 100) for data in ("starter", "200", "king-county")]
    cases += [(data, 0, ("Residuals",)) for data in ("starter", "200", "king-county")]
    for data, delay, more in [*cases, ("100000", 0, ()), ("500000", 0, ())]:
        large = data in ("100000", "500000")
        target = "" if large or (more and data == "king-county") else "50%" if delay else "80%"
        line = f"  {data:12}{f'+{delay} ms' * bool(delay):8}{''.join(more):14}"
        for name, program, ticks in (
            ("Fitline", server, ("Best fit", *more)),
            ("stock", stock, ()),
        ):
            if name == "stock" and (more or large or delay):
                continue
            with Proxy(program.port, delay / 2000) as proxy:
                url = proxy.url if delay else program.url
                runs = [await drag_a_point(browser, url, data, ticks) for _ in range(3)]
            share, median, p95 = np.median(runs, axis=0)
            line += f" {name} {share:4.0%} {median:4.0f} {p95:4.0f} "
        print(line, target and f"(target {target})", flush=True)


async def drawer(browser, server, _):
    print("Fits painted with a tab open, over those without (target 0.9 for Summary and bands)")
    bands = "Summary", "Confidence band", "Prediction band"
    cases = [
        (),
        bands,
        ("Table",),
        ("Predict",),
        ("Resample",),
        ("Absolute", "Resample"),
        ("Without this point",),
    ]
    for data in ("starter", "200", "king-county"):
        # In turns, so that a slow spell falls on all alike.
        runs = [
            [
                (await drag_a_point(browser, server.url, data, ("Best fit", *more)))[0]
                for more in cases
            ]
            for _ in range(3)
        ]
        plain, *shares = np.median(runs, axis=0)
        for more, share in zip(cases[1:], shares, strict=True):
            print(
                f"  {data:12}{', '.join(more):42}{share:4.0%} / {plain:4.0%} = {share / plain:.2f}",
                flush=True,
            )


def to_and_fro(start, across, up, period):
    wave = np.abs((np.arange(MOVES + 1) / period + 0.5) % 2 - 1) * 2 - 1
    return [(start[0] + across * at, start[1] + up * at) for at in wave]


GESTURES = [
    ("descent", (), "point"), ("descent", ("Absolute",), "point"), ("descent", (), "map"),
    ("descent", (), "#slope"), ("descent", (), "#rate"), ("descent", (), "#step"),
    ("inputs", (), "space-plot"), ("inputs", (), "#plane-0"),
    ("overfit", (), "point"), ("overfit", (), "#degree"), ("overfit", (), "#sample"),
    ("overfit", ("Bias and variance",), "#degree"), ("overfit", ("Bias and variance",), "#noise"),
    ("overfit", ("Bias and variance",), "#sample"), ("overfit", ("Junk inputs",), "#junk"),
]  # fmt: skip


async def gesture_path(page, target):
    if target == "point":
        return to_and_fro(await page.evaluate("probe.pixelOfPoint(5)"), 20, 80, 30)
    box = await page.locator(
        target if target[0] == "#" else f"[data-figure={target}]"
    ).bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # A slider with few notches is swept fast enough for most moves to reach a new one.
    period = 6 if target in ("#degree", "#sample") else 25
    return to_and_fro(middle, box["width"] * (0.45 if target[0] == "#" else 0.25), 0, period)


async def other_pages(browser, server, _):
    print("Other pages, starter points (stack loss for the plane): moves painted (target 50%)")
    for name, ticks, target in GESTURES:
        page = await open_page(
            browser,
            f"{server.url}?page={name}",
            "stack-loss" if name == "inputs" else "starter",
            ticks,
        )
        log = await move_at_60_hz(page, await gesture_path(page, target))
        await page.context.close()
        painted = len({answered for _, _, answered in log["paints"]})
        asked = log["inputs"] if target in ("#degree", "#sample") else MOVES
        print(f"  {name:8}{''.join(ticks):18}{target:11}{min(1, painted / asked):5.0%}", flush=True)


async def cold_start(browser, server, stock):
    print("Cold start with an empty cache, to a finished plot (median of 7)")
    medians = []
    for url, ready in (
        (server.url, "document.body?.dataset.ready === '' && "),
        (f"{stock.url}?bare=1", ""),
    ):
        times, sizes = [], []
        for _ in range(8):
            context = await browser.new_context(viewport={"width": 1280, "height": 720})
            page = await context.new_page()
            await page.goto(url, wait_until="commit")
            done = await page.wait_for_function(f"{ready}{READY} && performance.now()")
            times.append(await done.json_value())
            sizes.append(
                await page.evaluate(
                    "performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"
                )
            )
            await context.close()
        medians.append(np.median(times[1:]))
        print(
            f"  {'Fitline' if ready else 'stock, bare':12}{medians[-1]:5.0f} ms "
            f"{sizes[-1] / 1e6:5.2f} MB"
        )
    print(f"  ratio {medians[0] / medians[1]:.2f} (target at most 1.5, and 1.5 MB)")


PARTS = {"fit": fit_page, "drawer": drawer, "pages": other_pages, "start": cold_start}


async def main(names):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET
        )
        with Server() as server, Stock() as stock:
            for name in names:
                await PARTS[name](browser, server, stock)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or PARTS))
