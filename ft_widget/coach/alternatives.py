"""The real choices of a turn, each with a title, its odds and a reason."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from .. import search
from ..engine import DRAW, Game, Position, View, as_view, check_count
from ..pictures import Scene, as_svg, charts
from ..strategies import AnalysedPlan, Hint, expert_line, planner_line
from ..texts import Phrase, check_language, in_language, join, percent, say, translate
from .contrasts import Contrast, obvious_plans
from .differences import find_divergence
from .hints import explain, is_ahead, remark_if_decided
from .instructions import PlanProgress, advise, outline
from .intervals import Odds
from .reasons import name_rival, quote_consequence, quote_odds
from .titles import lazy_titles

_MOST_PLANS = 1000
_BATCH = 32  # shuffles that are added at a time, as a board makes the odds finer


class Plan(Hint):
    """A way to play the turn. A strategy may return it, as it may any Hint."""

    chance: float | None
    low: float | None
    high: float | None
    _analysis: AnalysedPlan
    _view: View
    _language: str
    _title: Callable[[], Phrase]

    def __init__(
        self,
        view: View,
        analysis: AnalysedPlan,
        odds: Odds | None,
        title: Callable[[], Phrase],
        explain: Callable[[], Phrase],
        language: str,
    ) -> None:
        # A Hint is frozen, so its members are set through vars().
        vars(self).update(
            vars(odds) if odds else dict.fromkeys(("chance", "low", "high")),
            move=analysis.line[0],
            line=analysis.line,
            _analysis=analysis,
            _view=view,
            _language=language,
            _title=title,
            _explain=lambda: in_language(explain(), language),
        )

    @cached_property
    def title(self) -> str:
        return in_language(self._title(), self._language)

    @property
    def view(self) -> View:
        """What the plan leads to, just before its draw."""
        return self._view.after([move for move in self.line if move is not DRAW])

    @property
    def stages(self) -> list[Hint]:
        """The line in parts of at most three arrows, each with its aim and its moves in words."""
        hints, done = [], 0
        for line, *_ in self._analysis.stages:
            words = PlanProgress(self._analysis, done).words
            hints.append(Hint(line[0], line, in_language(words, self._language)))
            done += len(line)
        return hints

    @property
    def nudges(self) -> list[str]:
        """A hint by degrees: the aim, then the card, then the moves."""
        words = (*PlanProgress(self._analysis).nudges, self.stages[0].reason)
        return [in_language(each, self._language) for each in words]

    def __getstate__(self) -> dict[str, object]:
        return {"title": self.title} | super().__getstate__()

    def __repr__(self) -> str:
        odds = [] if self.chance is None else [percent(self.chance)]
        return f"<Plan: {translate(join([self.title, *odds], ', '), self._language)}>"


class Plans(list[Plan]):
    """A list that shows the cards that its plans are for, and then itself as a table."""

    def __init__(self, plans: Iterable[Plan], view: View, language: str) -> None:
        super().__init__(plans)
        self._view, self._language = view, language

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
        cards = as_svg(Scene(self._view), language=self._language)
        return f"<div>{cards}</div>" + charts.html_table(rows, "<><")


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
        return Plans(TurnPlans(view, count).plans(language), view, language)
    lines = filter(None, [planner_line(view), *search.plans(view, count)])
    distinct = _distinct(AnalysedPlan(view, line) for line in lines)[:count]
    title = lazy_titles(distinct)
    found = (
        Plan(view, plan, None, partial(title, at), partial(advise, plan), language)
        for at, plan in enumerate(distinct)
    )
    return Plans(found, view, language)


class TurnPlans:
    """A turn's plans: `expert`'s, and then the others by their odds on the same shuffles."""

    def __init__(self, view: View, count: int) -> None:
        self.view, self._assessment, found = view, search.assess(view), _candidates(view, count)
        quoted = self._assessment.quoted([plan.line for plan in found])
        self._outlooks = dict(zip(found, search.complete(quoted) if found else [], strict=True))
        self.choices = found[:1] + sorted(found[1:], key=lambda it: -self._outlooks[it].chance)
        self.odds = [Odds.of(self._outlooks[plan]) for plan in self.choices]
        self.title = lazy_titles(self.choices)
        self.is_exact = all(outlook.verdict for outlook in self._outlooks.values())

    def plans(self, language: str) -> Iterator[Plan]:
        for at, (plan, odds) in enumerate(zip(self.choices, self.odds, strict=True)):
            title, reason = partial(self.title, at), partial(self._reason, at)
            yield Plan(self.view, plan, odds, title, reason, language)

    def refine(self) -> search.Slices[None]:
        """Make the `odds` finer, step by step. The order and the reasons stay as they are."""
        if self.is_exact:
            return
        lines, done = [plan.line for plan in self.choices], self._outlooks[self.choices[0]].shuffles
        for shuffles in range(done - done % _BATCH + _BATCH, search.MOST_SHUFFLES + 1, _BATCH):
            found = search.complete(self._assessment.outlooks(lines, shuffles, whole=True))
            self.odds = [Odds.of(outlook) for outlook in found]
            yield shuffles / search.MOST_SHUFFLES

    def brief(self, at: int) -> Phrase:
        """A reason that quotes no odds, for a panel whose odds may still change."""
        if self.is_exact:
            return self._reason(at)
        first, plan = self.choices[0], self.choices[at]
        if not at:
            return outline(plan)
        whys = _how_it_differs(self._against_first(plan))
        if len(plan.gestures) > 1 and plan.gestures[:1] == first.gestures[:1]:
            return join([say("reasons.same_start"), *whys])
        return outline(plan, *whys)

    def _reason(self, at: int) -> Phrase:
        plan = self.choices[at]
        if not at or self.is_exact:
            return explain(self.view, PlanProgress(plan))  # the hint's own words
        contrast = self._against_first(plan)
        figures = contrast.figures
        if figures.is_costly or figures.trails:
            odds = quote_odds(contrast, "against_first")
        elif is_ahead(contrast):
            odds = quote_odds(contrast, "under_first")
        else:
            key = "near_first" if figures.points else "like_first"
            odds = remark_if_decided(figures.other) or quote_odds(contrast, key)
        return advise(plan, *_how_it_differs(contrast), odds)

    def _against_first(self, plan: AnalysedPlan) -> Contrast:
        first = self.choices[0]
        figures = search.Comparison(self._outlooks[first], self._outlooks[plan])
        return Contrast(self.view, first, plan, figures)


def _how_it_differs(contrast: Contrast) -> list[Phrase]:
    """How a plan differs from the first, and what follows from that if it is the worse."""
    whys = []
    if len(contrast.other.gestures) > 1:  # a single gesture speaks for itself
        whys.append(say("reasons.differs", rival=name_rival(contrast)))
    if is_ahead(contrast) and contrast.consequence:
        whys.append(quote_consequence(contrast.consequence, "against_first"))
    return whys


def _candidates(view: View, count: int) -> list[AnalysedPlan]:
    """`expert`'s plan, and one plan for each way to differ from it. `cautious`'s is tried early."""
    if not (line := expert_line(view)):
        return []
    first = AnalysedPlan(view, line)
    planned = [AnalysedPlan(view, it) for it in search.plans(view, 3 * count) if it]
    by_difference: dict[object, AnalysedPlan] = {}
    for plan in _distinct([first, *planned[:2], obvious_plans(view)[0], *planned]):
        found = find_divergence(first, plan)
        by_difference.setdefault((found.card, found.destination) if found else plan.line, plan)
    return list(by_difference.values())[:count]


def _distinct(plans: Iterable[AnalysedPlan]) -> list[AnalysedPlan]:
    """The plans, without any that ends as an earlier one does."""
    found, seen = [], set[object]()
    for plan in plans:
        if seen.isdisjoint(keys := {plan.outcome, plan.end.shape}):
            found.append(plan)
            seen |= keys
    return found
