"""The Guide panel. The book travels only while it is open, so the bundle has none of it."""

from functools import cache
from html import escape

from ...book import guide
from ...coach import Principle
from ...texts import say, translate
from .panel import Panel


class GuidePanel(Panel):
    def data(self) -> str:
        return _book(self.settings.language, self.settings.four_color)


@cache  # since every frame asks for it
def _book(language: str, four_color: bool) -> str:
    def to_lesson(it: Principle) -> str:
        label = escape(translate(say("guide.try_lesson"), language))
        return f'<button type="button" class="ft-button" data-lesson="{it.lesson}">{label}</button>'

    return guide(language=language).html(to_lesson, four_color=four_color)
