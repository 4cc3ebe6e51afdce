"""What a board has to say to its player."""

from itertools import count
from typing import Literal, NamedTuple

from ..engine import GameError
from ..texts import say

Tone = Literal["info", "refusal", "error"]


class Message(NamedTuple):
    number: int  # so that the page announces the same refusal again
    text: object
    tone: Tone


class Refusal(NamedTuple):
    """Why a command was not carried out. It outlasts later commands, which may have been queued."""

    page: str
    number: int
    error: GameError


class Messages:
    def __init__(self) -> None:
        self.current: Message | None = None
        self.refusal: Refusal | None = None
        self._numbers = count(1)

    def tell(self, text: object, tone: Tone = "info") -> None:
        self.current = Message(next(self._numbers), text, tone)

    def complain(self, error: BaseException) -> None:
        """Show an error, since one that is raised in a widget's callback shows nowhere."""
        if isinstance(error, GameError):
            self.tell(error, "refusal")
        else:
            self.tell(say("play.error", error=error_text(error)), "error")

    def clear(self) -> None:
        self.current = None


def error_text(error: BaseException) -> object:
    return error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"[:300]
