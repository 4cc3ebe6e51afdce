import pytest

from ft_widget import Game, GameError
from ft_widget.board.state import BoardState
from ft_widget.exercises import Lesson, lesson_series
from ft_widget.records import MyGames
from tests.board.states import change, do, drop, said, state_of, wait
from tests.coach.cases import keep_the_space
from tests.games import WON
from tests.tables import set_up


def test_safe_cards_follow_a_players_move_and_not_one_from_code():
    by_hand, by_code = (state_of(Game(position=set_up("AS 5H / 6H")), auto_home=True) for _ in "ab")
    drop(by_hand, "1", "2")
    by_code.play("1-2")
    assert (by_hand.game.moves, by_code.game.moves) == (("1-2", "1-f"), ("1-2",))


def test_a_listener_hears_of_moves_settings_and_new_games():
    state, heard = BoardState(Game(27)), []
    state.listen(lambda: heard.append((state.game.deal, state.game.step, state.settings.language)))
    do(state, "draw")
    change(state, language="nb")
    do(state, "load", text='[Deal "5"]')
    assert heard == [(27, 0, "en"), (27, 1, "en"), (27, 1, "nb"), (5, 0, "nb")]
    assert said(state) == "Protokollen er lastet inn."


def test_a_deal_goes_back_to_its_saved_game(tmp_path):
    state = BoardState(Game(27), MyGames(tmp_path))
    state.listen()
    do(state, "draw")
    do(state, "deal", text="5")
    do(state, "deal", text="27")
    assert state.game.moves == ("draw",)


def test_finish_wins_or_says_why_not():
    state = state_of(Game(27))
    with pytest.raises(GameError, match="more than foundation moves"):
        do(state, "finish")
    state.play(WON[27][:-3])
    do(state, "finish")
    assert state.game.status == "won"


def test_a_panels_work_stops_with_its_position_or_its_game():
    state = state_of(Game(27), panel="analysis")
    do(state, "review")
    analysis, review = state.jobs
    do(state, "draw")
    assert (analysis.active, review.active, len(state.jobs)) == (False, True, 2)
    change(state, panel=None)
    do(state, "new", kind="random")
    assert (review.active, state.jobs) == (False, [])


def test_a_lesson_is_judged_and_its_solution_does_not_count():
    series = lesson_series(MyGames(), "empty-column")
    state = state_of(series.new_game("en"), series)
    do(state, "draw")
    assert state.marking.attempt.verdict.state == "failed"
    do(state, "solution")
    moves = state.games.shown.moves
    state.games.shown.step = len(moves)
    assert (state.marking.shows_solution, series.solved) == (True, False)
    do(state, "again")
    state.play(moves)
    assert series.solved


def test_the_solution_to_a_decision_comes_with_its_reason():
    record = Game(position=keep_the_space())
    record.tags.update(Goal="find the best plan", Trap="w-9 draw")
    record.play("draw")
    series = lesson_series(MyGames(), record)
    state = state_of(series.new_game("en"), series)
    do(state, "solution")
    wait(state)
    assert "tempting, but if you first put 8♥ in a space" in state.adviser.advice.words
    do(state, "play on", line="draw")
    assert (state.marking.shows_solution, series.solved) == (True, False)


def test_a_trap_that_is_no_worse_than_the_authors_answer_is_accepted():
    record = Game(position=keep_the_space())
    record.tags.update(Goal="find the best plan", Trap="draw")
    record.play("w-9 draw")
    lesson = Lesson(record)
    (game := lesson.new_game()).play("draw")
    assert lesson.judge(lesson.try_in(game), patient=True).state == "solved"
