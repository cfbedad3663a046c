"""Taking over a tab's storage from version 1, whose undo steps belonged to no work."""

from itertools import groupby

from fitline_app.datasets import CATALOGUE
from .scene import Lesson, Scene, noted
from .source import is_own_table
from .work import Step, Work, new_token

NOTES = ("note-table", "note-lesson")


def with_works(
    steps: dict[int, str], at: int, kept: dict[str, str]
) -> tuple[dict[int, str], list[Step]]:
    """Each run of steps on the same data and lesson becomes a work."""
    table_title, put_aside = noted(kept.get("note-table"), tuple[str, Scene]) or ("", None)
    works, labelled = [], {}
    scenes = [(n, Step.read(text).scene) for n, text in steps.items()]
    if put_aside and all(scene.data != put_aside.data for _, scene in scenes):
        works.append(Step(put_aside, Work(new_token(), new_token(), table_title[:200])))
    for (name, _), run in groupby(scenes, lambda step: (step[1].data.source, step[1].lesson)):
        id_, (first, start), *later = new_token(), *run
        title = CATALOGUE[name].title if name in CATALOGUE else "Earlier points"
        if put_aside and name == put_aside.data.source:
            title = table_title[:200]
        for n, scene in ((first, start), *later):
            draft = noted(kept.get("note-lesson"), Lesson) if n == at else None
            # Step 0 aside, the first step that is left may already be an edit.
            is_cut = n == min(steps) > 0
            is_made = n > first or is_cut or draft or scene.data.edits or is_own_table(name)
            reset_to = start if scene.lesson else None
            step = Step(
                scene, Work(id_, new_token() * bool(is_made), title, start=reset_to, draft=draft)
            )
            labelled[n] = step.text
        works.append(step)
    return labelled, works
