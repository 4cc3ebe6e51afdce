"""A View holds what a player knows, and no more."""

import gc
import pickle
import random
from types import FunctionType, ModuleType

import pytest
from hypothesis import given, settings

from ft_widget import Game, GameError, IllegalMove, InvalidNotation, Position
from tests.tables import positions, set_up


def reshuffled(position):
    stock = random.Random(1).sample(position.stock, len(position.stock))
    return Position(
        position.tableau, position.waste, stock, position.foundations, rules=position.rules
    )


def reachable(root):
    """Every value that can be reached from `root`, but for code."""
    found, stack = {}, [root]
    while stack:
        item = stack.pop()
        if id(item) not in found and not isinstance(item, type | ModuleType | FunctionType):
            found[id(item)] = item
            stack += gc.get_referents(item)
    return list(found.values())


@settings(deadline=None, derandomize=True)
@given(positions)
def test_the_order_of_the_stock_changes_nothing(position):
    one, other = position.view(), reshuffled(position).view()
    assert one == other
    assert sorted(one.unseen) == sorted(position.stock)
    assert (one.unseen, one.to_dict()) == (other.unseen, other.to_dict())
    assert (one.sample(), one.rng.random()) == (other.sample(), other.rng.random())
    assert one.legal_moves() == position.legal_moves()


def test_nothing_in_a_view_leads_to_the_stock_or_the_deal():
    def secrets(root):
        values = reachable(root)
        return [v for v in values if isinstance(v, Position | Game) or v in (game.deal, stock)]

    game = Game(123_456_789)
    while game.legal_moves() == ["draw"] or game.step < 5:
        game.play("draw")
    game.play(game.legal_moves()[0])
    stock, view = game.position.stock, game.view()
    view.sample(), view.fresh_moves(), view.status  # fills its caches
    assert secrets(game)
    assert secrets(view) == secrets(view.view(seed=1)) == []


def test_views_of_games_that_differ_only_in_the_stock_are_the_same_bytes():
    start = Position.from_deal(27)
    games = Game(27), Game(position=reshuffled(start))
    for game in games:
        game.play("5-2 3-2")
    assert pickle.dumps(games[0].view()) == pickle.dumps(games[1].view())


def test_a_view_has_no_stock():
    view = Position.from_deal(27).view()
    assert not hasattr(view, "stock")
    assert view.card("draw") is None
    with pytest.raises(InvalidNotation):
        view.top("stock")
    with pytest.raises(GameError, match="cannot see past a draw"):
        view.after("draw")


def test_samples_differ_but_look_the_same():
    view = Position.from_deal(27).view()
    first, second = view.sample(), view.sample()
    assert first != second
    assert first.view() == second.view() == view


def test_the_seed():
    game = Game(27)
    view = game.view(seed=1)
    assert view.view() is view
    assert game.view().view(seed=1).sample() == view.sample() != game.view().sample()
    assert view.after("5-2").sample() == game.position.after("5-2").view(seed=1).sample()
    with pytest.raises(TypeError, match="A seed is a whole number"):
        game.view(seed=0.5)


def test_card_and_after():
    position = set_up("9D 5S / 6S")
    view = position.view()
    assert view.card("1-2") == view.card("5S-6S") == "5S"
    assert view.after("1-2 1-3") == position.after("1-2 1-3").view()
    with pytest.raises(IllegalMove):
        view.after("2-1")
    with pytest.raises(InvalidNotation, match="not one move"):
        view.card("1-2 1-3")


def test_fresh_moves_do_not_go_back_until_a_card_is_drawn():
    game = Game(position=set_up("9D 6S 5S / 6S / KC / KC / KS / KS / KH / KH / KD / KD"))
    looking_ahead = game.view().after("1-2")
    game.play("1-2")
    assert game.legal_moves() == ["2-1", "draw"]
    for view in game.view(), looking_ahead, looking_ahead.view(seed=1):
        assert view.fresh_moves() == ["draw"]
    game.play("draw")
    assert "2-1" in game.view().fresh_moves()


def test_fresh_moves_ignore_the_order_of_columns():
    view = set_up("9D / 2H 4C").view()
    assert "1-3" in view.legal_moves()
    assert {move.source for move in view.fresh_moves()} == {"2", "stock"}
