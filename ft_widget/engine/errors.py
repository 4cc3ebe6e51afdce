"""The errors that bad input raises, and the checks of arguments that must be numbers."""

import math
import operator
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from numbers import Real
from typing import Any

from ..texts import check_language, in_language, say, translate


class GameError(ValueError):
    """The base of every error about cards, moves, deals, positions and records."""


class InvalidNotation(GameError):
    """Text that is no card, pile or move."""


class IllegalMove(GameError):
    """A move that the rules forbid in this position."""


class AmbiguousMove(GameError):
    """A move that names a card, where either twin would do."""


class InvalidPosition(GameError):
    """Piles that two decks cannot make."""


class InvalidRecord(GameError):
    """A record that cannot be read. `line` counts from 1."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


@translate.register
def _cause(error: GameError, language: str) -> str:
    return translate(error.args[0], language) if error.args else ""


@contextmanager
def errors_in(language: str) -> Iterator[None]:
    """Have a GameError speak the language that the caller asked for."""
    check_language(language)
    try:
        yield
    except GameError as error:
        error.args = tuple(in_language(cause, language) for cause in error.args)
        raise


def quote(value: object) -> str:
    """A user's value for an error message, cut short where it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of over 38 digits"  # repr() refuses the largest integers
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def whole_number(value: Any, least: int, most: float = math.inf) -> int | None:
    """The value as a plain int, or None unless it is a whole number in the range.

    NumPy's integers count as whole numbers, and True does not.
    """
    with suppress(TypeError):
        if type(value).__name__ not in ("bool", "bool_") and least <= operator.index(value) <= most:
            return operator.index(value)
    return None


def check_count(value: object, name: str, least: int = 1) -> int:
    if (count := whole_number(value, least)) is None:
        raise GameError(say("play.not_a_count", name=name, least=least, value=quote(value)))
    return count


def check_positive(value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) > 0:
        raise GameError(f"{name} must be a number above 0, not {quote(value)}")
    return float(value)


def check_seed(seed: int) -> int:
    try:
        return operator.index(seed)
    except TypeError:
        raise TypeError(f"A seed is a whole number, not {quote(seed)}") from None
