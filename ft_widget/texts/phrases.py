"""Text that can be written in any language, so that a board can change language at any time."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from functools import cache, singledispatch
from pathlib import Path

_FOLDER = Path(__file__).with_name("languages")
LANGUAGES = ("en", *sorted({path.stem for path in _FOLDER.glob("*.json")} - {"en"}))


class Phrase(str):
    """English text that can write itself in another language, when it is asked to."""

    write: Callable[[str], str] | None = None  # with none, it is the same in every language

    def __reduce__(self) -> tuple[object, ...]:
        written = {language: translate(self, language) for language in LANGUAGES}
        return in_every_language, (written.__getitem__,)


def in_every_language(write: Callable[[str], str]) -> Phrase:
    """The phrase that `write` gives for a language's code. Only English is written at once."""
    phrase = Phrase(write("en"))
    phrase.write = write
    return phrase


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
    options = list(variants)

    def first_that_fits(language: str) -> str:
        texts = (translate(option, language) for option in options)
        return next((it for it in texts if len(it) <= limit), translate(options[-1], language))

    return in_every_language(first_that_fits)


def number(value: float, digits: int = 0, sign: str = "") -> Phrase:
    """With the language's own marks for thousands and decimals."""
    english = f"{value:{sign},.{digits}f}"

    def write(language: str) -> str:
        marks = {",": "language.thousands", ".": "language.decimal"}
        own = {ord(mark): template(key, language) for mark, key in marks.items()}
        return english.translate(own).replace("-", "−")

    return in_every_language(write)


def percent(share: float, digits: int = 0) -> Phrase:
    return say("language.percent", number=number(100 * share, digits))


@singledispatch
def translate(text: object, language: str) -> str:
    """A phrase in `language`. Users' own text passes through. The engine adds cards and errors."""
    if isinstance(text, Phrase) and text.write and language != "en":
        return text.write(language)
    return str(text)


def in_language(text: str, language: str) -> str:
    """As `translate`, but English stays a Phrase, so that a board can still translate it."""
    return text if language == "en" else translate(text, language)


def encodable(text: str) -> str:
    """Escape any half of a surrogate pair in users' text, since no file or message can hold one."""
    return text.encode(errors="backslashreplace").decode()


def check_language(language: str) -> str:
    if language not in LANGUAGES:
        known = " or ".join(f'"{each}"' for each in LANGUAGES)
        raise ValueError(f"The language must be {known}, not {language!r}")
    return language


def template(key: str, language: str) -> str:
    """A text with its placeholders. One that a language's file lacks is given in English."""
    topic, name = key.split(".", 1)
    own = _texts(language).get(topic, {})
    return own[name] if name in own else _texts("en")[topic][name]


def _fill(template: str, values: dict[str, object], language: str) -> str:
    text = template.format_map({name: translate(v, language) for name, v in values.items()})
    # Where a card's name is a word, it needs a capital to open the sentence.
    opens = template.startswith("{card}") and not isinstance(values["card"], Phrase)
    return text[:1].upper() + text[1:] if opens else text


@cache
def _texts(language: str) -> dict[str, dict[str, str]]:
    return dict(json.loads((_FOLDER / f"{language}.json").read_text("utf-8")))
