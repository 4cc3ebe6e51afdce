"""Piles that have their names before them: `1: KS QS / 2: 5H / w: 3D / stock: AS 2S / f: KC 9C`."""

import re
from collections.abc import Iterator, Sequence

from ...engine import FORTY_THIEVES, HOME, PILE_NAMES, STOCK, WASTE, Pile, Table, card_of, quote
from ...texts import say
from .piles import Word, Words, misread
from .spoken import words_for

NAMES = PILE_NAMES | {word: pile for pile in (WASTE, STOCK, HOME) for word in words_for(pile)}
COLUMN = rf"(?:{'|'.join(words_for('column'))})\.?[^\S\n]*+"
_LABEL = re.compile(rf"(?<!\w)(?:{COLUMN})?(\w++)\s*+:", re.IGNORECASE)
CARD = re.compile(r"[^\s,;/|-]+")  # a dash may stand for an empty pile


def read_labelled(text: str, *, numbered: bool) -> Words:
    """With `numbered`, each word knows its line."""
    words: Words = {}
    pile, line = None, int(numbered)
    for index, part in enumerate(_LABEL.split(text)):
        if index % 2:
            if (pile := NAMES.get(part.lower())) is None:
                raise misread(line, say("records.no_pile", word=quote(part)))
            if pile in words:
                raise misread(line, say("records.pile_twice", word=quote(part)))
            words[pile] = []
            continue
        for below, cards in enumerate(part.split("\n")):
            line += bool(numbered and below)
            for card in CARD.findall(cards):
                if pile is None:
                    raise misread(line, say("records.no_pile", word=quote(card)))
                words[pile].append(Word(card, line))
    return words


def write_table(table: Table, stock: Pile | None = None) -> str:
    """Empty piles have their lines too, for whoever types on."""
    piles = [*_rules(table), *piles_of(table, stock)]
    return "".join(" ".join((f"{name}:", *cards)) + "\n" for name, cards in piles)


def write_tag(table: Table, stock: Pile) -> str:
    piles = [*_rules(table), *piles_of(table, stock)]
    return " / ".join(f"{name}: {' '.join(cards)}" for name, cards in piles if cards)


def _rules(table: Table) -> list[tuple[str, Sequence[str]]]:
    return [] if table.rules == FORTY_THIEVES else [("rules", [str(table.rules)])]


def piles_of(table: Table, stock: Pile | None) -> Iterator[tuple[str, Pile]]:
    yield from table.sources.items()
    if stock is not None:
        yield STOCK, stock
    tops = ((rank, suit) for suit, pair in table.foundations.items() for rank in pair)
    yield HOME, tuple(card_of(rank, suit) for rank, suit in tops if rank)
