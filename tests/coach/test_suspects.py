"""Finding the costliest mistakes without a whole review."""

import pytest

import ft_widget as ft
from ft_widget.coach import suspects_in
from ft_widget.exercises.puzzles import collection


def test_the_likeliest_suspect_is_the_costliest_note_of_a_review():
    game = ft.play_out(956766499050875, "greedy", max_moves=36)
    note = max(suspects_in(game), key=lambda it: it.estimate).test()
    costliest = max(ft.review(game, progress=False).notes, key=lambda it: it.loss)
    assert (note.step, note.played, note.theme) == (
        costliest.step,
        costliest.played,
        costliest.theme,
    )


def test_the_best_play_is_not_suspected():
    assert suspects_in(ft.play_out(219, "expert", max_moves=19)) == []


@pytest.mark.parametrize("puzzle", list(collection().values())[:120:40], ids=lambda it: it.deal)
def test_the_move_that_throws_an_endgame_away_is_proved(puzzle):
    game = ft.Game(position=puzzle.position)
    game.play(puzzle.obvious)
    (suspect,) = suspects_in(game)
    note = suspect.test()
    assert (note.step, note.played, note.loss, note.proved) == (0, puzzle.obvious, 1, True)
    assert puzzle.position.after(note.line).status == "won"
