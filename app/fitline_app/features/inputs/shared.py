"""What a link from this page carries: the ticked columns, for the rows that are fitted."""

import numpy as np
from msgspec.structs import replace

from fitline_app.model import LiveScene, Scene, Source, framing
from fitline_app.model.shared import reduced_to, source_of
from fitline_app.refusal import Refusal
from .model import Sample, current_model, ticked


def inputs_in_view(now: LiveScene) -> tuple[Scene, Source]:
    scene, table, sample, inputs = now.scene, now.table, Sample.of(now), ticked(now)
    try:
        current_model(now)
    except Refusal:  # the page shows only a message, so no column is in use
        inputs = ()
    used = sorted({*inputs, scene.data.y})
    rows = sample.rows_with(inputs) if inputs else np.arange(0)
    columns = [reduced_to(table.columns[index], sample.column(index)[rows]) for index in used]
    source, place = source_of(now, columns), {old: new for new, old in enumerate(used)}
    # Every scene has an x, even if it is not ticked.
    preferred = scene.data.x, *inputs, scene.data.y
    x = next(i for i in preferred if i in place and table.columns[i].kind != "text")
    case = {}
    for index in scene.case.keys() & set(inputs):
        old, new = table.columns[index].labels, columns[place[index]].labels
        codes = {old.index(text): code for code, text in enumerate(new)}
        if not old or scene.case[index] in codes:
            case[place[index]] = codes[int(scene.case[index])] if old else scene.case[index]
    opening = framing.opening(source, place[x], place[scene.data.y], after=scene)
    last = place[scene.last_ticked] if scene.last_ticked in inputs else None
    inputs = tuple(place[index] for index in inputs)
    return replace(opening, inputs=inputs, last_ticked=last, case=case, plane=scene.plane), source
