"""ft.progress and ft.drills, and the reviews that they remember."""

import functools
import json
from pathlib import Path

import pytest

import ft_widget as ft
from ft_widget.coach.reviews import cache, many_games
from tests.board.page import Page
from tests.coach.cases import keep_the_space
from tests.coach.reviews.test_one_game import buried_ace, needs_a_queen


@pytest.fixture
def studied(monkeypatch):
    games, review_in_slices = [], many_games.review_in_slices
    monkeypatch.setattr(
        many_games, "review_in_slices", lambda game: games.append(game) or review_in_slices(game)
    )
    return games


@pytest.fixture
def folder(tmp_path):
    buried_ace().save(tmp_path / "a.ft")
    played_out = needs_a_queen("QH KS KS QS QS")
    played_out.save(tmp_path / "a strategy's.ft")
    own = played_out.unplayed()
    own.play(played_out.moves[0])
    own.play(played_out.moves[1:], by="hint")
    own.save(tmp_path / "b.ft")
    return tmp_path


def test_games_give_rows_themes_and_a_chart():
    report = ft.progress([buried_ace(), needs_a_queen("QH KS KS QS QS"), ft.Game(1)])
    assert [(row["status"], row["notes"]) for row in report.rows] == [("lost", 1), ("won", 0)]
    assert report.rows[0]["accuracy"] < report.rows[1]["accuracy"]
    assert report.themes == {ft.review(buried_ace()).notes[0].theme: 1}
    assert "<svg" in report._repr_mimebundle_()["text/html"]


def test_a_folder_is_not_reviewed_twice(folder, studied):
    rows = ft.progress(folder).rows
    cache._in_memory.clear()  # as after a restart
    assert (ft.progress(folder).rows, len(studied)) == (rows, 2)
    buried_ace("QS KS KS QS").save(folder / "c.ft")
    assert (len(ft.progress(str(folder)).rows), len(studied)) == (3, 3)


def test_a_stored_mistake_keeps_its_principle(tmp_path):
    (game := ft.Game(position=keep_the_space())).play("w-9")
    game.save(tmp_path / "a.ft")
    ft.progress(tmp_path)
    cache._in_memory.clear()
    (stored,) = cache.ReviewCache(tmp_path).recall(game).mistakes
    assert stored.principle == ft.review(game).notes[0].principle is not None


def test_drills_do_not_repeat_a_review_with_the_default_seed(studied):
    ft.review(game := buried_ace(), seed=1)
    ft.drills(game)
    ft.review(other := buried_ace("QS KS KS QS"))
    ft.drills(other)
    assert [it.start for it in studied] == [game.start]


@pytest.mark.parametrize("changed", ["search/data/planner.bin", "coach/reviews/turns.py"])
def test_other_models_or_code_review_the_games_again(folder, studied, monkeypatch, changed):
    ft.progress(folder)
    old_keys, read = json.loads((folder / ".reviews.json").read_text()).keys(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda it: read(it) + b"!" * it.match(changed))
    monkeypatch.setattr(cache, "_judge", functools.cache(cache._judge.__wrapped__))
    ft.progress(folder)
    new_keys = json.loads((folder / ".reviews.json").read_text()).keys()
    assert (len(studied), len(new_keys), old_keys & new_keys) == (4, 2, set())


@pytest.mark.parametrize("text", ["", "[1]", '{"KEY": 1}', '{"KEY": [1, 2, 3, [[]]]}', "\0"])
def test_a_damaged_memory_is_no_loss(folder, text):
    (folder / ".reviews.json").write_text(text.replace("KEY", cache._key(buried_ace())))
    assert len(ft.progress(folder).rows) == 2


def test_what_is_no_folder_and_no_games_is_refused_by_cause(tmp_path):
    with pytest.raises(ft.GameError, match="There is no folder"):
        ft.progress(tmp_path / "missing")
    with pytest.raises(TypeError, match="a folder of records, or Games, not 27"):
        ft.progress([27])
    assert "no game with moves" in repr(ft.progress(tmp_path))
    with pytest.raises(ft.GameError, match="nothing to drill"):
        ft.drills(needs_a_queen("QH KS KS QS QS"))


def test_a_drill_sets_the_players_own_mistake(folder):
    page = Page(ft.drills(folder))
    assert page.board.position == buried_ace().start
    assert page.frame["lesson"]["title"] == "Your own mistakes: 1 of 1"
    page.do("draw")
    page.wait()
    assert page.frame["lesson"]["state"] == "failed"
    page.do("again")
    page.board.play(ft.hint(page.board.game).line)
    assert page.board.solved


def test_the_statistics_panel_reviews_only_when_it_is_asked(folder, studied):
    page = Page(ft.Board(deal=1, autosave=folder, panel="statistics"))

    def shown():
        page.wait()
        data = page.state["_panel_data"]["statistics"]["progress"]
        return len(data["accuracies"]), data["unreviewed"], len(data["themes"])

    assert (shown(), studied) == ((0, 2, 0), [])
    page.do("review all")
    assert shown() == (2, 0, 1)


def test_a_file_of_games_is_reviewed_too(folder):
    assert ft.progress(folder / "a.ft").rows == ft.progress(buried_ace()).rows
