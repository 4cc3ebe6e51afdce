"""Everything that bad input raises."""

from ..texts import translate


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


def quote(value: object) -> str:
    """A user's value for an error message, cut short where it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of over 38 digits"  # repr() refuses the largest integers
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
