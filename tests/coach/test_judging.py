"""ft.why."""

import pytest

import ft_widget as ft
from ft_widget.coach.judging import QUICK, Assessment
from ft_widget.exercises.puzzles import collection
from tests.coach.cases import cautious, keep_the_space, line, reshuffled


def trial(game, played, best):
    return Assessment(game.view(), line(played), line(best)).weigh(QUICK)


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
    assert "Better to just draw." in found.reason
    again = ft.why(reshuffled(game.position), "w-9")
    assert (again.loss, again.reason) == (found.loss, found.reason)


def test_a_turn_in_progress_is_judged_by_the_best_that_can_follow():
    game = cautious(209, 23)
    begun = ft.why(game, ft.hint(game).move)
    assert (begun.loss, begun.theme) == (0, None)
    assert begun.reason.startswith("From where you stood, that keeps to the best plan")
    assert (
        trial(game, "w-f 9-f draw", "w-f 3-f draw").contrast.blaming_worst_move().theme
        == "wrong twin"
    )


def test_a_draw_is_not_blamed_for_moves_that_can_wait():
    game = cautious(800249, 64)
    assert ft.hint(game).move == "3-2"
    found = ft.why(game, "draw")
    assert (found.loss, found.reason[:16]) == (0, "Nothing is lost:")
    assert ft.why(game, ft.hint(game)).reason.startswith("That is the best plan.")


def test_a_move_is_not_blamed_for_what_can_still_be_done():
    # "9-5" frees Q♣, and can follow "w-f" too.
    assert "Q♣" not in trial(cautious(800204, 38), "w-f", "w-1 9-5 draw").reason


def test_a_twin_at_fault_is_named_with_its_pile():
    assert ft.why(cautious(800213, 17), "9-10").reason.startswith("If you move 6♦ from column 9")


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


def test_a_draw_gets_no_theme_of_a_move_and_a_long_plan_no_credit_for_a_stray_card():
    best = "4-6 4-5 6-5 4-9 1-6 1-4 6-4 1-4 1-7 w-1 3-1 3-5 9-5 9-6 9-3 6-3 w-6 w-7 draw"
    found = trial(cautious(820216, 58), "draw", best)
    assert (found.is_costly, found.contrast.blaming_worst_move().theme) == (
        True,
        "left in the waste",
    )
    assert "7♠" not in found.reason
