"""Our own lessons: each goal can be reached, and not after the tempting move."""

import pytest

import ft_widget as ft
from ft_widget.exercises import Course, Lesson, lesson_series
from ft_widget.exercises.built_in import built_in_record
from ft_widget.exercises.goal import read_goal
from ft_widget.records import MyGames
from tests.exercises.proof import can_reach, follow_hints, judge

TEMPTING = {
    "rules": "1-f 8-9 8-f draw draw",
    "empty-column": "2H-3H",
    "twins": "w-f",
    "low-cards": "6S-7S",
    "runs": "w-1",
    "not-yet-home": "3H-f",
    "keep-or-spend": "w-8",
    "dig-the-waste": "w-10",
}
each_lesson = pytest.mark.parametrize("name", TEMPTING)


def test_the_lessons_come_in_teaching_order():
    assert list(ft.lessons()[:8]) == list(TEMPTING)
    following = [lesson_series(MyGames(), name).following for name in TEMPTING]
    assert following == [*list(TEMPTING)[1:], f"{ft.lessons()[8]}-1"]


def test_the_list_is_readable_in_a_cell():
    assert repr(ft.lessons()).splitlines()[1] == "2.  empty-column   The first empty column"
    assert "Den første tomme kolonnen" in repr(ft.lessons(language="nb"))


@each_lesson
def test_the_solution_reaches_the_goal_with_its_last_move(name):
    lesson = Lesson.load(name)
    game, states = lesson.solution(), []
    while game.redo():
        states.append(judge(lesson, game).state)
    assert states == ["trying"] * (len(states) - 1) + ["solved"]
    assert len(states) <= 7
    assert game.comment


@each_lesson
def test_the_tempting_move_puts_the_goal_out_of_reach_and_the_lesson_says_why(name):
    lesson = Lesson.load(name)
    game, solution = lesson.new_game(), lesson.solution()
    game.play(TEMPTING[name])
    solution.play(TEMPTING[name])
    goal = read_goal(built_in_record(name).tags["Goal"], game.start)
    assert not can_reach(goal, game.position, game.step)
    assert solution.comment
    assert judge(lesson, game)[:2] == ("failed", f"{solution.comment} Undo, and try another way.")


@each_lesson
def test_hints_solve_it_after_any_first_move(name):
    lesson = Lesson.load(name)
    for move in lesson.new_game().legal_moves():
        game = lesson.new_game()
        game.play(move)
        assert judge(lesson, follow_hints(lesson, game)).state == "solved"


@each_lesson
def test_it_comes_from_a_real_deal_and_speaks_both_languages(name):
    record = built_in_record(name)
    assert record.deal
    for tag in "Title", "Prompt", "Hint":
        assert record.tags[tag] != record.tags[f"{tag}.nb"]
    assert record.to_text().count("{") == record.to_text().count("[nb]") > 0


def test_a_longer_search_sees_that_the_goal_is_out_of_reach():
    lesson = Lesson.load("runs")
    game = lesson.new_game()
    game.play("4-1 4-f")
    assert judge(lesson, game, patient=True).state == "failed"


def test_a_lesson_that_notepad_saved_is_in_the_course(tmp_path):
    for name in "a.ft", "a.ft.txt", "b.ft.txt":
        built_in_record("twins").save(tmp_path / name)
    assert Course(tmp_path).files == {"a": tmp_path / "a.ft", "b": tmp_path / "b.ft.txt"}
