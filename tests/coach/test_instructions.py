"""The words for what to play, and that they are true of the table."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ft_widget.coach import PlanProgress, describe_played
from ft_widget.coach.instructions import Why, name_aim, openings
from ft_widget.engine import move_run
from ft_widget.strategies import AnalysedPlan
from ft_widget.texts import LANGUAGES, Phrase, translate
from tests.coach.cases import (
    FIRST,
    STEP_1,
    STEP_16,
    STEP_28,
    THROUGH_A_SPACE,
    TWO_COLUMNS,
    among_idle,
    analysed,
    line,
)
from tests.tables import positions, set_up


def describe(table, moves):
    return PlanProgress.of(table, tuple(moves)).instruct(with_aim=False)


def advise(plan, *wordings):
    return PlanProgress(plan).advise(Why(wordings)) if wordings else PlanProgress(plan).words


def followed(table, moves):
    """The progress before each move of a plan."""
    found = [PlanProgress.of(table, line(moves))]
    while progress := found[-1].after(found[-1].rest[:1]):
        found.append(progress)
    return found


@pytest.mark.parametrize("length", range(0, 260, 20))
def test_the_words_name_every_arrow_and_the_aim_however_long_the_reason_is(length):
    plan = analysed(STEP_1, FIRST)
    text = advise(plan, Phrase("x" * length + "!"), Phrase("y" * 40 + "!"))
    assert re.match(r"Empty column 7 \(part 1 of 2\): move 5♦.*Q♥.*4♦ from column 7.*!", text)
    norwegian = translate(text, "nb")
    assert re.match("Tøm kolonne 7.*ruter 5.*hjerter dame.*ruter 4 fra kolonne 7.*!", norwegian)
    assert max(len(text), len(norwegian)) <= 240
    assert openings(plan)[-1] == "empty column 7, starting with 5♦ onto 6♦."
    assert "(part 2 of 2)" in openings(plan, line("5-2 w-1 7-2 draw"))[0]


def test_the_places_that_the_arrows_show_give_way_first_and_then_the_fuller_wording():
    plan, first, second = analysed(STEP_1, FIRST), Phrase("x" * 140), Phrase("y" * 20)
    assert advise(plan, first, second) == f"{PlanProgress(plan).words} {first}"
    brief = "Empty column 7 (part 1 of 2): move 5♦, then Q♥, then 4♦ from column 7."
    assert advise(plan, longer := Phrase("x" * 160), second) == f"{brief} {longer}"
    assert advise(plan, Phrase("x" * 200), second) == f"{PlanProgress(plan).words} {second}"


@pytest.mark.parametrize(
    ("table", "moves", "column", "until"),
    [(STEP_16, THROUGH_A_SPACE, 9, 8), (STEP_28, TWO_COLUMNS, 3, 12)],
    ids=["a space that is won back", "a column that is filled again"],
)
def test_the_small_hint_and_the_words_keep_one_aim_until_it_is_reached(table, moves, column, until):
    steps = followed(table, moves)
    for progress in steps[:until]:
        assert progress.nudges[0] == f"Aim: empty column {column}."
        assert progress.words.startswith(f"Empty column {column} (part ")
    assert steps[until].remaining.table.pile(str(column)) == ()
    assert steps[until].aim.kind == "save"


def test_parts_and_arrows_keep_their_numbers_also_in_another_order():
    steps = followed(STEP_1, FIRST)
    assert [it.stage.first_arrow for it in steps] == [1, 2, 3, 1, 2, 2, 3]
    assert [it.words[21] for it in steps[:-1]] == [*"111222"]
    swapped = steps[0].after(line("w-1"))
    assert (swapped.stage.first_arrow, swapped.rest) == (2, ("5-2", *steps[2].rest))
    assert swapped.after(line("5-2 7-2")).words == steps[3].words


def test_a_run_through_spaces_is_one_step():
    start = among_idle("KH 8S 7S 6S 5S / QH 9S / / ")
    assert describe(start, move_run(start, "1", "2", 4)) == "Move the run 8♠–5♠ onto 9♠."


def test_a_run_that_the_board_would_refuse_is_not_called_one():
    start = among_idle("KH 9S 8S / QH 9S / JH TS")
    assert "run" not in describe(start, line("1-2 1-3 2-3"))


def test_twins_are_told_apart():
    text = describe(among_idle("KH 8S / QH 9S / JH 9S", waste="8S"), line("w-3"))
    assert text == "Move 8♠ from the waste onto 9♠ in column 3."
    assert describe(among_idle("KH AS / QH AS"), line("1-f 2-f")) == "Move A♠ and its twin home."


def test_a_pile_in_a_list_is_of_one_card():
    start = among_idle("KH 2S / QH 2S", waste="AS")
    assert describe(start, line("w-f 1-f")) == "Move A♠ and 2♠ (column 1) home."


def test_a_card_is_not_called_uncovered_while_its_twin_is_covered():
    assert (
        advise(analysed(among_idle("KH 9S 8S / QH 9S"), "1-2 draw"))
        == "Move 8♠ onto 9♠, then draw."
    )


def test_a_long_plan_opens_with_its_first_part():
    start = among_idle("4S 3S 2S AS / 7H 8H / KH 9H")
    text = advise(plan := analysed(start, "1-f 1-f 1-f 1-f 2-3 2-3 3-1 3-2 draw"))
    assert text.startswith("Empty column 1 (part 1 of 2): move 4 cards home (A♠ first), then 8♥")
    assert "Empty" not in PlanProgress(plan).instruct(with_aim=False)


def test_cards_that_are_dug_out_are_not_counted_twice():
    position = set_up(
        "9D / 6S / JD TS 6H / 3D / 6S KH QH JH TH"
        " / KC 7D 8C TH 9H 8H / QC JC TC 9C /  / 9C 5S 5H KS QS JS TS 9S 8S / QH",
        "4H 6D TD 7H 7C 4D 8S KD QS 4H 7C 4S TC QD 8H TD 6C QD JC 8C"
        " 5D 9S 5S 7H 7S JS KH 9H KS KC JD QC 3S 6H JH KD 5H 8D",
        C=(6, 5),
        S=(4, 2),
        H=(3, 3),
        D=(9, 1),
    )
    reason = advise(analysed(position, "w-1 6-8 6-5 8-5 w-3 w-8 w-10 6-10 6-7 6-1 draw"))
    assert reason.lower().count("cards out of the waste") == 1


@settings(max_examples=200, deadline=None, derandomize=True)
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
    steps = followed(start, " ".join(moves))
    for now, then in pairwise(steps):
        assert now.aim.is_obvious or name_aim(now.aim).lower() in now.words.lower()
        assert now.aim.is_obvious or name_aim(now.aim) in now.nudges[0]
        assert all(gesture.cards[0].label in now.words for gesture in now.stage.gestures)
        if now.aim.kind == "empty" and then.aim != now.aim:
            assert not then.remaining.table.pile(str(now.aim.number))
    for number in re.findall(r"[Ee]mpty column (\d+)", text):
        assert start.pile(number)
        assert any(not it.pile(number) for it in tables)
    for count in re.findall(r"[Dd]ig (\d+) cards", text):
        assert len(start.waste) - len(tables[-1].waste) >= int(count)
    for card in re.findall(r"(?:[Ff]ree|[Uu]ncover) (\w+[♣♠♥♦])", text):
        assert any(card == column[-1].label for it in tables[1:] for column in it.tableau if column)


def test_the_words_follow_a_player_who_uses_another_space_and_end_for_one_who_strays():
    position = among_idle("2H 9S / / ", waste="AH")
    progress = PlanProgress.of(position, line("w-f 1-2 1-f draw"))
    assert progress.after(line("w-f 1-3")).words == "Empty column 1: move 2♥ home, then draw."
    assert progress.after(line("1-2")).rest == ("w-f", "1-f", "draw")
    assert progress.after(line("w-2")) is None


def test_a_plan_that_moves_a_lone_card_to_another_space_comes_to_an_end():
    progress = PlanProgress.of(among_idle("QS / / 2H KS"), line("1-2 3-1 2-1 draw"))
    assert progress.after(line("1-2")).rest == line("3-1 2-1 draw")


def test_a_run_that_is_begun_still_shows_at_most_three_arrows():
    start = among_idle("KH 8S 7S 6S 5S / QH 9S / / ")
    moves = tuple(move_run(start, "1", "2", 4))
    whole = PlanProgress.of(start, (*moves, *line("draw")))
    assert (len(whole.stage.gestures), whole.stage.shows_draw) == (1, True)
    begun = whole.after(moves[:1])
    assert (len(begun.stage.gestures), begun.stage.shows_draw) == (3, False)
    assert begun.stage.line == moves[1 : 1 + len(begun.stage.line)]


def test_the_nudges_for_a_draw_name_no_card():
    progress = PlanProgress.of(among_idle("KH"), line("draw"))
    assert ("stock" in progress.nudges[1], progress.words) == (True, "Draw.")


def test_moves_that_were_made_are_named():
    start = among_idle("KH AS / QH 8H / KH 9H")
    assert describe_played(start, line("1-f"), "you") == "You moved A♠ home."


@pytest.mark.parametrize(("columns", "words"), [("KH 9S", "8♠"), ("KH 9S / ", "8♠ onto 9♠")])
def test_a_brief_instruction_says_where_a_card_goes_if_there_is_a_choice(columns, words):
    progress = PlanProgress(analysed(among_idle(columns, waste="8S"), "w-1 draw"))
    assert progress.instruct(brief=True) == f"Move {words}, then draw."


def test_a_card_that_moves_is_told_from_its_twin_that_is_freed():
    progress = PlanProgress(analysed(among_idle("KH 4S / QH 5S / 4S 8H / KS 9H"), "1-2 3-4 draw"))
    assert progress.words.startswith("Free 4♠: move 4♠ from column 1 onto 5♠")


def test_a_card_after_one_that_goes_home_is_given_its_place():
    progress = PlanProgress(analysed(among_idle("KH 9S / QH AH", waste="8S"), "2-f w-1 draw"))
    assert "A♥ home, then 8♠ onto 9♠" in progress.instruct(brief=True)


def test_many_cards_that_go_home_say_which_twin():
    table = among_idle("KH 3S 2S AS / QH 4S / KS 4S")
    words = PlanProgress(analysed(table, "1-f 1-f 1-f 3-f draw")).words
    assert "4 cards home (A♠ first, and 4♠ from column 3)" in words
