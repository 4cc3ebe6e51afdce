"""Forty Thieves (Førti røvere) in a notebook. Start with `ft_widget.Board()`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from .engine.cards import Card
from .engine.errors import (
    AmbiguousMove,
    GameError,
    IllegalMove,
    InvalidNotation,
    InvalidPosition,
    InvalidRecord,
)
from .engine.game import Game
from .engine.moves import Move
from .engine.position import Position
from .engine.view import View

if TYPE_CHECKING:
    from .analysis.compare import compare
    from .analysis.lessons import lessons
    from .analysis.odds import odds
    from .analysis.play_out import play_out
    from .analysis.review import review
    from .search.catalogue import daily_deal, winnable_deal
    from .search.solver import solve
    from .strategies.hints import Hint, hint
    from .widget.board import Board
    from .widget.exercises import lesson, puzzle

__version__ = "0.1.0"

__all__ = [
    "AmbiguousMove",
    "Board",
    "Card",
    "Game",
    "GameError",
    "Hint",
    "IllegalMove",
    "InvalidNotation",
    "InvalidPosition",
    "InvalidRecord",
    "Move",
    "Position",
    "View",
    "compare",
    "daily_deal",
    "hint",
    "lesson",
    "lessons",
    "odds",
    "play_out",
    "puzzle",
    "review",
    "solve",
    "winnable_deal",
]

# Loaded on first use, so that a script pays for neither the widget stack nor the search.
_LAZY = {
    "Board": ".widget.board",
    "Hint": ".strategies.hints",
    "compare": ".analysis.compare",
    "daily_deal": ".search.catalogue",
    "hint": ".strategies.hints",
    "lesson": ".widget.exercises",
    "lessons": ".analysis.lessons",
    "odds": ".analysis.odds",
    "play_out": ".analysis.play_out",
    "puzzle": ".widget.exercises",
    "review": ".analysis.review",
    "solve": ".search.solver",
    "winnable_deal": ".search.catalogue",
}

if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module(_LAZY[name], __name__), name)
        return globals()[name]


def __dir__() -> list[str]:
    return list(__all__)
