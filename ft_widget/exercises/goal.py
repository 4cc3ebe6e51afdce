"""The language of the Goal tag: "send 5♠ home and empty a column without drawing"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..engine import Card, GameError, Position, breaks, find_card, quote
from ..texts import Phrase, capitalised, join, say

_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(an?|{'|'.join(_NUMBER_WORDS)}|\d{{1,6}})"
_LIMIT = re.compile(rf"\b(?:without drawing|(?:with)?in {_COUNT} (move|draw)s?)\b")


class GoalPart(NamedTuple):
    """One of a goal's aims, such as "empty a column": `measure` must rise to `target`."""

    text: Phrase
    measure: Callable[[Position], int]
    target: int
    column: str | None = None  # the column that it names, if any


@dataclass(frozen=True)
class Goal:
    """Parts that must hold together in one position, and the limits on getting there."""

    start: Position
    parts: tuple[GoalPart, ...]
    moves: int | None
    draws: int | None

    def min_moves(self, position: Position) -> int:
        """The fewest moves that could meet the goal, since a move raises no measure by over 1."""
        return max(0, *(part.target - part.measure(position) for part in self.parts))

    def is_met(self, position: Position) -> bool:
        return not self.min_moves(position)

    def broken_limit(self, position: Position, moves: int) -> Phrase | None:
        """What to tell a player who came here in so many moves, if that breaks a limit."""
        if self.draws is not None and self.start.stock_count - position.stock_count > self.draws:
            return say("lessons.too_many_draws" if self.draws else "lessons.drew")
        if self.moves is not None and moves > self.moves:
            return say("lessons.too_many_moves")
        return None

    @property
    def is_to_win(self) -> bool:
        return any(part.measure is _home and part.target == 104 for part in self.parts)

    @property
    def text(self) -> Phrase:
        """The goal as a sentence."""
        both = say("lessons.and")
        limits = [] if self.moves is None else [_say_count("within_moves", self.moves)]
        if self.draws is not None:
            limits += [
                _say_count("within_draws", self.draws) if self.draws else say("lessons.no_draw")
            ]
        halves = join((part.text for part in self.parts), both), join(limits, both)
        return capitalised(join([join(filter(None, halves)), "."], ""))


def read_goal(text: str, start: Position) -> Goal:
    """The goal that `text` sets from `start`, or a GameError that names the part at fault."""
    text = " ".join(word for word in text.lower().split() if word != "the").removesuffix(".")
    limits: dict[str, int] = {}
    for count, unit in _LIMIT.findall(text):
        if (unit or "draw") in limits:
            raise GameError(f"The goal limits the {unit or 'draw'}s twice")
        limits[unit or "draw"] = _read_count(count or "0")
    clauses = (clause.strip() for clause in re.split(r"[,;]|\band\b", _LIMIT.sub(",", text)))
    parts: list[GoalPart] = []
    for clause in filter(None, clauses):
        part = _read_part(clause, start)
        if part.text in (other.text for other in parts):
            raise GameError(f"The goal says {quote(clause)} twice")
        parts.append(part)
    if not parts:
        raise GameError(f"The goal says nothing to reach; {_FORMS}")
    goal = Goal(start, tuple(parts), limits.get("move"), limits.get("draw"))
    if goal.is_met(start):
        raise GameError(f"The goal {quote(text)} is already met where the lesson starts")
    return goal


_FORMS = (
    "write win, send 5S home, send 6 cards home, uncover 2H, empty column 3, empty 2 columns,"
    " have 2 empty columns or play 4 waste cards, and then perhaps within 6 moves,"
    " within 2 draws or without drawing; or, on its own, find the best plan"
)


def _read_part(clause: str, start: Position) -> GoalPart:
    def increase(key: str, measure: Callable[[Position], int], count: int, most: int) -> GoalPart:
        if count > (left := most - measure(start)):
            raise GameError(f"The goal {quote(clause)} asks for more than the {left} that are left")
        return GoalPart(_say_count(key, count), measure, measure(start) + count)

    def another_twin(key: str, measure: Callable[[Position, Card], int], name: str) -> GoalPart:
        if (card := find_card(name)) is None:
            raise GameError(f"In the goal, {quote(name)} is not a card; write one like AS or 10♥")
        if (done := measure(start, card)) == 2:
            raise GameError(f"The goal {quote(clause)} holds for both twins from the start")
        return GoalPart(say(f"lessons.{key}", card=card), lambda p: measure(p, card), done + 1)

    if clause in ("win", "win game"):
        return GoalPart(say("lessons.win"), _home, 104)
    if found := re.fullmatch(rf"send {_COUNT} cards? home", clause):
        return increase("send_cards", _home, _read_count(found[1]), 104)
    if found := re.fullmatch(r"send (.+) home", clause):
        return another_twin("send_card", _twins_home, found[1])
    if found := re.fullmatch(r"uncover (.+)", clause):
        return another_twin("uncover", _twins_free, found[1])
    if found := re.fullmatch(rf"empty {_COUNT} columns?", clause):
        return increase("empty_columns", _spaces, _read_count(found[1]), len(start.tableau))
    if found := re.fullmatch(rf"have {_COUNT} empty columns?", clause):
        count = _read_count(found[1])
        part = increase("have_spaces", _spaces, count - _spaces(start), len(start.tableau))
        return part._replace(text=_say_count("have_spaces", count))
    if found := re.fullmatch(rf"play {_COUNT} waste cards?", clause):
        return increase(
            "play_waste", lambda p: -len(p.waste) - p.stock_count, _read_count(found[1]), 0
        )
    if found := re.fullmatch(r"empty column (\S+)", clause):
        if (name := found[1]) not in (columns := start.column_names):
            raise GameError(f"In the goal, the columns are 1 to {columns[-1]}, not {quote(name)}")
        return GoalPart(
            say("lessons.empty_column", number=name), lambda p: -_moves_to_empty(p, name), 0, name
        )
    raise GameError(f"{quote(clause)} is not a goal; {_FORMS}")


def _home(position: Position) -> int:
    return position.home


def _spaces(position: Position) -> int:
    return position.tableau.count(())


def _moves_to_empty(position: Position, name: str) -> int:
    """The fewest moves that could empty a column."""
    column = position.pile(name)
    return len(breaks(column)) + 1 if column and position.rules.runs else len(column)


def _twins_home(position: Position, card: Card) -> int:
    return sum(height >= card.rank for height in position.foundations[card.suit])


def _twins_free(position: Position, card: Card) -> int:
    """How many of the two are home, or on top of a column or the waste."""
    tops = [position.top(name) for name in position.sources]
    return _twins_home(position, card) + tops.count(card)


def _read_count(word: str) -> int:
    if word in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(word) + 1
    return int(word) if word.isdecimal() else 1


def _say_count(key: str, count: int) -> Phrase:
    return say(f"lessons.{key}_one" if count == 1 else f"lessons.{key}", count=count)
