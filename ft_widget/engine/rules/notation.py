"""Moves as people type them."""

import re
from collections.abc import Iterable, Iterator

from ...texts import join, say
from ..errors import AmbiguousMove, IllegalMove, InvalidNotation, quote
from .cards import Card, find_card
from .moves import COLUMNS, DRAW, HOME, MOVES_BY_TEXT, WASTE, Move, between, find_move
from .table import Table

Moves = str | Iterable[str]

PILE_NAMES = {name: name for name in (*COLUMNS, WASTE, HOME)} | {"waste": WASTE, "home": HOME}
# What word processors and keyboards put in place of plain characters, or add unseen.
_PLAIN = {
    **dict.fromkeys(map(ord, "‐‑‒–—―−→"), "-"),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"), ""),
    **{code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~"))},  # full width
    ord("…"): "...",
}
_DASH = re.compile(r"--+>?|->")
_PADDING = re.compile(r"(?<!\s)[^\S\n]++(?=[-+])|(?<=[-+])[^\S\n]++")
_WORD = re.compile(r"\d++[.:)]++|([^\s,;]+)")  # a move number is no word


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def tight(text: str) -> str:
    """With plain dashes for arrows, and no space around - and +."""
    return _PADDING.sub("", _DASH.sub("-", plain(text)))


def actions(moves: Moves) -> Iterator[list[str]]:
    """Split text, or an iterable of texts, into actions: each a list of one move's text or more."""
    single = isinstance(moves, str | bytes) or not isinstance(moves, Iterable)
    for text in [moves] if single else moves:
        if not isinstance(text, str):
            raise InvalidNotation(f'{quote(text)} is not a move; give text like "3-7", or a Move')
        if text in MOVES_BY_TEXT:
            yield [text]
            continue
        for found in _WORD.finditer(tight(text)):
            if word := (found[1] or "").removesuffix("."):
                action = word.split("+")
                yield action if all(action) else [word]  # so that the error shows a stray +


def words_of(moves: Moves) -> Iterable[str]:
    """Each single move's text, whichever action it is part of."""
    if isinstance(moves, str) and moves in MOVES_BY_TEXT:  # by far the most usual
        return (moves,)
    return (word for action in actions(moves) for word in action)


def read_move(word: str, table: Table) -> Move:
    """The Move that a word means on this table. A word that names cards must be legal too."""
    if move := MOVES_BY_TEXT.get(word) or find_move(word):
        return move
    ends = [PILE_NAMES.get(end) or find_card(end) for end in word.lower().split("-")]
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        raise InvalidNotation(say("records.no_move", word=quote(word)))
    if ends[0] == HOME:
        raise IllegalMove(say("rules.from_home"))
    if ends[1] == WASTE:
        raise IllegalMove(say("rules.to_waste"))
    sources, targets = _sources(ends[0], table), _targets(ends[1], table)
    meant = [between(source, target, count) for source, count in sources for target in targets]
    legal = [move for move in table.legal_moves() if move in meant]
    if len(legal) > 1:
        raise AmbiguousMove(say("rules.ambiguous", word=word, moves=join(legal, say("rules.or"))))
    if not legal:
        table.after(meant[0])  # raises, with the reason
    return legal[0]


def read_turn(words: Iterable[str], table: Table) -> tuple[Move, ...]:
    """Legal moves, up to and including the first draw. What lies past it cannot be planned."""
    line = []
    for word in words:
        line.append(move := read_move(word, table))
        if move is DRAW:
            table.check_draw()
            break
        table = table.after(move)
    return tuple(line)


def _sources(name: str, table: Table) -> list[tuple[str, int]]:
    """Piles, each with how many cards would go. Where runs move, a card takes those upon it."""
    if not isinstance(name, Card):
        return [(name, 1)]
    free = {pile: table.free(pile)[::-1] for pile in table.sources}
    found = [(pile, cards.index(name) + 1) for pile, cards in free.items() if name in cards]
    if not found:
        raise IllegalMove(say("rules.not_on_top", card=name))
    return found


def _targets(name: str, table: Table) -> list[str]:
    if not isinstance(name, Card):
        return [name]
    if piles := [pile for pile in table.columns if table.top(pile) == name]:
        return piles
    raise IllegalMove(say("rules.no_target", card=name))
