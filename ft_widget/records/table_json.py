"""A table as JSON: what `to_dict` gives, and what the solver Solvitaire reads and writes."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from ..engine import (
    DECK,
    HOME,
    STOCK,
    SUITS,
    WASTE,
    AnyRules,
    InvalidPosition,
    Pile,
    Rules,
    Table,
    check_rules,
    find_card,
    matching_rules,
    quote,
    read_heights,
    read_pile,
    read_tableau,
)
from ..texts import say
from .table_lines import Line, cards_in
from .table_piles import TypedCard, TypedPiles, piles_of, table_error

_PILE_KEYS = ("tableau", "waste", "stock", "foundations")
_SOLVITAIRE_TABLEAU = "tableau piles"
# Elsewhere "1S" and "11S" are no cards, since they are more likely slips for "10S".
_NUMBERED_CARDS = {f"{card.rank}{card.suit}": card for card in DECK}


def read_json(text: str, given: AnyRules) -> tuple[TypedPiles, Rules]:
    data = from_solvitaire(_parse(text))
    rules = matching_rules(given, check_rules(data["rules"]) if data.get("rules") else None)
    tableau = read_tableau(data.get("tableau"), rules)
    waste = read_pile(data.get("waste", ()), WASTE)
    table = Table(tableau, waste, read_heights(data.get("foundations") or {}), 0, rules)
    piles = piles_of(table, read_pile(data.get("stock", ()), STOCK))
    if "stock_count" in data and not piles[STOCK]:
        if not (count := str(data["stock_count"])).isdecimal():
            raise InvalidPosition(say("tables.no_count", word=quote(data["stock_count"])))
        piles[STOCK] = [count]
    return {name: [TypedCard(card) for card in cards] for name, cards in piles.items()}, rules


def _parse(text: str) -> dict[str, Any]:
    try:  # no card's name has a quotation mark, so single and curly ones can stand for "
        data = json.loads(re.sub("['‘’“”]", '"', text), object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip().partition("\n")[0]
        cause = say("tables.bad_json", word=quote(rest)) if rest else say("tables.short_json")
        raise table_error(error.lineno, cause) from None
    except InvalidPosition:
        raise
    except (RecursionError, ValueError):
        raise InvalidPosition(say("tables.bad_json", word=quote(text))) from None
    for key, value in data.items():
        if key not in (*_PILE_KEYS, _SOLVITAIRE_TABLEAU) and _holds_cards(value):
            cause = say("tables.other_key", word=quote(key), names=", ".join(_PILE_KEYS))
            raise InvalidPosition(cause)
    return dict(data)


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise InvalidPosition(say("records.pile_twice", word=quote(key)))
    return dict(pairs)


def _holds_cards(value: object) -> bool:
    if isinstance(value, dict):  # as the foundations are written
        return bool(value) and set(value) <= set(SUITS)
    words = cards_in(Line(0, re.sub(r"[][']", " ", str(value))))
    return bool(words) and all(find_card(_our_card(word.text)) for word in words)


def from_solvitaire(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Solvitaire's dict as one of ours. Anything else is returned as it is.

    Solvitaire has the stock's top card last, and writes an empty pile as "". It lists every card
    at home: in one list where it reads a deal, and in a list of piles where it writes one.
    """
    if not isinstance(data, Mapping) or _SOLVITAIRE_TABLEAU not in data or "tableau" in data:
        return data
    columns, home = data[_SOLVITAIRE_TABLEAU], data.get("foundations", ())
    piles = home if isinstance(home, list | tuple) else [home]
    counts = Counter(card for pile in piles for card in _our_pile(pile, HOME))
    heights = {
        suit: [sum(n >= copies for it, n in counts.items() if it.suit == suit) for copies in (1, 2)]
        for suit in SUITS
    }
    if counts != Counter(Table((), (), read_heights(heights), 0).pile(HOME)):
        raise InvalidPosition(say("tables.solvitaire"))
    if isinstance(columns, list | tuple):
        columns = [_our_pile(cards, str(number)) for number, cards in enumerate(columns, 1)]
    return {
        "tableau": columns,
        "waste": _our_pile(data.get("waste", ()), WASTE),
        "stock": _our_pile(data.get("stock", ()), STOCK)[::-1],
        "foundations": heights,
        "rules": data.get("rules"),
    }


def _our_pile(cards: Any, name: str) -> Pile:
    is_list = isinstance(cards, list | tuple)
    return read_pile([_our_card(card) for card in cards] if is_list else _our_card(cards), name)


def _our_card(text: Any) -> Any:
    """Whatever is not a card with a number for its rank is left for the engine to read."""
    return _NUMBERED_CARDS.get(text.strip().upper(), text) if isinstance(text, str) else text
