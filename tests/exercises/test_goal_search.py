"""The judge's search agrees with brute force."""

import pytest

from ft_widget import Position
from ft_widget.exercises.goal import read_goal
from ft_widget.exercises.goal_search import GoalSearch, Undecided
from tests.exercises.proof import can_reach
from tests.tables import endgame, set_up

DEALS = [Position.from_deal(deal) for deal in range(1, 60)]


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("send 2 cards home without drawing", DEALS),
        ("send 2 cards home within 3 moves", DEALS),
        ("play 2 waste cards within 3 draws", DEALS),
        ("empty column 1 and empty column 2 within 3 moves", [endgame(n, 22) for n in range(12)]),
        ("win within 3 moves", [endgame(n, 3) for n in range(5)]),
        ("win", [endgame(n, 20) for n in range(5)] + [endgame(n, 70) for n in (0, 1, 4, 6, 8, 9)]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_route_is_found_if_and_only_if_there_is_one(text, starts):
    answers = set()
    for start in starts:
        goal = read_goal(text, start)
        search = GoalSearch(goal)  # shared, so that what it remembers is tested too
        tries = [(start.after(move), 1) for move in start.legal_moves()[:3]]
        for position, spent in [*tries, (start, 0)]:
            route = search.find(position, spent, 5000)
            if route is None:
                assert not can_reach(goal, position, spent)
            else:
                end = position.after(route)
                assert goal.is_met(end)
                assert not goal.broken_limit(end, spent + len(route))
            answers.add(route is None)
    assert answers == {True, False}


def test_a_position_that_was_hopeless_late_is_tried_again_early():
    start = set_up("3S 2S AS")
    search = GoalSearch(read_goal("send 3S home within 3 moves", start))
    assert search.find(start, 1, 1000) is None
    assert search.find(start, 0, 1000) == ("1-f",) * 3


def test_the_search_says_when_it_gives_up():
    with pytest.raises(Undecided):
        GoalSearch(read_goal("win", DEALS[0])).find(DEALS[0], 0, 50)
