"""From any text of a table to the table."""

import re
import warnings

from ...engine import (
    GameError,
    InvalidPosition,
    Pile,
    Table,
    check_two_decks,
    find_card,
    limits,
    plain,
    quote,
)
from ...texts import say
from ..escapes import plain_lines
from .dicts import read_json
from .labels import read_labelled
from .layouts import read_layout
from .piles import lay_out

_DEALT_STOCK = 64
_ASIDE = re.compile(r"^[^\S\n]*+(?:```|//|#).*", re.MULTILINE)  # a fence, or a line of comment
_RECORD = re.compile(r"\[\s*+(?:deal|position)\b", re.IGNORECASE)


def read_table(text: str) -> Table:
    """For a View. A card that is left out would pass for unseen, so too many give a warning."""
    table, stock = _read(text)
    if stock is None and table.stock_count > _DEALT_STOCK:
        named = 104 - table.stock_count
        warnings.warn(say("tables.too_few", named=named, count=table.stock_count), stacklevel=3)
    return table


def read_position(text: str) -> tuple[Table, Pile]:
    table, stock = _read(text)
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


def _read(text: str) -> tuple[Table, Pile | None]:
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
    return lay_out(words)
