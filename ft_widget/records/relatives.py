"""Forty Thieves' relatives. A record may name one in a tag, which changes no rule."""

import re
from collections.abc import Mapping

from ..engine import quote
from ..texts import Phrase, say

_TAGS = ("variant", "variation", "game", "rules")
_RELATIVES = """
    Alternation, Big Forty, Blockade, Busy Aces, Carnation, Congress, Corona, Courtyard, Crossroads,
    Deauville, Deuces, Diplomat, Double Rail, Dress Parade, Eighty Thieves, Emperor, Express,
    Famous Fifty, Final Battle, Foothold, Fortune's Favor, Forty and Eight, Forty Bandits, Indian,
    Indian Patience, Interchange, Josephine, Joséphine, Limited, Little Forty, Lucas, Malmaison,
    Maria, Marie Rose, Midshipman, Mumbai, Napoleon's Square, Number Ten, Number Twelve, Octagon,
    Octave, Pluto, Quadrangle, Rank and File, Red and Black, San Juan Hill, Single Rail,
    Sixty Thieves, Squadron, Streets, Triple Interchange, Triple Line, Unlimited, Waning Moon,
    Waterloo, Zebra
"""


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold().replace("&", "and"))


_KEYS = set(map(_key, _RELATIVES.split(",")))


def other_game(tags: Mapping[str, str]) -> Phrase | None:
    """A warning, if the tags name a relative."""
    names = (tags.get(tag, "") for tag in _TAGS)
    name = next((name for name in names if len(name) < 40 and _key(name) in _KEYS), None)
    return say("records.other_game", word=quote(name)) if name else None
