"""The player's settings. Each is declared once, here.

A field becomes a trait and a keyword of Board, is saved in the autosave folder, and is known to the
page. One that is True or False also gets a tick box in the Settings panel, labelled by the text
`board.<name>`.
"""

import math
from dataclasses import dataclass, field, fields
from typing import Annotated, Any

from ..engine import GameError, quote
from ..texts import LANGUAGES

Language = Annotated[str, LANGUAGES]

_EXPORTED = {"exported": True}  # it also works on an exported page, which has no Python


@dataclass
class Settings:
    language: Language = field(default="en", metadata=_EXPORTED)
    auto_home: bool = False
    tutor: bool = False
    count: bool = False
    four_color: bool = field(default=False, metadata=_EXPORTED)
    sound: bool = field(default=False, metadata=_EXPORTED)
    clock: bool = False
    speed: float = field(default=1.0, metadata=_EXPORTED)


SETTINGS = {it.name: it.type for it in fields(Settings)}
EXPORTED_SETTINGS = [it.name for it in fields(Settings) if it.metadata.get("exported")]


def check_setting(name: str, value: Any) -> Any:
    """The value as the setting's own type, or a GameError that says what the setting takes."""
    kind: Any = SETTINGS[name]
    if kind is bool:
        fits, wanted = isinstance(value, int) and value in (0, 1), "True or False"
    elif kind is float:
        fits, wanted = isinstance(value, int | float) and 0 < value < math.inf, "a number above 0"
    else:
        (names,) = kind.__metadata__
        fits, wanted = isinstance(value, str) and value in names, " or ".join(map(repr, names))
    if not fits:
        raise GameError(f"{name} must be {wanted}, not {quote(value)}")
    return kind(value)
