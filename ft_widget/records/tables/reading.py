"""From any text of a table to the table."""

import re
import warnings
from collections.abc import Iterator
from itertools import pairwise

from ...engine import (
    COLUMNS,
    GameError,
    InvalidPosition,
    Pile,
    Table,
    builds_on,
    check_two_decks,
    find_card,
    limits,
    plain,
    quote,
)
from ...texts import Phrase, say
from ..escapes import plain_lines
from .dicts import read_json
from .labels import read_labelled
from .layouts import read_layout
from .piles import Words, lay_out

_DEALT_STOCK, _DEALT_COLUMN = 64, 4
_ASIDE = re.compile(r"^[^\S\n]*+(?:```|//|#).*", re.MULTILINE)  # a fence, or a line of comment
_RECORD = re.compile(r"\[\s*+(?:deal|position)\b", re.IGNORECASE)


def read_table(text: str) -> Table:
    """For a View. A card that is left out would pass for unseen, so a likely slip is a warning."""
    table, stock = lay_out(words := _words(text))
    if stock is None and (doubt := next(_doubts(table, words), None)):
        warnings.warn(doubt, stacklevel=3)
    return table


def _doubts(table: Table, words: Words) -> Iterator[Phrase]:
    for number, column in zip(COLUMNS, table.tableau, strict=True):
        for under, card in pairwise(column[_DEALT_COLUMN - 1 :]):
            if not builds_on(card, under):
                yield say("tables.never_dealt", card=card, under=under, number=number)
    yield from (say("tables.no_line", number=it) for it in COLUMNS if it not in words)
    if table.stock_count > _DEALT_STOCK:
        yield say("tables.too_few", named=104 - table.stock_count, count=table.stock_count)


def read_position(text: str) -> tuple[Table, Pile]:
    table, stock = lay_out(_words(text))
    if stock is None:
        raise InvalidPosition(say("tables.no_stock", count=table.stock_count))
    return table, stock


def read_tag(value: str) -> tuple[Table, Pile]:
    """A record's set position, where a stock that is left out is empty."""
    table, stock = lay_out(read_labelled(plain(value), numbered=False))
    try:
        check_two_decks(table, stock or ())
    except InvalidPosition as error:
        raise InvalidPosition(say("tables.for_real_cards", cause=error)) from None
    return table, stock or ()


def is_table(text: str) -> bool:
    """Has it the look of one? It has loose cards, and neither a record's start nor a draw."""
    if len(text) > limits.TABLE.most or _RECORD.search(text) or "draw " in text.replace("\n", " "):
        return False
    return sum(bool(find_card(word)) for word in re.split(r"[\s,;:/|\"'\[\]]+", text)) > 1


def _words(text: str) -> Words:
    if not isinstance(text, str):
        raise InvalidPosition(f"A table is text, not {quote(text)}")
    try:
        limits.TABLE.check(len(text))
    except GameError as error:
        raise InvalidPosition(*error.args) from None
    text = _ASIDE.sub("", plain(plain_lines(text)))
    if _RECORD.search(text):
        raise InvalidPosition(say("tables.a_record"))
    is_json = text.lstrip().startswith("{")
    words = read_json(text) if is_json else read_layout(text.replace('"', ""))
    if not any(words.values()):
        raise InvalidPosition(say("tables.no_table"))
    return words
