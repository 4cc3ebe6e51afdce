import pytest

from ft_widget import Game
from ft_widget.records import MyGames


class Player:
    """Uses MyGames as a board does."""

    def __init__(self, folder):
        self.autosave = MyGames(folder)

    def take(self, game, **how):
        game.listeners += [lambda: self.autosave.update(game), self.autosave.flush]
        self.autosave.take(game, **how)
        self.autosave.flush()
        return game

    def play(self, deal, moves):
        game = self.take(Game(deal))
        game.play(moves)
        return game

    def resume(self, deal=None):
        game = self.autosave.resume(deal)
        self.told()
        return self.take(game)

    def told(self):
        """What is new since the last call."""
        told = " ".join(self.autosave.notices.current)
        self.autosave.notices.dismiss()
        return told


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my" / "games"


@pytest.fixture
def player(folder):
    return Player(folder)


@pytest.fixture
def visit(folder):
    """Gives another player, on the same folder unless told otherwise."""
    return lambda folder=folder: Player(folder)
