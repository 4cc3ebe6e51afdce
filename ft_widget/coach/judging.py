"""Judging a player's moves against the best plan, by what the player could see."""

from collections.abc import Sequence
from dataclasses import dataclass

from .. import search
from ..engine import (
    DRAW,
    HOME,
    Game,
    GameError,
    Line,
    Moves,
    Node,
    Position,
    View,
    as_view,
    split_moves,
)
from ..pictures import charts
from ..strategies import Hint, expert_line
from ..texts import Phrase, check_language, in_language, percent, say
from .alternatives import Plan
from .explaining import explain
from .facts.contrasts import COSTLY, Contrast
from .facts.gestures import end_of, gestures, rest_of
from .facts.prospects import measuring
from .facts.rivals import finished
from .words.reasons import criticism, name_try, odds_of, warning
from .words.titles import titles

BLUNDER = 0.065  # of the chance of winning: worth interrupting
QUICK, THOROUGH = 1_500_000, 6_000_000  # nodes: about a second, and a few


class Assessment:
    """Some moves of one turn, with the best that can still follow, against the best plan."""

    def __init__(self, view: View, played: Line, best: Line = ()) -> None:
        self.view, self.played, self.best = view, played, best or expert_line(view)
        self.keeps_to_best = keeps_to(view, self.best, played)
        line = self.best if self.keeps_to_best else finished(view, self.best, played)
        self.contrast = Contrast.of(view, self.best, line, played=played)
        table = view
        self._ends_alike = end_of(table, line).shape == end_of(table, self.best).shape
        if self._ends_alike:
            self.contrast = Contrast(self.contrast.ours, self.contrast.ours)

    def weigh(self, nodes: int) -> "Assessment":
        self.contrast.weigh(nodes)
        return self

    def costs(self, least: float) -> search.Slices[bool]:
        """Is it clear that the moves cost so much?"""
        contrast = self.contrast

        def is_clear() -> bool:
            return contrast.is_decided(least, 160 if contrast.lead > least else 60)

        if not self._ends_alike:
            yield from measuring([contrast.ours, contrast.other], THOROUGH, is_clear)
        if contrast.is_exact and contrast.other.verdict != "unwinnable":
            return False
        return not self._ends_alike and contrast.leads_by(least, 2.5)

    @property
    def is_costly(self) -> bool:
        """By the shuffles so far."""
        return self.contrast.leads_by(COSTLY)

    @property
    def reason(self) -> Phrase:
        contrast, table = self.contrast, self.view
        if self.is_costly:
            return criticism(contrast, self.played)
        if search.is_lost(self.view):
            return say("reasons.was_lost")
        if contrast.is_exact:
            return say(f"reasons.try_{contrast.other.verdict}")
        if self._ends_alike:
            drew = "try_best" if self.keeps_to_best else "try_put_off"
            key = drew if DRAW in self.played else "try_on_course"
            return say(f"reasons.{key}", ours=percent(contrast.ours.chance))
        key = "try_as_good" if contrast.lead + contrast.error < 0.05 else "try_unclear"
        key = "try_better" if contrast.trails else key
        return odds_of(contrast, key, rival=name_try(table, self.played))

    @property
    def warning(self) -> Phrase:
        """As `reason`, but with the better plan left to be found."""
        return warning(self.contrast, self.played)

    @property
    def remark(self) -> Phrase:
        return self.warning if self.is_costly else self.reason


def assess_turn(line: Sequence[Node]) -> Assessment | None:
    """The moves of a turn from where they left the best plan. None if they have kept to it."""
    view, moves = line[0].view(), line[-1].moves_since(line[0])
    best = expert_line(view)
    if keeps_to(view, best, moves):
        return None
    table, kept = view, 0
    for gesture in gestures(table, moves):
        steps = range(kept + 1, kept + len(gesture.line) + 1)
        on_course = [step for step in steps if rest_of(table, best, moves[:step])]
        if steps[-1] not in on_course:
            kept = max(on_course, default=kept) if gesture.target == HOME else kept
            break
        kept = steps[-1]
    return Assessment(line[kept].view(), moves[kept:], rest_of(table, best, moves[:kept]) or best)


@dataclass(frozen=True, repr=False, eq=False)
class Judgement:
    """What `why` finds."""

    chance: float
    best: Plan
    loss: float
    theme: str | None
    reason: str

    def _repr_html_(self) -> str:
        return charts.paragraph(self.reason)

    def __repr__(self) -> str:
        return f"<Judgement: {self.reason}>"


def why(
    game: Game | Position | View,
    moves: Moves | Hint,
    *,
    seed: int | None = None,
    language: str = "en",
) -> Judgement:
    """Judge a move, or a line within this turn, without playing it."""
    view = as_view(game, seed)
    check_language(language)
    played = _read_turn(view, moves.line if isinstance(moves, Hint) else moves)
    trial = Assessment(view, played).weigh(QUICK)
    contrast, line = trial.contrast, trial.best
    best = Plan(
        view,
        line,
        contrast.ours.odds,
        lambda: titles(view, list(dict.fromkeys([line, contrast.other.line])))[0],
        lambda: explain(view, line),
        language,
    )
    theme = contrast.at_crux().theme if trial.is_costly else None
    reason = in_language(trial.reason, language)
    return Judgement(contrast.other.chance, best, max(contrast.lead, 0.0), theme, reason)


def keeps_to(view: View, plan: Line, played: Line) -> bool:
    """Are these moves the plan's, or the start of it, in whatever order? It needs no search."""
    table = view
    if DRAW in played:
        return DRAW in plan and end_of(table, played).shape == end_of(table, plan).shape
    return rest_of(table, plan, played) is not None


def _read_turn(view: View, moves: Moves) -> Line:
    line = view.read_turn(words := iter(split_moves(moves)))
    if any(words):
        raise GameError(say("hints.past_draw"))
    if not line:
        raise GameError(say("hints.no_moves"))
    if view.status != "playing":
        raise GameError(say("play.game_over"))
    return line
