"""The real choices of a turn, each with a title, its odds and a reason."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from .. import search
from ..engine import DRAW, Game, Position, View, as_view, check_count
from ..pictures import Scene, as_svg, charts, folded_principles
from ..strategies import (
    AnalysedPlan,
    Hint,
    Reason,
    expert_line,
    guide_page,
    planner_line,
    reason_in,
)
from ..texts import Phrase, check_language, in_language, join, percent, say, translate
from .contrasts import Contrast, obvious_plans
from .differences import find_divergence
from .hints import explain, why_if_no_matter
from .instructions import PlanProgress, Why
from .intervals import Odds
from .reasons import compare_odds, name_rival, why_ahead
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
            _explain=lambda: reason_in(explain(), language),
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
        names = ("title", "chance", "low", "high", "principle", "reason")
        return [{n: getattr(it, n) for n in names} | {"line": " ".join(it.line)} for it in self]

    def _repr_html_(self) -> str:
        head: Sequence[str] = [say(f"titles.{name}_head") for name in ("plan", "chance", "reason")]
        body: list[Sequence[str]] = [
            [it.title, "" if it.chance is None else percent(it.chance), it.reason] for it in self
        ]
        rows = [[translate(cell, self._language) for cell in row] for row in [head, *body]]
        cards = as_svg(Scene(self._view), language=self._language)
        links = folded_principles((guide_page(it.reason) for it in self), self._language)
        return f"<div>{cards}</div>{charts.html_table(rows, '<><')}{links}"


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
        Plan(view, plan, None, partial(title, at), PlanProgress(plan).instruct, language)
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
        self._finest = [self._outlooks[plan] for plan in self.choices]
        self.title = lazy_titles(self.choices)
        self.is_exact = all(outlook.verdict for outlook in self._outlooks.values())

    @property
    def odds(self) -> list[Odds]:
        return [Odds.of(outlook) for outlook in self._finest]

    def plans(self, language: str) -> Iterator[Plan]:
        for at, (plan, odds) in enumerate(zip(self.choices, self.odds, strict=True)):
            title, reason = partial(self.title, at), partial(self._reason, at)
            yield Plan(self.view, plan, odds, title, reason, language)

    def refine(self) -> search.Slices[None]:
        """Make the `odds` finer, step by step. The order and the `plans`' words stay."""
        if self.is_exact:
            return
        lines, done = [plan.line for plan in self.choices], self._outlooks[self.choices[0]].shuffles
        for shuffles in range(done - done % _BATCH + _BATCH, search.MOST_SHUFFLES + 1, _BATCH):
            self._finest = search.complete(self._assessment.outlooks(lines, shuffles, whole=True))
            yield shuffles / search.MOST_SHUFFLES

    def brief(self, at: int) -> Reason:
        """A reason that fits the present `odds` and quotes none, for a panel that shows them."""
        first, plan = self.choices[0], self.choices[at]
        if self.is_exact or len(self.choices) == 1:
            return self._reason(at)
        if not at:
            return PlanProgress(plan).advise(self._why_first(), with_aim=False)
        why = _why_not_first(self._against_first(at, self._finest), odds=False)
        if len(plan.gestures) > 1 and plan.gestures[:1] == first.gestures[:1]:
            return why.reason(after=[say("reasons.same_start")])
        return PlanProgress(plan).advise(why, with_aim=False)

    def _reason(self, at: int) -> Reason:
        progress = PlanProgress(self.choices[at])
        if not at or self.is_exact:
            return explain(self.view, progress)  # the hint's own words
        contrast = self._against_first(at, [self._outlooks[plan] for plan in self.choices])
        return progress.advise(_why_not_first(contrast, odds=True))

    def _why_first(self) -> Why:
        """The first plan against the best of the others. Their own rows give the causes."""
        second = max(range(1, len(self.choices)), key=lambda at: self._finest[at].chance)
        contrast = self._against_first(second, self._finest)
        figures = contrast.figures
        if figures.trails:
            return Why([say("reasons.first_trails", number=second + 1)])
        if decided := why_if_no_matter(contrast):
            return decided
        if not contrast.is_ahead:
            return Why([say("reasons.as_good_as_any")])
        verdict = say("reasons.first_best" if figures.is_costly else "reasons.first_probably")
        return Why([verdict], contrast.principle, contrast.exception)

    def _against_first(self, at: int, outlooks: Sequence[search.Outlook]) -> Contrast:
        figures = search.Comparison(outlooks[0], outlooks[at])
        return Contrast(self.view, self.choices[0], self.choices[at], figures)


def _why_not_first(contrast: Contrast, *, odds: bool) -> Why:
    """How a plan differs from the first, and which of the two to play."""
    is_plain = len(contrast.other.gestures) <= 1  # a single gesture speaks for itself
    rival = say("rivals.this") if is_plain else name_rival(contrast)
    if contrast.is_ahead:
        why = why_ahead(contrast, say("reasons.first_plan"), rival if is_plain else None, odds=odds)
        return why._replace(is_of_worse=True)
    verdict = say("reasons.beats_first" if contrast.figures.trails else "reasons.like_first")
    if odds:
        return Why([join([compare_odds(contrast, rival), verdict]), verdict])
    differs = [] if is_plain else [say("reasons.differs", rival=rival)]
    return Why([join([*differs, verdict]), verdict])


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
