import operator
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean, stdev

from hypothesis import given, settings

import ft_widget as ft
from ft_widget import search
from ft_widget.search.messages import CERTAIN, PackedPosition
from ft_widget.search.rollout import chance_of
from ft_widget.search.workspace import _pool, borrow_workspace
from tests.tables import after_draws, endgame, positions, set_up


@settings(max_examples=40, deadline=None, derandomize=True)
@given(positions)
def test_plans_are_legal_and_differ(position):
    plans = search.plans(position.view(), 5)
    assert plans[:1] == search.plans(position.view(), 1)
    assert len({position.after(plan) for plan in plans}) == len(plans) <= 5
    for plan in plans:
        if position.stock:
            assert plan.index("draw") == len(plan) - 1
        else:
            end = position.after(plan)
            assert end.home > position.home or len(end.waste) < len(position.waste)


def test_a_plan_empties_a_column_when_that_is_free():
    position = set_up("5S / KH 6S / 2H KD / 2H KD / 2D KC / 2D KC / 2C KS / 2C KS / 3H 9D / 3H 9D")
    assert search.plans(position.view(), 1) == [("1-2", "draw")]


def wins(view, shuffles):
    return [it > 0.5 for it in chances(view, search.plans(view, 1)[0], range(shuffles))]


def test_with_one_card_to_draw_a_rollout_is_the_planners_own_result():
    results = set()
    for deal in range(1, 11):
        position = after_draws(deal, 63)
        won = ft.play_out(position, "planner").status == "won"
        assert wins(position.view(), 2) == [won, won]
        results.add(won)
    assert results == {True, False}


def chances(view, line, shuffles):
    (found,) = search.complete(search.roll_out([search.RolloutStart.of(view, line)], shuffles))
    return [it.chance for it in found]


def test_shuffles_are_numbered_and_seeded():
    position = after_draws(27, 5)
    view, line = position.view(), ("draw",)
    ends = chances(view, line, range(12))
    assert len(set(ends)) > 1
    assert chances(view, line, range(7, 12)) == ends[7:]
    assert chances(position.view(seed=1), line, range(12)) != ends


def test_a_rollout_needs_no_stock():
    assert wins(endgame(1, 5).view(), 1) == [True]


def test_threads_do_not_disturb_each_other():
    views = [after_draws(deal, 10).view() for deal in range(1, 9)]

    def ask(view):
        return search.plans(view, 3), wins(view, 4)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, views)) == [ask(view) for view in views]


def test_the_planner_postpones_only_moves_that_the_draw_leaves_to_be_made():
    waited = 0
    for view in (after_draws(deal, draws).view() for deal in range(1, 21) for draws in (3, 20)):
        own = search.plans(view, 1)[0]
        with borrow_workspace("planner") as workspace:
            goal = workspace.plan_turn(PackedPosition.of(view), search.PATIENCE)[0].node.table
        end = view.after(own[:-1])
        assert (end.waste, len(end.spaces) >= len(goal.spaces)) == (goal.waste, True)
        waited += end.shape != goal.shape
    assert waited >= 10


def test_the_cache_of_rollouts_changes_no_result():
    view = after_draws(27, 20).view()
    lines = search.plans(view, 4)

    def play(line):
        start, found = search.RolloutStart.of(view, line).position, []
        with borrow_workspace("planner") as workspace:
            for shuffle in range(30):
                found += workspace.roll_out_games(start, 60, range(shuffle, shuffle + 1), 4000, 20)
            return [tuple(it) for it in found], workspace.searched

    _pool.clear()
    together, apart = [play(line) for line in lines], []
    for line in lines:
        _pool.clear()
        apart.append(play(line))
    assert [games for games, _ in together] == [games for games, _ in apart]
    assert together[-1][1] < sum(nodes for _, nodes in apart)  # some joined


def test_taking_the_luck_away_leaves_the_mean_and_lessens_the_noise():
    start = search.RolloutStart.of(after_draws(27, 3).view(), ())
    with borrow_workspace("planner") as workspace:
        games = [
            workspace.roll_out_games(start.position, 60, range(it, it + 1), 4000, 5)[0]
            for it in range(400)
        ]
    chances, lucks = [chance_of(it[0]) for it in games], [it[1] / CERTAIN for it in games]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5
    assert stdev(map(operator.sub, chances, lucks)) < 0.95 * stdev(chances)
