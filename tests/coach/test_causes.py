"""What a reason says that the worse plan loses. The results are made up, so no search runs."""

import re
from dataclasses import replace

import pytest

import ft_widget as ft
from ft_widget.coach import count_changes
from ft_widget.coach.differences import Consequence, Event
from ft_widget.coach.reasons import criticise, name_rival, why_not_trap
from ft_widget.texts import say
from tests.coach.cases import among_idle, analysed, contrast_of, said


def consequence(kind):
    return Consequence(Event(kind), 8, 0.5, 0.2)


@pytest.mark.parametrize(
    ("columns", "waste", "ours", "other", "words"),
    [
        ("KH 9S / ", "8H", "draw", "w-2 draw", "you are left with no space"),
        ("KH 9S / / ", "8H", "draw", "w-2 draw", "you have fewer spaces: 1, not 2"),
        ("8S / KH 9S", "", "1-2 draw", "draw", "you miss the space in column 1"),
        ("KH 9S", "8S", "w-1 draw", "draw", "If you draw now, 8♠ stays in the waste"),
        ("KH 9S", "7S 8S", "w-1 w-1 draw", "w-1 draw", "Otherwise 7♠ stays in the waste"),
        ("KH 9S", "7S 8S", "w-1 w-1 draw", "draw", "2 more cards stay in the waste, 7♠ among"),
        ("2H 8S / QH 8S / KH 9S", "", "1-3 draw", "2-3 draw", "2♥ stays buried in column 1"),
        ("2H 8S / KH 9S", "", "draw", "1-2 draw", "no 9♠ lies on top to take the 8♠"),
    ],
)
def test_it_says_what_the_other_plan_loses_on_the_table(columns, waste, ours, other, words):
    assert words in said(contrast_of(among_idle(columns, waste=waste), ours, other))


@pytest.mark.parametrize(
    ("name", "columns", "waste", "ours", "other", "words"),
    [
        ("spaces", "KH 9S / ", "8H", "draw", "w-2 draw", "no space, and get only one more card"),
        ("waste", "KH 9S", "8S", "w-1 draw", "draw", "8♠ stays in the waste."),
        ("rescue", "KH 4S", "3S", "w-1 draw", "draw", "3♠ stays in the waste, where it holds up"),
        ("rescue", "KH 9S", "8S 8S", "w-1 draw", "draw", "both copies of 8♠ stay"),
        ("ladders", "KH 9S", "7S QH 8S", "draw", "w-1 draw", "8♠ no longer waits in the waste"),
        ("breaks", "2H 8S / KH 9S", "", "1-2 draw", "draw", "2♥ stays buried in column 1"),
        ("doors", "2H 8S / KH 9S", "", "draw", "1-2 draw", "no 9♠ lies on top to take the 8♠"),
        ("exits", "QH KS / ", "8H", "w-2 draw", "1-2 draw", "9♥ still in the stock could take 8♥"),
        ("exits", "KH 9S / ", "8H", "w-2 draw", "draw", "could take 8♥ back out of it"),
        ("borrow", "AS 9H / ", "", "1-2 1-f draw", "draw", "9♥ in a space to free A♠, and wins"),
        ("switch", "9S 8S / KH 9S", "", "1-2 draw", "draw", "moves 8♠ to the other 9♠"),
        ("wait", "2H 8S / KH 9S", "", "draw", "1-2 draw", "commit before the next card is seen"),
    ],
)
def test_each_principle_is_applied_to_the_table(name, columns, waste, ours, other, words):
    table = among_idle(columns, waste=waste)
    vars(contrast := contrast_of(table, ours, other)).update(principle=name)
    reason = said(contrast)
    assert (reason.principle, reason.page) == (name, name)
    assert re.match(f"{say(f'leads.{name}')} .*{words}", reason)
    vars(turned := contrast_of(table, other, ours)).update(principle=None, exception=name)
    reason = said(turned)
    assert (reason.principle, reason.page, reason[:10]) == (None, name, "Exception:")


def test_an_exception_says_what_tempts_and_what_it_costs():
    contrast = contrast_of(among_idle("KH 9S / ", waste="8H"), "w-2 draw", "draw")
    assert "you keep a space, but 8♥ stays in the waste" in said(contrast)


def test_a_great_loss_is_not_put_down_to_one_unseen_card():
    contrast = contrast_of(among_idle("KH 8S / 2H 9S"), "draw", "1-2 draw", (390, 0))
    assert contrast.principle == "wait"
    assert "commit" not in said(contrast)


def test_what_one_move_would_free_is_no_matter_of_chance(monkeypatch):
    def shares(_, plan):
        yield 0
        return [{Event("free", ft.Card("2H"), "2", 0): float(plan.only_draws)}] * 2

    monkeypatch.setattr("ft_widget.coach.differences._event_shares", shares)
    for columns, is_named in ("KH 8S / 2H 9S", True), ("KH 8S / 2H 9S / QH TS", False):
        contrast = replace(contrast_of(among_idle(columns), "draw", "1-2 draw"))
        assert bool(contrast.consequence) == is_named


def test_a_card_of_the_waste_may_take_the_place_that_its_twin_needs():
    contrast = contrast_of(among_idle("KH 9S / 8S QH", waste="8S"), "draw", "w-1 draw")
    assert "the other 8♠, in column 2, has no 9♠ to go on" in said(contrast)


@pytest.mark.parametrize(
    ("columns", "waste", "other", "words"),
    [
        ("KH 2S / AS / QH 3S", "", "2-f 1-f draw", "take the A♠"),  # an ace goes home
        ("KH 9S", "8S", "w-1 draw", "take the 8♠"),  # the door is for the refused card's twin
        ("KH 9S", "7S 8S", "w-1 draw", "no longer waits"),  # 7♠ can follow at once
        ("KH 9S", "7S QH QH TH TH 6H 6H 4H 4H 8S", "w-1 draw", "no longer waits"),  # out of reach
    ],
)
def test_no_door_or_ladder_is_named_that_would_not_help(columns, waste, other, words):
    contrast = contrast_of(among_idle(columns, waste=waste), "draw", other)
    assert words not in said(contrast)
    assert not contrast.showing("ladders")


def test_an_exception_is_about_the_players_own_move():
    table = among_idle("2H 8S / KH 9S / 4H QH", waste="JH")
    whole = contrast_of(table, "draw", "1-2 w-3 draw")
    assert whole.exception == "waste"
    assert replace(whole, played=analysed(table, "1-2")).exception is None


def test_no_exception_to_keeping_a_space_heads_the_advice_to_make_one():
    table = among_idle("8S / KH 9S / ", waste="QH 4H")
    assert contrast_of(table, "1-2 w-1 w-3 draw", "draw").exception != "spaces"


@pytest.mark.parametrize(("pile", "is_named"), [("2", True), ("3", False)])
def test_an_event_is_named_only_in_a_column_that_the_rival_leaves_longer(
    pile, is_named, monkeypatch
):
    def shares(_, plan):
        yield 0
        return [{Event("empty", pile=pile): float(plan.only_draws)}] * 2

    monkeypatch.setattr("ft_widget.coach.differences._event_shares", shares)
    contrast = replace(contrast_of(among_idle("2H 8S / KH 9S"), "draw", "1-2 draw"))
    assert bool(contrast.consequence) == is_named


def test_a_twin_that_stays_in_the_waste_is_called_the_other():
    contrast = contrast_of(among_idle("KH 9S / QH 8S", waste="8S"), "w-1 draw", "2-1 draw")
    assert " the other 8♠ stays in the waste" in said(contrast)


def test_what_follows_later_is_the_cause_where_the_table_shows_none():
    table = among_idle("2H 8S / KH 9S")
    contrast = contrast_of(table, "draw", "1-2 draw", consequence=consequence("space"))
    assert "the chance of having a space after 8 draws is 20%, not 50%." in said(contrast)


def test_a_loss_that_the_player_could_still_avoid_is_not_stated_as_certain():
    table = among_idle("KH 9S / QH AH", waste="8S")
    contrast = contrast_of(table, "w-1 draw", "2-f draw")
    assert "as well as you can" not in said(contrast)
    unfinished = replace(contrast, played=analysed(table, "2-f"))
    vars(unfinished)["consequence"] = None
    assert "and end the turn as well as you can, " in said(unfinished)


@pytest.mark.parametrize(
    ("columns", "waste", "ours", "other", "event", "theme"),
    [
        ("2H 8S / QH 8S / KH 9S", "", "1-3 draw", "2-3 draw", "", "wrong twin"),
        ("KH AS / QH 2S", "", "1-f draw", "1-f 2-f draw", "", "home too soon"),
        ("KH 9S / ", "8S", "w-1 draw", "w-2 draw", "", "space wasted"),
        ("2H 8S / KH 9S", "", "1-2 draw", "draw", "", "buried card"),
        ("2H 8S / KH 9S", "", "draw", "1-2 draw", "", "built too soon"),
        ("8S / KH 9S", "", "1-2 draw", "draw", "", "space missed"),
        ("KH 9S", "8S", "w-1 draw", "draw", "", "left in the waste"),
        ("KH 9S", "8S", "w-1 draw", "draw", "space", "left in the waste"),
        ("QH 9S 8S / KH 9S", "", "1-2 draw", "draw", "space", "space missed"),
        ("QH 9S 8S / KH 9S", "", "1-2 draw", "draw", "", None),
        ("KH 9S", "", "draw", "draw", "", None),
    ],
)
def test_a_mistake_gets_its_theme(columns, waste, ours, other, event, theme):
    contrast = contrast_of(
        among_idle(columns, waste=waste), ours, other, consequence=event and consequence(event)
    )
    assert contrast.theme == theme


def test_a_column_that_is_filled_again_is_no_cause():
    contrast = contrast_of(among_idle("8S / KH 9S", waste="4H"), "1-2 w-1 draw", "draw")
    assert "not emptied" not in said(contrast)


def test_the_cause_and_the_aim_do_not_name_different_columns():
    table = among_idle("8S / KH 9S / 4H / QH 5H", waste="KS")
    contrast = contrast_of(table, "1-2 w-1 3-4 draw", "draw")
    assert (
        len(
            set(re.findall(r"(?:space in|empty) column (\d+)", criticise(contrast, contrast.other)))
        )
        == 1
    )


def test_a_twin_beneath_the_place_is_not_said_to_lose_it():
    contrast = contrast_of(among_idle("8S QH 9S", waste="8S"), "draw", "w-1 draw")
    assert "to go on" not in said(contrast)


@pytest.mark.parametrize(("column", "is_named"), [("QH 9S", True), ("KS KH QS QH 9S", False)])
def test_only_a_short_column_is_said_to_grow(column, is_named):
    contrast = contrast_of(among_idle(column, waste="8S"), "draw", "w-1 draw")
    assert any(it.kind == "longer" for it in contrast.losses) == is_named


@pytest.mark.parametrize("is_unfinished", [False, True])
@pytest.mark.parametrize("waste", ["3S", "3S QH 3S", "8S QH 8S"])
def test_the_cause_does_not_repeat_that_a_card_is_left(waste, is_unfinished):
    table = among_idle("KH 4S / QH 9S / KS AH", waste=waste)
    contrast = contrast_of(table, f"3-f w-{1 if '3S' in waste else 2} draw", "3-f draw")
    contrast = replace(contrast, played=analysed(table, "3-f") if is_unfinished else None)
    vars(contrast).update(consequence=None, principle="rescue")
    assert name_rival(contrast).startswith("leave ")
    for reason in said(contrast), why_not_trap(contrast, contrast.other, was_played=False).reason():
        assert re.search(r"you leave [^.]* holds? up", reason)
        assert " stay" not in reason


@pytest.mark.parametrize(("under", "doors", "exception"), [("AH", 0, "breaks"), ("2H", 2, None)])
def test_mended_breaks_are_an_exception_only_if_nothing_else_tempts(
    under, doors, exception, monkeypatch
):
    monkeypatch.setattr("ft_widget.coach.contrasts.misleading_principle", lambda *_: "breaks")
    table = among_idle(f"QH AS 8S / KH 9S / KS {under} 7H 4S JH / QS QH / KS 5S / QS 8H")
    contrast = contrast_of(table, "1-2 draw", "3-4 3-5 3-6 draw")
    assert count_changes(contrast.ours.end, contrast.other.end).get("doors", 0) == doors
    assert contrast.exception == exception
