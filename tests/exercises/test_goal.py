"""The language of the Goal tag, which is promised for ever."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ft_widget import GameError
from ft_widget.exercises.goal import read_goal
from ft_widget.texts import translate
from tests.tables import endgame, set_up

# Column 10 is empty, and one A♥ is home.
START = set_up("2S AS / 3H / 7D 9C / TC / KC / KC / KS / KS / KH", waste="8C 2H", H=(1, 0))


@pytest.mark.parametrize(
    ("text", "line", "sentence"),
    [
        ("send AS home", "1-f", "Send A♠ home."),
        ("Send ♠️2 home.", "1-f 1-f", "Send 2♠ home."),
        ("send a card home", "w-f", "Send a card home."),
        ("send 3 cards home", "w-f 2-f 1-f", "Send 3 cards home."),
        ("uncover 7♦", "3-4", "Uncover 7♦."),
        ("uncover 8c", "w-2", "Uncover 8♣."),
        ("empty column 3", "3-4 3-10", "Empty column 3."),
        ("empty a column", "1-f 1-f", "Empty a column."),
        ("empty 2 columns", "1-f 1-f w-f 2-f", "Empty 2 columns."),
        ("have 2 empty columns", "1-f 1-f", "End with 2 empty columns."),
        ("play 2 waste cards", "w-f w-3", "Play 2 cards from the waste."),
        ("play one waste card", "draw w-f", "Play a card from the waste."),
        ("uncover 7D,  send AS home", "3-4 1-f", "Uncover 7♦ and send A♠ home."),
        (
            "send AS home and have an empty column",
            "3-10 1-f 10-4",
            "Send A♠ home and end with an empty column.",
        ),
    ],
)
def test_a_goal_is_met_by_the_last_move_of_its_line(text, line, sentence):
    goal, moves = read_goal(text, START), line.split()
    met = [goal.is_met(START.after(moves[:count])) for count in range(len(moves) + 1)]
    assert met == [False] * len(moves) + [True]
    assert goal.text == sentence


def test_win():
    start = endgame(0, 1)
    goal = read_goal("WIN", start)
    assert (goal.min_moves(start), goal.min_moves(start.after("1-f"))) == (1, 0)
    assert (goal.text, translate(goal.text, "nb")) == ("Win the game.", "Få kabalen til å gå opp.")


def test_a_twin_that_is_home_already_does_not_count():
    assert read_goal("send AH home", START).min_moves(START) == 1


@pytest.mark.parametrize(
    ("limits", "moves", "draws", "words"),
    [
        ("", None, None, "Win the game."),
        ("without drawing", None, 0, "Win the game without drawing."),
        (", within 1 move", 1, None, "Win the game in one move."),
        (
            "within 2 draws and within 9 moves",
            9,
            2,
            "Win the game in at most 9 moves and with at most 2 draws.",
        ),
    ],
)
def test_limits(limits, moves, draws, words):
    goal = read_goal(f"win {limits}", START)
    assert (goal.moves, goal.draws, goal.text) == (moves, draws, words)


def test_a_limit_may_be_reached_but_not_passed():
    goal = read_goal("win within 3 moves within a draw", START)
    assert goal.broken_limit(START.after("draw"), 3) is None
    assert "more moves" in goal.broken_limit(START.after("draw"), 4)
    assert "more draws" in goal.broken_limit(START.after("draw draw"), 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing to reach"),
        ("within 3 moves", "nothing to reach"),
        ("do well", "'do well' is not a goal; write win, send 5S home"),
        ("win by move 3", "'win by move 3' is not a goal"),
        ("send 1X home", "'1x' is not a card"),
        ("empty column 11", "columns are 1 to 10"),
        ("empty column 10", "already met"),
        ("send 0 cards home", "already met"),
        ("send 104 cards home", "more than the 103 that are left"),
        ("have 11 empty columns", "more than the 9 that are left"),
        ("play 99 waste cards", "more than the 92 that are left"),
        ("send AS home and send A♠ home", "says 'send a♠ home' twice"),
        ("uncover KC", "both twins"),
        ("win within 2 draws without drawing", "limits the draws twice"),
    ],
)
def test_a_bad_goal_is_refused_by_cause(text, cause):
    with pytest.raises(GameError, match=cause):
        read_goal(text, START)


WORDS = "win send home uncover empty column have play waste cards within moves and , a 0 3 ² ٣ AS"


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=6))
def test_any_text_is_a_goal_to_reach_or_a_game_error(words):
    try:
        goal = read_goal(" ".join(words), START)
    except GameError:
        return
    assert goal.min_moves(START) > 0
