"""The player's choices, and those that an autosave folder has kept."""

import math
from dataclasses import dataclass, fields
from typing import Any

from ..records import MyGames
from ..strategies import STRATEGIES
from ..texts import LANGUAGES


@dataclass
class Settings:
    """A Board takes this one's place, with a trait for each."""

    language: str = "en"
    auto_home: bool = False
    four_color: bool = False
    tutor: bool = False
    sound: bool = False
    clock: bool = False
    speed: float = 1.0
    panel: str | None = None


SETTINGS = tuple(field.name for field in fields(Settings))


def saved_settings(my_games: MyGames) -> dict[str, Any]:
    """As keywords for a Board. Those that make no sense here are left out."""
    return {name: value for name, value in my_games.settings().items() if is_kept(name, value)}


def is_kept(name: str, value: object) -> bool:
    match name:
        case "language":
            return value in LANGUAGES
        case "strategy":
            return value in STRATEGIES
        case "speed":
            return isinstance(value, float) and 0 < value < math.inf
        case _:
            return isinstance(value, bool) and isinstance(getattr(Settings, name, None), bool)
