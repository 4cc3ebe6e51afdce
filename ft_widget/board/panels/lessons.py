"""The Lessons panel: a course's lessons, and which of them are solved."""

from typing import TypedDict

from .panel import Panel


class LessonRow(TypedDict):
    name: str
    title: str
    solved: bool
    current: bool


class LessonsPanel(Panel):
    def data(self) -> list[LessonRow]:
        if self.exercise is None:
            return []
        return [
            LessonRow(
                name=name,
                title=self.words(lesson.title),
                solved=name in self.exercise.completed,
                current=lesson is self.exercise.lesson,
            )
            for name, lesson in self.exercise.listed.items()
        ]
