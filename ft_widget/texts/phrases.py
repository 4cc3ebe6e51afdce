"""Text that knows itself in every language, so that a board can change language at any time."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from functools import cache, singledispatch
from pathlib import Path

_FOLDER = Path(__file__).with_name("languages")
LANGUAGES = ("en", *sorted({path.stem for path in _FOLDER.glob("*.json")} - {"en"}))


class Phrase(str):
    """English text with its translations: `Phrase("No", nb="Nei")`."""

    translations: dict[str, str]

    def __new__(cls, /, en: str, **translations: str) -> Phrase:
        phrase = super().__new__(cls, en)
        phrase.translations = translations
        return phrase


def in_every_language(write: Callable[[str], str]) -> Phrase:
    return Phrase(**{language: write(language) for language in LANGUAGES})


def say(key: str, /, **values: object) -> Phrase:
    """Fill in the text `topic.name`. Cards and phrases among the values are translated too."""
    return in_every_language(lambda language: _fill(template(key, language), values, language))


def join(parts: Iterable[str], separator: str = " ") -> Phrase:
    """Join phrases, or cards, in every language."""
    items = list(parts)
    return in_every_language(
        lambda language: translate(separator, language).join(translate(i, language) for i in items)
    )


def reworded(text: str, change: Callable[[str], str]) -> Phrase:
    """A phrase with the same change made in every language."""
    return in_every_language(lambda language: change(translate(text, language)))


def capitalised(text: str) -> Phrase:
    return reworded(text, lambda words: words[:1].upper() + words[1:])


def uncapitalised(text: str) -> Phrase:
    return reworded(text, lambda words: words[:1].lower() + words[1:])


def fitted(limit: int, variants: Iterable[Phrase]) -> Phrase:
    """In each language, the first variant that has at most `limit` characters, or else the last."""
    found: dict[str, str] = {}
    for variant in variants:
        for language in LANGUAGES:
            if language not in found or len(found[language]) > limit:
                found[language] = translate(variant, language)
        if max(map(len, found.values())) <= limit:
            break
    return Phrase(**found)


@singledispatch
def translate(text: object, language: str) -> str:
    """A phrase in `language`. Users' own text passes through. The engine adds cards and errors."""
    return text.translations.get(language, str(text)) if isinstance(text, Phrase) else str(text)


def in_language(text: str, language: str) -> str:
    """For a result. An English phrase keeps its translations, for a board that changes language."""
    return text if language == "en" else translate(text, language)


def encodable(text: str) -> str:
    """Users' text may hold half of a surrogate pair, which no file or message can. It is spelt."""
    return text.encode(errors="backslashreplace").decode()


def check_language(language: str) -> str:
    if language not in LANGUAGES:
        known = " or ".join(f'"{each}"' for each in LANGUAGES)
        raise ValueError(f"The language must be {known}, not {language!r}")
    return language


def template(key: str, language: str) -> str:
    topic, name = key.split(".", 1)
    return _texts(language)[topic][name]


def _fill(template: str, values: dict[str, object], language: str) -> str:
    text = template.format_map({name: translate(v, language) for name, v in values.items()})
    # Where a card's name is a word, it needs a capital to open the sentence.
    return text[:1].upper() + text[1:] if template.startswith("{card}") else text


@cache
def _texts(language: str) -> dict[str, dict[str, str]]:
    return dict(json.loads((_FOLDER / f"{language}.json").read_text("utf-8")))
