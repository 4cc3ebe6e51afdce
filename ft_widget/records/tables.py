"""A table as text: reading any form that we accept, and writing our own."""

import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..engine import (
    FORTY_THIEVES,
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
    split_words,
)
from ..texts import Phrase, in_language, say
from .escapes import normalize_line_ends
from .table_json import read_json
from .table_layouts import named_rules, read_layout
from .table_lines import (
    GAME_TITLE,
    RULES,
    Line,
    cards_in,
    read_lines,
    split_at_names,
    without_notes,
)
from .table_piles import TypedPiles, build_table, piles_of

_RECORD_START = re.compile(r"\[\s*+(?:deal|position)\b", re.IGNORECASE)
_JSON_START = re.compile(r"^[^\S\n]*+\{", re.MULTILINE)
_WORD = re.compile(r"[^\s,;:/|\"'\[\]]+")


# Reading


def read_table(text: str, rules: AnyRules, language: str) -> Table:
    """The table for a View. A forgotten card would count as unseen, so a likely slip warns."""
    piles, rules = _read_piles(text, rules)
    table, stock = build_table(piles, rules)
    if stock is None and (slip := next(_likely_slips(table, piles), None)):
        warnings.warn(in_language(slip, language), stacklevel=3)
    return table


def read_position(text: str, rules: AnyRules) -> tuple[Table, Pile]:
    table, stock = build_table(*_read_piles(text, rules))
    if stock is None:
        raise InvalidPosition(say("tables.no_stock", count=table.stock_count))
    return table, stock


def read_position_tag(value: str, given: Rules | None) -> tuple[Table, Pile]:
    """A record's set position. If it names no stock, the stock is empty."""
    table, stock = build_table(*read_layout(_tag_lines(value), given))
    try:
        check_two_decks(table, stock or ())
    except InvalidPosition as error:
        raise InvalidPosition(say("tables.for_real_cards", cause=error)) from None
    return table, stock or ()


def _tag_lines(value: str) -> list[Line]:
    """A tag is one line, in which every pile has its name."""
    lines = list(split_at_names(Line(0, " ".join(plain(value).split()))))
    if not lines[0].name and (words := cards_in(lines[0])):
        raise InvalidPosition(say("tables.no_name", word=quote(words[0].text)))
    return lines


def is_table(text: str) -> bool:
    """Whether a text looks like a table: it has cards, and neither a record's start nor a draw."""
    if len(text) > limits.TABLE.most:
        return False
    if _RECORD_START.search(text) or "draw " in text.replace("\n", " "):
        return False
    return sum(bool(find_card(word)) for word in split_words(plain(text), _WORD)) > 1


def _read_piles(text: str, given: AnyRules) -> tuple[TypedPiles, Rules]:
    if not isinstance(text, str):
        raise InvalidPosition(say("tables.not_text", word=quote(text)))
    try:
        limits.TABLE.check(len(text))
    except GameError as error:
        raise InvalidPosition(*error.args) from None
    text = without_notes(plain(normalize_line_ends(text)))
    if _RECORD_START.search(text):
        raise InvalidPosition(say("tables.a_record"))
    start = found.start() if (found := _JSON_START.search(text)) else 0
    above = read_lines(text[:start])
    if found and all(line.name in (RULES, GAME_TITLE) for line in above):
        given = matching_rules(given, named) if (named := named_rules(above)) else given
        piles, rules = read_json("\n" * text.count("\n", 0, start) + text[start:], given)
    else:
        piles, rules = read_layout(read_lines(text), given)
    if not any(piles.values()):
        raise InvalidPosition(say("tables.no_table"))
    return piles, rules


def _likely_slips(table: Table, piles: TypedPiles) -> Iterator[Phrase]:
    for number, column in zip(table.column_names, table.tableau, strict=True):
        for under, card in pairwise(column[table.rules.depth - 1 :]):
            if not card.builds_on(under):
                yield say("tables.never_dealt", card=card, under=under, number=number)
    yield from (say("tables.no_line", number=it) for it in table.column_names if it not in piles)
    if table.stock_count > (dealt := table.rules.stock_size):
        count = table.stock_count
        yield say("tables.too_few", named=104 - count, count=count, dealt=dealt)


# Writing


def write_table(table: Table, stock: Pile | None = None) -> str:
    """One line for each pile. Empty piles get a line too, so that cards can be typed into it."""
    piles = _rules_entry(table) | piles_of(table, stock)
    return "".join(" ".join((f"{name}:", *cards)) + "\n" for name, cards in piles.items())


def write_position_tag(table: Table, stock: Pile) -> str:
    piles = _rules_entry(table) | piles_of(table, stock)
    return " / ".join(f"{name}: {' '.join(cards)}" for name, cards in piles.items() if cards)


def _rules_entry(table: Table) -> dict[str, Sequence[str]]:
    return {} if table.rules == FORTY_THIEVES else {"rules": [str(table.rules)]}
