"""The names of Forty Thieves' relatives, so that one which we do not play is refused as such."""

import re

from ...texts import Phrase, say

# By the first of their rules that we lack. The rest differ in other ways, or go by other names.
_RELATIVES = {
    "colour": """
        Alternation, Deauville, Dress Parade, Emperor, Express, Maria, Number Ten, Number Twelve,
        Rank and File, Red and Black, Streets, Triple Line, Zebra""",
    "face_down": "Indian, Indian Patience, Midshipman",
    "passes": "Forty and Eight, Unlimited",
    "other": """
        Big Forty, Blockade, Busy Aces, Carnation, Congress, Corona, Courtyard, Crossroads, Deuces,
        Diplomat, Double Rail, Eighty Thieves, Famous Fifty, Final Battle, Foothold,
        Fortune's Favor, Forty Bandits, Interchange, Little Forty, Malmaison, Marie Rose, Mumbai,
        Napoleon's Square, Octagon, Octave, Pluto, Quadrangle, San Juan Hill, Single Rail,
        Sixty Thieves, Squadron, Triple Interchange, Waning Moon, Waterloo""",
}


def key_of(name: str) -> str:
    """A name without its case, spaces and marks. No name is long."""
    return re.sub(r"[^\w×]|_", "", name[:60].casefold().replace("&", "and").replace("é", "e"))


_LACKS = {key_of(name): rule for rule, names in _RELATIVES.items() for name in names.split(",")}


def is_relative(name: str) -> bool:
    return key_of(name) in _LACKS


def lacks(name: str) -> Phrase:
    return say(f"games.lacks_{_LACKS[key_of(name)]}")
