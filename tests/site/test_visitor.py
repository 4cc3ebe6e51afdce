"""The first page's Python, with no browser. tests/browser/test_site.py has the real thing."""

import base64
import json
import os
import zipfile
from pathlib import Path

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
    def __init__(self, tab, name="play", **opening):
        self.boards, self.name, self.traits, self.number = Boards(), name, {}, 0
        folder = "my-work" if name in ("course", "lessons") else "my-games"
        usual = {"site": "http://school.test/", "language": "en", "deal": "", "folder": folder}
        self.ask(open=usual | opening | {"tab": tab, "name": name})

    @property
    def frame(self):
        return self.traits["_frame"]

    @property
    def board(self):
        return self.boards._boards[self.name]

    def ask(self, **request):
        all_news = json.loads(self.boards.answer(json.dumps(request)))
        for news in all_news:
            self.traits |= news.get("traits", {})
        return all_news

    def do(self, do, **fields):
        self.number += 1
        envelope = {"page": "a", "number": self.number, "revision": self.frame["revision"]}
        self.ask(board=self.name, command={"do": do, **envelope, **fields})

    def panel(self, name):
        self.ask(board=self.name, traits={"panel": name})
        return self.traits["_panel_data"][name]

    def download(self):
        return base64.b64decode(self.ask(pack=True)[0]["packed"])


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


def test_each_try_at_playing_on_starts_at_the_link_and_is_in_my_games():
    (own := Tab("tab-1", deal="27")).board.play("draw 5-2 3-2")
    link = own.board.game.to_link("http://school.test/") + "&step=1"
    record = Path("my-games/deal-27.ft").read_bytes()
    Tab("tab-1", "shared a", link=link).board.play("draw draw")
    assert Tab("tab-1", "shared b", link=link).frame["step"] == 1
    assert Tab("tab-1", "shared a", link=link).board.moves == ("draw",) * 3
    assert Path("my-games/deal-27.ft").read_bytes() == record
    assert [it["outcome"] for it in own.panel("games")["rows"]] == ["shared", "shared", "playing"]
    assert [Tab(it).board.moves for it in ("tab-1", "tab-2")] == [own.board.moves] * 2


def test_a_link_with_no_moves_leaves_no_game_of_ones_own():
    (own := Tab("tab-1", deal="27")).do("draw")
    Tab("tab-1", "shared a", link=ft.Game(28).to_link("http://school.test/")).do("draw")
    assert [it["outcome"] for it in own.panel("games")["rows"]] == ["shared", "playing"]


def test_a_game_in_two_tabs_stays_one_game():
    (one := Tab("tab-1", deal="27")).do("draw")
    other = Tab("tab-2")
    one.do("draw")
    other.ask(follow="play")
    assert (other.frame["step"], "another tab" in other.frame["message"]["text"]) == (2, True)
    other.do("draw")
    one.do("draw")  # before it has heard, so on cards that have gone
    assert (one.frame["step"], one.frame["refusal"]["stale"]) == (3, True)
    assert [it["number"] for it in one.panel("games")["rows"]] == ["1"]


def test_another_tabs_moves_wait_until_practice_is_left():
    (one := Tab("tab-1", deal="27")).do("draw")
    (other := Tab("tab-2")).do("practice", text="")
    one.do("draw")
    other.ask(follow="play")
    assert other.frame["side"]
    other.do("back")
    assert other.frame["step"] == 2


def test_the_copies_of_a_game_are_told_apart():
    (tab := Tab("tab-1", deal="27")).do("draw")
    notebook = ft.Board(autosave="my-games")
    tab.do("draw")
    notebook.play("5-2")
    assert [it["number"] for it in tab.panel("games")["rows"]] == ["1b", "1a"]


def test_two_tabs_agree_on_the_course():
    one, other = Tab("tab-1", "course"), Tab("tab-2", "course")
    one.do("lesson", text="empty-column")
    one.board.play("7-1 7-4 7-3 7-3")
    other.ask(follow="course")
    assert other.traits["_panel_data"]["lessons"]["score"].startswith("1 of 8")
    other.do("lesson", text="empty-column")
    assert other.frame["step"] == 4


def test_the_course_and_the_guide_each_come_back_to_their_lesson():
    first, second = (it.lesson for it in ft.guide().principles[:2])
    Tab("tab-1", "course").do("lesson", text="twins")
    (guide := Tab("tab-1", "lessons", lesson=first)).do("lesson", text=second)
    assert Tab("tab-1", "course").board.lesson == "twins"
    assert Tab("tab-1", "lessons").board.lesson == guide.board.lesson
    again = Tab("tab-1", "lessons", lesson=first).board.lesson
    assert Tab("tab-1", "lessons").board.lesson == again != guide.board.lesson


@pytest.mark.parametrize(("do", "text"), [("practice", ""), ("study", "spaces")])
def test_a_board_can_open_with_the_exercise_that_lay_beside_its_game(do, text):
    (tab := Tab("tab-1", deal="27")).do(do, text=text)
    tab.do("next")
    command = dict(zip(("do", "text"), tab.frame["side"]["opener"], strict=True))
    again = Tab("tab-1", command=command)
    assert again.frame["lesson"]["place"] == tab.frame["lesson"]["place"]
    assert again.frame["piles"] == tab.frame["piles"]


def test_a_board_opens_at_the_step_that_was_seen_unless_the_game_has_gone_on():
    Tab("tab-1", deal="27").board.play("draw draw")
    (tab := Tab("tab-1")).do("undo")
    seen = {"record": tab.traits["record"], "step": 1}
    assert Tab("tab-1", seen=seen).frame["step"] == 1
    Tab("tab-2").do("draw")
    assert Tab("tab-1", seen=seen).frame["step"] == 3


def test_one_download_has_all_of_a_students_own_work(tmp_path_factory):
    classmate = ft.course(lesson="twins")
    classmate.play("draw")
    Tab("tab-1", "shared a", link=classmate.game.to_link("http://school.test/"))
    (course := Tab("tab-1", "course")).do("lesson", text="empty-column")
    course.board.play("7-1 7-4 7-3 7-3")
    (tab := Tab("tab-1", deal="27")).do("draw")
    Path("race.ft").write_text(f"{ft.Game(1).to_text()}\n{ft.Game(2).to_text()}")
    for name in "play", "teaching", "replay", "published":
        Path(f"{name}.ipynb").write_text("{}")
    os.utime("published.ipynb", (0, 0))

    (file := tmp_path_factory.mktemp("class") / "Åse.zip").write_bytes(tab.download())
    names = set(zipfile.ZipFile(file).namelist())
    assert {"my-games/deal-27.ft", "play.ipynb"} <= names
    assert "published.ipynb" not in names
    grades = ft.grade(file.parent)
    tried = [(it["student"], it["lesson"], it["solved"]) for it in grades.rows if it["tries"]]
    assert tried == [("Åse", "empty-column", True)]
    assert (grades.unreadable, grades.notes_on("Åse")) == ({}, [])
