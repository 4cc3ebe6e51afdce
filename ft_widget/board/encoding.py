"""Cards and moves as the page gets them. js/src/model/encoding.ts reads what this writes.

Every card has a twin, so the page knows cards by ids: twice the card's place in a sorted deck,
plus one for the twin that is seen last. No id depends on a card that is still face down.
"""

from collections.abc import Iterable
from typing import Annotated, NamedTuple, TypedDict

from ..coach import PlanProgress
from ..engine import (
    COLUMNS,
    DECK,
    FOUNDATIONS,
    HOME,
    KING,
    PLACE_IN_DECK,
    STOCK,
    WASTE,
    Game,
    IllegalMove,
    Move,
    Node,
    Pile,
    Position,
    Table,
    between,
    locate_marks,
    move_run,
    run_length,
)

FACE_UP = (*COLUMNS, "waste", *FOUNDATIONS)
PILES = (*FACE_UP, "stock")
OPEN, CLOSE = -1, -2  # the brackets around a variation, among a game's tokens
UNSEEN = -1  # in place of the id of the next card of the stock

FaceUp = Annotated[str, FACE_UP]
Status = Annotated[str, ("playing", "won", "lost", "stuck")]
Piles = dict[FaceUp, tuple[int, ...]]  # cards' ids, top card last
PagePile = Annotated[str, PILES]
PageMark = list[tuple[PagePile, int]]  # a ring's spot, or an arrow's two, as in `Spot`


class Arrow(TypedDict):
    """A card, and the moves that bring it to the arrow's head. With none, it is only marked."""

    card: int  # UNSEEN for a draw
    moves: list[int]
    number: int  # in its stage, from 1


class Arrows(TypedDict):
    """A plan as text for Python, and its present stage for the page to draw."""

    line: str
    arrows: list[Arrow]
    reason: str


class GameData(TypedDict):
    """A whole game. Tokens come in a record's order: moves, brackets, comments and marks."""

    start: Piles
    stock: int
    title: str
    tokens: list[int | str | list[PageMark]]
    end: int  # the last move of the line that is shown, counted among the moves from 1
    ending: Status


class EncodedGame(NamedTuple):
    """A game as data to replay, and the piles at its cursor, the stock among them."""

    data: GameData
    piles: Piles


def encode_game(game: Game, source: Game | None = None) -> EncodedGame:
    """A side game goes as a line inside its `source`, so that the list of moves holds still."""
    line = game.nodes
    if source:
        tree = source.copy().tree
        line = [tree.nodes[0], *tree.grow(tree.nodes[0], [node.step for node in line[1:]])]
    root = line[0]
    piles = {root: _number_cards(game.start)}
    tokens: list[int | str | list[PageMark]] = [*_notes(root)]
    for item in root.walk():
        if isinstance(item, Node):
            assert item.parent
            table = item.parent.position
            piles[item], code = _advance(piles[item.parent], table, item.move)
            tokens += [code + item.joined, *_notes(item)]
        else:
            tokens.append(OPEN if item == "(" else CLOSE)
    data = GameData(
        start=face_up(piles[root]),
        stock=game.start.stock_count,
        title=game.tags.get("Title", ""),
        tokens=tokens,
        end=list(piles).index(line[-1]),
        ending=line[-1].position.status,
    )
    return EncodedGame(data, piles[line[game.step]])


def page_marks(marks: str, position: Position) -> list[PageMark]:
    return page_spots(locate_marks(marks, position))


def page_spots(marks: Iterable[Iterable[tuple[str, int]]]) -> list[PageMark]:
    return [[(page_name(pile), place) for pile, place in mark] for mark in marks]


def arrows(piles: Piles, progress: PlanProgress) -> list[Arrow]:
    """The present stage, with one arrow for each gesture. A draw names no card."""
    found, stage = [], progress.stage
    for gesture in stage.gestures:
        table, codes = gesture.before, []
        depth = 1 if gesture.target == HOME else len(gesture.cards)
        card = piles[page_name(gesture.source)][-depth]
        for move in gesture.line:
            piles, code = _advance(piles, table, move)
            table = table.after(move)
            codes.append(code)
        found.append((card, codes))
    found += [(UNSEEN, [_code(0, STOCK, "waste", 1)])] * stage.shows_draw
    numbered = enumerate(found, stage.first_arrow)
    return [Arrow(card=card, moves=moves, number=number) for number, (card, moves) in numbered]


def targets(piles: Piles, table: Table) -> dict[str, list[str]]:
    """Each card that can be picked up, with the piles that take it and the cards upon it."""
    found: dict[str, list[str]] = {}
    for source in table.sources:
        ids, cards = piles[page_name(source)], table.pile(source)
        for count in range(1, 1 + run_length(cards[-1:] if source == WASTE else cards)):
            found[str(ids[-count])] = [
                _target(table, between(source, target))
                for target in (HOME, *table.column_names)
                if _can_move(table, source, target, count)
            ]
    return found


def face_up(piles: Piles) -> Piles:
    return {name: ids for name, ids in piles.items() if name != STOCK}


def page_name(pile: str) -> str:
    return "waste" if pile == WASTE else pile


def engine_name(pile: str) -> str:
    return WASTE if pile == "waste" else HOME if pile in FOUNDATIONS else pile


def _notes(node: Node) -> list[str | list[PageMark]]:
    notes = (node.comment, page_marks(node.marks, node.position)) if node.has_notes else ()
    return [note for note in notes if note]


def _number_cards(position: Position) -> Piles:
    heights = position.heights
    places = {
        name: [slot // 2 * KING + rank for rank in range(height)]
        for slot, (name, height) in enumerate(zip(FOUNDATIONS, heights, strict=True))
    }
    places |= {name: [] for name in COLUMNS}
    places |= zip(COLUMNS, map(_places, position.tableau), strict=False)
    places["waste"] = _places(position.waste)
    places[STOCK] = _places(position.stock)
    next_ids = [iter((2 * place, 2 * place + 1)) for place in range(4 * KING)]
    piles = {name: tuple(next(next_ids[place]) for place in pile) for name, pile in places.items()}
    return piles | {STOCK: piles[STOCK][::-1]}


def _places(cards: Pile) -> list[int]:
    return [PLACE_IN_DECK[card] for card in cards]


def _advance(piles: Piles, table: Table, move: Move) -> tuple[Piles, int]:
    source, target = page_name(move.source), _target(table, move)
    cards = piles[source][-(count := move.count) :]
    after = piles | {source: piles[source][:-count], target: piles[target] + cards}
    return after, _code(cards[0], source, target, count)


def _can_move(table: Table, source: str, target: str, count: int) -> bool:
    top = None if target == HOME else table.top(target)
    if top and not table.pile(source)[-count].builds_on(top):
        return False  # most are ruled out here, since putting a refusal in words takes time
    try:
        return bool(move_run(table, source, target, count))
    except IllegalMove:
        return False


def _target(table: Table, move: Move) -> str:
    if move.target != HOME:
        return page_name(move.target)
    slot = table.foundation_for(table.pile(move.source)[-1])
    assert slot is not None
    return FOUNDATIONS[slot]


def _code(card: int, source: str, target: str, count: int) -> int:
    """One even number; one more marks a move that continues an action."""
    cards = (count - 1) * 2 * len(DECK) + card  # a run goes by its highest card
    return ((cards * len(PILES) + PILES.index(source)) * len(PILES) + PILES.index(target)) * 2
