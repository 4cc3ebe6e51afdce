"""Cards and moves as the page gets them. js/src/protocol.ts reads what this writes.

Every card has a twin, so the page knows cards by ids: twice the card's place in a sorted deck,
plus one for the twin that is seen last. No id depends on a card that is still face down.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..engine.cards import KING
from ..engine.errors import IllegalMove
from ..engine.game import Game
from ..engine.history import Node, walk
from ..engine.moves import BETWEEN, COLUMNS, DRAW, HOME, STOCK, WASTE, Move
from ..engine.position import Position
from ..engine.shortcuts import move_run, run_length
from ..engine.table import builds_on

FOUNDATIONS = tuple(f"f{number}" for number in range(1, 9))
PILES = (*COLUMNS, "waste", *FOUNDATIONS, STOCK)
BRACKETS = {"(": -1, ")": -2}

Piles = dict[str, tuple[int, ...]]  # ids by the page's names for piles, top card last
Json = dict[str, Any]


class Script(NamedTuple):
    """A game as data to replay, and the piles at its cursor."""

    data: Json
    piles: Piles


def script(game: Game) -> Script:
    """Tokens come in a record's order: numbers for moves and brackets, text for comments."""
    root = game._history.line[0]
    piles = {root: _number_cards(game.start)}
    tokens: list[int | str] = [root.comment] if root.comment else []
    for item in walk(root):
        if isinstance(item, Node):
            assert item.parent
            piles[item], code = _advance(piles[item.parent], item.parent.position, item.move)
            tokens += [code + item.joined, item.comment] if item.comment else [code + item.joined]
        else:
            tokens.append(BRACKETS[item])
    data = {
        "start": face_up(piles[root]),
        "stock": game.start.stock_count,
        "title": game.tags.get("Title", ""),
        "tokens": tokens,
        "ending": game._history.line[-1].position.status,
    }
    return Script(data, piles[game._node])


def plan_codes(piles: Piles, position: Position, line: Iterable[Move]) -> list[int]:
    """A plan's moves, as far as its first draw. That draw names no card."""
    codes: list[int] = []
    for move in line:
        if move is DRAW:
            return [*codes, _code(0, STOCK, "waste")]
        piles, code = _advance(piles, position, move)
        position = position._after(move)
        codes.append(code)
    return codes


def targets(piles: Piles, position: Position) -> dict[str, list[str]]:
    """Each card that can be picked up, with the piles that take it and the cards upon it."""
    found: dict[str, list[str]] = {}
    for source in (*COLUMNS, WASTE):
        ids, cards = piles[page_name(source)], position.pile(source)
        for count in range(1, 1 + run_length(cards[-1:] if source == WASTE else cards)):
            found[str(ids[-count])] = [
                _target(position, BETWEEN[source, target])
                for target in (HOME, *COLUMNS)
                if _can_move(position, source, target, count)
            ]
    return found


def face_up(piles: Piles) -> Piles:
    return {name: ids for name, ids in piles.items() if name != STOCK}


def page_name(pile: str) -> str:
    return "waste" if pile == WASTE else pile


def engine_name(pile: str) -> str:
    return WASTE if pile == "waste" else HOME if pile in FOUNDATIONS else pile


def _number_cards(position: Position) -> Piles:
    places = {
        name: [slot // 2 * KING + rank for rank in range(height)]
        for slot, (name, height) in enumerate(zip(FOUNDATIONS, position._heights, strict=True))
    }
    places |= {name: [card._index for card in position.pile(name)] for name in (*COLUMNS, "waste")}
    places[STOCK] = [card._index for card in position.stock]
    next_ids = [iter((2 * place, 2 * place + 1)) for place in range(4 * KING)]
    piles = {name: tuple(next(next_ids[place]) for place in pile) for name, pile in places.items()}
    return piles | {STOCK: piles[STOCK][::-1]}


def _advance(piles: Piles, position: Position, move: Move) -> tuple[Piles, int]:
    source, target = page_name(move.source), _target(position, move)
    card = piles[source][-1]
    after = piles | {source: piles[source][:-1], target: (*piles[target], card)}
    return after, _code(card, source, target)


def _can_move(position: Position, source: str, target: str, count: int) -> bool:
    top = None if target == HOME else position.top(target)
    if top and not builds_on(position.pile(source)[-count], top):
        return False  # most are ruled out here, since putting a refusal in words takes time
    try:
        return bool(move_run(position, source, target, count))
    except IllegalMove:
        return False


def _target(position: Position, move: Move) -> str:
    if move.target != HOME:
        return page_name(move.target)
    slot = position._foundation_for(position.pile(move.source)[-1])
    assert slot is not None
    return FOUNDATIONS[slot]


def _code(card: int, source: str, target: str) -> int:
    """One even number; one more marks a move that continues an action."""
    return ((card * len(PILES) + PILES.index(source)) * len(PILES) + PILES.index(target)) * 2
