"""The review of one game, from its moves to its findings."""

import math
from collections.abc import Iterator, Mapping, Sequence

from ...engine import Game, Node, first_turn, quote
from ...pictures import progress_bar
from ...search import Comparison, Slices, assess, complete, nothing_hidden, scale_progress
from ...strategies import AnalysedPlan
from ...texts import check_language, say, translate
from ..contrasts import Contrast
from ..solving import Hindsight, last_win
from .findings import Fall, Findings, Note, Split
from .turns import TurnReviewer, turns_of

_LEAST_KEPT = 0.16  # so that one turn takes at most 60% of the accuracy
_GREAT_CHANGE = 20  # points


class Review:
    """A reviewed game. Shows itself in a cell, with a chart of the odds."""

    def __init__(self, findings: Findings, language: str) -> None:
        self._findings, self._language = findings, language
        self.curve = findings.curve
        self.notes = [it._replace(reason=translate(it.reason, language)) for it in findings.notes]
        self.accuracy = findings.accuracy
        self.split = findings.split
        self.falls = findings.falls
        self.luck = findings.luck
        self.hindsight = findings.hindsight

    def annotated(self, language: str | None = None) -> Game:
        """A copy of the game, with the review as comments, marks and variations."""
        game = self._findings.game.copy()
        self._findings.annotate(game, self._language if language is None else language)
        return game

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return self._findings.show(self._language)

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def review(game: Game, *, seed: int = 0, progress: bool = True, language: str = "en") -> Review:
    """Review a game's whole current line. The game itself is left as it is."""
    check_language(language)
    with progress_bar(say("review.reviewing"), language, show=progress) as advance:
        return Review(complete(review_in_slices(game, seed), advance), language)


def review_in_slices(game: Game, seed: int = 0) -> Slices[Findings]:
    """The work of `review`, in slices."""
    if not isinstance(game, Game):
        raise TypeError(f"A review needs a Game, such as board.game, not {quote(game)}")
    game = game.copy()
    nodes, turns = game.nodes, []
    yield 0
    for turn in turns_of(nodes, seed):
        turns.append(turn)
        yield 0.15 * turn.first / len(nodes)

    reviewer = TurnReviewer(nodes, turns, seed + 1)
    yield from scale_progress(reviewer.sample_every_turn(), 0.15, 0.5)
    notes = yield from scale_progress(reviewer.find_mistakes(), 0.5, 0.8)
    hindsight = yield from scale_progress(
        last_win([it.position for it in nodes], game.moves), 0.8, 0.92
    )
    thrown = _thrown_endgame(nodes, hindsight)

    # Where nothing is hidden, the solver knows no more than the player, and the chance is 1 or 0.
    won = nodes[-1].position.status == "won"
    winnable = len(nodes) if won else hindsight.step + 1 if hindsight else 0
    hidden = turns[-1].last + 1 if turns else 0
    ending = [float(step < winnable) for step in range(hidden, len(nodes))]
    swings = yield from scale_progress(reviewer.find_swings(ending), 0.92, 1)

    curve, play = reviewer.chances() + ending, reviewer.play - len(thrown)
    kept = [turn.share_kept for turn in turns] + [0.0] * len(thrown)
    yield 1
    return Findings(
        game=game,
        curve=tuple(enumerate(curve)),
        notes=notes + thrown,
        luck=swings,
        hindsight=hindsight,
        accuracy=round(100 * math.sqrt(math.prod(max(it, _LEAST_KEPT) for it in kept)), 1),
        split=Split(curve[0], play, curve[-1] - curve[0] - play, curve[-1]),
        falls=_find_falls(curve, notes + thrown, reviewer.slips),
    )


def _thrown_endgame(nodes: Sequence[Node], hindsight: Hindsight | None) -> list[Note]:
    """A note on the move that lost a winnable game when nothing was hidden, if there was one."""
    if hindsight is None or hindsight.step + 1 == len(nodes):
        return []
    step, line = hindsight
    if not nothing_hidden(view := nodes[step].view()):
        return []
    best, played = AnalysedPlan(view, first_turn(line)), AnalysedPlan(view, (nodes[step + 1].move,))
    figures = Comparison(*complete(assess(view).outlooks([line, played.line], 1)))
    contrast = Contrast(view, best, played, figures)
    return [Note.of(step, nodes[step].position, played, line, contrast)]


def _find_falls(
    curve: Sequence[float], notes: Sequence[Note], slips: Mapping[int, float]
) -> list[Fall]:
    """The great falls of the odds, each divided among the notes, the `slips` and luck."""
    points, found = [round(100 * chance) for chance in curve], []
    for first, last in _peaks_and_troughs(points):
        fall = points[first] - points[last]
        noted = round(100 * sum(note.loss for note in notes if first <= note.step < last))
        small = -round(100 * sum(gain for step, gain in slips.items() if first <= step <= last))
        drew = any(first <= step < last for step in slips)
        small = max(small, 0) if drew else fall - noted
        found.append(Fall(first, last, noted / 100, small / 100, (fall - noted - small) / 100))
    return found


def _peaks_and_troughs(points: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The steps at which each great fall starts and ends. A small rise does not end a fall."""
    peak = trough = 0
    for step, height in enumerate(points):
        has_fallen = points[peak] - points[trough] >= _GREAT_CHANGE
        if has_fallen and height - points[trough] >= _GREAT_CHANGE:
            yield peak, trough
            peak = trough = step
        elif height >= points[peak]:
            peak = trough = step
        elif height < points[trough]:
            trough = step
    if points[peak] - points[trough] >= _GREAT_CHANGE:
        yield peak, trough
