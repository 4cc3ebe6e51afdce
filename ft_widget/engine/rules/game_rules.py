"""The rules that may vary, as one value: the named games, house rules, and their spelling."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields

from ...texts import Phrase, join, say
from ..errors import GameError, quote
from ..whole_numbers import whole_number
from .relatives import is_relative, key_of, lacks

MOST_COLUMNS = 13
_LIMITS = {"columns": (8, MOST_COLUMNS), "depth": (3, 5)}
_SWITCHES = {"runs": "runs", "aces_home": "aces-home"}
_HOUSE = re.compile(r"(\d{1,3})[x×](\d{1,3})(runs)?(aceshome)?(runs)?")


@dataclass(frozen=True, slots=True)
class Rules:
    """So many `columns`, each dealt `depth` cards. With `runs`, cards in sequence move together.

    With `aces_home`, the aces start on the foundations. `str(rules)` spells them as a record does.
    """

    columns: int = 10
    depth: int = 4
    runs: bool = False
    aces_home: bool = False

    def __post_init__(self) -> None:
        for name, (least, most) in _LIMITS.items():
            if (number := whole_number(value := getattr(self, name), least, most)) is None:
                raise GameError(say(f"games.bad_{name}", least=least, most=most, word=quote(value)))
            object.__setattr__(self, name, number)
        for name in _SWITCHES:
            if type(value := getattr(self, name)).__name__ not in ("bool", "bool_"):
                raise GameError(f"{name} is True or False, not {quote(value)}")
            object.__setattr__(self, name, bool(value))

    def __str__(self) -> str:
        switches = (word for name, word in _SWITCHES.items() if getattr(self, name))
        return _NAMES.get(self) or " ".join([f"{self.columns}x{self.depth}", *switches])


FORTY_THIEVES = Rules()
GAMES = {
    "forty-thieves": FORTY_THIEVES,
    "josephine": Rules(runs=True),
    "limited": Rules(columns=12, depth=3),
    "lucas": Rules(columns=13, runs=True),
}
_NAMES = {rules: name for name, rules in GAMES.items()}
_BY_KEY = {
    key_of(title): rules
    for name, rules in GAMES.items()
    for title in (name, *say(f"board.{name}").translations.values())
}

AnyRules = Rules | str | None


def check_rules(rules: object) -> Rules:
    """From Rules, their spelling, or a dict of their fields. None is Forty Thieves."""
    if rules is None or isinstance(rules, Rules):
        return rules or FORTY_THIEVES
    if isinstance(rules, Mapping) and set(rules) <= {field.name for field in fields(Rules)}:
        return Rules(**rules)
    if isinstance(rules, str) and (found := find_rules(rules)):
        return found
    word, names = quote(rules), join(GAMES, ", ")
    if isinstance(rules, str) and is_relative(rules):
        raise GameError(say("games.relative", word=word, why=lacks(rules), names=names))
    raise GameError(say("games.unknown", word=word, names=names))


def find_rules(text: str) -> Rules | None:
    """Those that a name spells, or the likes of "12x4 runs aces-home"."""
    if house := _HOUSE.fullmatch(key := key_of(text)):
        columns, depth, runs, aces_home, runs_last = house.groups()
        return Rules(int(columns), int(depth), bool(runs or runs_last), bool(aces_home))
    return _BY_KEY.get(key)


def agreed(given: object, own: Rules | None) -> Rules:
    """The rules of something that may have its `own`, which `rules=` cannot then change."""
    rules = check_rules(own if given is None else given)
    if own and own != rules:
        raise GameError(f'rules="{rules}" does not fit: this deal or position is "{own}" already')
    return rules


def dealt_stock(rules: Rules) -> int:
    return 104 - rules.columns * rules.depth - 8 * rules.aces_home


def game_title(rules: Rules) -> Phrase:
    """As in "Lucas", or "House rules 12 × 4, runs move"."""
    if rules in _NAMES:
        return say(f"board.{rules}")
    switches = (say(f"games.{name}") for name in _SWITCHES if getattr(rules, name))
    return join([say("games.house", columns=rules.columns, depth=rules.depth), *switches], ", ")
