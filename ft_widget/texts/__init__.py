"""What players read, in English and Norwegian. The page reads the same JSON files."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "nb")


class Phrase(str):
    """English text that also knows its Norwegian, so a board can change language at any time."""

    nb: str

    def __new__(cls, en: str, nb: str | None = None) -> Phrase:
        phrase = super().__new__(cls, en)
        phrase.nb = en if nb is None else nb
        return phrase


def say(key: str, /, **values: object) -> Phrase:
    """Fill in the text `topic.name`. Cards and phrases among the values are translated too."""
    topic, name = key.split(".", 1)
    templates = _texts(topic)[name]
    return Phrase(_fill(templates["en"], values, "en"), _fill(templates["nb"], values, "nb"))


def join(parts: Iterable[str], separator: str = " ") -> Phrase:
    """Join phrases, or cards, in both languages."""
    items = list(parts)
    en, nb = (
        translate(separator, language).join(translate(item, language) for item in items)
        for language in LANGUAGES
    )
    return Phrase(en, nb)


def translate(text: object, language: str) -> str:
    """A phrase, card or GameError in `language`. Users' own text passes through."""
    text = getattr(text, "_phrase", text)
    return text.nb if language == "nb" and isinstance(text, Phrase) else str(text)


def check_language(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError(f'The language must be "en" or "nb", not {language!r}')
    return language


def _fill(template: str, values: dict[str, object], language: str) -> str:
    text = template.format_map({name: translate(v, language) for name, v in values.items()})
    # A Norwegian card's name is a word, so it needs a capital where it opens the sentence.
    return text[:1].upper() + text[1:] if template.startswith("{card}") else text


@cache
def _texts(topic: str) -> dict[str, dict[str, str]]:
    return dict(json.loads((Path(__file__).parent / f"{topic}.json").read_text("utf-8")))
