"""The rules that may vary, as one value: the named games, house rules, and their spelling."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields

from ..texts import LANGUAGES, Phrase, join, say, translate
from .errors import GameError, quote, whole_number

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

    @property
    def title(self) -> Phrase:
        """As in "Lucas", or "House rules 12 × 4, runs move"."""
        if self in _NAMES:
            return say(f"board.{self}")
        switches = (say(f"games.{name}") for name in _SWITCHES if getattr(self, name))
        return join([say("games.house", columns=self.columns, depth=self.depth), *switches], ", ")

    @property
    def stock_size(self) -> int:
        """How many cards are in the stock after the deal."""
        return 104 - self.columns * self.depth - 8 * self.aces_home

    def __str__(self) -> str:
        switches = (word for name, word in _SWITCHES.items() if getattr(self, name))
        return _NAMES.get(self) or " ".join([f"{self.columns}x{self.depth}", *switches])


def _key_of(name: str) -> str:
    """A game's name without its case, spaces and punctuation. No real name is long."""
    return re.sub(r"[^\w×]|_", "", name[:60].casefold().replace("saint", "st").replace("é", "e"))


FORTY_THIEVES = Rules()
GAMES = {
    "forty-thieves": FORTY_THIEVES,
    "josephine": Rules(runs=True),
    "limited": Rules(columns=12, depth=3),
    "lucas": Rules(columns=13, runs=True),
}
_NAMES = {rules: name for name, rules in GAMES.items()}
# PySolFC's other names for these games, and its names for some house rules.
_OTHER_NAMES = {
    "Napoleon at St. Helena": FORTY_THIEVES,
    "Le Cadran": FORTY_THIEVES,
    "Roosevelt at San Juan": FORTY_THIEVES,
    "Forty Bandits": GAMES["josephine"],
    "Waning Moon": Rules(columns=13),
    "Thirty-Nine Steps": Rules(columns=13, depth=3),
    "Famous Fifty": Rules(depth=5),
    "Napoleon's Square": Rules(columns=12, runs=True),
    "San Juan Hill": Rules(aces_home=True),
    "Kettle Hill": Rules(aces_home=True),
}
_TITLES = {translate(it.title, language): it for it in GAMES.values() for language in LANGUAGES}
_BY_KEY = {_key_of(name): rules for name, rules in (GAMES | _TITLES | _OTHER_NAMES).items()}

AnyRules = Rules | str | None


def check_rules(rules: object) -> Rules:
    """From Rules, their spelling, or a dict of their fields. None is Forty Thieves."""
    if rules is None or isinstance(rules, Rules):
        return rules or FORTY_THIEVES
    if isinstance(rules, Mapping) and set(rules) <= {field.name for field in fields(Rules)}:
        return Rules(**rules)
    if isinstance(rules, str) and (found := find_rules(rules)):
        return found
    raise GameError(say("games.unknown", word=quote(rules), names=join(GAMES, ", ")))


def find_rules(text: str) -> Rules | None:
    """The rules of a named game, or house rules that are spelt like "12x4 runs aces-home"."""
    if house := _HOUSE.fullmatch(key := _key_of(text)):
        columns, depth, runs, aces_home, runs_last = house.groups()
        return Rules(int(columns), int(depth), bool(runs or runs_last), bool(aces_home))
    return _BY_KEY.get(key)


def matching_rules(given: object, own: Rules | None) -> Rules:
    """Check a `rules=` argument. If the deal or position has its `own`, the two must match."""
    rules = check_rules(own if given is None else given)
    if own and own != rules:
        raise GameError(say("games.mismatch", own=f'"{own}"', given=f'"{rules}"'))
    return rules
