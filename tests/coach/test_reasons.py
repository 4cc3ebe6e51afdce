"""What hints say, and that it is true of the table."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import describe
from ft_widget.coach.contrasts import Contrast
from ft_widget.coach.instructions import advise
from ft_widget.coach.reasons import name_rival
from ft_widget.engine import move_run
from ft_widget.strategies import AnalysedPlan
from ft_widget.texts import LANGUAGES, translate
from tests.coach.cases import (
    among_idle,
    analysed,
    cautious,
    explained,
    keep_the_space,
    line,
    reshuffled,
)
from tests.tables import after_draws, positions, set_up


def table(columns, **others):
    return among_idle(columns, **others)


def test_a_reason_names_the_rival_the_consequence_and_the_odds_in_both_languages():
    reason = ft.hint(keep_the_space()).reason
    assert re.fullmatch(
        r"Draw. The chance of having a space after 8 draws is then [45]\d%;"
        r" if you first put 8♥ in a space, 1?\d%. The plan wins about [45]\d% against 3\d%.",
        reason,
    )
    assert "hvis du først legger hjerter 8 i en tom kolonne" in translate(reason, "nb")


@pytest.mark.parametrize(
    ("deal", "step", "words"),
    [
        (800213, 12, "empties column 1. If you put 6♦ from column 9 on 7♦ instead"),
        (209, 23, "The chance to free 5♣ in column 3 within 20 draws"),
        (800118, 95, "The chance to empty column 9 within 8 draws"),
        (800103, 36, "Little hope is left: this won 0 of"),
        (800106, 58, "It hardly matters if you"),
        (800100, 5, "if you also put 8♠ on 9♠: that can wait"),
        (102, 44, "The other moves can wait."),
        (113, 118, "The game is as good as won"),
        (103, 138, "the game is proved lost"),
    ],
)
def test_it_says_what_matters(deal, step, words):
    assert words in ft.hint(cautious(deal, step)).reason


@pytest.mark.parametrize(
    ("deal", "step", "words"),
    [
        (800106, 39, "if you go on to put 8♦ from the waste in a space"),
        (800101, 28, "It is not clear which wins more.$"),
        (800101, 181, "That wins the game.$"),
    ],
)
def test_it_blames_the_move_that_does_the_harm_and_claims_no_more(deal, step, words):
    assert re.search(words, ft.hint(cautious(deal, step)).reason)


def test_moves_that_a_draw_would_not_spoil_are_not_called_the_only_choice():
    reason = explained(cautious(800106, 12), "3-9 draw")
    assert reason.endswith("could also wait until after the draw.")


def test_a_card_that_is_covered_is_not_said_to_be_left():
    (game := ft.Game(27)).play("5-2 7-2 draw")
    plan = "w-1 7-1 7-f 7-f 8-7 8-f 7-8 5-8 9-8 9-7 9-5 9-f draw"
    assert "If you cover 4♣ in column 8 with 3♣" in explained(game, plan)


def test_a_loss_is_proved_for_every_order_of_the_last_cards():
    columns = [f"{high}S {low}S" for high, low in ("32", "54", "76", "98", "JT")] * 2
    home = dict.fromkeys("CDH", (13, 13))
    lost = ft.Position(columns, "AS AS KS", "KS QS QS", home)
    assert "proved lost, in whatever order" in ft.hint(lost).reason


def test_the_stocks_order_changes_no_reason():
    for position in keep_the_space(), after_draws(27, 50):
        reason = ft.hint(position).reason
        assert ft.hint(reshuffled(position)).reason == reason


def test_a_reason_is_worked_out_only_when_it_is_read(monkeypatch):
    asked, playing = [], search.run_rollouts
    monkeypatch.setattr(search, "run_rollouts", lambda *given: asked.append(1) or playing(*given))
    ft.play_out(27, lambda view: ft.hint(view, "planner"), max_moves=40)
    hint = ft.hint(keep_the_space())
    assert not asked
    assert hint.reason
    assert asked


@pytest.mark.parametrize(
    ("columns", "others", "ours", "other", "words"),
    [
        ("KH 9S", {"waste": "8S"}, "w-1 draw", "draw", "draw now"),
        ("KH 9S", {"waste": "8S"}, "draw", "w-1 draw", "first put 8♠ on 9♠"),
        ("KH AS / QH 2S", {}, "1-f draw", "1-f 2-f draw", "also send 2♠ home"),
        ("KH AS / QH 2S", {}, "1-f 2-f draw", "1-f draw", "leave 2♠ in column 2"),
        ("2H 8S / QH 8S / KH 9S", {}, "1-3 draw", "2-3 draw", "put 8♠ from column 2 on 9♠ instead"),
        ("KH 9S / ", {"waste": "8S"}, "w-1 draw", "w-2 draw", "put 8♠ in a space instead"),
    ],
)
def test_it_names_where_two_plans_part(columns, others, ours, other, words):
    view = table(columns, **others).view()
    assert name_rival(Contrast.of(view, analysed(view, ours), analysed(view, other))) == words


def test_a_run_through_spaces_is_one_step():
    start = table("KH 8S 7S 6S 5S / QH 9S / / ")
    assert describe(start, move_run(start, "1", "2", 4)) == "Move the run 8♠–5♠ onto 9♠."


def test_a_run_that_the_board_would_refuse_is_not_called_one():
    start = table("KH 9S 8S / QH 9S / JH TS")
    assert "run" not in describe(start, line("1-2 1-3 2-3"))


def test_twins_are_told_apart():
    text = describe(table("KH 8S / QH 9S / JH 9S", waste="8S"), line("w-3"))
    assert text == "Move 8♠ from the waste onto 9♠ in column 3."
    assert describe(table("KH AS / QH AS"), line("1-f 2-f")) == "Move A♠ and its twin home."


def test_a_card_is_not_called_uncovered_while_its_twin_is_covered():
    assert advise(analysed(table("KH 9S 8S / QH 9S"), "1-2 draw")) == "Move 8♠ onto 9♠, then draw."


def test_a_long_plan_opens_with_its_first_part():
    start = table("4S 3S 2S AS / 7H 8H / KH 9H")
    text = advise(analysed(start, "1-f 1-f 1-f 1-f 2-3 2-3 3-1 3-2 draw"))
    assert text.startswith("Empty column 1 (part 1 of 2): move 4 cards home (A♠ first), then 8♥")


@settings(max_examples=300, deadline=None, derandomize=True)
@given(positions, st.randoms(use_true_random=False), st.integers(1, 12))
def test_any_line_gets_short_words_whose_aims_hold(start, rng, length):
    moves, tables = [], [start]
    while len(moves) < length and "draw" not in moves and (legal := tables[-1].legal_moves()):
        moves.append(rng.choice(legal))
        tables += [] if moves[-1] == "draw" else [tables[-1].after(moves[-1])]
    if not moves:
        return
    text = advise(AnalysedPlan(start, tuple(moves)))
    assert all(len(translate(text, language)) <= 240 for language in LANGUAGES)
    assert not re.search("[♣♠♥♦{]|column", translate(text, "nb"))
    assert "more moves" not in text
    for number in re.findall(r"[Ee]mpty column (\d+)", text):
        assert start.pile(number)
        assert any(not it.pile(number) for it in tables)
    for count in re.findall(r"[Dd]ig (\d+) cards", text):
        assert len(start.waste) - len(tables[-1].waste) >= int(count)
    for card in re.findall(r"(?:[Ff]ree|[Uu]ncover) (\w+[♣♠♥♦])", text):
        assert any(card == column[-1].label for it in tables[1:] for column in it.tableau if column)


def test_a_rival_that_must_first_uncover_its_card_is_not_called_a_first_move():
    game = ft.Game(3)
    game.play("6-f draw")
    assert "if you go on to put 8♥ on 9♥" in ft.hint(game).reason


def test_a_rival_is_not_blamed_for_what_it_could_still_do_at_once():
    columns = (
        "9C JC 3D / 6H AS 2S KH / AH 5H 7H QD / 9S 6C 9D 2H / AC 3S 7C TH / 3C AC 4C"
        " / JS 7S QH 7S / TC KC JH 5S / 8H 6C 8H 9H / KS QS JC 9H"
    )
    reason = ft.hint(set_up(columns, "4H TS QC TH", S=(1, 0), D=(2, 1))).reason
    assert ("put 9♥" in reason, "free 6♣" in reason) == (True, False)


def test_a_pile_in_a_list_is_of_one_card():
    start = table("KH 2S / QH 2S", waste="AS")
    assert describe(start, line("w-f 1-f")) == "Move A♠ and 2♠ (column 1) home."
