"""The game that a title names. Records and typed tables read their titles alike."""

import re
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from ..engine import GAMES, GameError, Rules, find_rules, plain
from ..texts import LANGUAGES, template


class GameTitle(NamedTuple):
    label: str  # such as "Rules". A name with no label may be a person's, so it yields to others.
    name: str


def names_for(thing: str) -> list[str]:
    """What all the languages call a thing, in lower case."""
    return [word for code in LANGUAGES for word in template(f"tables.{thing}_names", code).split()]


def any_name(*things: str) -> str:
    return f"(?:{'|'.join(name for thing in things for name in names_for(thing))})"


_LABEL = re.compile(rf"\W*+({any_name('rules', 'game')})\b(\W*+)", re.IGNORECASE)
_ENDING = re.compile(rf"\b(?:{any_name('rules')}|{any_name('deal')}\W*+\d++)\W*+$", re.IGNORECASE)


def game_title(line: str) -> GameTitle | None:
    """From `Lucas`, `Game: Lucas`, `[Rules "lucas"]`, `Lucas rules` or `Lucas, deal 27`."""
    label = _LABEL.match(line := plain(line))
    name = _ENDING.sub("", line[label.end() if label else 0 :]).strip(" \t\"'*],")
    # `Rules: lukas` and `Rules: 7x4` are kept, to be refused. `Rules: no hints` is only a title.
    start = re.split(r"\W", name.lower(), maxsplit=1)[0]
    is_house = re.match(r"\d++[x×]\d", name)
    is_near = label and label[2].strip() and (is_house or get_close_matches(start, GAMES, 1, 0.8))
    return GameTitle(label[1] if label else "", name) if is_near or rules_named(name) else None


def rules_named(text: str) -> Rules | None:
    with suppress(GameError):
        return find_rules(text)
    return None
