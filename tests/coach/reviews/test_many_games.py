"""ft.progress and ft.drills, and the reviews that they remember."""

import functools
from datetime import timedelta
from pathlib import Path

import pytest

import ft_widget as ft
from ft_widget.coach import MyReviews
from ft_widget.coach.reviews import cache, many_games
from ft_widget.records import MyGames
from ft_widget.search import complete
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
    both = ft.progress([buried_ace(), buried_ace("QS KS KS QS")])
    assert "<svg" in both._repr_mimebundle_()["text/html"]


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
    (stored,) = cache.ReviewCache(tmp_path).recall(cache.key_of(game)).mistakes
    assert stored.principle == ft.review(game).notes[0].principle is not None
    assert (stored.position, stored.topic) == (game.start, stored.principle)


def test_drills_do_not_repeat_a_review_with_the_default_seed(studied):
    ft.review(game := buried_ace(), seed=1)
    ft.drills(game)
    ft.review(other := buried_ace("QS KS KS QS"))
    ft.drills(other)
    assert [it.start for it in studied] == [game.start]


@pytest.mark.parametrize("changed", ["network", "edition"])
def test_another_judge_reviews_the_games_again(folder, studied, monkeypatch, changed):
    ft.progress(folder)
    old_judge, read = cache._judge(), Path.read_bytes
    if changed == "network":
        monkeypatch.setattr(Path, "read_bytes", lambda it: read(it) + b"!" * it.match("*.bin"))
    else:
        monkeypatch.setattr(cache, "_EDITION", 0)
    monkeypatch.setattr(cache, "_judge", functools.cache(cache._judge.__wrapped__))
    cache._in_memory.clear()
    ft.progress(folder)
    assert (len(studied), old_judge in (folder / ".reviews.jsonl").read_text()) == (4, False)


@pytest.mark.parametrize("text", ["", "[1]", "KEY, 1]", "KEY, [1, 2, 3, [[]]]]", "KEY, [1", "\0ø"])
def test_a_damaged_memory_is_no_loss(folder, studied, text):
    start = f'["{cache._judge()}", "{cache.key_of(buried_ace())}"'
    (folder / ".reviews.jsonl").write_text(text.replace("KEY", start), "utf-8")
    rows = ft.progress(folder).rows
    cache._in_memory.clear()
    assert (ft.progress(folder).rows, len(rows), len(studied)) == (rows, 2, 2)


def test_stored_reviews_are_found_with_no_replay(folder, monkeypatch):
    ft.progress(folder)
    cache._in_memory.clear()
    monkeypatch.setattr(MyGames, "own_game", None)
    reviews = MyReviews(MyGames(folder))
    assert ([it.status for it in reviews.summaries], reviews.unreviewed) == (["lost", "won"], [])


def test_two_kernels_keep_each_others_reviews(folder):
    kernels = MyReviews(MyGames(folder)), MyReviews(MyGames(folder))
    for kernel, record in zip(kernels, kernels[0].unreviewed, strict=True):
        complete(kernel.review(record))
    cache._in_memory.clear()
    assert len(MyReviews(MyGames(folder)).summaries) == 2


def test_a_review_on_the_board_counts_tomorrow_even_with_new_comments(tmp_path):
    page = Page(ft.Board(position=keep_the_space(), autosave=tmp_path))
    page.board.play("w-9")
    page.board.panel = "review"
    page.wait()
    page.do("keep review")
    cache._in_memory.clear()
    reviews = MyReviews(MyGames(tmp_path))
    assert ([len(it.mistakes) for it in reviews.summaries], reviews.unreviewed) == ([1], [])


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
    assert page.frame["lesson"]["title"] == "Your own mistake at move 1"
    page.do("draw")
    page.wait()
    assert page.frame["lesson"]["state"] == "failed"
    page.do("again")
    page.board.play(ft.hint(page.board.game).line)
    assert page.board.solved


def test_the_statistics_panel_reviews_the_games_while_it_is_open(folder, studied):
    page = Page(ft.Board(deal=1, autosave=folder))
    page.do("draw")  # this game is in hand
    page.wait()
    assert studied == []
    html = statistics_on(page)
    assert (len(studied), "Too early to tell" in html, "<progress" in html) == (2, True, False)


def statistics_on(page):
    page.board.panel = "statistics"
    page.wait()
    return page.state["_panel_data"]["statistics"]["html"]


def test_the_panel_counts_a_reviewed_game_only_once_it_is_left(tmp_path):
    page = Page(ft.Board(ft.Game(position=keep_the_space()), autosave=tmp_path))
    page.board.play("w-9")
    page.wait()
    assert ft.progress(tmp_path).error_rate > 0
    html = statistics_on(page)
    assert ("reviewed game" in html, "<dt>Played" in html) == (False, False)
    page.board.game = ft.Game(1)
    html = statistics_on(page)
    assert ("one reviewed game" in html, "Played</dt><dd>1<" in html) == (True, True)


def test_after_todays_round_the_panel_advises_a_game(folder, monkeypatch):
    def advises_practice():
        html = statistics_on(Page(ft.Board(deal=1, autosave=folder)))
        assert ("Start practice" in html) != ("Play a game" in html)
        return "Start practice" in html

    page = Page(ft.practice(folder))
    page.do("next")
    assert advises_practice()
    for _ in range(6):
        page.do("next")
    assert not advises_practice()
    memory = MyGames(folder).practice
    tomorrow = memory.today() + timedelta(1)
    monkeypatch.setattr(type(memory), "today", staticmethod(lambda: tomorrow))
    assert advises_practice()


def test_a_stored_figure_that_is_no_number_is_made_again(tmp_path):
    buried_ace().save(tmp_path / "a.ft")
    rows, path = ft.progress(tmp_path).rows, tmp_path / ".reviews.jsonl"
    text, luck = path.read_text(), f", {rows[0]['luck']}, [["
    assert luck in text
    path.write_text(text.replace(luck, ", NaN, [["))
    assert ft.progress(tmp_path).rows == rows


def test_a_file_of_games_is_reviewed_too(folder):
    assert ft.progress(folder / "a.ft").rows == ft.progress(buried_ace()).rows


def test_a_review_has_the_figures_of_its_edition():
    """If they change on purpose, raise `_EDITION`, or players keep reviews that do not compare."""
    (game := ft.Game(position=keep_the_space())).play("w-9")
    (row,) = ft.progress(game).rows
    assert (cache._EDITION, round(row["spaces"], 4), row["play"]) == (4, 0.246, -0.077)
