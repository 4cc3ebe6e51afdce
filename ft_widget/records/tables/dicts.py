"""A position as JSON: our own `to_dict`, and Solvitaire's."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from ...engine import (
    DECK,
    HOME,
    STOCK,
    SUITS,
    AnyRules,
    InvalidPosition,
    Rules,
    Table,
    check_rules,
    matching_rules,
    quote,
    read_heights,
    read_pile,
    read_tableau,
)
from ...texts import say
from .labels import piles_of
from .piles import Word, Words, misread

_THEIR_TABLEAU = "tableau piles"
_NUMBERED = {f"{card.rank}{card.suit}": card for card in DECK}


def read_json(text: str, given: AnyRules) -> tuple[Words, Rules]:
    try:  # no card has a quotation mark, so Python's and a word processor's will do
        data = from_solvitaire(json.loads(re.sub("['‘’“”]", '"', text)))
    except json.JSONDecodeError as error:
        raise misread(error.lineno, say("tables.bad_json", cause=error.msg)) from None
    except (RecursionError, ValueError) as error:
        if isinstance(error, InvalidPosition):
            raise
        raise misread(0, say("tables.bad_json", cause=quote(text))) from None
    rules = matching_rules(given, check_rules(data["rules"]) if data.get("rules") else None)
    tableau = read_tableau(data.get("tableau"), rules)
    waste = read_pile(data.get("waste", ()), "The waste")
    table = Table(tableau, waste, read_heights(data.get("foundations") or {}), 0, rules)
    piles: dict[str, Any] = dict(piles_of(table, read_pile(data.get("stock", ()), "The stock")))
    if "stock_count" in data and not piles[STOCK]:
        piles[STOCK] = [str(data["stock_count"])]
    return {name: [Word(card) for card in cards] for name, cards in piles.items()}, rules


def from_solvitaire(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Solvitaire has the stock's top card last, numbers for ranks, and every card that is home."""
    if not isinstance(data, Mapping) or _THEIR_TABLEAU not in data or "tableau" in data:
        return data
    columns = data[_THEIR_TABLEAU]
    home = read_pile(_renamed(data.get("foundations", ())), "The foundations")
    counts = Counter(home)
    heights = {
        suit: [sum(n >= copies for it, n in counts.items() if it.suit == suit) for copies in (1, 2)]
        for suit in SUITS
    }
    if counts != Counter(Table((), (), read_heights(heights), 0).pile(HOME)):
        raise InvalidPosition("Solvitaire's foundations list every card, from the ace up")
    return {
        "tableau": list(map(_renamed, columns)) if isinstance(columns, list | tuple) else columns,
        "waste": _renamed(data.get("waste", ())),
        "stock": read_pile(_renamed(data.get("stock", ())), "The stock")[::-1],
        "foundations": heights,
        "rules": data.get("rules"),
    }


def _renamed(cards: object) -> object:
    if not isinstance(cards, list | tuple):
        return cards
    return [_NUMBERED.get(it.upper(), it) if isinstance(it, str) else it for it in cards]
