"""Sorting names as a language does, and telling equal ones apart."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count

from ..records import normalize_name
from ..texts import template

# The letters that Unicode does not split into a plain letter and an accent
PLAIN_LETTERS = {"æ": "ae", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "þ": "th"}


def numbered(names: Sequence[str], key: Callable[[str], str] = str) -> list[str]:
    """The names, with (2), (3) and so on after one whose key has come before."""
    given, taken = dict[str, str](), set(map(key, names))
    for name in names:
        others = (it for number in count(2) if key(it := f"{name} ({number})") not in taken)
        free = next(others) if key(name) in given else name
        given[key(free)] = free
        taken.add(key(free))
    return list(given.values())


def name_key(name: str, language: str) -> tuple[str, str]:
    """A key that sorts names as the language does, with 2 before 10."""
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), normalize_name(name.casefold()))
    return without_accents(padded.translate(_alphabet(language))), name


def without_accents(text: str) -> str:
    return "".join(
        it for it in unicodedata.normalize("NFKD", text) if not unicodedata.combining(it)
    )


@cache
def _alphabet(language: str) -> dict[int, str]:
    """The language's own letters come after z, as { does. Others count as plain letters."""
    groups = template("language.after_z", language).split()
    own = {letter: f"{{{place}" for place, group in enumerate(groups) for letter in group}
    return str.maketrans(PLAIN_LETTERS | own)
