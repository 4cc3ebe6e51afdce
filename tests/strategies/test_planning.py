import random

import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.strategies import planning
from tests.coach.cases import among_idle, forget
from tests.tables import endgame, wander

BOTH = pytest.mark.parametrize("strategy", ["planner", "expert"])


def follow_hints(game, strategy):
    """Play one hinted move at a time, and fail if a position comes twice."""
    seen = set()
    while hint := ft.hint(game, strategy):
        assert game.position not in seen
        seen.add(game.position)
        game.play(hint.move)
    return game


@pytest.mark.parametrize(("strategy", "deals"), [("planner", range(1, 7)), ("expert", [27])])
def test_following_hints_plays_the_game_of_play_out(strategy, deals):
    for deal in deals:
        game, played = follow_hints(ft.Game(deal), strategy), ft.play_out(deal, strategy)
        assert game.status == played.tags["Ending"] != "playing"
        assert game.moves == played.moves or game.status != "won"


@pytest.mark.parametrize("seed", range(8))
def test_hints_take_over_from_a_player_who_strays(seed):
    game, rng = ft.Game(position=endgame(seed, 35)), random.Random(seed)
    for _ in range(6):
        if moves := game.legal_moves():
            game.play(rng.choice(moves))
    assert follow_hints(game, "planner").status != "playing"


@BOTH
def test_a_plan_goes_on_after_its_moves_in_another_order(strategy, monkeypatch):
    game = ft.Game(position=among_idle("KH 2S AS / QH 2H AH", waste="2D AD"))
    rest = list(ft.hint(game, strategy).line)
    early = next(move for move in rest if move != rest[0] and move in game.legal_moves())
    game.play(early)
    rest.remove(early)
    monkeypatch.setattr(planning, "_starts", lambda _: [0])  # so that no new plan can be made
    assert list(ft.hint(game, strategy).line) == rest


@BOTH
def test_the_stocks_order_changes_no_hint(strategy):
    for deal in range(1, 7):
        position = wander(ft.Position.from_deal(deal), deal, 5 * deal)
        other = position.view().sample()
        assert other.stock != position.stock
        line = ft.hint(position, strategy).line
        forget()
        assert ft.hint(other, strategy).line == line


@BOTH
def test_there_is_a_hint_exactly_while_the_game_goes_on(strategy):
    positions = [endgame(seed, seed) for seed in range(0, 70, 2)]
    positions += [ft.play_out(deal, "planner").position for deal in range(1, 21)]
    assert {position.status for position in positions} == {"playing", "won", "lost", "stuck"}
    for position in positions:
        hint = getattr(planning, strategy)(position.view())
        assert (hint is not None) == (position.status == "playing")


def test_the_expert_sometimes_prefers_another_of_the_planners_plans():
    position, differences = ft.Position.from_deal(27), 0
    while position.stock:
        view = position.view()
        line = planning.expert_line(view)
        differences += list(search.assess(view).contenders).index(line) > 0
        position = position.after(line)
    assert differences
