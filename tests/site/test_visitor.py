"""The first page's Python, with no browser. tests/browser/test_site.py has the real thing."""

import json

import pytest

import ft_widget as ft
from ft_widget.site.files import Listed
from ft_widget.site.pages import guide_page, start_page
from ft_widget.site.visitor import Boards
from tests.board.page import Page

pytest.importorskip("ipywidgets", minversion="8.1")  # as on the site, whatever the builder has


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JPY_SESSION_NAME", "")  # so that it is put back


class Tab:
    def __init__(self, tab, deal=""):
        self.boards, self.traits, self.number = Boards(), {}, 0
        opening = {"name": "play", "site": "http://school.test/", "language": "en"}
        self.ask(open=opening | {"tab": tab, "deal": deal})

    @property
    def frame(self):
        return self.traits["_frame"]

    def ask(self, **request):
        for news in json.loads(self.boards.answer(json.dumps(request))):
            self.traits |= news.get("traits", {})

    def do(self, do, **fields):
        self.number += 1
        envelope = {"page": "a", "number": self.number, "revision": self.frame["revision"]}
        self.ask(board="play", command={"do": do, **envelope, **fields})


def test_a_newcomer_gets_the_deal_that_was_shown_and_a_player_their_own():
    (tab := Tab("tab-1", deal="27")).do("draw")
    assert (tab.frame["deal"], tab.frame["step"]) == ("27", 1)
    again = Tab("tab-1", deal="28")
    assert (again.frame["deal"], again.frame["step"]) == ("27", 1)


def test_a_tab_comes_back_to_a_game_that_it_has_only_looked_at():
    (first := Tab("tab-1", deal="27")).do("draw")
    assert Tab("tab-2").frame["deal"] == "27"
    first.do("deal", text="28")
    first.do("draw")
    assert [Tab(it).frame["deal"] for it in ("tab-1", "tab-2")] == ["28", "27"]


def test_a_setting_from_the_page_is_saved():
    Tab("tab-1").ask(board="play", traits={"four_color": True})
    assert ft.Board(autosave="my-games").four_color


def test_the_board_says_when_the_browser_refuses(monkeypatch):
    tab = Tab("tab-1")
    for refusal, count in ("full", 1), ("", 0), ("blocked", 1):
        monkeypatch.setenv("FT_WIDGET_STORAGE", refusal)
        tab.ask(refresh=True)
        assert ["not kept" in it for it in tab.frame["notices"]] == [True] * count
    assert Page(ft.Board()).frame["notices"] == []


@pytest.mark.parametrize("is_solved_first", [True, False])
def test_help_counts_only_before_another_board_has_solved_the_lesson(is_solved_first):
    one, other = (ft.course(autosave="class/Åse", lesson="empty-column") for _ in range(2))
    if not is_solved_first:
        other.hint()
    one.play("7-1 7-4 7-3 7-3")
    other.hint()
    (row,) = (it for it in ft.grade("class").rows if it["solved"])
    assert row["hints"] == (0 if is_solved_first else 1)


def test_a_teachers_names_stay_text():
    page = start_page("en", [Listed("a/<b>.ipynb", "<i>$x", None)], "</script><u>")
    assert not [tag for tag in ("<b>", "<i>", "<u>") if tag in page]
    assert "path=a/%3Cb%3E.ipynb" in page


def test_the_guides_page_has_no_script():
    assert "<script" not in guide_page("nb")


def test_playing_on_from_a_link_comes_back_to_each_place_apart():
    link = ft.Game.from_text('[Deal "27"] draw 5-2 3-2').to_link("http://school.test/")

    def play_on(place):
        boards, opening = Boards(), {"tab": "tab-1", "language": "en", "deal": ""}
        boards.open(place, site="http://school.test/", link=link + place, **opening)
        return boards._boards[place]

    play_on("&step=1").play("5-2")  # as the sender did, so only the cursor moves
    play_on("&step=2").play("draw draw")
    assert (play_on("&step=1").step, play_on("&step=2").moves[2:]) == (2, ("draw", "draw"))
    assert play_on("&step=0").step == 0
    assert ft.Board(autosave="my-games").length == 0
