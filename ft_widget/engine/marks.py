"""Arrows and rings on a position. They are kept as text, such as "3-7 5S"."""

import re
from collections.abc import Iterable
from itertools import islice, product
from typing import NamedTuple, Protocol, runtime_checkable

from ..texts import say
from . import limits
from .cards import Card, find_card
from .errors import InvalidNotation, quote
from .moves import (
    COLUMNS,
    DRAW,
    FOUNDATIONS,
    HOME,
    PILE_NAMES,
    STOCK,
    WASTE,
    find_move,
    pile_name,
    tight,
)
from .spelling import SUITS, split_words
from .table import Table

Marks = str | Iterable[str]

_FANNED = (*COLUMNS, WASTE)
_NAMES = PILE_NAMES | {name: name for name in (STOCK, *FOUNDATIONS)}
_WORD = re.compile(r"[^\s,;+<>]+")
_DRAWING = f"{STOCK}-{WASTE}"


class Spot(NamedTuple):
    """A card of a column or of the waste, from 0 at the bottom. Any other pile has only place 0."""

    pile: str
    place: int = 0


Mark = tuple[Spot, ...]  # a ring's one spot, or an arrow's tail and head


@runtime_checkable
class HasArrows(Protocol):
    """What a picture takes in place of marks: a Hint."""

    def arrows(self, table: Table) -> list[Mark]: ...


def read_marks(marks: Marks, table: Table) -> str:
    """Check marks against a table, and give them in our own spelling, each once."""
    single = isinstance(marks, str | bytes) or not isinstance(marks, Iterable)
    texts = [marks] if single else list(islice(marks, limits.MARKS.most + 1))
    if strange := [text for text in texts if not isinstance(text, str)]:
        raise InvalidNotation(say("marks.no_mark", word=quote(strange[0])))
    limits.MARK_LETTERS.check(len(text := " ".join(map(str, texts))))
    words = dict.fromkeys(_spelt(word, table) for word in split_words(tight(text), _WORD))
    limits.MARKS.check(max(len(words), len(texts)))
    for word in words:
        if not _meant(word, table):
            raise InvalidNotation(say("marks.no_length", word=quote(word)))
    return " ".join(words)


def locate_marks(marks: str, table: Table) -> list[Mark]:
    """Where on the table each mark lies. The text must come from `read_marks`."""
    return list(dict.fromkeys(mark for word in marks.split() for mark in _meant(word, table)))


def toggle_mark(marks: str, mark: Mark, table: Table) -> str:
    """The marks with one more, or without it if it is among them already."""
    if mark not in locate_marks(marks, table):
        return f"{marks} {spell_mark(mark, table)}"
    words = []
    for word in marks.split():
        meant = _meant(word, table)
        words += [spell_mark(it, table) for it in meant if it != mark] if mark in meant else [word]
    return " ".join(words)


def spell_mark(mark: Mark, table: Table) -> str:
    """The plainest word that means this mark alone: piles for an arrow, and a card for a ring."""

    def names(spot: Spot) -> list[str]:
        if spot.pile not in _FANNED:
            return [HOME, spot.pile]
        card = table.pile(spot.pile)[spot.place :][:1]
        plain = [spot.pile, *card] if mark[1:] else [*card, spot.pile]
        return [*plain, f"{spot.pile}:{spot.place + 1}"] if card or spot.place else plain

    words = ["-".join(ends) for ends in product(*map(names, mark))]
    return next((word for word in words if _meant(word, table) == [mark]), words[-1])


def top_spot(pile: str, table: Table) -> Spot:
    return Spot(pile, max(len(table.pile(pile)) - 1, 0) if pile in _FANNED else 0)


def home_spot(card: Card, table: Table) -> Spot:
    """The foundation that a card will go to, now or later."""
    first = 2 * SUITS.index(card.suit)
    return Spot(FOUNDATIONS[first + (table.heights[first] >= card.rank)])


def _spelt(word: str, table: Table) -> str:
    if (move := find_move(word)) and move.count > 1:  # the arrow starts at the run's highest card
        if (under := len(table.pile(move.source)) - move.count) < 0:
            raise InvalidNotation(
                say("rules.too_few", count=move.count, pile=pile_name(move.source))
            )
        word = f"{move.source}:{under + 1}-{move.target}"
    ends = (_DRAWING if word.lower() == DRAW else word).lower().split("-")
    names = [_name(end) for end in ends]
    if len(names) > 2 or not all(names):
        raise InvalidNotation(say("marks.no_mark", word=quote(word)))
    return DRAW if (spelt := "-".join(names)) == _DRAWING else spelt


def _name(end: str) -> str:
    if (found := re.fullmatch(r"(\w+):([1-9][0-9]{0,2})", end)) and _NAMES.get(found[1]) in _FANNED:
        return f"{_NAMES[found[1]]}:{found[2]}"
    return _NAMES.get(end) or find_card(end) or ""


def _meant(word: str, table: Table) -> list[Mark]:
    """The marks that a word stands for. A card's name may mean both twins."""
    tail, _, head = (_DRAWING if word == DRAW else word).partition("-")
    if not head:
        return [(spot,) for spot in _spots(tail, table)]
    arrows: list[Mark] = []
    for start in _free_first(_spots(tail, table), table):
        card = table.pile(start.pile)[start.place :][:1] if start.pile in _FANNED else ()
        ends = [home_spot(card[0], table)] if head == HOME and card else _spots(head, table)
        arrows += [(start, end) for end in _free_first(ends, table) if end != start]
    return arrows


def _spots(name: str, table: Table) -> list[Spot]:
    if card := find_card(name):
        return _lying(card, table)
    if name == HOME:
        return [Spot(pile) for pile in FOUNDATIONS]
    pile, _, number = name.partition(":")
    if not number:
        return [top_spot(pile, table)]
    if int(number) > len(table.pile(pile)):
        raise InvalidNotation(say("marks.no_card", number=number, pile=pile_name(pile)))
    return [Spot(pile, int(number) - 1)]


def _lying(card: Card, table: Table) -> list[Spot]:
    """Where a card's twins lie: those in play, or else those at home, or else the stock."""
    fanned = ((pile, enumerate(cards)) for pile, cards in table.sources.items())
    in_play = [Spot(pile, at) for pile, cards in fanned for at, it in cards if it is card]
    first = 2 * SUITS.index(card.suit)
    home = [Spot(FOUNDATIONS[at]) for at in (first, first + 1) if table.heights[at] >= card.rank]
    return in_play or home or [Spot(STOCK)]


def _free_first(spots: list[Spot], table: Table) -> list[Spot]:
    """As in a move, an arrow means the twin that is on top, if one is."""
    return [spot for spot in spots if spot == top_spot(spot.pile, table)] or spots
