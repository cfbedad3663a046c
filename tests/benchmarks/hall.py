"""A lecture hall: `python -m tests.benchmarks.hall`, or with the names of some `PARTS`."""

import asyncio
import base64
import io
import math
import sys
import time

import numpy as np

from fitline_app.hosts.server.assets import load_assets
from tests.benchmarks.stock import Stock
from tests.benchmarks.visitors import StockVisitor, Visitor, at_30_hz, cpu_seconds, fetch, megabytes
from tests.serving import Server

BUILD, ASSETS = load_assets()


async def open_pages(server, count, **options):
    return [await Visitor.open(server.url, BUILD, **options) for _ in range(count)]


async def draggers(server, count):
    visitors = await open_pages(server, count)
    for visitor in visitors:
        await visitor.do("set", field="best", value=True)
        visitor.attentive = False
    return visitors


async def drag(program, visitors, seconds):
    """Prints the share of moves answered and the round trip. Returns server CPU per answer."""
    for visitor in visitors:
        visitor.delays.clear()
    before = cpu_seconds(program)
    await at_30_hz(
        visitors,
        seconds,
        lambda n, count: visitors[n].move(
            count + 7 * n, 5 + 4 * math.cos(count / 20 + n), 5 + 4 * math.sin(count / 13)
        ),
    )
    delays = np.concatenate([visitor.delays for visitor in visitors]) * 1000
    cost = (cpu_seconds(program) - before) / len(delays)
    errors = sum(getattr(visitor, "errors", 0) + visitor.closed for visitor in visitors)
    print(
        f"  {len(delays) / (30 * seconds * len(visitors)):.1%} answered, {errors} errors, "
        "round trip "
        f"{np.median(delays):.1f} ms, p95 {np.percentile(delays, 95):.1f} ms, "
        f"{cost * 1000:.3f} ms of CPU a move"
    )
    return cost


async def dragging(server):
    print("300 pages open, 100 dragging at 30 moves a second (target: no error, 95% answered)")
    idle = await open_pages(server, 200)
    cost = await drag(server, await draggers(server, 100), 15)
    assert not any(visitor.closed for visitor in idle)
    print("Stock Panel, 8 dragging")
    with Stock() as stock:
        stock_cost = await drag(stock, [await StockVisitor.open(stock.url) for _ in range(8)], 10)
    print(
        f"  draggers a core: {1 / 30 / cost:.0f} against {1 / 30 / stock_cost:.0f}, "
        f"{stock_cost / cost:.1f}x (target 5x)"
    )


async def arriving(server):
    print("300 arrive in a minute while 100 drag (target: all served, p95 under 100 ms)")

    async def arrive(n):
        await asyncio.sleep(n / 5)
        start = time.perf_counter()
        await fetch(
            server.url, ["", *(f"{BUILD}/{name}" for name in ASSETS if not name.endswith(".txt"))]
        )
        visitor = await Visitor.open(server.url, BUILD)
        assert visitor.view["t:#equation"]
        return time.perf_counter() - start, visitor

    busy = await draggers(server, 100)
    _, *arrivals = await asyncio.gather(drag(server, busy, 60), *map(arrive, range(300)))
    print(f"  {len(arrivals)} served, the slowest in {max(took for took, _ in arrivals):.2f} s")


async def memory(server):
    async def come_and_go(count):
        for _ in range(count // 20):
            for visitor in await open_pages(server, 20):
                await visitor.do("add-outlier")
                visitor.transport.disconnect()
        await asyncio.sleep(2)
        return megabytes(server)

    early, late = await come_and_go(200), await come_and_go(1800)
    print(
        f"Memory after 200 visits {early:.0f} MB, after 2,000 {late:.0f} MB: "
        f"{late / early - 1:+.1%} (target 10%)"
    )
    idle = await open_pages(server, 300)
    print(f"  {(megabytes(server) - late) / len(idle):.3f} MB for each idle page (target 2)")


async def classroom(server):
    print("300 students in one room, each moving their line 30 times a second, one second in three")
    teacher = await Visitor.open(server.url, BUILD, "class", {"note-start-class": "yes"})
    students = await open_pages(
        server, 300, page="student", join=teacher.kept["note-class"].split()[0]
    )
    # Every move has an intercept of its own, so the projector shows when it arrived.
    sent, latest, seen, lags = {}, {}, set(), []

    def on_projector(view):
        if dots := view.get("d:map-guesses"):
            for intercept in set(np.frombuffer(base64.b64decode(dots["y"]["f8"])).tolist()) - seen:
                seen.add(intercept)
                n, _ = sent[intercept]
                # A move has arrived once it, or a later one by the same student, is shown.
                waiting = [at for at in unshown[n] if at <= sent[intercept][1]]
                del unshown[n][: len(waiting)]
                lags.extend(time.perf_counter() - at for at in waiting)

    def move(n, count):
        phase = (count + n * 7) % 90
        if phase < 30:
            latest[n] = intercept = n / 100 + count / 1e6
            sent[intercept] = n, time.perf_counter()
            unshown[n].append(sent[intercept][1])
            students[n].act(
                {"do": "set-line", "part": "intercept", "value": intercept}, held=phase < 29
            )

    unshown = [[] for _ in students]
    teacher.on_view = on_projector
    for student in students:
        student.attentive = False
    await at_30_hz(students, 15, move)
    shown = np.frombuffer(base64.b64decode(teacher.view["d:map-guesses"]["y"]["f8"]))
    right = sum(shown[n] == latest[n] for n in range(len(shown)))
    lost = sum(student.closed or student.errors > 0 for student in students)
    print(
        f"  {teacher.view['t:#class-size']}, {lost} lost, {right} final lines right, "
        f"projector behind by {np.median(lags):.2f} s, p95 {np.percentile(lags, 95):.2f} "
        "s (target 0.5)"
    )


def setting(field, *values):
    return [{"do": "set", "field": field, "value": value} for value in values]


PLACE = [{"do": "place", "id": 0, "x": 2000 + 99 * n, "y": 3e6 + 9999 * n} for n in range(9)]
CONTROLS = [
    ("fit", "drag a point", [], PLACE),
    ("fit", "add an outlier", [], [{"do": "add-outlier"}] * 5),
    (
        "fit",
        "all checks open",
        [
            s
            for f in ("residuals", "without", "predict", "working", "table")
            for s in setting(f, True)
        ],
        PLACE,
    ),
    ("descent", "drag a point", [], PLACE),
    ("descent", "drag a point, absolute", setting("loss", "absolute"), PLACE),
    ("descent", "drag the dot", [], [{"do": "map-to", "x": n * 30, "y": 0} for n in range(9)]),
    ("descent", "scrub 100 steps on", [], [{"do": "seek", "value": n * 100} for n in range(9)]),
    (
        "descent",
        "presets",
        [],
        [
            {"do": "preset", "field": "", "value": name}
            for name in ("crawl", "zigzag", "diverge", "converge")
        ],
    ),
    ("inputs", "tick", [], [{"do": "tick", "column": n, "value": True} for n in (3, 4, 5, 6)]),
    (
        "inputs",
        "tick, absolute",
        setting("loss", "absolute"),
        [{"do": "tick", "column": n, "value": True} for n in (3, 4, 5, 6)],
    ),
    ("inputs", "rotate", [], [{"do": "turn", "across": n, "down": 0} for n in range(9)]),
    ("overfit", "drag a point", [], PLACE),
    ("overfit", "degree", [], setting("degree", *range(9))),
    ("overfit", "points to train on", [], setting("sample", *range(30, 200, 20))),
    (
        "overfit",
        "resample",
        setting("topic", "variance") + setting("truth", "yours"),
        [{"do": "reseed"}] * 5,
    ),
    ("overfit", "junk", setting("topic", "junk"), setting("junk", *range(9))),
]


async def controls(server):
    print("King County: the median answer to each control, against a Fit-page refit (target 10x)")
    refit = None
    for page, name, first, actions in CONTROLS:
        visitor = await Visitor.open(server.url, BUILD, page)
        for action in ({"do": "open", "value": "king-county"}, *first, *actions):
            await visitor.do(**action)
        took = np.median(visitor.delays[-len(actions) :]) * 1000
        refit = refit or took
        print(f"  {page:8}{name:24}{took:6.1f} ms {took / refit:5.1f}x {'ERROR' * visitor.errors}")

    print("50 drag while another repeats the heaviest control without a pause")
    heavy = await Visitor.open(server.url, BUILD, "descent")
    await heavy.do("open", value="king-county")
    await heavy.do("set", field="loss", value="absolute")

    async def toil():
        for n in range(10_000):
            await heavy.do(**PLACE[n % len(PLACE)])

    toiling = asyncio.create_task(toil())
    await drag(server, await draggers(server, 50), 8)
    toiling.cancel()


async def huge_file(server):
    print("One visitor opens a file of 500,000 rows and 12 columns and uses it, while 50 drag")
    random = np.random.default_rng(0)
    table = random.normal(100, 20, (500_000, 12))
    table[:, 1] += table[:, 0]
    np.savetxt(
        text := io.BytesIO(), table, "%.3f", ",", header=",".join("abcdefghijkl"), comments=""
    )
    visitor = await Visitor.open(server.url, BUILD)

    async def use():
        start = time.perf_counter()
        await visitor.upload(text.getvalue())
        print(f"  read {len(text.getvalue()) / 1e6:.0f} MB {time.perf_counter() - start:.2f} s")
        visitor.attentive = False
        checks = [s for name in ("residuals", "without", "working") for s in setting(name, True)]
        commands = [{"do": do} for do in ("use-columns", "add-outlier", "undo", "export", "save")]
        for action in (*commands, {"do": "zoom", "by": 2}, PLACE[0], *checks):
            await visitor.do(**action)
            print(f"  {action.get('field', action['do'])} {visitor.delays[-1]:.2f} s")

    await asyncio.gather(drag(server, await draggers(server, 50), 12), use())


PARTS = {
    "file": huge_file,
    "drag": dragging,
    "arrive": arriving,
    "memory": memory,
    "class": classroom,
    "controls": controls,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        # One worker, where the question is whether one visitor holds up others on the same worker.
        with Server(workers=int(part in ("file", "controls"))) as running:
            asyncio.run(PARTS[part](running))
            assert "ERROR" not in running.output, running.output
