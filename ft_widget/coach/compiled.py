"""Most of the coach is too slow without a compiled search."""

from .. import search
from ..engine import GameError
from ..texts import say


def check_compiled() -> None:
    if not is_compiled():
        raise GameError(say("review.too_slow", why=search.why_plain()))


def is_compiled() -> bool:
    """For sure, which takes loading the search."""
    return search.warm_up() and search.compiled()
