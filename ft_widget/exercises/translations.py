"""A teacher's words in several languages: the tag `Title.nb`, and `{English [nb] norsk}`.

A text that is missing in one language is shown in the first that has it.
"""

import re

from ..engine import Game
from ..texts import LANGUAGES, Phrase, in_every_language, template, translate

# How a record may name each language but English.
_CODES = {code: [code, *template("language.other_codes", code).split()] for code in LANGUAGES[1:]}


def read_tag(record: Game, name: str) -> Phrase:
    given = {"en": record.tags.get(name, "").strip()}
    for language, codes in _CODES.items():
        values = (record.tags.get(f"{name}.{code}", "").strip() for code in codes)
        given[language] = next(filter(None, values), "")
    return _complete(given)


def write_tag(record: Game, name: str, text: Phrase) -> None:
    record.tags[name] = text
    record.tags.update({f"{name}.{language}": translate(text, language) for language in _CODES})


def read_comment(comment: str) -> Phrase:
    marks = [
        (found.span(), language)
        for language, codes in _CODES.items()
        if (found := re.search(rf"\[({'|'.join(codes)})\]", comment, re.IGNORECASE))
    ]
    given = {}
    for (start, end), language in sorted(marks, reverse=True):
        comment, given[language] = comment[:start], comment[end:]
    given["en"] = comment
    return _complete({language: " ".join(text.split()) for language, text in given.items()})


def write_comment(text: Phrase) -> str:
    return " ".join([text, *(f"[{language}] {translate(text, language)}" for language in _CODES)])


def _complete(given: dict[str, str]) -> Phrase:
    first = next(filter(None, map(given.get, LANGUAGES)), "")
    return in_every_language(lambda language: given.get(language) or first)
