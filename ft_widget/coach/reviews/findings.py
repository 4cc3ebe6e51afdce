"""What a review finds, in data and in words."""

from typing import NamedTuple

from ...engine import Card, Game, GameError, Move, history_of
from ...texts import Phrase, check_language, join, number, say, translate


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


class Findings(NamedTuple):
    game: Game  # a copy, as it was reviewed
    curve: tuple[tuple[int, float], ...]  # the chance of winning at each step
    notes: list[Note]
    luck: list[Swing]
    hindsight: Hindsight | None

    def annotate(self, game: Game, language: str) -> None:
        """Write into `game` itself. The player's comments stay, and doing it again adds nothing."""
        check_language(language)
        moves, history = self.game.moves, history_of(game)
        with history.lock:
            if game.start != self.game.start or game.moves[: len(moves)] != moves:
                raise GameError(say("review.changed"))
            for note in self.notes:
                history.add_comment(note.step + 1, translate(_mistake(note), language))
                history.add_variation(note.step, note.line, translate(note.reason, language))
            for swing in self.luck:
                comment = translate(_luck(swing, "good_luck", "bad_luck"), language)
                history.add_comment(swing.step + 1, comment)
            if self.hindsight:
                history.note_line(
                    *self.hindsight, translate(say("review.hindsight_line"), language)
                )

    def summary(self) -> list[Phrase]:
        """A sentence or so each on the play, the luck, and hindsight."""
        count = len(self.notes)
        play = say(f"review.{('no_notes', 'one_note', 'notes')[min(count, 2)]}", count=count)
        swings = [_luck(swing, "raised", "lowered") for swing in self.luck]
        luck = say("review.luck", swings=join(swings, "; ")) if swings else say("review.no_luck")
        return [play, luck, *self._in_hindsight()]

    def _in_hindsight(self) -> list[Phrase]:
        if self.hindsight is None:
            won = self.game.start.after(self.game.moves).status == "won"
            return [] if won else [say("review.never")]
        step = self.hindsight.step
        key = "still" if step == len(self.game.moves) else "last"
        return [say(f"review.{key}", step=step)]


def _mistake(note: Note) -> Phrase:
    return say("review.fatal" if note.proved else "review.mistake", points=number(100 * note.loss))


def _luck(swing: Swing, good: str, bad: str) -> Phrase:
    key = f"review.{good if swing.change > 0 else bad}"
    return say(key, card=swing.card, move=swing.step + 1, points=number(100 * abs(swing.change)))
