"""Moves as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator

from ..texts import join, say
from .cards import Card, find_card
from .errors import AmbiguousMove, IllegalMove, InvalidNotation, quote
from .moves import BETWEEN, COLUMNS, DRAW, HOME, MOVES, WASTE, Move
from .table import Table

Moves = str | Iterable[str]

_PILES = {name: name for name in (*COLUMNS, WASTE, HOME)}
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_MOVE_NUMBER = re.compile(r"^\d+\.+")


def actions(moves: Moves) -> Iterator[list[str]]:
    """Split text, or an iterable of texts, into actions: each a list of one move's text or more."""
    for text in moves if isinstance(moves, Iterable) and not isinstance(moves, str) else [moves]:
        if not isinstance(text, str):
            raise InvalidNotation(f'{quote(text)} is not a move; give text like "3-7", or a Move')
        if text in MOVES:
            yield [text]
        else:
            yield from (word.split("+") for word in _words(text))


def _words(text: str) -> Iterator[str]:
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())
    for word in re.split("[ ,;]", re.sub(" ?([-+]) ?", r"\1", text)):
        if word := _MOVE_NUMBER.sub("", word):
            yield word


def read_move(word: str, table: Table) -> Move:
    """The Move that a word means on this table. A word that names cards must be legal too."""
    if move := MOVES.get(word) or MOVES.get(word.lower()):
        return move
    ends = [_PILES.get(end) or find_card(end) for end in word.lower().split("-")]
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        raise InvalidNotation(
            f"{quote(word)} is not a move; write one like 3-7, w-10, 3-f, 5S-6S or {DRAW}"
            " (columns are 1 to 10)"
        )
    if ends[0] == HOME:
        raise IllegalMove(say("rules.from_home"))
    if ends[1] == WASTE:
        raise IllegalMove(say("rules.to_waste"))
    sources = _piles_named(ends[0], table, (*COLUMNS, WASTE), "rules.not_on_top")
    targets = _piles_named(ends[1], table, COLUMNS, "rules.no_target")
    meant = [BETWEEN[source, target] for source in sources for target in targets]
    legal = [move for move in table.legal_moves() if move in meant]
    if len(legal) > 1:
        raise AmbiguousMove(say("rules.ambiguous", word=word, moves=join(legal, say("rules.or"))))
    if not legal:
        table._piles_after(meant[0])  # raises, with the reason
    return legal[0]


def _piles_named(name: str, table: Table, among: tuple[str, ...], missing: str) -> list[str]:
    if not isinstance(name, Card):
        return [name]
    if piles := [pile for pile in among if table.top(pile) == name]:
        return piles
    raise IllegalMove(say(missing, card=name))
