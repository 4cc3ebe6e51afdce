"""What a review finds, and how it is shown: in words, as a chart, and as comments in the game."""

from __future__ import annotations

from typing import NamedTuple

from ...engine import DRAW, WASTE, Card, Game, GameError, spell_mark
from ...pictures import charts, folded_principle
from ...strategies import AnalysedPlan, guide_page
from ...texts import Phrase, check_language, join, number, percent, say, translate
from ..reasons import name_theme
from ..solving import Hindsight
from .choices import Choice, choice_table, tally
from .conclusion import Conclusion
from .errors import Errors
from .notes import Note

_WIDTH, _HEIGHT = 640, 226
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 624, 36, 186
_BLOCKS = "▁▂▃▄▅▆▇█"
_MOST_BLOCKS = 60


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
    """The finished part of a review that is under way. None of it changes in the Findings."""

    game: Game
    curve: tuple[tuple[int, float], ...]
    notes: list[Note]
    choices: list[Choice]


class Findings(NamedTuple):
    """All that a review finds, in no particular language."""

    game: Game  # a copy, as it was reviewed
    curve: tuple[tuple[int, float], ...]  # the chance of winning at each step
    notes: list[Note]
    choices: list[Choice]
    luck: list[Swing]
    hindsight: Hindsight | None
    errors: Errors
    split: Split
    falls: list[Fall]
    conclusion: Conclusion | None  # None if there are no moves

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
        for choice in (it for it in self.choices if it.verdict == "doubtful"):
            game.add_comment(choice.step + 1, translate(say("review.doubtful"), language))
            steps = game.read_steps(choice.step, choice.best, "hint")
            game.add_variation(choice.step, steps, translate(choice.reason, language))
        for swing in self.luck:
            comment = translate(self._describe_swing(swing, "good_luck", "bad_luck"), language)
            game.add_comment(swing.step + 1, comment)
            game.add_marks(swing.step + 1, WASTE)
        if self.hindsight:
            label = translate(say("review.hindsight_line"), language)
            steps = game.read_steps(*self.hindsight, "solver")
            game.add_labelled_line(self.hindsight.step, steps, label)
        if self.conclusion:
            game.add_comment(len(moves), translate(self.conclusion.words, language))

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

    def accuracy(self) -> tuple[int, Phrase]:
        """That of the moves that were made, and the words that follow it."""
        so_far, given_up = round(self.errors.stopping_at(0).accuracy), round(self.errors.accuracy)
        if so_far == given_up:
            return so_far, say("review.of_100")
        return so_far, say("review.if_given_up", given_up=given_up)

    def summary(self) -> list[Phrase]:
        """Sentences on what the accuracy covers, the falls, the luck, and hindsight."""
        if not self.game.moves:
            return self._describe_hindsight()
        swings = [self._describe_swing(swing, "raised", "lowered") for swing in self.luck]
        luck = say("review.luck", swings=join(swings, "; ")) if swings else say("review.no_luck")
        falls = map(self._describe_fall, self.falls)
        limits = [] if self.errors.choices else [say("review.no_choices")]
        hidden = (
            say("review.made_up", move=it.step + 1, points=number(100 * it.loss))
            for it in self.notes
            if it.played is DRAW and self.curve[it.step + 1][1] >= self.curve[it.step][1]
        )
        return [*limits, *hidden, *falls, luck, *self._describe_hindsight()]

    def show(self, language: str) -> dict[str, str]:
        """For a cell: a chart of the odds with the findings below it, as HTML and as text."""
        title = translate(say("review.chart"), language)
        figure, scale = self.accuracy()
        accuracy = say("review.accuracy", accuracy=figure, scale=scale)
        text = [f"{title}: {_text_chart(self)}"]
        html = [_svg_chart(self, title, language)]

        def add(words: Phrase, page: str | None = None) -> None:
            text.append(translate(words, language))
            html.append(charts.paragraph(text[-1]) + folded_principle(page, language))

        add(join([accuracy, self.verdict()]) if self.game.moves else self.verdict())
        for place, note in enumerate(self.notes, 1):
            add(_numbered_note(place, note), guide_page(note.reason))
        if self.choices:
            text.append(translate(tally(self.choices), language))
            html.append(charts.folded(text[-1], choice_table(self.choices, language)))
        for sentence in self.summary():
            add(sentence)
        if self.conclusion:
            text += self.conclusion.to_text(language)
            html.append(self.conclusion.to_html(language))
        return charts.mime_bundle(text, html)

    def _describe_swing(self, swing: Swing, good: str, bad: str) -> Phrase:
        after = self.curve[swing.step + 1][1]
        odds = {"before": percent(after - swing.change), "after": percent(after)}
        key = f"review.{good if swing.change > 0 else bad}"
        return say(key, card=swing.card, move=swing.step + 1, **odds)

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


def curve_with_drops(found: Draft | Findings) -> list[tuple[int, float]]:
    """The curve to draw. A mistake's step has a second point, which is lower by its cost.

    A mistake may be to draw, and then the card's luck would hide the cost in the same step.
    """
    drops = [(it.step, max(found.curve[it.step][1] - it.loss, 0)) for it in found.notes]
    return sorted([*found.curve, *drops], key=lambda point: point[0])


def _signed(points: float) -> Phrase:
    return number(points, sign="+" if round(points) else "")


def _mistake_comment(note: Note) -> Phrase:
    words = say("review.fatal" if note.proved else "review.mistake", points=number(100 * note.loss))
    return join([words, say("review.theme", theme=name_theme(note.theme))]) if note.theme else words


def _numbered_note(place: int, note: Note) -> Phrase:
    values = {"number": place, "move": note.step + 1, "reason": note.reason}
    if note.principle or note.theme is None:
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

    points = [(step, f"{x(step)} {y(chance)}") for step, chance in curve_with_drops(review)]
    parts.append(charts.stroke(f"M{'L'.join(it for _, it in points)}", charts.BLUE, 2))
    before_draw = dict(points)  # each step's last point
    for step, card, change in review.luck:
        colour = charts.GREEN if change > 0 else charts.AMBER
        after = f"{x(step + 1)} {y(review.curve[step + 1][1])}"
        parts.append(charts.stroke(f"M{before_draw[step]}L{after}", colour, 4))
        # The name goes on the side of the slope where the curve is not.
        middle = y(review.curve[step + 1][1] - change + 0.6 * max(change, 0))
        across, anchor = (x(step) - 2, "end") if change > 0 else (x(step + 1) + 3, "start")
        parts.append(charts.label(across, middle, translate(card, language), anchor, colour))
    for step in (it.step for it in review.choices if it.verdict == "doubtful"):
        up = y(review.curve[step][1])
        parts.append(f'<circle cx="{x(step)}" cy="{up}" r="4" fill="{charts.AMBER}"/>')
    for place, note in enumerate(review.notes, 1):
        across, up = x(note.step), y(review.curve[note.step][1])
        parts.append(f'<circle cx="{across}" cy="{up}" r="8" fill="{charts.RED}"/>')
        parts.append(charts.label(across, up, str(place), fill="#fff"))
    return charts.svg(_WIDTH, _HEIGHT, title, parts)
