"""A game as a series of choices. Stored links depend on every detail, so none may change."""

import zlib
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ...engine import (
    AUTHORS,
    DECK,
    DRAW,
    HOME,
    KING,
    PLACE_IN_DECK,
    STOCK,
    SUITS,
    WASTE,
    Game,
    Move,
    Node,
    Pile,
    Position,
    Rules,
    Step,
    limits,
    read_marks,
)
from .coding import Decoder, Encoder

# Deflate starts with these in mind, so the tags that boards write take little room.
USUAL_TEXTS = (
    *("Title", "Goal", "Prompt", "Lesson", "LessonGoal", "Course", "(built in)", "CourseLessons"),
    *("Hints", "SolutionShown", "yes", "AutosaveAssisted", "some", "playing"),
    *("AutosaveStarted", "1", "AutosavePlayed", "1", "AutosaveResult", "won", "AutosaveCheck"),
)
_END = b"\xff"  # of each text. UTF-8 has no such byte.
_DICTIONARY = b"".join(text.encode() + _END for text in USUAL_TEXTS)
_SIZES = 2**16  # of the deflated texts


class _Kind(NamedTuple):
    leaves: str  # what the move takes its card from
    goal: str
    tie: str  # to the move before


def pack(game: Game) -> str:
    with game.lock:
        limits.LINK_MOVES.check(len(game.nodes[0].descendants()))
        coder, texts = Encoder(), [text for tag in game.tags.items() for text in tag]
        for node in _in_order(game.nodes[0]):
            texts += filter(None, (node.comment, node.marks))
        _write_texts(coder, texts)
        _write_start(coder, game)
        coder.number(game.record_format or 0, 4)
        for _ in game.tags:
            coder.answer(True, "tag")
        coder.answer(False, "tag")
        _write_tree(coder, game)
        coder.number(game.step, game.length + 1)
    return coder.finish()


def unpack(digits: str) -> Game:
    """Raises GameError for what no game can hold, and ValueError for what no writer writes."""
    coder = Decoder(digits)
    texts = _read_texts(coder)
    game = _read_start(coder)
    game.record_format = coder.number(4) or None
    while coder.answer("tag"):
        name = _take(texts)
        game.tags[name] = _take(texts)
    _read_tree(coder, game, texts)
    game.step = coder.number(game.length + 1)
    return game


# The tags, comments and marks


def _write_texts(coder: Encoder, texts: list[str]) -> None:
    data = b"".join(text.encode(errors="surrogatepass") + _END for text in texts)
    limits.LINK_TEXT.check(len(data))
    packer = zlib.compressobj(9, wbits=-15, zdict=_DICTIONARY)
    packed = packer.compress(data) + packer.flush() if texts else b""
    limits.LINK.check(len(packed))
    coder.number(len(packed), _SIZES)
    for byte in packed:
        coder.number(byte, 256)


def _read_texts(coder: Decoder) -> Iterator[bytes]:
    packed = bytes(coder.number(256) for _ in range(coder.number(_SIZES)))
    try:
        data = zlib.decompressobj(-15, _DICTIONARY).decompress(packed, limits.LINK_TEXT.most + 1)
    except zlib.error as error:
        raise ValueError(error) from None
    limits.LINK_TEXT.check(len(data))
    return iter(data.split(_END)[:-1])


def _take(texts: Iterator[bytes]) -> str:
    if (text := next(texts, None)) is None:
        raise ValueError("A text is missing")
    return text.decode(errors="surrogatepass")


# The rules, and the deal or the set position


def _write_start(coder: Encoder, game: Game) -> None:
    rules, start, deal = game.rules, game.start, str(game.deal or "")
    coder.number(rules.columns - 8, 6)
    coder.number(rules.depth - 3, 3)
    coder.number(rules.runs, 2)
    coder.number(rules.aces_home, 2)
    coder.number(len(deal), 21)
    for digit in deal:
        coder.number(int(digit), 10)
    if deal:
        return
    for higher, lower in start.foundations.values():
        coder.number(higher, KING + 1)
        coder.number(lower, higher + 1)
    left = _not_home(start.foundations)
    for pile in *start.tableau, start.waste, start.stock:
        coder.number(len(pile), sum(left) + 1)
        for card in pile:
            coder.choice(PLACE_IN_DECK[card], left)
            left[PLACE_IN_DECK[card]] -= 1


def _read_start(coder: Decoder) -> Game:
    number = coder.number
    rules = Rules(8 + number(6), 3 + number(3), bool(number(2)), bool(number(2)))
    if deal := "".join(str(number(10)) for _ in range(number(21))):
        return Game(int(deal), rules=rules)
    foundations = {suit: (higher := number(KING + 1), number(higher + 1)) for suit in SUITS}
    left = _not_home(foundations)

    def read_pile() -> Pile:
        cards = []
        for _ in range(number(sum(left) + 1)):
            cards.append(DECK[place := coder.choice(left)])
            left[place] -= 1
        return tuple(cards)

    *tableau, waste, stock = (read_pile() for _ in range(rules.columns + 2))
    return Game(position=Position(tableau, waste, stock, foundations, rules=rules))


def _not_home(foundations: dict[str, tuple[int, int]]) -> list[int]:
    return [sum(height < card.rank for height in foundations[card.suit]) for card in DECK]


# The moves


class _Habits:
    """Weighs each legal move by how often its kind has been played when it could be."""

    def __init__(self) -> None:
        self._offered, self._played = Counter[Hashable](), Counter[Hashable]()

    def weigh(self, kinds: list[_Kind]) -> list[int]:
        """A kind that is new starts with the rate of those that differ only in their tie."""
        return [1 + self._rate(it, self._rate(it[:2], 1024)) for it in kinds]

    def note(self, kinds: list[_Kind], index: int) -> None:
        self._offered.update([*kinds, *(it[:2] for it in kinds)])
        self._played.update([kinds[index], kinds[index][:2]])

    def _rate(self, kind: Hashable, guess: int) -> int:
        """In 4096ths. The guess counts as four offers."""
        return (4096 * self._played[kind] + 4 * guess) // (self._offered[kind] + 4)


def _kinds(node: Node, moves: list[Move]) -> list[_Kind]:
    piles, spaces, last = node.position.sources, node.position.spaces, node.move
    goals = dict.fromkeys(spaces, "space") | dict.fromkeys(spaces[:1], "first space")
    goals |= {HOME: "home", WASTE: "draw"}

    def leaves(move: Move) -> str:
        if move.source in (STOCK, WASTE):
            return move.source
        if len(pile := piles[move.source]) == (count := move.count):
            return "nothing"
        return "run" if pile[-count].builds_on(pile[-count - 1]) else "card"

    def tie(source: str, target: str) -> str:
        if source == last.target:
            return "back" if target == last.source else "on"
        if source == last.source:
            return "under"
        if target == last.target != HOME:
            return "onto"
        return "fill" if target == last.source else ""

    return [
        _Kind(leaves(it), goals.get(it.target, "card"), tie(it.source, it.target)) for it in moves
    ]


def _in_order(start: Node) -> Iterator[Node]:
    """Each node, and then all that follows each of its children. They may be added meanwhile."""
    stack = [start]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.children)


def _write_tree(coder: Encoder, game: Game) -> None:
    habits, goal = _Habits(), ""
    for node in _in_order(game.nodes[0]):
        coder.answer(bool(node.comment), "comment")
        coder.answer(bool(node.marks), "marks")
        moves = node.position.legal_moves()
        for count, child in enumerate(node.children):
            coder.answer(True, ("more", count > 0))
            kinds, index = _kinds(node, moves), moves.index(child.move)
            coder.choice(index, habits.weigh(kinds))
            habits.note(kinds, index)
            del moves[index]
            coder.answer(AUTHORS.index(child.by), ("by", node.by), len(AUTHORS))
            goal = kinds[index].goal
        if moves:
            coder.answer(False, ("more", bool(node.children)))
        if node.children and node.can_join(child := node.children[0]):
            coder.answer(child.joined, ("joined", node.joined, node.move is DRAW, goal))


def _read_tree(coder: Decoder, game: Game, texts: Iterator[bytes]) -> None:
    habits, goal, tree, count = _Habits(), "", game.tree, 0
    for node in _in_order(game.nodes[0]):
        position = node.position
        if coder.answer("comment"):
            tree.annotate(node, _take(texts))
        if coder.answer("marks"):
            tree.mark(node, read_marks(_take(texts), position))
        moves = position.legal_moves()
        while moves and coder.answer(("more", bool(node.children))):
            limits.LINK_MOVES.check(count := count + 1)
            kinds = _kinds(node, moves)
            habits.note(kinds, index := coder.choice(habits.weigh(kinds)))
            move, by = moves.pop(index), AUTHORS[coder.answer(("by", node.by), len(AUTHORS))]
            tree.grow(node, [Step(move, position.after(move), False, by)])
            goal = kinds[index].goal
        if node.children and node.can_join(child := node.children[0]):
            child.joined = bool(coder.answer(("joined", node.joined, node.move is DRAW, goal)))
    tree.finish_building()
