"""Cards as people say them: "10 of spades", "spar 10", "Kn♥" and "10 ♠"."""

import re

from ...engine import SIGNS, SUITS
from ...texts import LANGUAGES, template


def words_for(name: str) -> list[str]:
    """What every language may call a pile or the like, in lower case."""
    return [word for code in LANGUAGES for word in template(f"tables.{name}_names", code).split()]


def _letters(letters: str) -> dict[str, str]:
    return {template(f"cards.{it}", code): it for code in LANGUAGES for it in letters}


_LETTERS = _letters("AJQK") | dict.fromkeys(words_for("jack"), "J")
_RANK = rf"({'|'.join(_LETTERS)}|10|[2-9ATJQK])"
_SUITS = _letters("".join(SUITS)) | {sign: suit for suit, sign in SIGNS.items()}
_SUIT = f"({'|'.join(_SUITS)})"
_CARD = re.compile(
    rf"(?<![\w-])(?:{_RANK} *+(?:of +)?{_SUIT}|{_SUIT} *+{_RANK})(?![\w{''.join(SIGNS.values())}])",
    re.IGNORECASE,
)
_FILLER = re.compile(rf"\b(?:{'|'.join(words_for('filler'))})\b", re.IGNORECASE)


def as_written(pile: str) -> str:
    """Each card as one word, and without the likes of "empty" and "cards"."""
    return _FILLER.sub("", _CARD.sub(_written, pile))


def _written(found: re.Match[str]) -> str:
    rank, suit = (found[1] or found[4]).casefold(), (found[2] or found[3]).casefold()
    return _LETTERS.get(rank, rank) + _SUITS.get(suit, suit)
