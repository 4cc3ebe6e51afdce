"""Forty Thieves (Førti røvere) in a notebook. Start with `ft_widget.Board()`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from .engine import (
    AmbiguousMove,
    Card,
    Game,
    GameError,
    IllegalMove,
    InvalidNotation,
    InvalidPosition,
    InvalidRecord,
    Move,
    Position,
    Rules,
    View,
)
from .texts import spell_out_signs as _spell_out_signs

if TYPE_CHECKING:
    from .board import Board, course, drills, lesson, practice, puzzle
    from .book import guide
    from .classroom import check_hand_in, compare, grade, load_strategies, random_deals
    from .coach import hint, odds, plans, progress, review, solve, why
    from .exercises import lessons
    from .strategies import Hint, daily_deal, look_ahead, play_out, winnable_deal
    from .student_pages import feedback

__version__ = "0.1.0"

_spell_out_signs()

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
    "Rules",
    "View",
    "check_hand_in",
    "compare",
    "course",
    "daily_deal",
    "drills",
    "feedback",
    "grade",
    "guide",
    "hint",
    "lesson",
    "lessons",
    "load_strategies",
    "look_ahead",
    "odds",
    "plans",
    "play_out",
    "practice",
    "progress",
    "puzzle",
    "random_deals",
    "review",
    "solve",
    "why",
    "winnable_deal",
]

# Loaded on first use, so that a script pays for neither the widget stack nor the search.
_LAZY = {
    "Board": ".board",
    "Hint": ".strategies",
    "check_hand_in": ".classroom",
    "compare": ".classroom",
    "course": ".board",
    "daily_deal": ".strategies",
    "drills": ".board",
    "feedback": ".student_pages",
    "grade": ".classroom",
    "guide": ".book",
    "hint": ".coach",
    "lesson": ".board",
    "lessons": ".exercises",
    "load_strategies": ".classroom",
    "look_ahead": ".strategies",
    "odds": ".coach",
    "plans": ".coach",
    "play_out": ".strategies",
    "practice": ".board",
    "progress": ".coach",
    "puzzle": ".board",
    "random_deals": ".classroom",
    "review": ".coach",
    "solve": ".coach",
    "why": ".coach",
    "winnable_deal": ".strategies",
}

if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module(_LAZY[name], __name__), name)
        return globals()[name]


def __dir__() -> list[str]:
    return list(__all__)
