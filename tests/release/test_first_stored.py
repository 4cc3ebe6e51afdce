"""What users stored with the first release opens whole."""

import shutil
from pathlib import Path

import pytest

import ft_widget as ft
from tests.board.page import Page

STORED = Path(__file__).with_name("e2c9b1f") / "stored"
RECORD = STORED / "game.ft"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ft")}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED / "autosave", tmp_path / "games")


def test_a_record_holds_what_was_put_in_it():
    game = ft.Game.load(RECORD)
    assert (game.deal, game.step, game.moves) == (27, 4, ("draw", "5-2", "3-2", "5-8", "9-8"))
    assert game.tags == {"Title": "Førti røvere – på vei", "Note": '“så langt” \\ "så godt"'}
    assert game.comment == "Begge på sekseren.\nÆ, ø og å; €"
    game.undo()
    assert (game.step, game.variations) == (1, ["3-5"])


@pytest.mark.parametrize("path", sorted(STORED.glob("encodings/*")), ids=lambda path: path.stem)
def test_a_record_in_any_encoding_is_the_same_record(path):
    assert ft.Game.load(path).to_text().encode() == RECORD.read_bytes()


@pytest.mark.parametrize(
    "path", [*STORED.glob("*.ft"), *STORED.glob("autosave/*")], ids=lambda path: path.stem
)
def test_loading_and_saving_changes_no_byte(path, tmp_path):
    ft.Game.load(path).save(tmp_path / "again.ft")
    assert (tmp_path / "again.ft").read_bytes() == path.read_bytes()


def test_a_lesson_keeps_its_goal_and_its_words():
    page = Page(ft.lesson(STORED / "lesson.ft", language="nb"))
    assert page.board.hint() == ft.Hint("5-1", reason="Look under them.")
    page.board.play("3-1")
    lesson = page.frame["lesson"]
    assert (lesson["title"], lesson["prompt"]) == ("To damer", "Hvilken dame?")
    assert (lesson["goal"], lesson["state"]) == ("Tøm en kolonne uten å snu.", "failed")
    assert lesson["text"].startswith("Denne dekket en konge.")
    page.board.undo()
    page.board.play("5-1 5-f 5-f 5-f")
    assert page.board.solved


def test_an_autosave_folder_resumes_and_keeps_its_results(folder):
    page = Page(ft.Board(autosave=folder, panel="statistics"))
    assert (page.board.deal, page.board.step, page.board.moves) == (5, 1, ("draw", "draw"))
    assert (page.board.game.tags, page.frame["notices"]) == ({}, [])
    figures = page.board.statistics
    names = "played", "won", "current_streak", "best_streak"
    assert [figures[name] for name in names] == [4, 2, 1, 1]
    assert ft.Board(deal=27, autosave=folder).moves == ("draw", "5-2")
    assert contents(folder) == contents(STORED / "autosave")


def test_a_resumed_game_goes_on_in_its_own_file(folder):
    board = ft.Board(autosave=folder)
    board.redo()
    before = contents(STORED / "autosave")
    assert (board.game.comment, contents(folder)) == ("Så langt", before)
    board.play("draw")
    changed = [name for name, data in contents(folder).items() if data != before.get(name)]
    assert changed == ["deal-5.ft"]


def test_reading_each_of_its_games_changes_no_result(folder):
    page = Page(ft.Board(autosave=folder))
    rows, before = page.games, page.board.statistics
    assert [row["outcome"] for row in rows] == ["playing", "won", "lost", "left", "won"]
    for row in rows:
        page.do("open", text=row["key"])
        for step in 0, page.board.length:
            page.do("seek", step=step)
    assert ft.Board(autosave=folder).statistics == before
