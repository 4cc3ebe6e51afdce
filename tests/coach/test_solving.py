import pickle

import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import describe_last_win, describe_played, last_win
from ft_widget.exercises.puzzles import collection
from ft_widget.texts import say
from tests.tables import BURIED_ACES, LOST_DEAL, endgame


def test_a_cut_explains_itself_and_rings_its_cards():
    solution = ft.solve(BURIED_ACES)
    assert solution.reason == (
        "No, it cannot be won from here. The solver looked at the stock. "
        "A♠ in the waste is out of reach. "
        "To lift the 12 cards above it, the table would need at least 12 columns. "
        "That also buries A♠."
    )
    loss_marks = BURIED_ACES.to_svg(caption=solution.reason, marks="AS")
    assert solution._repr_mimebundle_()["image/svg+xml"] == loss_marks
    assert "utenfor rekkevidde" in ft.solve(BURIED_ACES, language="nb").reason


def test_not_known_comes_with_the_best_line_and_the_odds():
    solution = ft.solve(LOST_DEAL, 30_000)
    assert solution.verdict == "unknown"
    assert 0 < solution.home < 104
    chance = ft.odds(ft.Game(LOST_DEAL)).chance
    assert f"got {solution.home} of the 104 cards home" in solution.reason
    assert f"planner wins about {chance:.0%} of games" in solution.reason


def test_a_solution_can_come_back_from_a_worker():
    solution = ft.solve(BURIED_ACES)
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="language"):
        ft.solve(1, language="xx")


def test_a_hint_says_that_the_game_is_lost_and_the_status_does_not():
    assert BURIED_ACES.stock_count > 3
    reason = ft.hint(BURIED_ACES).reason
    assert "proved lost, in whatever order" in reason
    assert "the cards above it have too few places to go" in reason
    assert BURIED_ACES.status == "playing"


def test_no_move_is_blamed_in_a_game_that_was_lost_already():
    assert search.is_lost(BURIED_ACES.view())
    judgement = ft.why(BURIED_ACES, "draw")
    assert (judgement.loss, judgement.theme) == (0, None)
    assert "proved lost already" in judgement.reason


def test_a_won_game_and_a_winnable_one_say_so():
    assert ft.solve(endgame(0, 0)).reason == say("proofs.won")
    solution = ft.solve(endgame(1, 6))
    assert solution.reason == say("proofs.winnable_openly", count=len(solution.moves))
    assert "image/svg+xml" in solution._repr_mimebundle_()


def test_the_last_win_blames_the_move_that_is_proved_to_lose():
    def words(game):
        positions = [node.position for node in game.nodes]
        found = search.complete(last_win(positions, game.moves))
        return search.complete(describe_last_win(positions, game.moves, found))

    game = ft.Game(position=(puzzle := collection()["puzzle-1"]).position)
    assert words(game) == say("review.still")
    game.play(puzzle.obvious)
    deed = describe_played(game.start, game.moves, "you")
    assert words(game) == say("proofs.back_lost", move=1, deed=deed)
    assert words(ft.Game(position=BURIED_ACES)) == say("proofs.never")
