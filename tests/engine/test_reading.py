"""A game is read from code without moving its cursor."""

from hypothesis import given, settings

from ft_widget import Game
from tests.games import games, whole


def test_positions_actions_and_lines():
    game = Game.from_text('[Deal "27"] draw 5-2+3-2 (draw draw (5-2)) draw')
    game.step = 1
    assert game.actions == (("draw",), ("5-2", "3-2"), ("draw",))
    assert [it.stock_count for it in game.positions()] == [64, 63, 63, 63, 62]
    assert game.lines() == [game.moves, ("draw", "draw", "draw"), ("draw", "draw", "5-2")]
    assert Game(27).lines() == [()]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(games())
def test_they_agree_with_the_moves_and_change_nothing(game):
    before, moves = whole(game), game.moves
    assert sum(game.actions, ()) == moves
    assert game.positions() == [game.start.after(moves[:step]) for step in range(len(moves) + 1)]
    lines = game.lines()
    assert lines[0] == moves
    assert len(lines) == sum(not children for *_, children in before[-1])
    assert whole(game) == before
