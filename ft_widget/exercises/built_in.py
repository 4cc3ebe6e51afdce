"""Our own lessons: the first eight, then one named after each principle, with several positions.

"twins" is data/3-twins.ft. The positions of a lesson such as "spaces" are named as their files in
data/guide/, "spaces-1" and so on. Work is stored by these names and starts, so neither may change.
"""

from functools import cache
from typing import NamedTuple

from ..coach import name_principle
from ..engine import Game, Line, View
from ..strategies import PRINCIPLES
from ..texts import Phrase, join, say
from .lesson_record import LessonRecord, set_multilingual_tag
from .puzzles import DATA

GUIDE_DATA = DATA / "guide"
FIRST_LESSONS = {path.stem.partition("-")[2]: path for path in sorted(DATA.glob("*.ft"))}


class Example(NamedTuple):
    """A table with the best plan and a tempting one. Both end with the draw."""

    view: View
    answer: Line
    trap: Line
    why: Phrase


@cache
def guide_lessons() -> dict[str, list[str]]:
    """The names of each lesson's positions, in the guide's order."""
    return {
        lesson: sorted(path.stem for path in GUIDE_DATA.glob(f"{lesson}-?.ft"))
        for lesson in PRINCIPLES
    }


def guide_positions() -> list[str]:
    return [name for positions in guide_lessons().values() for name in positions]


@cache
def our_names() -> tuple[str, ...]:
    """Of the first lessons and the guide's positions, in teaching order."""
    return *FIRST_LESSONS, *guide_positions()


def title_of(lesson: str) -> Phrase:
    if lesson in FIRST_LESSONS:
        return LessonRecord(built_in_record(lesson)).tag("Title")
    return name_principle(lesson)


def built_in_record(name: str) -> Game:
    if name in FIRST_LESSONS:
        return Game.load(FIRST_LESSONS[name])
    lesson, _, number = name.rpartition("-")
    record, count = Game.load(GUIDE_DATA / f"{name}.ft"), len(guide_lessons()[lesson])
    title = say("lessons.position", title=title_of(lesson), number=number, count=count)
    set_multilingual_tag(record, "Title", title)
    prompt = join([LessonRecord(record).tag("Prompt"), say("lessons.then_draw")])
    set_multilingual_tag(record, "Prompt", prompt)
    record.tags["Principle"] = lesson
    return record


def example(name: str) -> Example:
    """A principle's example in the guide: the last position of its lesson."""
    read = LessonRecord(built_in_record(guide_lessons()[name][-1]))
    return Example(read.start.view(), read.plan, read.trap, read.tag("Conclusion"))
