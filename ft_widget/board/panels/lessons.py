"""The Exercises panel: the series on the table, what is solved, and how a round went."""

from typing import TypedDict

from ...texts import say
from .panel import Panel


class LessonRow(TypedDict):
    name: str
    number: int
    title: str
    note: str
    solved: bool
    current: bool


class SummaryRow(TypedDict):
    principle: str
    title: str
    note: str


class LessonsData(TypedDict):
    score: str
    summary: list[SummaryRow]
    rows: list[LessonRow]
    warning: str


class LessonsPanel(Panel):
    def data(self) -> LessonsData:
        words, series = self.words, self.games.listed_series
        if series is None:
            return LessonsData(score="", summary=[], rows=[], warning=words(say("lessons.none")))
        return LessonsData(
            score=words(series.score),
            summary=[
                SummaryRow(principle=name, title=words(title), note=words(note))
                for name, title, note in series.summary()
            ],
            rows=[
                LessonRow(
                    name=name,
                    number=series.names.index(name) + 1,
                    title=words(title),
                    note=words(note),
                    solved=name in series.completed,
                    current=name == series.lesson.name and not series.is_over,
                )
                for name, title, note in series.rows()
            ],
            warning=words(series.warning),
        )
