"""A table as text: reading any form that we accept, and writing our own."""

import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from ..engine import (
    COLUMNS,
    DECK,
    FORTY_THIEVES,
    HOME,
    STOCK,
    SUITS,
    AnyRules,
    GameError,
    InvalidPosition,
    Pile,
    Rules,
    Table,
    card_of,
    check_rules,
    check_two_decks,
    find_card,
    limits,
    matching_rules,
    plain,
    quote,
    read_heights,
    read_pile,
    read_tableau,
)
from ..texts import Phrase, say
from .escapes import normalize_line_ends
from .table_layouts import read_labelled, read_layout, split_rules
from .table_piles import TypedCard, TypedPiles, build_table, table_error

_FENCE_OR_COMMENT = re.compile(r"^[^\S\n]*+(?:```|//|#).*", re.MULTILINE)
_RECORD_START = re.compile(r"\[\s*+(?:deal|position)\b", re.IGNORECASE)
_SOLVITAIRE_TABLEAU = "tableau piles"
_SOLVITAIRE_CARDS = {f"{card.rank}{card.suit}": card for card in DECK}


# Reading


def read_table(text: str, rules: AnyRules = None) -> Table:
    """The table for a View. A forgotten card would count as unseen, so a likely slip warns."""
    piles, rules = _read_piles(text, rules)
    table, stock = build_table(piles, rules)
    if stock is None and (slip := next(_likely_slips(table, piles), None)):
        warnings.warn(slip, stacklevel=3)
    return table


def read_position(text: str, rules: AnyRules = None) -> tuple[Table, Pile]:
    table, stock = build_table(*_read_piles(text, rules))
    if stock is None:
        raise InvalidPosition(say("tables.no_stock", count=table.stock_count))
    return table, stock


def read_position_tag(value: str, given: Rules | None) -> tuple[Table, Pile]:
    """A record's set position. If it names no stock, the stock is empty."""
    rules, text = split_rules(plain(value))
    table, stock = build_table(read_labelled(text, numbered=False), matching_rules(given, rules))
    try:
        check_two_decks(table, stock or ())
    except InvalidPosition as error:
        raise InvalidPosition(say("tables.for_real_cards", cause=error)) from None
    return table, stock or ()


def is_table(text: str) -> bool:
    """Whether a text looks like a table: it has cards, and neither a record's start nor a draw."""
    if len(text) > limits.TABLE.most:
        return False
    if _RECORD_START.search(text) or "draw " in text.replace("\n", " "):
        return False
    return sum(bool(find_card(word)) for word in re.split(r"[\s,;:/|\"'\[\]]+", text)) > 1


def _read_piles(text: str, given: AnyRules) -> tuple[TypedPiles, Rules]:
    if not isinstance(text, str):
        raise InvalidPosition(f"A table is text, not {quote(text)}")
    try:
        limits.TABLE.check(len(text))
    except GameError as error:
        raise InvalidPosition(*error.args) from None
    text = _FENCE_OR_COMMENT.sub("", plain(normalize_line_ends(text)))
    if _RECORD_START.search(text):
        raise InvalidPosition(say("tables.a_record"))
    if text.lstrip().startswith("{"):
        piles, rules = _read_json(text, given)
    else:
        named, text = split_rules(text.replace('"', ""))
        rules = matching_rules(given, named)
        piles = read_layout(text, COLUMNS[: rules.columns])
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


# JSON: what `to_dict` gives, and what the solver Solvitaire reads


def _read_json(text: str, given: AnyRules) -> tuple[TypedPiles, Rules]:
    try:  # no card's name has a quotation mark, so single and curly ones can stand for "
        data = from_solvitaire(json.loads(re.sub("['‘’“”]", '"', text)))
    except json.JSONDecodeError as error:
        raise table_error(error.lineno, say("tables.bad_json", cause=error.msg)) from None
    except InvalidPosition:
        raise
    except (RecursionError, ValueError):
        raise InvalidPosition(say("tables.bad_json", cause=quote(text))) from None
    rules = matching_rules(given, check_rules(data["rules"]) if data.get("rules") else None)
    tableau = read_tableau(data.get("tableau"), rules)
    waste = read_pile(data.get("waste", ()), "The waste")
    table = Table(tableau, waste, read_heights(data.get("foundations") or {}), 0, rules)
    piles = _named_piles(table, read_pile(data.get("stock", ()), "The stock"))
    if "stock_count" in data and not piles[STOCK]:
        piles[STOCK] = [str(data["stock_count"])]
    return {name: [TypedCard(card) for card in cards] for name, cards in piles.items()}, rules


def from_solvitaire(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Solvitaire's dict as one of ours. Anything else is returned as it is.

    Solvitaire has the stock's top card last, uses numbers for ranks, and lists every card at home.
    """
    if not isinstance(data, Mapping) or _SOLVITAIRE_TABLEAU not in data or "tableau" in data:
        return data
    columns = data[_SOLVITAIRE_TABLEAU]
    counts = Counter(read_pile(_our_cards(data.get("foundations", ())), "The foundations"))
    heights = {
        suit: [sum(n >= copies for it, n in counts.items() if it.suit == suit) for copies in (1, 2)]
        for suit in SUITS
    }
    if counts != Counter(Table((), (), read_heights(heights), 0).pile(HOME)):
        raise InvalidPosition("Solvitaire's foundations list every card, from the ace up")
    return {
        "tableau": list(map(_our_cards, columns)) if isinstance(columns, list | tuple) else columns,
        "waste": _our_cards(data.get("waste", ())),
        "stock": read_pile(_our_cards(data.get("stock", ())), "The stock")[::-1],
        "foundations": heights,
        "rules": data.get("rules"),
    }


def _our_cards(cards: object) -> object:
    """Whatever is not one of Solvitaire's cards is left for the engine to read or refuse."""
    if not isinstance(cards, list | tuple):
        return cards
    return [_SOLVITAIRE_CARDS.get(it.upper(), it) if isinstance(it, str) else it for it in cards]


# Writing


def write_table(table: Table, stock: Pile | None = None) -> str:
    """One line for each pile. Empty piles get a line too, so that cards can be typed into it."""
    piles = _rules_entry(table) | _named_piles(table, stock)
    return "".join(" ".join((f"{name}:", *cards)) + "\n" for name, cards in piles.items())


def write_position_tag(table: Table, stock: Pile) -> str:
    piles = _rules_entry(table) | _named_piles(table, stock)
    return " / ".join(f"{name}: {' '.join(cards)}" for name, cards in piles.items() if cards)


def _rules_entry(table: Table) -> dict[str, Sequence[str]]:
    return {} if table.rules == FORTY_THIEVES else {"rules": [str(table.rules)]}


def _named_piles(table: Table, stock: Pile | None) -> dict[str, Sequence[str]]:
    """Each pile's cards, but of the foundations only the top ones."""
    piles: dict[str, Sequence[str]] = dict(table.sources)
    if stock is not None:
        piles[STOCK] = stock
    tops = ((rank, suit) for suit, pair in table.foundations.items() for rank in pair)
    piles[HOME] = [card_of(rank, suit) for rank, suit in tops if rank]
    return piles
