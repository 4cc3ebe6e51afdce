"""Courses on a board, and their marks."""

import shutil
from pathlib import Path

import openpyxl
import pytest

import ft_widget as ft
from ft_widget.texts import translate
from tests.board.page import Page
from tests.classroom.platforms import PLATFORMS, write_download, write_folder
from tests.coach.cases import keep_the_space

SAMPLE = Path(__file__).with_name("work")


def write_lesson(path, deal, goal, moves):
    game = ft.Game(deal) if isinstance(deal, int) else ft.Game(position=deal)
    game.tags["Goal"] = goal
    game.play(moves)
    game.save(path)


@pytest.fixture
def course(tmp_path):
    (folder := tmp_path / "course").mkdir()
    write_lesson(folder / "2 queens.ft", 4502, "empty a column without drawing", "5-1 5-f 5-f 5-f")
    write_lesson(folder / "10 plan.ft", keep_the_space(), "find the best plan", "draw")
    write_lesson(folder / "3 ace.ft", 4502, "send 1 cards home", "5-1 5-f")
    return folder


def marks(folder, course=None):
    rows = ft.grade(folder, course).rows
    return {(it.pop("student"), it.pop("lesson")): tuple(it.values()) for it in rows}


def test_our_course_lists_every_lesson_and_ticks_the_solved():
    page = Page(board := ft.course(language="nb"))
    page.do("lesson", text="empty-column")
    board.play("7-1 7-4 7-3 7-3")
    rows = board._panel_data["lessons"]["rows"]
    assert [it["name"] for it in rows] == list(ft.lessons()[:8])
    assert [it["name"] for it in rows if it["solved"]] == ["empty-column"]
    assert rows[1]["current"]
    assert rows[1]["title"] == page.frame["lesson"]["title"]
    page.do("next")
    assert (board.lesson, board.completed, board.solved) == ("twins", ("empty-column",), False)
    with pytest.raises(ft.GameError, match="ingen leksjon 'nothing'"):
        board.lesson = "nothing"


def test_tries_survive_a_restart_and_are_graded(course, tmp_path):
    work = tmp_path / "class" / "=Åse"
    page = Page(board := ft.course(course, autosave=work))
    page.do("draw")
    page.do("again")
    page.do("hint")
    board.play("5-1 5-f 5-f 5-f")
    board.hint()  # too late to count
    page.do("next")
    page.do("solution")
    page.do("again")
    board.play("5-1")
    board.close()

    board = ft.course(course, autosave=work)
    assert (board.lesson, board.moves, board.completed) == ("3 ace", ("5-1",), ("2 queens",))
    board.lesson = "2 queens"
    assert board.step == ft.course(course, autosave=work, lesson="2 queens").step == 4
    (work.parent / "idle").mkdir()
    assert list(marks(work.parent, course).items()) == [
        (("=Åse", "2 queens"), (True, 2, 1, False)),
        (("=Åse", "3 ace"), (False, 1, 0, True)),
        (("=Åse", "10 plan"), (False, 0, 0, False)),
        *((("idle", it), (False, 0, 0, False)) for it in ("2 queens", "3 ace", "10 plan")),
    ]
    grades = ft.grade(work.parent, course)
    assert grades.to_csv().splitlines()[:2] == [
        "student,lesson,solved,tries,hints,solution_shown",
        "'=Åse,2 queens,True,2,1,False",
    ]
    assert "=Åse     ✓         ✗*     –         1 / 3" in repr(grades)

    for board.lesson, moves in ("3 ace", "5-f"), ("10 plan", "draw"):
        assert not board.solved
        board.play(moves)
    assert board.solved


def test_no_tag_is_trusted_and_a_bad_file_stops_nobody(course, tmp_path):
    (work := tmp_path / "class" / "a" / "unpacked" / "my-work").mkdir(parents=True)
    game = ft.Game(4502)
    game.tags.update(Lesson="2 queens", Solved="yes", Hints="-9")
    game.play("5-1 5-f")
    game.save(work / "forged.ft")
    game = ft.Game(position=ft.Position.from_deal(4502).after("5-1 5-f 5-f"))
    game.tags["Lesson"] = "2 queens"
    game.play("5-f")
    game.save(work / "head start.ft")
    (work / "illegal.ft").write_text('[Deal "4502"]\n5-f')
    assert marks(tmp_path / "class", course)["a", "2 queens"] == (False, 1, 0, False)
    assert list(ft.grade(tmp_path / "class", course).unreadable) == [
        "a/unpacked/my-work/illegal.ft"
    ]


def test_ordinary_games_are_told_from_another_courses_tries(course, tmp_path):
    for name in "games", "both":
        ft.Board(27, autosave=tmp_path / "class" / name / "my-games").play("draw")
    ft.course(course, autosave=tmp_path / "class" / "both" / "my-work").play("draw")
    ft.course(ft.guide(), autosave=tmp_path / "class" / "both" / "my-work").play("draw")
    ft.course(autosave=tmp_path / "class" / "other", lesson="empty-column").play("7-1")
    grades = ft.grade(tmp_path / "class", course)
    (cause,) = grades.notes_on("games")
    assert "ordinary games, but no work from a course" in cause
    assert cause in repr(grades)
    assert grades.notes_on("both") == []
    assert "not counted: 1. They may be from another week" in grades.notes_on("other")[-1]


def test_an_older_copy_of_a_record_adds_no_try(course, tmp_path):
    board = ft.course(course, autosave=(work := tmp_path / "class" / "a"))
    board.hint()
    board.play("5-1")
    shutil.copy(work / "deal-4502.ft", work / "copy.ft")
    board.play("5-f")
    assert marks(work.parent, course)["a", "2 queens"] == (False, 1, 1, False)


def test_the_lessons_own_files_are_no_work(course, tmp_path):
    shutil.copytree(course, tmp_path / "class" / "a" / "course")
    assert set(marks(tmp_path / "class", course).values()) == {(False, 0, 0, False)}
    assert "no lesson of this course" not in repr(ft.grade(tmp_path / "class", course))
    with pytest.raises(ft.GameError, match="another folder"):
        ft.course(course, autosave=course)


def test_the_work_of_another_course_is_pointed_out(course):
    assert "no lesson of this course, and are not counted: 2." in repr(ft.grade(SAMPLE, course))


def test_after_the_last_lesson_come_those_passed_over(course):
    (course / "10 plan.ft").unlink()
    page = Page(board := ft.course(course, lesson="3 ace"))
    board.play("5-1 5-f")
    assert page.frame["lesson"]["hasNext"]
    page.do("next")
    board.play("5-1 5-f 5-f 5-f")
    page.do("next")
    assert (board.solved, board.lesson, page.frame["lesson"]["hasNext"]) == (True, "3 ace", False)


def test_the_stored_sample_of_a_students_work_is_read():
    found = marks(SAMPLE)
    assert found["student", "empty-column"] == (True, 2, 1, True)
    assert sum(tries for _, tries, _, _ in found.values()) == 2


def test_bad_folders_are_refused_by_cause(course, tmp_path):
    with pytest.raises(ft.GameError, match="a folder for each student"):
        ft.grade(course)
    with pytest.raises(ft.GameError, match="no lesson"):
        ft.course(tmp_path)
    ft.Game(1).save(course / "4 no goal.ft")
    with pytest.raises(ft.GameError, match=r"4 no goal\.ft: A lesson needs a Goal"):
        ft.course(course)


@pytest.fixture
def solved(course, tmp_path):
    """The record of a try that solves "2 queens"."""
    board = ft.course(course, autosave=(work := tmp_path / "tries"))
    board.play("5-1 5-f 5-f 5-f")
    board.close()
    return (work / "deal-4502.ft").read_bytes()


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_download_is_graded_under_the_listed_names(course, solved, tmp_path, platform):
    work = {
        "Åse Nord": {"my-work/deal-4502.ft": solved},
        "Øystein Li": {"my-work.7z": b"7z"},
        "Ærle Mo": {"a.ft": solved, "b.ft": b'[Deal "4502"]\n5-f'},
        "Bo Ås": {"essay.pdf": b"%PDF"},
        "guest": {"a.ft": solved},
    }
    path = write_download(platform, work, tmp_path / "class.zip")
    grades = ft.grade(path, course, students=[*list(work)[:4], "=Zoe"], language="nb")
    grades.to_excel(tmp_path / "grades.xlsx")
    table, notes = openpyxl.load_workbook(tmp_path / "grades.xlsx")
    unread = "Har filer som ikke kan leses."
    assert list(table.values) == [
        ("Elev", "2 queens", "3 ace", "10 plan", "Løst", "Forsøk", "Hint", "Merknad"),
        ("=Zoe", "–", "–", "–", 0, 0, 0, "Har ikke levert under dette navnet."),
        ("Bo Ås", "–", "–", "–", 0, 0, 0, "Fant ingen forsøk på disse leksjonene i filene."),
        ("guest", "✓", "–", "–", 1, 1, 0, "Ikke koblet til klasselisten."),
        ("Ærle Mo", "✓", "?", "?", 1, 1, 0, unread),
        ("Øystein Li", "?", "?", "?", "?", "?", "?", unread),
        ("Åse Nord", "✓", "–", "–", 1, 1, 0, None),
    ]
    assert all(note in repr(grades) for (note,) in list(notes.values)[1:])
    assert "1+ / 3" in repr(grades)
    assert (grades.missing, grades.unmatched) == (("=Zoe",), ("guest",))
    assert {it["solved"] for it in grades.rows if it["student"] == "Øystein Li"} == {None}
    assert "Øystein Li,3 ace,?,?,?,?" in grades.to_csv()
    record, archive = grades.unreadable.values()
    assert (record.split()[0], archive.split()[0]) == ("Linje", "bare")
    (own,) = grades.notes_on("Øystein Li")
    assert "my-work.7z kan ikke leses" in translate(own, "nb")
    assert not grades.notes_on("Åse Nord")


@pytest.mark.parametrize("name", ["a.ft.txt", "A.FT", "a.ft (1)", "a.txt", "a"])
@pytest.mark.parametrize("folder", ["", "/my-work"])
def test_a_record_is_read_under_another_ending(course, solved, tmp_path, name, folder):
    files = {f"Li{folder}/{name}": solved, "Li/notes.txt": b"Hard!", "Mo.ft.txt": solved}
    grades = ft.grade(write_folder(tmp_path / "class", files), course)
    assert [it["student"] for it in grades.rows if it["solved"]] == ["Li", "Mo"]
    assert not grades.unreadable


def test_work_that_may_be_anothers_is_not_called_missing(course, solved, tmp_path):
    path = write_download("canvas", {"Åse Nord": {"a.ft": solved}}, tmp_path / "class.zip")
    grades = ft.grade(path, course, students=["Åse Nord", "Ase Nord"])
    assert [it["solved"] for it in grades.rows if it["lesson"] == "2 queens"] == [None, None, True]
    assert "The work may be under: nordase" in repr(grades)
    assert "nordase" not in " ".join(grades.notes_on("Åse Nord"))
    assert grades.student_of("nordase") == "nordase"


def test_one_students_folder_is_no_class(course, solved, tmp_path):
    with pytest.raises(ft.GameError, match="en mappe for hver elev"):
        ft.grade(tmp_path / "tries", course, language="nb")
    with pytest.raises(ft.GameError, match="Det finnes ingen mappe"):
        ft.grade(tmp_path / "none", course, language="nb")
