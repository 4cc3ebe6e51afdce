from collections import Counter
from functools import cache

import numpy as np
import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.search import attempts
from ft_widget.strategies.winnable import deals_of
from tests.tables import LOST_DEAL, endgame, reachable


def can_be_won(start, most=250):
    """By brute force with the engine alone. None if there are too many positions."""
    homes = [position.home for position in reachable(start, most)]
    return True if 104 in homes else False if len(homes) < most else None


@cache
def planners_games():
    return [ft.play_out(deal, "planner") for deal in range(1, 61)]


def late_positions(stock):
    """From the planner's games, with so many cards left to draw, and some that are easily won."""
    for game in planners_games():
        draws = [step for step, move in enumerate(game.moves, 1) if move == "draw"]
        game.step = draws[-1 - stock]
        yield game.position
    for seed in range(12):
        end = endgame(seed, 25)
        yield ft.Position(end.tableau, end.waste[stock:], end.waste[:stock], end.foundations)


def outcome(solution):
    return solution.verdict, solution.nodes, solution.stopped_by


@pytest.mark.parametrize("stock", [0, 3])
def test_verdicts_agree_with_brute_force(stock):
    answers = Counter()
    for position in late_positions(stock):
        if (truth := can_be_won(position)) is not None:
            solution = ft.solve(position)
            assert solution.verdict == ("winnable" if truth else "unwinnable")
            assert solution.stopped_by is None
            assert (position.after(solution.moves).status == "won") == truth
            assert attempts.Proof(position, 10_000).run() in (solution.verdict, "unknown")
            answers[truth] += 1
    assert min(answers[True], answers[False]) >= 5


def test_a_search_that_is_cut_short_proves_nothing():
    solved = {each: search.solve(each, 5000) for each in late_positions(0)}
    lost = [each for each, it in solved.items() if it.verdict == "unwinnable" and not it.deadlock]
    position = max(lost, key=lambda position: solved[position].nodes)
    needed = ft.solve(position).nodes
    assert outcome(ft.solve(position, needed - 1)) == ("unknown", needed - 1, "nodes")


def test_it_takes_a_deal_a_position_or_a_game_at_its_cursor():
    deal = deals_of("easy")[0]
    solution = ft.solve(np.int32(deal), nodes=np.int64(500_000))
    assert solution == ft.solve(ft.Position.from_deal(deal))
    game = ft.Game(deal)
    game.play(solution.moves)
    assert outcome(ft.solve(game)) == ("winnable", 1, None)
    game.step = 0
    assert ft.solve(game) == solution
    assert game.moves == solution.moves


@pytest.mark.parametrize("nodes", [1, 2, 67, 68, 500, 20_000])
def test_it_keeps_within_its_nodes(nodes):
    solution = ft.solve(LOST_DEAL, nodes)
    assert (solution.verdict, solution.moves, solution.stopped_by) == ("unknown", (), "nodes")
    assert solution.nodes <= nodes


def test_it_stops_when_time_is_up():
    assert ft.solve(LOST_DEAL, 10**12, seconds=1e-9).stopped_by == "seconds"


def test_it_can_be_cancelled():
    asked = iter([False, True])
    solution = search.complete(
        search.solve_in_slices(ft.Position.from_deal(LOST_DEAL), 10**9, lambda: next(asked))
    )
    assert solution.verdict == "unknown"
    assert 0 < solution.nodes < attempts.FIRST_ATTEMPT


def test_it_stops_before_memory_runs_out(monkeypatch):
    monkeypatch.setattr(attempts, "_PROOFS", [(attempts.Proof, 5)] * 2)
    assert outcome(ft.solve(endgame(1, 30), 10**12)) == ("unknown", 10, "memory")


@pytest.mark.parametrize("nodes", [0, -1, 2.5, True, "many", None])
def test_bad_nodes_are_refused(nodes):
    with pytest.raises(ft.GameError, match="nodes must be"):
        ft.solve(1, nodes)


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), True, "5"])
def test_bad_seconds_are_refused(seconds):
    with pytest.raises(ft.GameError, match="seconds must be"):
        ft.solve(1, seconds=seconds)


@pytest.mark.parametrize("start", [0, True, "x", ft.Game(1).view()])
def test_a_bad_start_is_refused(start):
    with pytest.raises(ft.GameError):
        ft.solve(start)
