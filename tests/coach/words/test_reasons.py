import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.coach import describe
from ft_widget.coach.words.reasons import explain
from ft_widget.engine import label, move_run, table_of
from ft_widget.texts import translate
from tests.tables import positions, set_up

IDLE = ["KC KC", "JC JC", "9C 9C", "7C 7C", "KD KD", "JD JD", "9D 9D", "7D 7D", "5C 5C", "3C 3C"]


def table(columns, **others):
    return table_of(set_up("/".join([*columns.split("/"), *IDLE][:10]), **others))


def reason(columns, line, **others):
    return explain(table(columns, **others), [ft.Move(move) for move in line.split()])


def test_a_plan_is_told_with_what_it_gains_in_both_languages():
    text = reason("KS TS / KH QH / 4D 9S", "3-1 3-f w-3", waste="2H", D=(3, 3))
    assert text == (
        "Move 9♠ onto 10♠, then 4♦ home, then 2♥ to column 3."
        " That empties column 3, so 2♥ need not be buried."
    )
    assert translate(text, "nb") == (
        "Legg spar 9 på spar 10, så ruter 4 på grunnbunken, så hjerter 2 i kolonne 3."
        " Det tømmer kolonne 3, slik at hjerter 2 ikke blir begravd."
    )


@pytest.mark.parametrize(
    ("columns", "line", "others", "words"),
    [
        ("KH AS", "1-f", {}, "An ace is never needed"),
        ("KH 3S", "1-f", {"S": (2, 2)}, "3♠ is safe to send"),
        ("KH 9S", "w-1", {"waste": "8S"}, "8♠ would be buried by the next card"),
        ("KH 9S", "w-1 w-1", {"waste": "7S 8S"}, "digs 2 cards out of the waste"),
        ("2H 8S / KH 9S", "1-2", {}, "That frees 2♥."),
        ("8S / 7S / KH 9S", "1-3 2-3", {}, "That empties columns 1 and 2."),
        ("8S / KH 9S / QS KS", "1-2 3-1", {}, "clears column 1 for K♠"),
        ("QH JH 8S / KH 9S", "1-2", {}, "puts all of column 1 in sequence"),
        ("6H QH 8S / KH 9S", "1-2", {}, "That uncovers Q♥."),
    ],
)
def test_gains(columns, line, others, words):
    assert words in reason(columns, line, **others)


@pytest.mark.parametrize(
    ("columns", "line", "others", "words"),
    [
        ("KH 5S", "draw", {"S": (4, 0)}, "5♠ could go home, but stays as a place for 4♠."),
        ("KH 5S / QH 4S", "2-1", {"S": (4, 0)}, "5♠ could go home at once, but is needed first"),
        ("KH 5S", "draw", {"S": (4, 0), "waste": "5S 9H"}, "that place is kept for its twin."),
        ("2H 9S", "draw", {"waste": "8S"}, "8♠ could go on 9♠, but would bury 2♥ deeper."),
        ("KH 9S / 8S QH", "draw", {"waste": "8S"}, "kept for its twin in column 2."),
        ("KH 9S", "draw", {"waste": "8S"}, "would make column 1 harder to empty."),
        ("KH 9S / QH 8S", "draw", {}, "that can wait"),
        ("", "draw", {"waste": "KS"}, "Keep column 1 empty"),
        ("2H 8S / QH 8S / KH 9S", "1-3", {}, "Of the two 8♠, this is the one that blocks 2♥."),
        ("QH 8S / KH 9S", "w-2", {"waste": "8S"}, "Its twin can wait"),
        ("KH 9S", "draw", {}, "Draw. No card can move."),
    ],
)
def test_it_says_why_it_passes_over_an_obvious_move(columns, line, others, words):
    assert words in reason(columns, line, **others)


def test_a_run_through_spaces_is_one_step():
    start = table("KH 8S 7S 6S 5S / QH 9S / / ")
    assert describe(start, move_run(start, "1", "2", 4)) == "Move the run 8♠–5♠ onto 9♠."


def test_twins_are_told_apart():
    text = describe(table("KH 8S / QH 9S / JH 9S", waste="8S"), [ft.Move("w-3")])
    assert text == "Move 8♠ from the waste onto 9♠ in column 3."
    assert reason("KH AS / QH AS", "1-f 2-f").startswith("Move A♠ and its twin home.")


def test_a_long_line_is_cut_short_and_counted():
    text = reason("4S 3S 2S AS / 7H 8H / KH 9H", "1-f 1-f 1-f 1-f 2-3 2-3 3-1 3-2 draw")
    assert text.startswith(
        "Move A♠ and 3 more cards home, then 8♥ onto 9♥, then 7♥ onto 8♥,"
        " and go on for 2 more moves."
    )


@settings(max_examples=300, deadline=None)
@given(positions, st.randoms(use_true_random=False), st.integers(1, 12))
def test_any_line_gets_a_short_reason_whose_claims_hold(start, rng, length):
    line, end = [], start
    while len(line) < length and "draw" not in line and (moves := end.legal_moves()):
        line.append(rng.choice(moves))
        end = end if line[-1] == "draw" else end.after(line[-1])
    if not line:
        return
    text = explain(table_of(start), line)
    assert len(text) < 330
    assert not re.search("[♣♠♥♦{]|column", translate(text, "nb"))
    assert ("wins the game" in text) == (end.status == "won")
    for number in re.findall(r"Keep column (\d+) empty", text):
        assert not end.pile(number)
    for count in re.findall(r"digs (\d+) cards", text):
        assert len(start.waste) - len(end.waste) == int(count)
    for card in re.findall(r"(\S+) could go home", text):
        homeward = [(at, m) for at in (start, end) for m in at.legal_moves() if m.target == "f"]
        assert card in [label(at.top(move.source)) for at, move in homeward]
