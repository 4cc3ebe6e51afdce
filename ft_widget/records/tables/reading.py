"""From any text of a table to the table."""

import re
import warnings
from collections.abc import Iterator
from itertools import pairwise

from ...engine import (
    COLUMNS,
    AnyRules,
    GameError,
    InvalidPosition,
    Pile,
    Rules,
    Table,
    check_two_decks,
    find_card,
    limits,
    matching_rules,
    plain,
    quote,
)
from ...texts import Phrase, say
from ..escapes import plain_lines
from .dicts import read_json
from .labels import read_labelled
from .layouts import read_layout
from .named_rules import split_rules
from .piles import Words, lay_out

_ASIDE = re.compile(r"^[^\S\n]*+(?:```|//|#).*", re.MULTILINE)  # a fence, or a line of comment
_RECORD = re.compile(r"\[\s*+(?:deal|position)\b", re.IGNORECASE)


def read_table(text: str, rules: AnyRules = None) -> Table:
    """For a View. A card that is left out would pass for unseen, so a likely slip is a warning."""
    words, rules = _words(text, rules)
    table, stock = lay_out(words, rules)
    if stock is None and (doubt := next(_doubts(table, words), None)):
        warnings.warn(doubt, stacklevel=3)
    return table


def _doubts(table: Table, words: Words) -> Iterator[Phrase]:
    for number, column in zip(table.column_names, table.tableau, strict=True):
        for under, card in pairwise(column[table.rules.depth - 1 :]):
            if not card.builds_on(under):
                yield say("tables.never_dealt", card=card, under=under, number=number)
    yield from (say("tables.no_line", number=it) for it in table.column_names if it not in words)
    if table.stock_count > (dealt := table.rules.stock_size):
        count = table.stock_count
        yield say("tables.too_few", named=104 - count, count=count, dealt=dealt)


def read_position(text: str, rules: AnyRules = None) -> tuple[Table, Pile]:
    table, stock = lay_out(*_words(text, rules))
    if stock is None:
        raise InvalidPosition(say("tables.no_stock", count=table.stock_count))
    return table, stock


def read_tag(value: str) -> tuple[Table, Pile]:
    """A record's set position, where a stock that is left out is empty."""
    rules, piles = split_rules(plain(value))
    table, stock = lay_out(read_labelled(piles, numbered=False), rules or Rules())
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


def _words(text: str, given: AnyRules) -> tuple[Words, Rules]:
    if not isinstance(text, str):
        raise InvalidPosition(f"A table is text, not {quote(text)}")
    try:
        limits.TABLE.check(len(text))
    except GameError as error:
        raise InvalidPosition(*error.args) from None
    text = _ASIDE.sub("", plain(plain_lines(text)))
    if _RECORD.search(text):
        raise InvalidPosition(say("tables.a_record"))
    if text.lstrip().startswith("{"):
        words, rules = read_json(text, given)
    else:
        own, text = split_rules(text.replace('"', ""))
        rules = matching_rules(given, own)
        words = read_layout(text, COLUMNS[: rules.columns])
    if not any(words.values()):
        raise InvalidPosition(say("tables.no_table"))
    return words, rules
