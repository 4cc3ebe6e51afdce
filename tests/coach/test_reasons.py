"""How two plans are compared in words. No rollouts are played: their results are made up."""

import re
from dataclasses import replace

import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import PlanProgress, hints, judge
from ft_widget.coach.alternatives import _why_not_first
from ft_widget.coach.contrasts import Contrast, find_rival
from ft_widget.coach.hints import why_without_rival
from ft_widget.coach.reasons import criticise, name_rival, name_try
from ft_widget.strategies import expert_line
from ft_widget.texts import say
from tests.coach.cases import (
    among_idle,
    analysed,
    cautious,
    contrast_of,
    explained,
    line,
    made_up,
    said,
)
from tests.tables import set_up

SPACE = among_idle("KH 9S / / QH 8S", waste="8H")


@pytest.mark.parametrize(
    ("columns", "others", "ours", "other", "words"),
    [
        ("KH 9S", {"waste": "8S"}, "w-1 draw", "draw", "draw now"),
        ("KH 9S", {"waste": "8S"}, "draw", "w-1 draw", "first put 8♠ on 9♠"),
        ("KH AS / QH 2S", {}, "1-f draw", "1-f 2-f draw", "also send 2♠ home"),
        ("KH AS / QH 2S", {}, "1-f 2-f draw", "1-f draw", "leave 2♠ in column 2"),
        ("2H 8S / QH 8S / KH 9S", {}, "1-3 draw", "2-3 draw", "put 8♠ from column 2 on 9♠ instead"),
        (
            "KH 2S / QH 3S / AS",
            {},
            "1-2 3-f 2-f draw",
            "1-2 3-f draw",
            "end the turn with 2♠ still on 3♠",
        ),
        ("KH 9S / ", {"waste": "8S"}, "w-1 draw", "w-2 draw", "put 8♠ in a space instead"),
    ],
)
def test_it_names_where_two_plans_part(columns, others, ours, other, words):
    assert name_rival(contrast_of(among_idle(columns, **others), ours, other)) == words


def rival_named(game, plan=None):
    """What a hint's reason calls the rival of a plan, which by default is `expert`'s."""
    view = game.view()
    ours = analysed(view, plan or " ".join(expert_line(view)))
    return name_rival(Contrast.up_to_worst_move(view, ours, find_rival(view, ours)))


def test_the_rival_is_named_by_the_move_that_does_the_harm():
    named = rival_named(cautious(800106, 39))
    assert named == "also put 8♦ from the waste in a space"


def test_a_rival_of_several_moves_says_so():
    (game := ft.Game(3)).play("6-f draw")
    assert rival_named(game) == "make other moves, starting with 5♣ onto 6♣"


def test_a_card_that_is_covered_is_not_said_to_be_left():
    (game := ft.Game(27)).play("5-2 7-2 draw")
    plan = "w-1 7-1 7-f 7-f 8-7 8-f 7-8 5-8 9-8 9-7 9-5 9-f draw"
    assert rival_named(game, plan) == "cover 4♣ in column 8 with 3♣"


def test_twins_in_one_pile_are_told_apart():
    position = set_up(
        " / 9C 8C 7C / JH TH 9H 8H / 8D / KS QS JS"
        " / KC QC JC TC 9C 8C 7C 6C / 9S QC QD JD / 7S 6S 5S 4S / 4H 3H / ",
        "4C KH 5D 5H QD JC 3C 4C QH 3C TC QH 2C KH 6D 5C TD KC KD QS KD 9H KS 8H 7H",
        C=(2, 1),
        S=(10, 0),
        H=(6, 1),
        D=(9, 4),
    )
    ours = analysed(view := position.view(), "w-f w-f w-1 w-f 5-f 5-f 1-f w-1 w-5 draw")
    contrast = Contrast.up_to_worst_move(view, ours, find_rival(view, ours))
    reason = name_rival(replace(contrast, played=None))
    assert "put the other K♦ from the waste in a space" in reason


@pytest.mark.parametrize(
    ("other", "wins", "games", "words"),
    [
        ("w-2 draw", (200, 100), 400, "Drawing is better: it wins about 25 more games in 100.$"),
        ("w-2 draw", (53, 49), 100, "Drawing is probably better, by about 4 wins in 100 games.$"),
        ("w-2 draw", (200, 200), 400, "in a space, you win about as often. Either is fine.$"),
        ("w-2 draw", (204, 200), 400, "about as often. Either is fine.$"),
        ("w-2 draw", (11, 10), 20, "no sure difference shows. Either is fine.$"),
        ("w-2 draw", (100, 200), 400, "about 25 more games in 100. .* that is the better choice.$"),
        ("w-2 draw", (398, 398), 400, "the game is as good as won.$"),
        ("w-2 draw", (0, 0), 400, "^Little hope is left.* Play on"),
        ("3-1 draw", (200, 200), 400, "if you first put 8♠ on 9♠: .* leave it for now.$"),
        ("3-1 draw", (100, 200), 400, "if you first put 8♠ on 9♠: .* leave it for now.$"),
    ],
)
def test_the_figures_decide_the_verdict(other, wins, games, words):
    assert re.search(words, said(contrast_of(SPACE, "draw", other, wins, games)))


@pytest.mark.parametrize(
    ("wins", "name"), [((200, 100), "spaces"), ((204, 200), None), ((100, 200), None)]
)
def test_a_principle_is_named_only_where_the_figures_bear_it_out(wins, name):
    assert said(contrast_of(SPACE, "draw", "w-2 draw", wins)).page == name


def test_a_loss_links_to_its_page_where_several_terms_would_each_decide():
    (game := ft.Game(27)).play("draw 5-2")
    reason = ft.hint(game).reason
    assert "you miss the space" in reason
    assert (reason.principle, reason.page) == (None, "spaces")
    critique = search.complete(judge(game.view(), line("3-2")))
    assert critique.question(3).page == critique.reason.page == "spaces"


@pytest.mark.parametrize(
    ("ours", "other", "words"),
    [
        ("draw", "w-2 draw", "This goes against “Make a space, and keep it”. Move 8♥"),
        ("w-2 draw", "draw", "“Make a space, and keep it” points to this, but fails here. Draw."),
    ],
)
def test_a_principle_is_no_order_to_play_the_worse_plan(ours, other, words):
    contrast = contrast_of(among_idle("KH 9S / ", waste="8H"), ours, other)
    reason = PlanProgress(contrast.other).advise(_why_not_first(contrast, odds=False))
    assert reason.startswith(words)
    assert reason.page == "spaces"


@pytest.mark.parametrize(
    ("columns", "ours", "other", "words"),
    [
        ("8S / KH 9S", "1-2 draw", "draw", "empty column 1: move 8♠ onto 9♠, then draw."),
        ("8S / KH 9S / 2H JH / 4H QH", "1-2 draw", "3-4 1-2 draw", "move 8♠ onto 9♠, then draw."),
        ("2H JH / 4H QH", "draw", "1-2 draw", "just draw."),
        ("8S / KH 9S / 2H JH / 4H QH", "draw", "3-4 draw", "leave that out."),
    ],
)
def test_the_remedy_names_only_what_sets_the_better_plan_apart(columns, ours, other, words):
    contrast = contrast_of(among_idle(columns), ours, other)
    assert criticise(contrast, contrast.other).endswith(f"Better to {words}")


@pytest.mark.parametrize(
    ("columns", "other", "name", "words"),
    [
        ("KH 8S / 2H 9S", "1-2 draw", "wait", "you commit before the next card is seen"),
        ("KH 8S / QH 9S / 2H 8S", "1-2 draw", None, "the other 8♠, in column 3, has no 9♠"),
        ("KH 8S / QH 9S / 8S 2H", "1-2 draw", "wait", "the other 8♠, in column 3, has no 9♠"),
        ("KH 8S / 9S / QH TS", "1-2 draw", None, "If you first put 8♠ on 9♠"),  # 9♠ can leave
        ("KH 8S / ", "1-2 draw", None, "you are left with no space"),
    ],
)
def test_to_wait_is_not_the_advice_for_a_wrong_twin_or_a_lost_space(
    columns, other, name, words, monkeypatch
):
    monkeypatch.setattr("ft_widget.coach.contrasts.deciding_principle", lambda *_: "wait")
    reason = said(contrast_of(among_idle(columns), "draw", other))
    assert (reason.principle, words in reason) == (name, True)


@pytest.mark.parametrize(("other", "is_named"), [("1-2 draw", False), ("draw", True)])
def test_an_aim_that_the_rival_reaches_too_is_left_out(other, is_named, monkeypatch):
    contrast = contrast_of(among_idle("2H 8S / KH 9S", waste="7S"), "1-2 w-2 draw", other)
    monkeypatch.setattr(hints, "_against_rival", lambda *_: contrast)
    assert ("Free 2♥" in explained(contrast.view, "1-2 w-2 draw")) == is_named


def test_with_little_hope_it_names_a_card_that_must_be_reached():
    table = among_idle("KH 9S / ", waste="QS 2H QD 5D 8H")
    words = said(contrast_of(table, "draw", "w-2 draw", (0, 0)))
    assert "you must reach 2♥, which now lies under 3 cards in the waste" in words


@pytest.mark.parametrize(
    ("table", "plan", "key"),
    [(among_idle("KH"), "draw", "no_move"), (SPACE, "w-2 draw", "no_choice")],
)
def test_a_plan_with_no_rival_says_so(table, plan, key, monkeypatch):
    monkeypatch.setattr(hints, "_outlook", lambda *_: made_up(200))
    assert why_without_rival(table.view(), analysed(table, plan)).reason() == say(f"reasons.{key}")


@pytest.mark.parametrize(
    ("moves", "words"),
    [("draw", "draw now"), ("3-1", "move 8♠ onto 9♠"), ("3-1 w-2", say("rivals.these"))],
)
def test_a_try_is_named_unless_it_has_several_gestures(moves, words):
    assert words in name_try(analysed(SPACE, moves))


TWO_BUILDS = among_idle("KH 8S / QH 9S / KS 4H / QS 5H")


def test_a_rival_is_not_named_by_its_last_move_where_an_earlier_one_may_do_the_harm():
    whole = contrast_of(TWO_BUILDS, "draw", "1-2 3-4 draw")
    contrast = replace(whole, played=analysed(TWO_BUILDS, "1-2 3-4"))
    assert name_rival(contrast) == "make other moves, starting with 8♠ onto 9♠"


def test_level_figures_are_given_for_the_whole_rival():
    table = among_idle("KH 8S / QH 9S", waste="7S")
    whole = contrast_of(table, "draw", "1-2 w-2 draw", (200, 200))
    words = said(replace(whole, played=analysed(table, "1-2")))
    assert "other moves, starting with 8♠ onto 9♠, you win about as often" in words


def test_a_move_that_spends_a_space_and_loses_is_not_just_said_to_gain_nothing():
    contrast = contrast_of(among_idle("KH 8S / "), "draw", "1-2 draw", (53, 49), 100)
    vars(contrast).update(principle=None)
    assert "you are left with no space" in said(contrast)


def test_to_wait_is_not_the_advice_where_every_next_card_loses(monkeypatch):
    monkeypatch.setattr(Contrast, "fatal_cards", [ft.Card("2S"), ft.Card("3S")])
    assert contrast_of(among_idle("KH 8S / 2H 9S"), "draw", "1-2 draw").principle is None


def test_with_no_win_and_no_luck_left_it_does_not_say_to_play_on():
    view = cautious(871006, 145).view()
    words = hints.why_little_hope(view, analysed(view, "draw"), made_up(0)).reason()
    assert words.endswith("Take moves back, or start a new game.")
