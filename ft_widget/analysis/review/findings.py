"""What a review finds, in data and in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.errors import GameError
from ...engine.game import Game
from ...engine.moves import Move
from ...texts import Phrase, check_language, join, say, translate
from ..charts import number
from . import display


class Note(NamedTuple):
    """A move that cost, judged by what the player could see."""

    step: int  # the cursor before the move
    played: Move
    better: Move
    line: tuple[Move, ...]
    reason: str
    loss: float  # of the chance of winning, from 0 to 1
    proved: bool  # by the solver, rather than by shuffles


class Swing(NamedTuple):
    """A draw that changed the chance of winning: luck, good or bad."""

    step: int
    card: Card
    change: float


class Hindsight(NamedTuple):
    """The last step from which the solver, seeing the stock, wins, and how."""

    step: int
    line: tuple[Move, ...]


class Review:
    """A reviewed game. Shows itself in a cell, with a chart of the odds."""

    def __init__(
        self,
        game: Game,
        chances: Sequence[float],
        notes: Sequence[Note],
        luck: Sequence[Swing],
        hindsight: Hindsight | None,
        language: str,
    ) -> None:
        self._game, self._notes, self._language = game, notes, language
        self.curve = tuple(enumerate(chances))
        self.notes = [
            note if language == "en" else note._replace(reason=translate(note.reason, language))
            for note in notes
        ]
        self.luck = list(luck)
        self.hindsight = hindsight

    def annotated(self, language: str | None = None) -> Game:
        """A copy of the game, with the review as comments and variations."""
        game = self._game.copy()
        self._annotate(game, self._language if language is None else language)
        return game

    def _annotate(self, game: Game, language: str) -> None:
        """Write into `game` itself. The player's comments stay, and doing it again adds nothing."""
        check_language(language)
        moves = self._game.moves
        with game._lock:
            if game.start != self._game.start or game.moves[: len(moves)] != moves:
                raise GameError(say("review.changed"))
            for note in self._notes:
                _add_comment(game, note.step + 1, translate(_mistake(note), language))
                game._add_variation(note.step, note.line, translate(note.reason, language))
            for swing in self.luck:
                comment = translate(_luck(swing, "good_luck", "bad_luck"), language)
                _add_comment(game, swing.step + 1, comment)
            if self.hindsight:
                step, line = self.hindsight
                comment = translate(say("review.hindsight_line"), language)
                if not game._add_variation(step, line, comment):  # it goes on past the last move
                    _add_comment(game, step, f"{comment} {' '.join(line)}")

    @property
    def _summary(self) -> list[Phrase]:
        """A sentence or so each on the play, the luck, and hindsight."""
        count = len(self._notes)
        play = say(f"review.{('no_notes', 'one_note', 'notes')[min(count, 2)]}", count=count)
        swings = [_luck(swing, "raised", "lowered") for swing in self.luck]
        luck = say("review.luck", swings=join(swings, "; ")) if swings else say("review.no_luck")
        return [play, luck, *self._in_hindsight()]

    def _in_hindsight(self) -> list[Phrase]:
        if self.hindsight is None:
            won = self._game.start.after(self._game.moves).status == "won"
            return [] if won else [say("review.never")]
        step = self.hindsight.step
        key = "still" if step == len(self._game.moves) else "last"
        return [say(f"review.{key}", step=step)]

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return display.show(self, self._language)

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def _add_comment(game: Game, step: int, text: str) -> None:
    old = game._history.line[step].comment
    if text not in old:
        game._history.comment(step, f"{old} {text}" if old else text)
        game._changed()


def _mistake(note: Note) -> Phrase:
    return say("review.fatal" if note.proved else "review.mistake", points=number(100 * note.loss))


def _luck(swing: Swing, good: str, bad: str) -> Phrase:
    key = f"review.{good if swing.change > 0 else bad}"
    return say(key, card=swing.card, move=swing.step + 1, points=number(100 * abs(swing.change)))
