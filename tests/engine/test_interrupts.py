"""A change to a game is whole or absent."""

import pytest

from ft_widget import Game
from tests.games import whole
from tests.interrupts import interrupted_everywhere

pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
RECORD = '[Deal "27"] [Step "2"] [Title "T"] draw 5-2+3-2 {Both} (3-5 (draw {Soon}) draw) 5-8'
CHANGES = {
    "play on": lambda game: game.play("3-2 5-8 draw+draw"),
    "branch": lambda game: game.play("draw+draw 3-2"),
    "undo": Game.undo,
    "step": lambda game: setattr(game, "step", 4),
    "comment": lambda game: setattr(game, "comment", "In mid-action"),
    "prune": Game.prune,
    "tag": lambda game: game.tags.update(Title="Another"),
    "untag": lambda game: game.tags.pop("Title"),
    "variation": lambda game: game.add_variation(1, game.read_steps(1, "3-5 draw draw"), "Mine"),
    "return": lambda game: game.branch(1, game.read_steps(1, "3-5")),
    "write": lambda game: [game.play("draw"), game.to_text()],
}


def written():
    game = Game.from_text(RECORD)
    game.to_text()  # the writer keeps what it has written
    return game


def state(game):
    return whole(game), game.to_text(), game.tree._usage, game.tags._size


@pytest.mark.parametrize("name", CHANGES)
def test_an_interrupt_at_any_line(name):
    done = written()
    CHANGES[name](done)
    outcomes = state(written()), state(done)
    for game in interrupted_everywhere(written, CHANGES[name]):
        assert state(game) in outcomes
        game.play("draw")
        assert whole(Game.from_text(game.to_text())) == whole(game)
