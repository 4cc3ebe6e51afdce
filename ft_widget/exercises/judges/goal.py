"""The language of the Goal tag: "send 5♠ home and empty a column without drawing"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ...engine import Card, GameError, Position, breaks, find_card, quote
from ...texts import Phrase, capitalised, join, say

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(an?|{'|'.join(_WORDS)}|\d{{1,6}})"
_LIMIT = re.compile(rf"\b(?:without drawing|(?:with)?in {_COUNT} (move|draw)s?)\b")


class Aim(NamedTuple):
    """One part of a goal: `measure` must rise to `target`."""

    text: Phrase
    measure: Callable[[Position], int]
    target: int
    column: str | None = None  # set if it matters which column is which


@dataclass(frozen=True)
class Goal:
    """Aims that must hold together in one position, and the limits on getting there."""

    start: Position
    aims: tuple[Aim, ...]
    moves: int | None
    draws: int | None

    def missing(self, position: Position) -> int:
        """The fewest moves that could meet the aims, as none raises a measure by more than 1."""
        return max(0, *(aim.target - aim.measure(position) for aim in self.aims))

    def overstep(self, position: Position, moves: int) -> Phrase | None:
        """Which limit was passed by coming here in so many moves, if any was."""
        if self.draws is not None and self.start.stock_count - position.stock_count > self.draws:
            return say("lessons.too_many_draws" if self.draws else "lessons.drew")
        if self.moves is not None and moves > self.moves:
            return say("lessons.too_many_moves")
        return None

    @property
    def is_to_win(self) -> bool:
        return any(aim.measure is _home and aim.target == 104 for aim in self.aims)

    @property
    def text(self) -> Phrase:
        """The goal as a sentence."""
        both = say("lessons.and")
        limits = [] if self.moves is None else [_counted("within_moves", self.moves)]
        if self.draws is not None:
            limits += [
                _counted("within_draws", self.draws) if self.draws else say("lessons.no_draw")
            ]
        parts = join((aim.text for aim in self.aims), both), join(limits, both)
        return capitalised(join([join(filter(None, parts)), "."], ""))


def read_goal(text: str, start: Position) -> Goal:
    """The goal that `text` sets from `start`, or a GameError that names the part at fault."""
    text = " ".join(word for word in text.lower().split() if word != "the").removesuffix(".")
    limits: dict[str, int] = {}
    for count, unit in _LIMIT.findall(text):
        if (unit or "draw") in limits:
            raise GameError(f"The goal limits the {unit or 'draw'}s twice")
        limits[unit or "draw"] = _number(count or "0")
    parts = (part.strip() for part in re.split(r"[,;]|\band\b", _LIMIT.sub(",", text)))
    aims: list[Aim] = []
    for part in filter(None, parts):
        aim = _read_aim(part, start)
        if aim.text in (other.text for other in aims):
            raise GameError(f"The goal says {quote(part)} twice")
        aims.append(aim)
    if not aims:
        raise GameError(f"The goal says nothing to reach; {_FORMS}")
    goal = Goal(start, tuple(aims), limits.get("move"), limits.get("draw"))
    if not goal.missing(start):
        raise GameError(f"The goal {quote(text)} is already met where the lesson starts")
    return goal


_FORMS = (
    "write win, send 5S home, send 6 cards home, uncover 2H, empty column 3, empty 2 columns,"
    " have 2 empty columns or play 4 waste cards, and then perhaps within 6 moves,"
    " within 2 draws or without drawing; or, on its own, find the best plan"
)


def _read_aim(part: str, start: Position) -> Aim:
    def more(key: str, measure: Callable[[Position], int], count: int, most: int) -> Aim:
        if count > (left := most - measure(start)):
            raise GameError(f"The goal {quote(part)} asks for more than the {left} that are left")
        return Aim(_counted(key, count), measure, measure(start) + count)

    def one_more(key: str, measure: Callable[[Position, Card], int], name: str) -> Aim:
        if (card := find_card(name)) is None:
            raise GameError(f"In the goal, {quote(name)} is not a card; write one like AS or 10♥")
        if (done := measure(start, card)) == 2:
            raise GameError(f"The goal {quote(part)} holds for both twins from the start")
        return Aim(say(f"lessons.{key}", card=card), lambda p: measure(p, card), done + 1)

    if part in ("win", "win game"):
        return Aim(say("lessons.win"), _home, 104)
    if found := re.fullmatch(rf"send {_COUNT} cards? home", part):
        return more("send_cards", _home, _number(found[1]), 104)
    if found := re.fullmatch(r"send (\S+) home", part):
        return one_more("send_card", _twins_home, found[1])
    if found := re.fullmatch(r"uncover (\S+)", part):
        return one_more("uncover", _twins_free, found[1])
    if found := re.fullmatch(rf"empty {_COUNT} columns?", part):
        return more("empty_columns", _spaces, _number(found[1]), len(start.tableau))
    if found := re.fullmatch(rf"have {_COUNT} empty columns?", part):
        count = _number(found[1])
        aim = more("have_spaces", _spaces, count - _spaces(start), len(start.tableau))
        return aim._replace(text=_counted("have_spaces", count))
    if found := re.fullmatch(rf"play {_COUNT} waste cards?", part):
        return more("play_waste", lambda p: -len(p.waste) - p.stock_count, _number(found[1]), 0)
    if found := re.fullmatch(r"empty column (\S+)", part):
        if (name := found[1]) not in (columns := start.column_names):
            raise GameError(f"In the goal, the columns are 1 to {columns[-1]}, not {quote(name)}")
        return Aim(say("lessons.empty_column", number=name), lambda p: -_lifts(p, name), 0, name)
    raise GameError(f"{quote(part)} is not a goal; {_FORMS}")


def _home(position: Position) -> int:
    return position.home


def _spaces(position: Position) -> int:
    return position.tableau.count(())


def _lifts(position: Position, name: str) -> int:
    """The fewest moves that could empty a column."""
    column = position.pile(name)
    return len(breaks(column)) + 1 if column and position.rules.runs else len(column)


def _twins_home(position: Position, card: Card) -> int:
    return sum(height >= card.rank for height in position.foundations[card.suit])


def _twins_free(position: Position, card: Card) -> int:
    """How many of the two are home, or on top of a column or the waste."""
    tops = [position.top(name) for name in position.sources]
    return _twins_home(position, card) + tops.count(card)


def _number(word: str) -> int:
    if word in _WORDS:
        return _WORDS.index(word) + 1
    return int(word) if word.isdecimal() else 1


def _counted(key: str, count: int) -> Phrase:
    return say(f"lessons.{key}_one" if count == 1 else f"lessons.{key}", count=count)
