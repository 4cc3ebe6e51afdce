"""The real choices of a turn, each with a title, its odds and a reason."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations

from .. import search
from ..engine import DRAW, WASTE, Game, Position, View, as_view, check_count, pile_name
from ..pictures import Scene, as_svg, charts
from ..strategies import AnalysedPlan, Destination, Hint, PlacedCard, expert_line, planner_line
from ..texts import Phrase, capitalised, check_language, in_language, join, percent, say, translate
from .contrasts import Contrast, obvious_plans
from .differences import ambiguous_cards, find_divergence
from .hints import explain, is_ahead, remark_if_decided, why_in_endgame
from .instructions import advise, describe_stage, nudges_for, outline
from .intervals import Odds
from .reasons import name_rival, quote_consequence, quote_odds

_MOST_PLANS = 1000
_BATCH = 32  # shuffles that are added at a time, as a board makes the odds finer
_LONGEST_TITLE = 48  # characters, in English
_MOST_PAIRED = 10  # facts about a plan that are tried in pairs for its title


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
        stages, hints = self._analysis.stages, []
        for number, stage in enumerate(stages, 1):
            words = in_language(describe_stage(stage, number, len(stages)), self._language)
            hints.append(Hint(stage.line[0], stage.line, words))
        return hints

    @property
    def nudges(self) -> list[str]:
        """A hint by degrees: the aim, then the card, then the moves."""
        words = (*nudges_for(self._analysis), self.stages[0].reason)
        return [in_language(each, self._language) for each in words]

    def __reduce__(self) -> tuple[type[Hint], tuple[object, ...]]:
        return Hint, (self.move, self.line, self.reason)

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
    title = _lazy_titles(distinct)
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
        self.title = _lazy_titles(self.choices)

    def plans(self, language: str) -> Iterator[Plan]:
        for at, (plan, odds) in enumerate(zip(self.choices, self.odds, strict=True)):
            title, reason = partial(self.title, at), partial(self._reason, at)
            yield Plan(self.view, plan, odds, title, reason, language)

    def refine(self) -> search.Slices[None]:
        """Make the `odds` finer, step by step. The order and the reasons stay as they are."""
        lines, done = [plan.line for plan in self.choices], self._outlooks[self.choices[0]].shuffles
        for shuffles in range(done - done % _BATCH + _BATCH, search.MOST_SHUFFLES + 1, _BATCH):
            found = search.complete(self._assessment.outlooks(lines, shuffles))
            self.odds = [Odds.of(outlook) for outlook in found]
            yield shuffles / search.MOST_SHUFFLES

    def brief(self, at: int) -> Phrase:
        """A reason that quotes no odds, for a panel whose odds may still change."""
        if search.nothing_hidden(self.view):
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
        if not at:
            return explain(self.view, plan)  # the hint's own words
        if search.nothing_hidden(self.view):
            return advise(plan, *why_in_endgame(self.view, plan))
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


# Titles


def titles_for(plans: Sequence[AnalysedPlan]) -> list[Phrase]:
    """For each plan, the fact or pair of facts that is true of it and of the fewest others."""
    facts = [_title_facts(plan, plans) for plan in plans]
    known, chosen = [set(each) for each in facts], list[Phrase]()
    for number, own in enumerate(facts, 1):
        telling = [fact for fact in own if not all(fact in each for each in known)] or own
        pairs = combinations(telling[:_MOST_PAIRED], 2)
        options = sorted(
            [*((fact,) for fact in telling), *pairs],
            key=lambda option: sum(each.issuperset(option) for each in known),
        )
        worded = (capitalised(join(option, "; ")) for option in options)
        numbered = say("titles.plan", number=number)
        chosen.append(
            next((it for it in worded if len(it) <= _LONGEST_TITLE and it not in chosen), numbered)
        )
    return chosen


def _lazy_titles(plans: Sequence[AnalysedPlan]) -> Callable[[int], Phrase]:
    every = cache(lambda: titles_for(plans))
    return lambda at: every()[at]


def _title_facts(plan: AnalysedPlan, plans: Sequence[AnalysedPlan]) -> list[Phrase]:
    """Short facts about a plan, the most important first."""
    ambiguous = ambiguous_cards(plans)

    def name(placed: PlacedCard) -> str:
        if placed.card not in ambiguous:
            return placed.card
        pile = say("titles.waste") if placed.pile == WASTE else pile_name(placed.pile)
        return say("reasons.which", what=placed.card, pile=pile)

    def move(placed: PlacedCard, place: Destination) -> Phrase:
        if isinstance(place, PlacedCard):
            return say("titles.build", card=name(placed), top=name(place))
        return say(f"titles.{place}", card=name(placed))

    aims = [aim for aim in plan.aims if aim.kind in ("win", "empty", "free", "dig")]
    freed, moved = [aim.card for aim in aims], plan.destinations
    left = dict.fromkeys(it for other in plans for it in other.destinations if it not in moved)
    return [
        *([say("titles.draw")] if plan.only_draws else []),
        *(say(f"aims.{a.kind}", card=a.card, number=a.number) for a in aims),
        *(move(placed, place) for placed, place in moved.items()),
        *([say("titles.keep")] if plan.end.spaces and plan.table.spaces else []),
        *(say("titles.leave", card=name(it)) for it in left if it.card not in freed),
    ]
