"""Whatever the table and the figures, a reason is short, ends in a verdict, and is fair."""

import re
from functools import cache, partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import Critique, PlanProgress, TurnPlans, name_principle
from ft_widget.coach.alternatives import _why_not_first
from ft_widget.coach.hints import why_better
from ft_widget.coach.reasons import criticise
from ft_widget.exercises.puzzles import collection
from ft_widget.strategies import PRINCIPLES
from ft_widget.texts import LANGUAGES, say, template, translate
from tests.coach.cases import among_idle, contrast_of, explained, keep_the_space, reshuffled
from tests.tables import BURIED_ACES, endgame

# The texts under `reasons` that say what to do, or that it makes no difference
VERDICTS = """
    either either_way as_good_as_any doubt play_that go_on is_better probably_better is_better_odds
    probably_better_odds first_best first_probably first_trails like_first beats_first no_move wait
    rest_can_wait can_wait could_wait no_choice as_good_as_won play_on play_for_space give_up wins
    still_wins misses_win unknown better rather other_wins try_best try_on_course try_put_off
    try_better try_ahead try_as_good try_winnable try_unwinnable try_unknown
"""
# Of 400 games: clearly ahead, probably ahead, level, behind, as good as won, and hopeless
WINS = [(200, 100), (216, 200), (200, 200), (100, 200), (398, 398), (2, 2)]


def check(reason):
    for language in LANGUAGES:
        words = translate(reason, language)
        forms = (re.escape(template(f"reasons.{key}", language)) for key in VERDICTS.split())
        assert re.search(re.sub(r"\\\{\w+\\\}", ".+", f"({'|'.join(forms)})$"), words), words
        assert len(words) <= 240, words
    if name := reason.principle:
        against = say("leads.against", title=name_principle(name))
        assert reason.startswith((say(f"leads.{name}"), against))
    elif reason.startswith("Exception"):
        assert reason.startswith(say(f"leads.{reason.page}_exception"))


@cache
def turns():
    """Views with several plans, from all through some games."""
    positions = (it for deal in range(1, 7) for it in ft.play_out(deal, "greedy").positions()[::6])
    views = (it.view() for it in positions if it.stock_count > 2)
    return [it for it in views if not search.is_lost(it) and len(search.plans(it, 2)) > 1]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(WINS), st.randoms(use_true_random=False))
def test_any_two_plans(wins, rng):
    lines = search.plans(position := rng.choice(turns()), 6)
    contrast = contrast_of(position, *map(" ".join, rng.sample(lines, 2)), wins)
    critique = Critique(contrast, contrast.other)
    reasons = [
        PlanProgress(contrast.ours).advise(why_better(contrast)),
        *(PlanProgress(contrast.other).advise(_why_not_first(contrast, odds=it)) for it in (0, 1)),
        *(critique.reason, critique.remark(), critique.remark(123)),
        *([criticise(contrast, contrast.other, past=True)] if critique.is_costly else []),
    ]
    for reason in reasons:
        check(reason)
    if not contrast.is_ahead:
        assert {reason.page for reason in reasons[1:]} == {None}


@pytest.mark.parametrize(
    "position",
    [among_idle("KH"), among_idle("KH AS"), BURIED_ACES, endgame(1, 6), keep_the_space()],
    ids=["no move", "no rival", "proved lost", "endgame", "open"],
)
def test_each_kind_of_position(position):
    view = position.view()
    choices = TurnPlans(view, 2)
    for at, plan in enumerate(choices.plans("en")):
        for reason in plan.reason, choices.brief(at), ft.why(view, plan.move).reason:
            check(reason)


def test_an_endgame_that_is_thrown_away():
    puzzle = collection()["puzzle-1"]
    check(explained(puzzle.position, puzzle.obvious))
    check(ft.why(puzzle.position, puzzle.obvious).reason)
    check(ft.hint(puzzle.position.after(puzzle.obvious)).reason)


@pytest.mark.parametrize("name", PRINCIPLES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_principle_has_a_short_lead_and_one_for_its_exception(name, language):
    assert all(len(template(f"leads.{name}{it}", language)) <= 55 for it in ("", "_exception"))


@pytest.mark.parametrize(
    "ask",
    [
        partial(ft.why, moves="w-9"),
        ft.hint,
        partial(ft.hint, strategy="principled"),
        lambda position: ft.plans(position, 2)[1],
    ],
)
def test_the_stocks_order_changes_no_principle_or_verdict(ask):
    one, other = ask(keep_the_space()), ask(reshuffled(keep_the_space()))
    assert (one.principle, one.reason) == (other.principle, other.reason)
