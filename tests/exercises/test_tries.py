"""A try counts for the lesson and the course that it was made in, on the board and in grades."""

import shutil
from pathlib import Path

import pytest

import ft_widget as ft
from ft_widget.exercises import Course, work_on
from tests.board.page import Page

RELEASED = Path(__file__).with_name("released_work")
COLUMN = 4502, "empty a column without drawing", "5-1 5-f 5-f 5-f"
ACE = 4502, "send a card home", "5-1 5-f"
SPACE = 4678, "empty a column", "7-1 7-4 7-3 7-3"
OTHER = 219, "send a card home", "3-f"
UNTRIED, SOLVED, HINTED = (False, 0, 0), (True, 1, 0), (True, 1, 1)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(folder, **lessons):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, (deal, goal, moves) in lessons.items():
        game = ft.Game(deal)
        game.tags["Goal"] = goal
        game.play(moves)
        game.save(f"{folder}/{name}.ft")


def solve(folder, name, lesson, *, hint=False):
    board = ft.course(folder, autosave="my-work", lesson=name)
    assert name not in board.completed
    if hint:
        board.hint()
    board.play(lesson[2])
    assert name in board.completed
    board.close()


def graded(folder):
    """Solved, tries and hints for each lesson, from all the records that the student has."""
    course = Course(folder)
    tries = course.by_lesson(map(ft.Game.load, Path("my-work").rglob("*.ft")))
    return {name: work_on(it, tries[name])[:3] for name, it in course.lessons.items()}


def marks(folder, students_copy=None):
    """The grades, which the ticks on the student's board must agree with."""
    board = ft.course(students_copy or folder, autosave="my-work")
    board.close()
    found = graded(folder)
    assert set(board.completed) == {name for name, (solved, *_) in found.items() if solved}
    return found


@pytest.mark.parametrize("first", [ACE, COLUMN], ids=["another goal", "the same goal"])
def test_one_of_two_lessons_from_a_position_is_renamed(first):
    write("week", a=first, b=COLUMN)
    ft.course("week", autosave="my-work").close()
    solve("week", "b", COLUMN, hint=True)
    Path("week/b.ft").rename("week/c.ft")
    assert marks("week") == {"a": UNTRIED, "c": HINTED}


def test_two_lessons_swap_names():
    write("week", a=ACE, b=COLUMN)
    solve("week", "a", ACE)
    write("week", b=ACE, a=COLUMN)
    assert marks("week") == {"a": UNTRIED, "b": SOLVED}


def test_a_lessons_words_and_goal_may_be_corrected():
    write("week", a=ACE, b=COLUMN)
    solve("week", "b", COLUMN)
    lesson = ft.Game.load("week/b.ft")
    lesson.tags.update(Title="Queens", Prompt="Which?", Goal="empty a column within 5 moves")
    lesson.save("week/b.ft")
    assert marks("week") == {"a": UNTRIED, "b": SOLVED}


def test_the_tries_at_a_lesson_that_was_removed_go_to_no_other():
    write("week", a=ACE, b=COLUMN)
    solve("week", "b", COLUMN, hint=True)
    Path("week/b.ft").unlink()
    assert marks("week") == {"a": UNTRIED}


@pytest.mark.parametrize("copy", ["week", "course", "downloads/week"])
def test_lessons_come_and_go_and_the_students_copy_has_its_own_name(copy):
    write(copy, a=COLUMN, b=SPACE)
    solve(copy, "a", COLUMN, hint=True)
    write("teacher/week", a=COLUMN, b=SPACE, c=OTHER)
    assert marks("teacher/week", copy) == {"a": HINTED, "b": UNTRIED, "c": UNTRIED}
    write(copy, c=OTHER)
    solve(copy, "c", OTHER)
    for folder in copy, "teacher/week":
        Path(folder, "b.ft").unlink()
    assert marks("teacher/week", copy) == {"a": HINTED, "c": SOLVED}


@pytest.mark.parametrize(
    ("change", "new"),
    [(shutil.move, "uke"), (shutil.move, "old/week"), (shutil.copytree, "week (1)")],
)
def test_the_course_is_renamed_moved_or_downloaded_again_in_mid_week(change, new):
    write("week", a=COLUMN, b=SPACE)
    write("teacher/week", a=COLUMN, b=SPACE)
    solve("week", "a", COLUMN, hint=True)
    change("week", new)
    solve(new, "b", SPACE)
    assert marks(new) == marks("teacher/week", new) == {"a": HINTED, "b": SOLVED}


@pytest.mark.parametrize(
    ("last", "this"),
    [({}, {}), ({"b": SPACE}, {}), ({}, {"c": OTHER}), ({"b": SPACE}, {"c": OTHER})],
)
def test_a_lesson_that_is_set_again_next_week_starts_afresh(last, this):
    write("week-1", a=COLUMN, **last)
    write("week-2", a=COLUMN, **this)
    solve("week-1", "a", COLUMN, hint=True)
    assert marks("week-2")["a"] == UNTRIED
    solve("week-2", "a", COLUMN)
    assert (marks("week-1")["a"], marks("week-2")["a"]) == (HINTED, SOLVED)


@pytest.mark.parametrize("weeks", [("one", "two"), ("1/lessons", "2/lessons")])
def test_weeks_are_told_apart_by_their_lessons_where_names_do_not_help(weeks):
    for student, teacher, more in zip(weeks, "xy", (SPACE, OTHER), strict=True):
        write(student, a=COLUMN, b=more)
        write(f"{teacher}/lessons", a=COLUMN, b=more)
    solve(weeks[0], "a", COLUMN, hint=True)
    solve(weeks[1], "a", COLUMN)
    assert marks("x/lessons", weeks[0])["a"] == HINTED
    assert marks("y/lessons", weeks[1])["a"] == SOLVED


def test_last_weeks_work_is_not_this_weeks_for_a_student_who_never_began():
    write("week-1", a=COLUMN, b=SPACE)
    write("week-2", a=COLUMN, c=OTHER)
    solve("week-1", "a", COLUMN)
    assert graded("week-2")["a"] == UNTRIED


def test_our_own_course_is_not_the_teachers():
    write("week", a=SPACE)
    solve(None, "empty-column", SPACE, hint=True)
    solve("week", "a", SPACE)
    assert (marks(None)["empty-column"], marks("week")["a"]) == (HINTED, SOLVED)


def test_opening_last_weeks_try_or_the_lessons_file_ticks_nothing():
    write("week-1", a=COLUMN)
    write("week-2", a=COLUMN)
    solve("week-1", "a", COLUMN)
    page = Page(board := ft.course("week-2", autosave="my-work"))
    for do, text in ("open", "deal-4502.ft"), ("load", Path("week-2/a.ft").read_text()):
        page.do(do, text=text)
        board.hint("greedy")
        assert (board.step, board.completed) == (4, ())
    assert (marks("week-1"), marks("week-2")) == ({"a": SOLVED}, {"a": UNTRIED})


def test_a_lesson_that_was_saved_from_a_courses_board_is_no_work():
    write("week", a=ACE)
    board = ft.course("week")
    board.play(COLUMN[2])
    board.game.tags["Goal"] = COLUMN[1]
    board.game.save("week/b.ft")
    shutil.copytree("week", "my-work")
    assert marks("week") == {"a": UNTRIED, "b": UNTRIED}
    solve("week", "b", COLUMN)
    assert marks("week") == {"a": UNTRIED, "b": SOLVED}


@pytest.mark.parametrize("by", ["hint", "strategy"])
def test_help_after_the_goal_is_reached_changes_no_grade(by):
    write("week", a=COLUMN)
    board = ft.course("week", autosave="my-work")
    board.play(COLUMN[2])
    board.game.play("draw", by=by)
    assert marks("week") == {"a": SOLVED}


def test_a_try_on_a_single_lessons_board_is_graded():
    write("week", a=ACE, b=COLUMN)
    ft.lesson("week/b.ft", autosave="my-work").play(COLUMN[2])
    assert marks("week") == {"a": UNTRIED, "b": SOLVED}


@pytest.mark.parametrize("name", ["b", "renamed"])
def test_work_that_was_saved_with_no_course_and_no_goal_is_graded(name):
    """Release e5b336e saved it: the student looked at `a`, and solved `b` after a hint."""
    shutil.copytree(RELEASED, "my-work")
    write("week", a=ACE, **{name: COLUMN}, c=SPACE)
    solve("week", "c", SPACE)
    assert marks("week") == {"a": UNTRIED, name: HINTED, "c": SOLVED}


@pytest.mark.parametrize("saved_by_release", [False, True])
def test_lessons_leave_the_ordinary_games_of_their_folder_alone(saved_by_release):
    write("week", a=ACE, b=COLUMN, c=SPACE)
    if saved_by_release:
        shutil.copytree(RELEASED, "my-work")
    (board := ft.Board(27, autosave="my-work")).play("draw")
    board.close()
    solve("week", "c", SPACE)
    solve("week", "a", ACE)
    ft.puzzle(1, autosave="my-work").play(ft.puzzle(1).hint().line)
    ending = ft.Game.from_text('[Position "1: KS / f: rest"] [Goal "win"] 1-f')
    ending.save("my-work/a lesson.ft")

    page = Page(board := ft.Board(autosave="my-work"))
    assert (board.deal, board.statistics["played"]) == (27, 0)
    assert {row["outcome"] for row in page.games if row["deal"] != "27"} == {"lesson"}
    assert [row["deal"] for row in ft.progress("my-work", progress=False).rows] == [27]
    board.deal = 4678
    assert (board.moves, board.statistics["played"]) == ((), 1)


def test_two_lessons_from_one_position_count_as_two_when_courses_are_told_apart():
    write("week-1", a=ACE, b=COLUMN)
    solve("week-1", "a", ACE)
    write("week-2", a=ACE, c=SPACE, d=OTHER)
    assert graded("week-2")["a"] == UNTRIED
