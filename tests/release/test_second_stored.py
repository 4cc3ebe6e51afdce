"""What users stored with the second release opens whole."""

import shutil
from pathlib import Path

import pytest

import ft_widget as ft
from tests.board.page import Page

STORED = Path(__file__).with_name("e5b336e") / "stored"
RECORDS = STORED / "records"
COURSE = STORED / "course"
SEVERAL = STORED / "several-games.ft"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def copy(tmp_path):
    """Copies a stored folder, since a board may write to it."""
    return lambda name: shutil.copytree(STORED / name, tmp_path / name)


@pytest.mark.parametrize(
    "path",
    sorted(set(STORED.rglob("*.ft")) - {SEVERAL}),
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_loading_and_saving_changes_no_byte(path, tmp_path):
    ft.Game.load(path).save(tmp_path / "again.ft")
    assert (tmp_path / "again.ft").read_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    ("name", "rules", "length", "last", "count"),
    [
        ("josephine", ft.Rules(10, 4, runs=True), 2, "5-2/2", 2),
        ("limited", ft.Rules(12, 3), 10, "9-f", 1),
        ("lucas", ft.Rules(13, 4, runs=True), 16, "1-2/2", 2),
        ("house-rules", ft.Rules(12, 4, runs=True, aces_home=True), 34, "12-7/2", 2),
    ],
)
def test_a_record_keeps_its_rules(name, rules, length, last, count):
    game = ft.Game.load(RECORDS / f"{name}.ft")
    assert (game.deal, game.rules, game.step) == (27, rules, length)
    assert (game.moves[-1], game.moves[-1].count) == (last, count)


def test_a_record_keeps_its_marks():
    game = ft.Game.load(RECORDS / "marks.ft")
    assert (game.tags, game.step) == ({"Title": "Piler og ringer – «merker»"}, 3)
    assert game.actions == (("draw",), ("5-2", "3-2"), ("5-8",))
    game.step = 0
    assert game.marks == "stock"
    game.step = 1
    assert (game.marks, game.comment) == ("5-2 3:2 AC w-f f3", "Femmeren {først}.\nSå fireren.")
    game.play(game.variations[0])
    assert (game.moves, game.marks) == (("draw", "3-5"), "draw")


def test_a_record_keeps_its_set_position():
    game = ft.Game.load(RECORDS / "position.ft")
    table = "1: KS QS JS / 2: KH QH / 13: KD / w: JH / stock: QD JD / f: rest"
    assert (game.deal, game.start) == (None, ft.Position.from_text(table, rules="lucas"))
    assert game.moves == ("1-3/2", "w-2", "draw")


def test_a_file_of_several_games_gives_each():
    games = list(ft.Game.load_all(SEVERAL))
    assert [str(game.rules) for game in games] == ["forty-thieves", "limited", "lucas"]
    assert "\n".join(game.to_text() for game in games).encode() == SEVERAL.read_bytes()


def test_a_lesson_keeps_its_best_plan_and_its_trap():
    page = Page(ft.lesson(COURSE / "2-best-plan.ft", language="nb"))
    assert page.board.position == ft.Game.load(COURSE / "2-best-plan.ft").positions()[17]
    page.board.play("draw")
    page.wait()
    lesson = page.frame["lesson"]
    assert (lesson["title"], lesson["goal"]) == ("Spar plassen", "Finn den beste planen.")
    assert (lesson["state"], page.board.solved) == ("solved", True)
    assert "Plassen kan vente." in lesson["text"]
    assert "hjerter 8" in lesson["text"]  # the card that the trap moves


def test_a_students_work_is_graded_as_before():
    grades = ft.grade(STORED / "hand-ins", COURSE, progress=False)
    columns = "student", "lesson", "solved", "tries", "hints", "solution_shown"
    assert [tuple(row[name] for name in columns) for row in grades.rows] == [
        ("student", "1-queens", True, 2, 2, False),
        ("student", "2-best-plan", False, 1, 0, False),
        ("student", "3-home", True, 1, 0, True),
    ]
    assert not grades.unreadable


def test_a_course_opens_where_the_student_left_it(copy):
    folder = copy("hand-ins/student")
    board = ft.course(COURSE, autosave=folder)
    assert (board.lesson, board.moves) == ("2-best-plan", ("w-9", "draw"))
    assert (set(board.completed), board.solved) == ({"1-queens", "3-home"}, False)
    assert contents(folder) == contents(STORED / "hand-ins/student")
    board.lesson = "1-queens"
    assert board.game.lines() == [("5-1", "5-f", "5-f", "5-f"), ("3-1",)]


def test_an_autosave_folder_keeps_its_game_its_settings_and_its_clock(copy):
    folder = copy("autosave")
    page = Page(board := ft.Board(autosave=folder))
    assert (str(board.rules), board.deal, board.step) == ("lucas", 27, 1)
    assert (board.game.actions, board.game.tags) == ((("draw",), ("draw", "12-f", "13-f")), {})
    assert (board.language, board.speed, board.strategy) == ("nb", 2, "cautious")
    assert all([board.four_color, board.auto_home, board.sound, board.clock, board.tutor])
    assert (page.frame["seconds"], page.frame["notices"]) == (83, [])
    assert contents(folder) == contents(STORED / "autosave")


def test_an_autosave_folder_keeps_its_results(copy):
    page = Page(ft.Board(27, autosave=copy("autosave")))
    assert (page.board.moves, page.board.game.marks) == (("draw", "5-2"), "3-2")
    assert [row["outcome"] for row in page.games] == ["playing", "lost", "assisted", "won", "left"]
    names = "played", "won", "assisted", "current_streak", "best_streak"
    assert [page.board.statistics[name] for name in names] == [4, 1, 1, 0, 1]


def test_an_untouched_deal_comes_back(copy):
    folder = copy("untouched")
    board = ft.Board(autosave=folder)
    assert (str(board.rules), board.deal, board.moves) == ("josephine", 12, ())
    assert contents(folder) == contents(STORED / "untouched")


def test_the_stored_reviews_are_made_again_and_the_games_are_left_alone(copy, rough_reviews):
    folder = copy("autosave")
    # A new review would not give this accuracy, so it could only come from the file.
    reviews = folder / ".reviews.json"
    reviews.write_text(reviews.read_text().replace("26.9", "111.1"))
    before = contents(folder)
    accuracies = [row["accuracy"] for row in ft.progress(folder, progress=False).rows]
    assert (len(accuracies), max(accuracies) <= 100) == (4, True)
    (folder / ".reviews.jsonl").unlink()
    assert contents(folder) == before
