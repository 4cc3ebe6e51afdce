import pytest

import ft_widget as ft
from ft_widget import Game
from tests.board.page import Page
from tests.games import whole, won_game

SITE = "https://example.org/cards/"


@pytest.fixture
def won():
    return won_game()


def test_a_link_is_made_only_when_the_page_asks():
    page = Page(ft.Board(27, site=SITE + "#play"))
    page.do("draw")
    assert (page.frame["hasSite"], page.frame["link"]) == (True, "")
    page.do("link")
    assert page.frame["link"] == page.board.game.to_link(SITE) + "&step=1"
    page.do("draw")
    assert page.frame["link"] == ""


def test_a_link_leads_to_a_win_only_if_something_is_said_there(won):
    page = Page(ft.Board(won, site=SITE))
    page.do("link")
    assert page.frame["link"] == won.to_link(SITE)
    won.comment = "At last!"
    page.do("link")
    assert page.frame["link"] == f"{won.to_link(SITE)}&step={won.length}"


def test_a_link_from_the_source_of_a_page_keeps_its_place():
    link = Game.from_text('[Deal "27"] draw 5-2 (3-5 draw) 3-2').to_link(SITE)
    game = Game.from_link(f'<a href="{link}&amp;step=1&amp;line=3-5">')
    assert game.moves[: game.step] == ("draw", "3-5")


def test_the_site_is_a_trait():
    page = Page(board := ft.Board(27))
    assert (board.site, page.frame["hasSite"]) == (None, False)
    board.site = SITE
    assert page.frame["hasSite"]
    with pytest.raises(ft.GameError, match="starts with https://"):
        board.site = "example.org"
    with pytest.raises(ft.GameError, match="starts with https://"):
        ft.course(site="example.org")
    assert board.site == SITE


def test_a_game_too_large_for_a_link_is_refused_in_words():
    page = Page(ft.Board(27, site=SITE))
    page.board.game.comment = "a" * 300_000
    page.do("link")
    assert "A link holds at most" in page.message
    assert page.frame["link"] == ""


def test_a_lessons_link_has_the_try_and_nothing_of_the_solution():
    page = Page(ft.course(site=SITE, lesson="twins"))
    page.do("solution")
    page.do("link")
    game = Game.from_link(page.frame["link"])
    assert (game.lines(), game.comment, game.marks) == ([()], "", "")
    assert game.tags["Lesson"] == "twins"


@pytest.mark.parametrize("command", ["load", "deal"])
def test_a_pasted_win_opens_and_is_not_the_players(command, won, tmp_path):
    page = Page(board := ft.Board(3, autosave=tmp_path))
    page.do("draw")
    mine, before = board.game, board.statistics
    page.do(command, text=won.to_link(SITE)[:-9])
    assert "cut off" in page.message
    assert board.game is mine
    page.do(command, text=f"Look at this: <{won.to_link(SITE)}>.")
    assert whole(board.game) == whole(won)
    assert page.message == "The record is loaded."
    assert board.statistics == before


def test_playing_on_in_a_shared_game_neither_counts_nor_leaves_ones_own(won, tmp_path):
    page = Page(board := ft.Board(3, autosave=tmp_path))
    page.do("draw")
    almost = Game(27)
    almost.play(won.moves[:-1])
    page.do("load", text=almost.to_link(SITE))
    page.do("finish")
    assert board.status == "won"
    board.close()
    page = Page(board := ft.Board(autosave=tmp_path))
    assert [row["outcome"] for row in page.games] == ["shared", "playing"]
    assert board.statistics["played"] == 0
    assert ft.Board(27, autosave=tmp_path).length == 0


def test_a_link_to_ones_own_game_or_to_a_mere_deal_is_ones_own(won, tmp_path):
    page = Page(board := ft.Board(Game(27).to_link(SITE), autosave=tmp_path))
    board.play(won.moves)
    page.do("load", text=won.to_link(SITE))
    assert [row["outcome"] for row in page.games] == ["won"]


def test_a_board_opens_with_a_link(won, tmp_path):
    board = ft.Board(won.to_link(SITE), autosave=tmp_path)
    assert whole(board.game) == whole(won)
    assert board.statistics["played"] == 0
    with pytest.raises(ft.InvalidRecord, match="kuttet"):
        ft.Board(SITE, language="nb")
