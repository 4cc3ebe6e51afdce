"""The guide's lessons on a board: alone, beside a game, and as a course that is graded."""

import shutil

import pytest

import ft_widget as ft
from ft_widget.exercises import Lesson, guide_lessons
from tests.board.page import Page

(FIRST, POSITIONS), (SECOND, _), *_ = guide_lessons().items()
COUNT = sum(map(len, guide_lessons().values()))


def answer(name):
    return Lesson.load(name).solution().moves


def test_a_lesson_is_solved_when_all_its_positions_are_and_leads_on_to_the_next():
    page = Page(board := ft.lesson(FIRST))
    for name in POSITIONS:
        assert (board.lesson, board.solved) == (name, False)
        board.play(answer(name))
        assert page.frame["lesson"]["principle"] == ft.guide().principles[0].name
        page.do("next")
    assert (board.lesson, board.solved) == (f"{SECOND}-1", True)
    assert board.completed == (*POSITIONS, FIRST)


def test_one_position_can_be_asked_for():
    board = ft.lesson(POSITIONS[1])
    board.play(answer(POSITIONS[1]))
    assert (board.solved, board.completed) == (True, (POSITIONS[1],))


@pytest.mark.parametrize("make", [ft.lesson, lambda name: ft.course(lesson=name)])
def test_the_last_of_the_eight_points_to_the_guide(make):
    page = Page(make("dig-the-waste"))
    page.board.play(answer("dig-the-waste"))
    text = page.frame["lesson"]["text"]
    assert text.startswith("Solved! ")
    assert "comes the guide" in text
    assert ("Next goes back to “The rules”" in text) == page.frame["course"]
    assert page.frame["lesson"]["principle"] == ft.guide().principles[0].name


def test_a_lesson_beside_a_game_leaves_that_as_it_was(tmp_path):
    page = Page(board := ft.Board(deal=27, autosave=tmp_path))
    board.play("draw 5-2")
    before = board.game.to_text()
    page.do("study", text=FIRST)
    board._state.games.shown.play(answer(FIRST))
    assert page.frame["lesson"]["state"] == "solved"
    page.do("next")
    assert page.frame["lesson"]["place"] == f"2 of {len(POSITIONS)}"
    page.do("hint")
    assert page.frame["lesson"]["hasSolution"]
    page.do("solution")
    page.wait()
    assert page.frame["plan"]["reason"] == Lesson.load(POSITIONS[1]).explain()
    assert page.frame["plan"]["principle"] == ft.guide().principles[0].name
    assert board.game.to_text() == before
    assert [it.name for it in tmp_path.glob("*.ft")] == ["deal-27.ft"]


@pytest.mark.parametrize("make", [ft.Board, lambda: ft.course(ft.guide())])
def test_a_lesson_from_the_guide_goes_on_where_it_was_left(make):
    page = Page(make())
    for number, name in enumerate([*POSITIONS, POSITIONS[0]]):
        page.do("study", text=FIRST)
        assert f"{number % len(POSITIONS) + 1} of" in page.frame["lesson"]["place"]
        page.board._state.games.shown.play(answer(name))
        page.do("back")


@pytest.mark.parametrize("make", [ft.Board, ft.course, lambda: ft.course(ft.guide())])
@pytest.mark.parametrize("way_back", ["again", "hint"])
def test_a_solution_is_only_shown_wherever_the_lesson_is_tried(make, way_back):
    page = Page(make())
    page.do("study", text=FIRST)
    page.do("solution")
    page.wait()
    assert (page.frame["lesson"]["state"], page.frame["lesson"]["hasNext"]) == ("shown", True)
    page.do("follow", line=page.frame["plan"]["line"])
    assert (page.frame["lesson"]["state"], page.frame["lesson"]["text"]) == ("shown", "")
    assert page.frame["side"]["text"] == "To solve it, play it yourself."
    page.do(way_back)
    assert (page.frame["lesson"]["state"], page.frame["step"]) == ("trying", 0)
    page.do("study", text=FIRST)
    assert "1 of" in page.frame["lesson"]["place"]
    page.do("solution")
    page.do("next")
    assert "2 of" in page.frame["lesson"]["place"]


@pytest.mark.parametrize(("hints", "mark"), [(2, "✓\xa0"), (3, "✓*")])
def test_the_hint_that_shows_the_whole_plan_is_graded_as_the_solution(tmp_path, hints, mark):
    page = Page(board := ft.course(ft.guide(), autosave=tmp_path / "Åse"))
    for _ in range(hints):
        page.do("hint")
    assert bool(page.frame["plan"]["line"]) == ("*" in mark)
    board.play(answer(FIRST))
    board.close()
    assert mark in repr(ft.grade(tmp_path, ft.guide())).splitlines()[1]


def test_the_page_can_open_no_file_as_a_lesson(tmp_path):
    Lesson.load("twins").solution().save(path := tmp_path / "mine.ft")
    page = Page(ft.Board(deal=27))
    page.do("study", text=str(path))
    assert "no lesson" in page.message


def test_help_in_a_lesson_beside_a_course_is_not_held_against_the_course(tmp_path):
    page = Page(ft.course(autosave=tmp_path / "Åse"))
    page.do("draw")
    page.do("study", text=FIRST)
    page.do("hint")
    page.do("solution")
    page.wait()
    row = ft.grade(tmp_path).rows[0]
    assert (row["tries"], row["hints"], row["solution_shown"]) == (1, 0, False)


def test_the_guides_course_is_kept_reopened_and_graded(tmp_path):
    work = tmp_path / "class" / "Åse"
    page = Page(board := ft.course(ft.guide(), autosave=work))
    for name in POSITIONS:
        board.play(answer(name))
        page.do("next")
    page.do("study", text=FIRST)  # in the course itself, so that the work is kept
    assert board.lesson == POSITIONS[0]
    board.lesson = SECOND
    page.do("solution")
    page.wait()
    board.close()

    again = ft.course(ft.guide(), autosave=work)
    assert (again.completed, again.solved) == ((*POSITIONS, FIRST), False)
    assert again.lesson == f"{SECOND}-1"
    grades = ft.grade(work.parent, ft.guide())
    assert [row["lesson"] for row in grades.rows if row["solved"]] == POSITIONS
    assert len(grades.rows) == COUNT
    assert f"{len(POSITIONS)} / {COUNT}" in repr(grades)


def test_the_two_courses_can_share_a_folder_and_the_eight_stay_finished(tmp_path):
    work = tmp_path / "first" / "Åse"
    eight = ft.course(autosave=work)
    for name in ft.lessons()[:8]:
        eight.lesson = name
        eight.play(answer(name))
    eight.close()
    (guide := ft.course(ft.guide(), autosave=work)).play(answer(FIRST))
    guide.close()
    shutil.copytree(work, tmp_path / "handed in" / "Åse")
    assert ft.course(autosave=work).solved
    assert ft.course(ft.guide(), autosave=work).completed == (POSITIONS[0],)
    for course, solved in (None, 8), (ft.guide(), 1):
        assert sum(row["solved"] for row in ft.grade(tmp_path / "handed in", course).rows) == solved


def test_one_page_of_the_guide_is_a_course_whose_work_counts_in_the_whole(tmp_path):
    page = ft.guide(FIRST)
    board = ft.course(page, autosave=tmp_path / "Åse")
    for name in POSITIONS:
        board.lesson = name
        board.play(answer(name))
    assert board.solved
    board.close()
    assert [row["lesson"] for row in ft.grade(tmp_path, page).rows] == POSITIONS
    for course in page, ft.guide():
        rows = ft.grade(tmp_path, course).rows
        assert [row["lesson"] for row in rows if row["solved"]] == POSITIONS
    assert ft.course(ft.guide(), autosave=tmp_path / "Åse").completed == (*POSITIONS, FIRST)


@pytest.mark.parametrize("wrong", [ft.guide, 5, ["twins"]])
def test_what_is_no_course_is_refused(wrong, tmp_path):
    with pytest.raises(TypeError, match=r"a folder of lessons or ft.guide\(\)"):
        ft.course(wrong, autosave=tmp_path)
    with pytest.raises(TypeError, match=r"a folder of lessons or ft.guide\(\)"):
        ft.grade(tmp_path, wrong)
