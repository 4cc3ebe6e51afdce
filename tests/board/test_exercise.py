"""Lessons and puzzles on a board."""

import pytest

import ft_widget as ft
from ft_widget.exercises import Lesson
from ft_widget.exercises.built_in import our_names
from tests.board.page import Page
from tests.coach.cases import FIRST, STEP_1, keep_the_space


def test_following_the_hints_solves_a_lesson():
    board = ft.lesson("empty-column")
    heard = []
    board.observe(lambda change: heard.append(change.new), "solved")
    assert isinstance(board, ft.Board)
    assert not board.solved
    while hint := board.hint():
        board.play(hint.move)
    board.step = 0
    assert board.solved
    assert heard == [True]


def test_a_wrong_try_is_answered_and_a_hint_steps_back():
    page = Page(ft.lesson("empty-column"))
    page.do("draw")
    assert page.frame["lesson"]["state"] == "failed"
    page.do("hint")
    assert page.board.step == 0
    assert page.frame["plan"]


@pytest.mark.parametrize("back", [{"do": "again"}, {"do": "back"}])
def test_watching_the_solution_does_not_count_but_playing_it_does(back):
    page = Page(ft.lesson("empty-column"))
    page.do("solution")
    board, moves = page.board, page.board._state.games.shown.moves
    page.do("seek", step=len(moves))
    page.do("keep")
    assert (board.moves, page.frame["step"]) == ((), len(moves))
    assert (page.frame["lesson"]["state"], board.solved) == ("shown", False)
    page.do(**back)
    board.play(moves)
    assert board.solved


def test_solved_is_about_the_lesson_that_was_asked_for():
    for solves_first in True, False:
        page = Page(ft.lesson("rules"))
        while solves_first and (hint := page.board.hint()):
            page.board.play(hint.move)
        page.do("next")
        assert page.board.solved == solves_first
        while hint := page.board.hint():
            page.board.play(hint.move)
        assert page.board.solved == solves_first


def test_lessons_solved_by_next_are_all_counted_and_the_last_has_a_closing_word():
    page = Page(ft.lesson(ft.lessons()[0]))
    for _ in our_names():
        assert page.state["_record"] == ""  # it would spell out the stock
        while hint := page.board.hint():
            page.board.play(hint.move)
        page.do("next")
    assert tuple(it for it in page.board.completed if it in ft.lessons()) == ft.lessons()
    assert "That was the last lesson." in page.frame["lesson"]["text"]


@pytest.mark.parametrize(
    ("answer", "tried", "solved"), [("draw", "w-9 draw", False), ("w-9", "draw", True)]
)
def test_a_teachers_best_plan_is_set_against_each_try_by_the_odds(answer, tried, solved):
    record = ft.Game(position=keep_the_space())
    record.tags["Goal"] = "find the best plan"
    record.play(answer)
    board = ft.lesson(record)
    board.play(tried)
    assert board.solved == solved


def test_a_lessons_hint_in_the_middle_of_its_answer_keeps_the_numbers():
    record = ft.Game(position=STEP_1)
    record.tags["Goal"] = "find the best plan"
    record.play(FIRST)
    page = Page(ft.lesson(record))
    page.board.play("5-2 w-1 7-2 7-1")
    assert page.board.hint().reason.startswith("Empty column 7 (part 2 of 2): move A♥ and A♠")
    assert [arrow["number"] for arrow in page.frame["plan"]["arrows"]] == [2, 3]


def test_a_teachers_own_words_are_understood(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "queens.ft").write_text(
        '[Deal "4502"] [Goal "Empty the column 5 in four moves"] [Title.no "Damer"]\n'
        "5-1 ( 3-1 {Wrong queen [NO] Feil dame} ) 5-f 5-f 5-f"
    )
    page = Page(ft.lesson("queens", language="nb"))
    page.board.play("3-1")
    assert page.frame["lesson"]["title"] == "Damer"
    assert page.frame["lesson"]["text"].startswith("Feil dame. ")


@pytest.mark.parametrize(("tag", "page_of_guide"), [(" Spaces", "spaces"), ("my own", None)])
def test_a_teachers_conclusion_takes_the_place_of_the_coachs_reason(tag, page_of_guide):
    record = ft.Game(position=keep_the_space())
    record.tags.update(Goal="find the best plan", Trap="w-9", Conclusion="Keep it.", Principle=tag)
    record.play("draw")
    page = Page(ft.lesson(record))
    assert "Keep it" not in page.frame["lesson"]["text"]
    page.board.play("draw")
    said = page.frame["lesson"]
    assert (said["text"], said["principle"]) == ("Solved! Keep it.", page_of_guide)


def test_a_double_click_on_next_skips_no_lesson():
    first, second = ft.lessons()[:2]
    page = Page(ft.lesson(first, language="nb"))
    page.send(page.command("next"), page.command("next"))
    assert page.frame["lesson"] == ft.lesson(second, language="nb")._frame["lesson"]


def test_a_puzzle_is_solved_by_any_win():
    board = ft.puzzle(1)
    board.play(ft.solve(board.game).moves)
    assert board.solved


def test_another_deal_makes_it_an_ordinary_board():
    board = ft.lesson("empty-column")
    board.deal = 5
    assert board._frame["lesson"] is None
    assert board.hint("greedy")


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="langauge"):
        ft.lesson("empty-column", langauge="nb")


@pytest.mark.parametrize("ask", [lambda page: page.do("hint"), lambda page: page.board.hint()])
def test_a_hint_takes_the_place_of_a_refusal(ask):
    page = Page(ft.lesson("empty-column"))
    page.send("nonsense")
    assert page.frame["message"]
    ask(page)
    assert page.frame["plan"]
    assert page.frame["message"] is None


@pytest.mark.parametrize(
    ("by", "work"),
    [("hint", (True, 1, False)), ("solver", (False, 0, True)), ("strategy", (False, 0, True))],
)
def test_a_grade_follows_from_who_made_the_moves(tmp_path, by, work):
    def graded():
        (row,) = (it for it in ft.grade(tmp_path, progress=False).rows if it["lesson"] == "twins")
        return row["solved"], row["hints"], row["solution_shown"]

    page = Page(board := ft.course(autosave=tmp_path / "student", lesson="twins"))
    moves = Lesson.load("twins").solution().moves
    (pasted := board.game.copy()).play(moves, by=by)
    page.do("load", text=pasted.to_text())
    assert (graded(), "twins" in board.completed) == (work, work[0])
    if not work[0]:
        assert "the solver or a strategy" in page.frame["lesson"]["text"]
        page.do("again")
        board.play(moves)
        assert (graded()[0], board.completed) == (True, ("twins",))


def test_a_lessons_hint_takes_a_run_as_one_drag():
    board = ft.lesson("runs")
    board.play(board.hint().line)
    assert board.hint().reason == "Move the run 6♦–4♦ onto 7♦."
