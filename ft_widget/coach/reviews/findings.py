"""What a review finds, in data and in words."""

from __future__ import annotations

from typing import NamedTuple

from ...engine import WASTE, Card, Game, GameError, Line, Move, spell_mark
from ...texts import Phrase, check_language, join, number, percent, say, translate
from ..facts.contrasts import THEMES, Contrast
from ..guide import arrows_of
from ..words.reasons import name_theme


class _Note(NamedTuple):
    step: int  # the cursor before the move
    played: Move
    better: Move
    line: tuple[Move, ...]
    reason: str
    loss: float  # of the chance of winning, from 0 to 1
    proved: bool  # by the solver, rather than by shuffles


class Note(_Note):
    """A move that cost, judged by what the player could see. It unpacks into seven fields."""

    theme: str | None = None
    moves: Line = ()  # all that was played at once: a run takes several

    @classmethod
    def of(cls, step: int, moves: Line, line: Line, reason: str, contrast: Contrast) -> Note:
        proved = contrast.is_exact and contrast.other.verdict == "unwinnable"
        note = cls(step, moves[0], line[0], line, reason, contrast.points / 100, proved)
        note.theme, note.moves = contrast.theme, moves
        return note

    @property
    def lesson(self) -> str | None:
        """The name of the lesson on its theme."""
        return THEMES.get(self.theme or "")

    def in_language(self, language: str) -> Note:
        note = self._replace(reason=translate(self.reason, language))
        vars(note).update(vars(self))
        return note


class Swing(NamedTuple):
    """A draw that changed the chance of winning: luck, good or bad."""

    step: int
    card: Card
    change: float


class Hindsight(NamedTuple):
    """The last step from which the solver, seeing the stock, wins, and how."""

    step: int
    line: tuple[Move, ...]


class Split(NamedTuple):
    """The chance at the start, plus play, plus luck, is the result: 1, 0, or the odds so far."""

    start: float
    play: float
    luck: float
    result: float


class Fall(NamedTuple):
    """From a peak of the odds to a trough, with what each cause took of the chance."""

    first: int
    last: int
    mistakes: float
    slips: float
    luck: float


class Findings(NamedTuple):
    game: Game  # a copy, as it was reviewed
    curve: tuple[tuple[int, float], ...]  # the chance of winning at each step
    notes: list[Note]
    luck: list[Swing]
    hindsight: Hindsight | None
    accuracy: float
    split: Split
    falls: list[Fall]

    def annotate(self, game: Game, language: str) -> None:
        """Write into `game` itself. The player's notes stay, and doing it again adds nothing."""
        check_language(language)
        moves = self.game.moves
        if game.start != self.game.start or game.moves[: len(moves)] != moves:
            raise GameError(say("review.changed"))
        for note in self.notes:
            game.add_comment(note.step + 1, translate(_mistake(note), language))
            game.add_variation(note.step, note.line, translate(note.reason, language))
            table = game.nodes[note.step].position
            arrow = spell_mark(arrows_of(table, note.line)[0], table)
            game.add_marks(note.step, arrow)
            better = say("review.better_arrow", move=arrow)
            game.add_comment(note.step, translate(better, language))
        for swing in self.luck:
            comment = translate(_luck(swing, "good_luck", "bad_luck"), language)
            game.add_comment(swing.step + 1, comment)
            game.add_marks(swing.step + 1, WASTE)
        if self.hindsight:
            game.add_labelled_line(
                *self.hindsight, translate(say("review.hindsight_line"), language)
            )

    def verdict(self) -> Phrase:
        """The split in words. Its figures add up as they are shown."""
        if not self.game.moves:
            return say("review.no_moves")
        start, play, _, result = (round(100 * share) for share in self.split)
        status = self.game.nodes[-1].position.status
        return say(
            "review.split",
            start=percent(start / 100),
            play=_signed(play),
            luck=_signed(result - start - play),
            result=percent(result / 100),
            end=say(f"review.end_{status if status in ('won', 'playing') else 'lost'}"),
        )

    def summary(self) -> list[Phrase]:
        """A sentence or so each on the play, the falls, the luck, and hindsight."""
        if not self.game.moves:
            return self._in_hindsight()
        swings = [_luck(swing, "raised", "lowered") for swing in self.luck]
        luck = say("review.luck", swings=join(swings, "; ")) if swings else say("review.no_luck")
        play = [] if self.notes else [say("review.no_notes")]
        return [*play, *map(self._fall, self.falls), luck, *self._in_hindsight()]

    def _fall(self, fall: Fall) -> Phrase:
        shares = {"mistakes": fall.mistakes, "slips": fall.slips, "luck": fall.luck}
        parts = (say(f"review.by_{k}", points=_signed(-100 * it)) for k, it in shares.items() if it)
        return say(
            "review.fall_at" if fall.last == fall.first + 1 else "review.fall",
            first=fall.first + 1,
            last=fall.last,
            before=percent(self.curve[fall.first][1]),
            after=percent(self.curve[fall.last][1]),
            parts=join(parts, ", "),
        )

    def _in_hindsight(self) -> list[Phrase]:
        if self.hindsight is None:
            won = self.game.nodes[-1].position.status == "won"
            return [] if won else [say("review.never")]
        step = self.hindsight.step
        key = "still" if step == len(self.game.moves) else "last"
        return [say(f"review.{key}", move=step + 1)]


def _signed(points: float) -> Phrase:
    return number(points, sign="+" if round(points) else "")


def _mistake(note: Note) -> Phrase:
    words = say("review.fatal" if note.proved else "review.mistake", points=number(100 * note.loss))
    return join([words, say("review.theme", theme=name_theme(note.theme))]) if note.theme else words


def _luck(swing: Swing, good: str, bad: str) -> Phrase:
    key = f"review.{good if swing.change > 0 else bad}"
    return say(key, card=swing.card, move=swing.step + 1, points=number(100 * abs(swing.change)))
