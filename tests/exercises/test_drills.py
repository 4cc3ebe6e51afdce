"""A player's own mistakes as exercises."""

from importlib import import_module
from types import SimpleNamespace

import pytest

import ft_widget as ft
from ft_widget.coach import Mistake
from ft_widget.exercises import drills, second_try
from tests.exercises.proof import judge

SLIP = Mistake(step=0, played="3-1 draw", better="5-1 draw", loss=0.1, theme=None)
BLUNDER = Mistake(step=1, played="draw", better="5-f draw", loss=0.3, theme=None)


def drills_of(monkeypatch, reviewed):
    module = import_module("ft_widget.exercises.drills")  # the function hides it
    monkeypatch.setattr(module, "reviews_of", lambda *_, **__: reviewed)
    return drills([], "en")


def test_the_costliest_mistake_comes_first(monkeypatch):
    game = ft.Game(4502)
    game.play("5-1 draw")
    first = drills_of(monkeypatch, [(game, SimpleNamespace(mistakes=[SLIP, BLUNDER]))])
    assert (first.title, first.start) == ("Your own mistakes: 1 of 2", game.start.after("5-1"))
    assert first.prompt.startswith("This is move 2 of your game on deal 4502.")
    assert first.solution().moves == ("5-f", "draw")
    assert (first.next().start, first.next().next) == (game.start, None)


def test_with_nothing_to_drill_it_says_why(monkeypatch):
    with pytest.raises(ft.GameError, match="no game with moves"):
        drills_of(monkeypatch, [])
    with pytest.raises(ft.GameError, match="no clear mistake"):
        drills_of(monkeypatch, [(ft.Game(1), SimpleNamespace(mistakes=[]))])


@pytest.mark.parametrize(("moves", "state"), [(SLIP.played, "failed"), (SLIP.better, "solved")])
def test_a_second_try_asks_for_the_better_plan(moves, state):
    lesson = second_try(ft.Position.from_deal(4502), SLIP)
    game = lesson.new_game()
    assert judge(lesson, game).text.startswith("There was something better at move 1.")
    game.play(moves)
    assert judge(lesson, game).state == state
