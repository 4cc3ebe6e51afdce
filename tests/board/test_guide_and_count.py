"""The Guide panel, the links to it, and the count under the table."""

import json
import re

import pytest

import ft_widget as ft
from ft_widget.board.bridge import SCRIPT, STYLE
from ft_widget.strategies import COUNT, PRINCIPLES, Reason
from ft_widget.texts import number
from tests.board.page import Page
from tests.games import WON

START = ft.Position.from_deal(27)


def count(position):
    return sum(term(position.view()) for term in COUNT.values())


def whole(page):
    return page.frame["count"][0]


def gain(before, after):
    return number(count(after) - count(before), sign="+")


def test_the_bundle_is_small():
    assert len((SCRIPT + STYLE).encode()) <= 150_000


def test_the_guide_travels_only_when_it_is_opened_and_only_once():
    page = Page(ft.Board(27))
    detail = ft.guide().principles[0].detail
    assert detail not in json.dumps(page.state, ensure_ascii=False)
    page.board.panel = "guide"
    page.do("draw")
    page.do("draw")
    assert len([it for it in page.updates if it.get("_panel_data")]) == 1
    page.board.language = "nb"
    assert ft.guide(language="nb").principles[0].title in page.state["_panel_data"]["guide"]


def test_each_page_opens_its_lesson_and_leaves_the_game_alone():
    page = Page(ft.Board(27, panel="guide"))
    page.do("draw")
    lessons = re.findall('data-lesson="(.*?)"', page.state["_panel_data"]["guide"])
    assert lessons == [it.lesson for it in ft.guide().principles]
    page.do("study", text=lessons[-1])
    assert ft.guide().principles[-1].title in page.frame["lesson"]["title"]
    assert page.board.moves == ("draw",)


def test_a_message_links_to_a_page():
    page = Page(ft.Board(27))
    page.board._state.messages.tell(Reason("Because.", PRINCIPLES[0]))
    page.send("poll")
    assert page.frame["message"]["principle"] == PRINCIPLES[0]


def test_the_count_is_off_until_it_is_chosen_and_is_then_remembered(tmp_path):
    page = Page(ft.Board(27, autosave=tmp_path))
    assert page.frame["count"] == []
    page.board.count = True
    assert [it["principle"] for it in page.frame["count"]] == ["", *COUNT]
    assert ft.Board(autosave=tmp_path).count


def test_the_change_is_since_the_last_draw():
    page = Page(ft.Board(27, count=True))
    assert (whole(page)["points"], whole(page)["change"]) == (number(count(START)), "")
    line = WON[27]
    at = next(at for at, move in enumerate(line) if move == "w-f" and line[at - 1] == "draw")
    page.board.play(line[:at])
    drawn = page.board.position
    assert whole(page)["change"] == ""
    page.board.play("w-f")
    assert whole(page)["change"] == f"{gain(drawn, page.board.position)} since the draw"
    page.board.language = "nb"
    page.send("poll")
    assert whole(page)["change"].endswith("siden du snudde")


def test_a_whole_hint_shows_its_change_and_a_small_one_does_not():
    page = Page(ft.Board(27, count=True, strategy=lambda view: "5-2"))
    page.do("nudge")
    page.wait()
    assert whole(page)["change"] == ""
    page.do("hint")
    page.wait()
    assert whole(page)["change"] == f"{gain(START, START.after('5-2'))} with the plan"


def test_each_plan_has_its_count_and_a_preview_arrives_at_it():
    page = Page(ft.Board(27, count=True, panel="analysis"))
    page.wait()
    row = next(it for it in page.state["_panel_data"]["analysis"]["plans"] if "(" in it["count"])
    end = START.after(row["line"].removesuffix("+draw"))
    assert f"{number(count(START))} → {number(count(end))}" in row["count"]
    page.do("preview", line=row["line"])
    page.do("seek", step=row["line"].count("-"))
    assert whole(page)["points"] == number(count(end))
    assert whole(page)["change"].endswith("in the plan")


@pytest.mark.parametrize("rules", [None, "lucas"])
def test_the_order_of_the_stock_changes_no_count(rules):
    position = ft.Position.from_deal(27, rules=rules).after("draw draw")
    other = ft.Position.from_dict(position.to_dict() | {"stock": position.stock[::-1]})
    counts = []
    for start in position, other:
        page = Page(ft.Board(position=start, count=True))
        page.board.hint("greedy")
        counts.append(page.frame["count"])
    assert counts[0] == counts[1] != []
