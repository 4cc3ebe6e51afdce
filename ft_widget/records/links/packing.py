"""A game as a series of choices. Stored links depend on every detail, so none may change.

The page knows no rules, so a link also says where its marks lie, and how its game ends.
"""

import zlib
from collections.abc import Iterator

from ...engine import (
    AUTHORS,
    COLUMNS,
    DECK,
    DRAW,
    FOUNDATIONS,
    HOME,
    KING,
    PLACE_IN_DECK,
    STOCK,
    SUITS,
    WASTE,
    Game,
    Node,
    Pile,
    Position,
    Rules,
    Step,
    limits,
    locate_marks,
    read_marks,
)
from .coding import Decoder, Encoder
from .moves import Habits, read_move, write_move

# Deflate starts with these in mind, so the tags that boards write take little room.
USUAL_TEXTS = (
    *("Title", "Goal", "Prompt", "Lesson", "LessonGoal", "Course", "(built in)", "CourseLessons"),
    *("Hints", "SolutionShown", "yes", "AutosaveAssisted", "some", "playing"),
    *("AutosaveStarted", "1", "AutosavePlayed", "1", "AutosaveResult", "won", "AutosaveCheck"),
)
_END = b"\xff"  # of each text. UTF-8 has no such byte.
_DICTIONARY = b"".join(text.encode() + _END for text in USUAL_TEXTS)
_SIZES = 2**16  # of the deflated texts
_CARDS = 2 * len(DECK)
_PILES = (*COLUMNS, WASTE, *FOUNDATIONS, STOCK)
ENDINGS = ("playing", "won", "lost", "stuck")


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
        coder.number(ENDINGS.index(game.nodes[-1].position.status), len(ENDINGS))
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
    game.step = coder.number(game.length + 1)  # the ending that follows is for the page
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


# The moves and their marks


def _in_order(start: Node) -> Iterator[Node]:
    """Each node, and then all that follows each of its children. They may be added meanwhile."""
    stack = [start]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.children)


def _write_tree(coder: Encoder, game: Game) -> None:
    habits = Habits()
    for node in _in_order(game.nodes[0]):
        coder.answer(bool(node.comment), "comment")
        coder.answer(bool(node.marks), "marks")
        if node.marks:
            _write_spots(coder, node)
        for count, child in enumerate(node.children):
            coder.answer(True, ("more", count > 0))
            write_move(coder, habits, node, child.move)
            coder.answer(AUTHORS.index(child.by), ("by", node.by), len(AUTHORS))
        coder.answer(False, ("more", bool(node.children)))
        if node.children and node.can_join(child := node.children[0]):
            coder.answer(child.joined, _joining(node))


def _read_tree(coder: Decoder, game: Game, texts: Iterator[bytes]) -> None:
    habits, tree, count = Habits(), game.tree, 0
    for node in _in_order(game.nodes[0]):
        position = node.position
        if coder.answer("comment"):
            tree.annotate(node, _take(texts))
        if coder.answer("marks"):
            tree.mark(node, read_marks(_take(texts), position))
            _check_spots(coder, node)
        while coder.answer(("more", bool(node.children))):
            limits.LINK_MOVES.check(count := count + 1)
            move = read_move(coder, habits, node)
            by = AUTHORS[coder.answer(("by", node.by), len(AUTHORS))]
            tree.grow(node, [Step(move, position.after(move), False, by)])
        if node.children and node.can_join(child := node.children[0]):
            child.joined = bool(coder.answer(_joining(node)))
    tree.finish_building()


def _joining(node: Node) -> tuple[str, bool, bool, bool]:
    """The question whether a node's action goes on."""
    return "joined", node.joined, node.move is DRAW, node.children[0].move.target == HOME


def _write_spots(coder: Encoder, node: Node) -> None:
    """How many spots each mark has, and where. No spots end the list."""
    for mark in *locate_marks(node.marks, node.position), ():
        coder.answer(len(mark), "spots", 3)
        for pile, place in mark:
            coder.number(_PILES.index(pile), len(_PILES))
            coder.number(place, _CARDS)


def _check_spots(coder: Decoder, node: Node) -> None:
    def spot() -> tuple[str, int]:
        return _PILES[coder.number(len(_PILES))], coder.number(_CARDS)

    for mark in *locate_marks(node.marks, node.position), ():
        if tuple(spot() for _ in range(coder.answer("spots", 3))) != tuple(mark):
            raise ValueError("The page would show other marks")
