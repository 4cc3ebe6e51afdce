"""The real choices of a turn, each with a title, its odds and a reason."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from .. import search
from ..engine import DRAW, Game, Line, Position, View, as_view, check_count
from ..pictures import charts
from ..strategies import Hint, expert_line, planner_line
from ..texts import Phrase, check_language, in_language, join, percent, say, translate
from .explaining import alone, compared, in_the_open, reason, standing
from .facts.contrasts import Contrast
from .facts.gestures import end_of, gestures, irreversible_key
from .facts.parting import parting
from .facts.prospects import RolloutStats, measure, quick_estimate, sampling
from .facts.rivals import obvious_plans
from .guide import PlanProgress
from .intervals import Odds
from .words.instructions import nudges
from .words.reasons import advice, against_first, name_rival, odds_of, outline
from .words.titles import titles

_NODES = 400_000  # for each plan
_MOST_PLANS = 1000
_FINEST, _LAP = 2000, 10  # shuffles, for a board that goes on refining the odds


class Plan(Hint):
    """A way to play the turn. A strategy may return it, as it may any Hint."""

    chance: float | None
    low: float | None
    high: float | None
    _view: View
    _language: str
    _title: Callable[[], Phrase]

    def __init__(
        self,
        view: View,
        line: Line,
        odds: Odds | None,
        title: Callable[[], Phrase],
        explain: Callable[[], Phrase],
        language: str,
    ) -> None:
        vars(self).update(vars(odds) if odds else dict.fromkeys(("chance", "low", "high")))
        vars(self).update(move=line[0], line=line, _view=view, _language=language, _title=title)
        vars(self).update(_explain=lambda: in_language(explain(), language))

    @property
    def title(self) -> str:
        return in_language(self._title(), self._language)

    @property
    def view(self) -> View:
        """What the plan leads to, just before its draw."""
        return self._view.after([move for move in self.line if move is not DRAW])

    @property
    def stages(self) -> list[Hint]:
        """The line in parts of at most three arrows, each with its aim and its moves in words."""
        guide, parts = PlanProgress.of(self._view, self.line), []
        while True:
            parts.append(Hint(guide.part[0], guide.part, in_language(guide.words, self._language)))
            if not (following := guide.after(guide.part)):
                return parts
            guide = following

    @property
    def nudges(self) -> list[str]:
        """A hint by degrees: the aim, then the card, then the moves."""
        words = (*nudges(self._view, self.line), self.stages[0].reason)
        return [in_language(each, self._language) for each in words]

    def __reduce__(self) -> tuple[type[Hint], tuple[object, ...]]:
        return Hint, (self.move, self.line, self.reason)

    def __repr__(self) -> str:
        odds = "" if self.chance is None else f", {percent(self.chance)}"
        return f"<Plan: {self.title}{odds}>"


class Plans(list[Plan]):
    """A list that shows itself as a table."""

    def __init__(self, plans: Iterable[Plan] = (), language: str = "en") -> None:
        super().__init__(plans)
        self._language = language

    @property
    def rows(self) -> list[dict[str, object]]:
        names = ("title", "chance", "low", "high", "reason")
        return [{n: getattr(it, n) for n in names} | {"line": " ".join(it.line)} for it in self]

    def _repr_html_(self) -> str:
        head: Sequence[str] = [say(f"titles.{name}_head") for name in ("plan", "chance", "reason")]
        body: list[Sequence[str]] = [
            [it.title, "" if it.chance is None else percent(it.chance), it.reason] for it in self
        ]
        rows = [[translate(cell, self._language) for cell in row] for row in [head, *body]]
        return charts.html_table(rows, "<><")


def plans(
    game: Game | Position | View,
    count: int = 4,
    *,
    odds: bool = True,
    seed: int | None = None,
    language: str = "en",
) -> Plans:
    """Up to `count` real choices for this turn: `expert`'s first, and then by their odds.

    Without `odds` it takes milliseconds, and the order is `planner`'s.
    """
    view, count = as_view(game, seed), min(check_count(count, "count"), _MOST_PLANS)
    check_language(language)
    if odds:
        return Plans(Choices(view, count).plans(language), language)
    lines = _distinct(view, [planner_line(view), *search.plans(view, count)])[:count]
    title, table = _titler(view, lines), view
    found = (
        Plan(view, line, None, partial(title, at), partial(advice, table, line), language)
        for at, line in enumerate(lines)
    )
    return Plans(found, language)


class Choices:
    """A turn's plans, weighed on the same shuffles. Their order is settled from the start."""

    def __init__(self, view: View, count: int) -> None:
        self.view = view
        self.prospects = [RolloutStats(view, it) for it in _ideas(view, count)]
        if self.prospects:
            measure(self.prospects, _NODES * max(len(self.prospects), 3))
            self.prospects[1:] = sorted(self.prospects[1:], key=lambda it: -it.chance)
        self.title = _titler(view, [prospect.line for prospect in self.prospects])

    def plans(self, language: str) -> Iterator[Plan]:
        for at, it in enumerate(self.prospects):
            title, explain = partial(self.title, at), partial(self._reason, at)
            yield Plan(self.view, it.line, it.odds, title, explain, language)

    def refine(self) -> search.Slices[None]:
        """Make the odds finer."""
        if self.prospects and not search.nothing_hidden(self.view):
            for shuffles in range(len(self.prospects[0].wins) + _LAP, _FINEST + 1, _LAP):
                search.complete(sampling(self.prospects, shuffles))
                yield shuffles / _FINEST

    def brief(self, at: int) -> Phrase:
        """A reason with no odds in it, to stand beside odds that change."""
        first, prospect = self.prospects[0], self.prospects[at]
        if search.nothing_hidden(self.view):
            return self._reason(at)
        contrast = Contrast(first, prospect)
        whys = _set_against(contrast) if at else []
        starts = [gestures(contrast.table, it.line) for it in (first, prospect)]
        if at and len(starts[1]) > 1 and starts[0][:1] == starts[1][:1]:
            return join([say("reasons.same_start"), *whys])
        return outline(contrast.table, prospect.line, *whys)

    def _reason(self, at: int) -> Phrase:
        view, table, (first, *others) = self.view, self.view, self.prospects
        line = self.prospects[at].line
        if search.nothing_hidden(view):
            return advice(table, line, *in_the_open(view, line))
        if not others:
            return advice(table, line, *alone(first))
        if not at:
            obvious = [irreversible_key(end_of(table, it)) for it in obvious_plans(view)]
            rival = max(others, key=lambda it: irreversible_key(end_of(table, it.line)) in obvious)
            contrast = Contrast(first, rival).at_crux()
            behind = quick_estimate(view, line) - quick_estimate(view, rival.line)
            return reason(contrast, compared(contrast, behind))
        contrast = Contrast(first, self.prospects[at])
        if _is_behind(contrast) or contrast.trails:
            odds = odds_of(contrast, "against_first")
        else:
            odds = standing(contrast.other) or odds_of(contrast, "near_first")
        return advice(table, line, *_set_against(contrast), odds)


def _is_behind(contrast: Contrast) -> bool:
    return contrast.leads_by(0.02, 1.5)


def _set_against(contrast: Contrast) -> list[Phrase]:
    """How a plan differs from the first, and what follows from that if it is the worse."""
    line, found = contrast.other.line, _is_behind(contrast) and contrast.consequence
    rival = name_rival(contrast.ours.line, line, contrast.parting)
    is_plain = len(gestures(contrast.table, line)) <= 1  # its moves say it all
    differs = [] if is_plain else [say("reasons.differs", rival=rival)]
    return [*differs, against_first(found)] if found else differs


def _ideas(view: View, count: int) -> list[Line]:
    """The expert's plan, and one for each way to part from it. The obvious plan is among them."""
    if not (first := expert_line(view)):
        return []
    planned, ideas = search.plans(view, 3 * count), dict[object, Line]()
    for line in _distinct(view, [first, *planned[:2], obvious_plans(view)[0], *planned]):
        part = parting(view, first, line)
        ideas.setdefault((part.spot, part.fate) if part else line, line)
    return list(ideas.values())[:count]


def _distinct(view: View, lines: Sequence[Line]) -> list[Line]:
    """Of those that end alike, the first."""
    found, seen = [], set[object]()
    for line in filter(None, lines):
        end = end_of(view, line)
        if seen.isdisjoint(keys := {irreversible_key(end), end.shape}):
            found.append(line)
            seen |= keys
    return found


def _titler(view: View, lines: Sequence[Line]) -> Callable[[int], Phrase]:
    every = cache(lambda: titles(view, lines))
    return lambda at: every()[at]
