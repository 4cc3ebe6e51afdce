"""What a review finds, and how it is shown: in words, as a chart, and as comments in the game."""

from __future__ import annotations

from typing import NamedTuple

from ...engine import WASTE, Card, Game, GameError, Line, Move, Position, errors_in, spell_mark
from ...pictures import charts
from ...strategies import AnalysedPlan
from ...texts import Phrase, check_language, join, number, percent, say, translate
from ..contrasts import THEMES
from ..judging import Critique
from ..reasons import criticise, name_theme
from ..solving import Hindsight

_WIDTH, _HEIGHT = 640, 226
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 624, 36, 186
_BLOCKS = "▁▂▃▄▅▆▇█"
_MOST_BLOCKS = 60


class Note(NamedTuple):
    """A costly move, judged by what the player could see."""

    step: int  # the cursor before the move
    played: Move
    better: Move
    line: Line  # the better plan
    reason: str
    loss: float  # in the chance of winning, from 0 to 1
    proved: bool  # by the solver, rather than by shuffles
    theme: str | None
    moves: Line  # all that was played at once, since a run takes several moves
    position: Position  # before the move

    @classmethod
    def of(cls, step: int, position: Position, critique: Critique) -> Note:
        contrast = critique.contrast
        return cls(
            step=step,
            played=critique.played[0],
            better=critique.best[0],
            line=critique.best,
            reason=criticise(contrast, critique.tried, past=True),
            loss=contrast.figures.points / 100,
            proved=contrast.figures.other.verdict == "unwinnable",
            theme=contrast.theme,
            moves=critique.played,
            position=position,
        )

    @property
    def lesson(self) -> str | None:
        """The name of the lesson on its theme."""
        return THEMES.get(self.theme or "")

    def to_exercise(self, *, language: str = "en") -> Game:
        """A lesson that asks for the best plan here, with the move that was played as its trap.

        The lesson has its texts in every language. `language` is that of an error.
        """
        from ...exercises import exercise_from

        with errors_in(language):
            return exercise_from(self)


class Swing(NamedTuple):
    """A draw that changed the chance of winning: luck, good or bad."""

    step: int
    card: Card
    change: float


class Split(NamedTuple):
    """The chance at the start, plus play, plus luck, is the result: 1, 0, or the odds so far."""

    start: float
    play: float
    luck: float
    result: float


class Fall(NamedTuple):
    """A fall of the odds from a peak to a trough, and how much of it each cause explains."""

    first: int
    last: int
    mistakes: float  # the moves that have notes
    slips: float  # smaller errors
    luck: float


class Draft(NamedTuple):
    """The start of a review that is under way. The Findings will begin just so."""

    game: Game
    curve: tuple[tuple[int, float], ...]
    notes: list[Note]


class Findings(NamedTuple):
    """All that a review finds, in no particular language."""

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
            game.add_comment(note.step + 1, translate(_mistake_comment(note), language))
            steps = game.read_steps(note.step, note.line, "hint")
            game.add_variation(note.step, steps, translate(note.reason, language))
            table = game.nodes[note.step].position
            arrow = spell_mark(AnalysedPlan(table, note.line).arrows[0], table)
            game.add_marks(note.step, arrow)
            better = say("review.better_arrow", move=arrow)
            game.add_comment(note.step, translate(better, language))
        for swing in self.luck:
            comment = translate(_describe_swing(swing, "good_luck", "bad_luck"), language)
            game.add_comment(swing.step + 1, comment)
            game.add_marks(swing.step + 1, WASTE)
        if self.hindsight:
            label = translate(say("review.hindsight_line"), language)
            steps = game.read_steps(*self.hindsight, "solver")
            game.add_labelled_line(self.hindsight.step, steps, label)

    def verdict(self) -> Phrase:
        """The split in words. The figures are rounded so that they add up."""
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
        """Sentences on the play, the falls, the luck, and hindsight."""
        if not self.game.moves:
            return self._describe_hindsight()
        swings = [_describe_swing(swing, "raised", "lowered") for swing in self.luck]
        luck = say("review.luck", swings=join(swings, "; ")) if swings else say("review.no_luck")
        play = [] if self.notes else [say("review.no_notes")]
        return [*play, *map(self._describe_fall, self.falls), luck, *self._describe_hindsight()]

    def show(self, language: str) -> dict[str, str]:
        """For a cell: a chart of the odds with the findings below it, as HTML and as text."""
        title = translate(say("review.chart"), language)
        accuracy = (
            [say("review.accuracy", accuracy=number(self.accuracy))] if self.game.moves else []
        )
        notes = [_numbered_note(place, note) for place, note in enumerate(self.notes, 1)]
        head = join([*accuracy, self.verdict()])
        lines = [translate(line, language) for line in (head, *notes, *self.summary())]
        return charts.mime_bundle(
            [f"{title}: {_text_chart(self)}", *lines],
            [_svg_chart(self, title, language), *map(charts.paragraph, lines)],
        )

    def _describe_fall(self, fall: Fall) -> Phrase:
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

    def _describe_hindsight(self) -> list[Phrase]:
        if self.hindsight is None:
            won = self.game.nodes[-1].position.status == "won"
            return [] if won else [say("review.never")]
        step = self.hindsight.step
        key = "still" if step == len(self.game.moves) else "last"
        return [say(f"review.{key}", move=step + 1)]


def _signed(points: float) -> Phrase:
    return number(points, sign="+" if round(points) else "")


def _mistake_comment(note: Note) -> Phrase:
    words = say("review.fatal" if note.proved else "review.mistake", points=number(100 * note.loss))
    return join([words, say("review.theme", theme=name_theme(note.theme))]) if note.theme else words


def _describe_swing(swing: Swing, good: str, bad: str) -> Phrase:
    key = f"review.{good if swing.change > 0 else bad}"
    return say(key, card=swing.card, move=swing.step + 1, points=number(100 * abs(swing.change)))


def _numbered_note(place: int, note: Note) -> Phrase:
    values = {"number": place, "move": note.step + 1, "reason": note.reason}
    if note.theme is None:
        return say("review.note", **values)
    return say("review.note_themed", **values, theme=name_theme(note.theme), lesson=note.lesson)


def _text_chart(review: Findings) -> str:
    stride = len(review.curve) // _MOST_BLOCKS + 1
    return "".join(_BLOCKS[round(7 * chance)] for _, chance in review.curve[::stride])


def _svg_chart(review: Findings, title: str, language: str) -> str:
    """The odds by step. Mistakes are numbered dots, and lucky and unlucky cards are named."""
    last = max(len(review.curve) - 1, 1)
    top = 1.0 if max(chance for _, chance in review.curve) > 0.4 else 0.4

    def x(step: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * step / last, 1)

    def y(chance: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * chance / top, 1)

    def worded(x: float, y: float, text: Phrase, anchor: str) -> str:
        return charts.label(x, y, translate(text, language), anchor)

    parts = [charts.label(_LEFT, 8, title, "start")]
    for chance in (top * quarter / 4 for quarter in range(5)):
        parts.append(charts.stroke(f"M{_LEFT} {y(chance)}H{_RIGHT}", opacity=0.15))
        parts.append(worded(_LEFT - 8, y(chance), percent(chance), "end"))
    stride = next(n * 10**e for e in range(6) for n in (1, 2, 5) if last <= 10 * n * 10**e)
    parts += [charts.label(x(step), _BOTTOM + 14, str(step)) for step in range(0, last + 1, stride)]
    parts.append(worded((_LEFT + _RIGHT) / 2, _BOTTOM + 31, say("review.move"), "middle"))

    points = [f"{x(step)} {y(chance)}" for step, chance in review.curve]
    parts.append(charts.stroke(f"M{'L'.join(points)}", charts.BLUE, 2))
    for step, card, change in review.luck:
        colour = charts.GREEN if change > 0 else charts.AMBER
        parts.append(charts.stroke(f"M{points[step]}L{points[step + 1]}", colour, 4))
        # The name goes on the side of the slope where the curve is not.
        middle = y(review.curve[step][1] + 0.6 * max(change, 0))
        across, anchor = (x(step) - 2, "end") if change > 0 else (x(step + 1) + 3, "start")
        parts.append(charts.label(across, middle, translate(card, language), anchor, colour))
    for place, note in enumerate(review.notes, 1):
        across, up = x(note.step), y(review.curve[note.step][1])
        parts.append(f'<circle cx="{across}" cy="{up}" r="8" fill="{charts.RED}"/>')
        parts.append(charts.label(across, up, str(place), fill="#fff"))
    return charts.svg(_WIDTH, _HEIGHT, title, parts)
