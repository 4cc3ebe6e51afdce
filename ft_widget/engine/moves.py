"""Moves, the names of the piles that they go between, and how people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ..texts import Phrase, say
from .cards import KING
from .errors import InvalidNotation, quote
from .rules import MOST_COLUMNS, Rules
from .spelling import plain, split_words

COLUMNS = tuple(str(number) for number in range(1, MOST_COLUMNS + 1))  # a game has the first few
WASTE, HOME, STOCK = "w", "f", "stock"
FOUNDATIONS = tuple(f"f{number}" for number in range(1, 9))  # a move names them all as HOME


class Move(str):
    """A move, equal to its text: `3-7`, `w-10`, `3-f`, `draw`, or `3-7/4` for a run of four."""

    def __new__(cls, text: str) -> Move:
        move = find_move(text.strip()) if isinstance(text, str) else None
        if move is None:
            raise InvalidNotation(say("rules.not_a_move", word=quote(text)))
        return move

    @property
    def source(self) -> str:
        """The pile that the card leaves: a column such as "1", "w", or "stock" for a draw."""
        return PARTS[self][0]

    @property
    def target(self) -> str:
        """The pile that the card reaches: a column such as "1", "f", or "w" for a draw."""
        return PARTS[self][1]

    @property
    def count(self) -> int:  # type: ignore[override]
        """How many cards move."""
        return PARTS[self][2]

    def __reduce__(self) -> tuple[type[Move], tuple[str]]:
        return Move, (str(self),)


DRAW = str.__new__(Move, "draw")
_BY_PARTS = {(STOCK, WASTE, 1): DRAW} | {
    (source, target, count): str.__new__(Move, f"{source}-{target}" + f"/{count}" * (count > 1))
    for count in range(1, KING + 1)
    for source in (*COLUMNS, WASTE)
    for target in (HOME, *COLUMNS)
}
PARTS = {move: parts for parts, move in _BY_PARTS.items()}  # its source, target and count
MOVES_BY_TEXT: dict[str, Move] = {move: move for move in PARTS}

Line = tuple[Move, ...]
Moves = str | Iterable[str]  # as users give them

PILE_NAMES = {name: name for name in (*COLUMNS, WASTE, HOME)} | {"waste": WASTE, "home": HOME}
NOTE = re.compile(r"(?<!\w)#++(?!\d)(.*)")  # "#2" may be a move's number, and "5-2#" a mate
_DASH = re.compile(r"--+>?|->")
_PADDING = re.compile(r"(?<!\s)[^\S\n]++(?=[-+])|(?<=[-+])[^\S\n]++")
_WORD = re.compile(r"\d++[.:)]++|([^\s,;]+)")  # a move number is no word


def between(source: str, target: str, count: int = 1) -> Move:
    """The move of so many cards from one pile to another."""
    return _BY_PARTS[source, target, count]


def find_move(text: str) -> Move | None:
    return MOVES_BY_TEXT.get(text) or MOVES_BY_TEXT.get(text.lower().removesuffix("/1"))


def all_moves(rules: Rules) -> list[Move]:
    """Every move that a game has: the draw, the moves of single cards, and then those of runs."""
    columns = COLUMNS[: rules.columns]
    singles = (between(a, b) for a in (*columns, WASTE) for b in (HOME, *columns))
    counts = range(2, KING + 1) if rules.runs else ()
    return [DRAW, *singles, *(between(a, b, n) for n in counts for a in columns for b in columns)]


def first_turn(line: Line) -> Line:
    """A line as far as its first draw, that draw included."""
    return line[: line.index(DRAW) + 1] if DRAW in line else line


def pile_name(pile: str) -> Phrase:
    if pile in (STOCK, HOME):
        return say(f"tables.{pile}")
    return say("rules.waste") if pile == WASTE else say("rules.column", number=pile)


def no_column(name: str, rules: Rules) -> Phrase:
    """The message for a column that this game does not have."""
    return say("rules.no_column", number=name, game=rules.title, last=rules.columns)


def tight(text: str) -> str:
    """The text with plain dashes for arrows, and no space around - and +."""
    return _PADDING.sub("", _DASH.sub("-", plain(text)))


def split_actions(moves: Moves) -> Iterator[list[str]]:
    """Split text, or an iterable of texts, into actions: each a list of one move's text or more."""
    single = isinstance(moves, str | bytes) or not isinstance(moves, Iterable)
    for text in [moves] if single else moves:
        if not isinstance(text, str):
            raise InvalidNotation(say("rules.not_a_move", word=quote(text)))
        if text in MOVES_BY_TEXT:
            yield [text]
            continue
        for found in split_words(tight(text), _WORD):
            if word := found.removesuffix("."):
                action = word.split("+")
                yield action if all(action) else [word]  # so that the error shows a stray +


def split_moves(moves: Moves) -> Iterable[str]:
    """Each single move's text, whichever action it is part of."""
    if isinstance(moves, str) and moves in MOVES_BY_TEXT:  # by far the most usual
        return (moves,)
    return (word for action in split_actions(moves) for word in action)
