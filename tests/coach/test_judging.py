"""ft.why."""

import pytest

import ft_widget as ft
from ft_widget.exercises.puzzles import collection
from tests.coach.cases import cautious, keep_the_space, reshuffled


def test_a_costly_move_gets_its_loss_its_theme_and_the_better_plan():
    game = ft.Game(position=keep_the_space())
    found = ft.why(game, "w-9")
    assert (found.theme, found.best.line, game.moves) == ("space wasted", ("draw",), ())
    assert (
        found.loss
        == pytest.approx(found.best.chance - found.chance)
        == pytest.approx(0.15, abs=0.07)
    )
    assert found.reason.startswith("If you move 8♥ to column 9 now, the chance of winning falls")
    assert "Better: just draw." in found.reason
    again = ft.why(reshuffled(game.position), "w-9")
    assert (again.loss, again.reason) == (found.loss, found.reason)


def test_a_turn_in_progress_is_judged_by_the_best_that_can_follow():
    game = cautious(209, 23)
    begun = ft.why(game, ft.hint(game).move)
    assert (begun.loss, begun.theme) == (0, None)
    assert begun.reason.startswith("That keeps to the best plan")
    assert ft.why(game, [ft.hint(game).move, "9-f", "draw"]).theme == "wrong twin"


def test_with_an_empty_stock_the_solver_judges():
    puzzle = collection()["puzzle-1"]
    wrong = ft.why(puzzle.position, puzzle.obvious, language="nb")
    assert (wrong.chance, wrong.loss) == (0, 1)
    assert "kan ikke kabalen gå opp" in wrong.reason
    assert ft.why(puzzle.position, puzzle.solution.split()[0]).chance == 1


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("", "Give a move"), ("draw w-f", "only as far as its draw"), ("1-2", "can only go")],
)
def test_what_cannot_be_judged_is_refused_by_cause(moves, cause):
    with pytest.raises(ft.GameError, match=cause):
        ft.why(ft.Game(27), moves)
