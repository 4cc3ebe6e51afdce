"""What the page asks for, and what it is told."""

import json
import random
from itertools import product
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.board.commands import HANDLERS
from ft_widget.board.encoding import FaceUp, PageMark, engine_name
from ft_widget.engine import DECK
from tests.board.page import Page
from tests.games import WON
from tests.tables import positions, set_up

WIN = WON[27]


@pytest.fixture
def page():
    return Page(ft.Board(deal=27))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(positions)
def test_a_frame_shows_the_position_and_its_legal_moves(position):
    board = ft.Board(position=position)
    frame = board._frame
    board.close()
    ids = [card for pile in frame["piles"].values() for card in pile]
    assert len(set(ids)) == len(ids) == 104 - frame["stock"]
    offered = set()
    for name in (*map(str, range(1, position.rules.columns + 1)), "waste"):
        pile = frame["piles"][name]
        assert tuple(DECK[card // 2] for card in pile) == position.pile(name)
        for count, card in enumerate(pile[::-1] if position.rules.runs else pile[-1:], 1):
            for target in frame["targets"].get(str(card), ()):
                offered.add(
                    ft.Move(
                        f"{engine_name(name)}-{engine_name(target)}" + f"/{count}" * (count > 1)
                    )
                )
    assert offered == set(position.legal_moves()) - {"draw"}


def test_the_order_of_the_stock_leaves_no_trace_on_the_page():
    data = ft.Position.from_deal(27).to_dict()
    states = []
    for seed in range(3):
        hidden = data["stock"][9:]
        random.Random(seed).shuffle(hidden)
        position = ft.Position.from_dict(data | {"stock": data["stock"][:9] + hidden})
        board = ft.Board(position=position, panel="tracker")
        board.play(["draw"] * 9)
        board.hint(lambda view: "draw")
        Page(board).send("poll")
        states.append([board._frame | {"serial": 0}, board._game_data, board._panel_data])
    assert states[0] == states[1] == states[2]


def test_a_frame_is_small_all_through_a_game(page):
    for move in WIN:
        page.do("follow", line=move)
    assert page.frame["status"] == "won"
    assert max(len(json.dumps(update)) for update in page.updates) < 6_000


def test_a_refusal_names_the_cards_in_the_boards_language(page):
    page.send(page.drop("5", "1"))
    assert page.message == "5♦ can only go on 6♦; column 1 shows K♥"
    page.board.language = "nb"
    assert page.message == "Ruter 5 kan bare legges på ruter 6; kolonne 1 viser hjerter konge"
    assert page.board.moves == ()


def test_a_run_is_one_action_or_says_what_it_needs():
    page = Page(ft.Board(position=set_up("7S 6S 5S / 8S / 2H / 2H / 3H / 3H / 4H / 4H / AD")))
    page.send(page.drop("1", "2", 3))
    assert "takes 2 empty columns" in page.message
    page.send(page.drop("9", "f3"))
    page.send(page.drop("1", "2", 3))
    assert page.board.position.pile("2") == ("8S", "7S", "6S", "5S")
    page.do("undo")
    assert page.board.step == 1


def test_safe_cards_follow_a_gesture_only_when_asked():
    position = set_up("AS 5H / 6H")
    for auto_home, moves in (False, ("1-2",)), (True, ("1-2", "1-f")):
        page = Page(ft.Board(position=position, auto_home=auto_home))
        page.send(page.drop("1", "2"))
        assert page.board.moves == moves
        assert page.board.undo()
        assert page.board.step == 0


def test_finish_is_offered_once_only_foundation_moves_are_needed(page):
    page.do("finish")
    assert (page.frame["canFinish"], page.board.step) == (False, 0)
    page.board.play(WIN[:-3])
    assert page.frame["canFinish"]
    page.do("finish")
    assert page.board.status == "won"


def test_commands_that_queued_up_are_all_played(page):
    page.send(page.command("draw"), page.drop("5", "2"), page.drop("3", "2"), page.command("draw"))
    assert page.board.moves == ("draw", "5-2", "3-2", "draw")


def test_a_repeated_command_is_played_once(page):
    draw = page.command("draw")
    page.send(draw, draw)
    assert page.board.step == 1


def test_a_stale_command_never_moves_another_card():
    page = Page(ft.Board(position=set_up("2S AS / 5H / 6H")))
    first, again, draw = page.drop("1", "f3"), page.drop("1", "f3"), page.command("draw")
    on_another_table = page.drop("2", "3")
    page.send(first, again)
    page.board.play("draw")
    page.send(draw, on_another_table)
    assert page.refusal["stale"]
    assert page.board.moves == ("1-f", "draw")


def test_a_command_from_the_game_before_is_dropped(page):
    drop = page.drop("5", "2")
    page.board.game = ft.Game(27)
    page.send(drop)
    assert page.board.moves == ()


_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 200) | st.sampled_from(["", "1", "f1", "stock"]),
    st.lists,
    max_leaves=3,
)
_words = ["move", "seek", "deal", "load", "new", "strategy", "revisit", "answer", "follow", "x"]
_words += ["visit", "watch", "comment", "open", "play on", "keep", "mark"]
_fields = ["cards", "source", "target", "step", "line", "text", "kind", "index", "revision", "page"]
_fields += ["game", "seconds", "mark", "interruptions"]


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.sampled_from(_words), st.dictionaries(st.sampled_from(_fields), _values), _values)
def test_a_malformed_message_is_refused_politely(do, details, junk):
    page = Page(ft.Board(deal=27))
    page.send(junk)
    assert page.frame["message"]["tone"] == "refusal"
    page.send(page.command(do) | details)
    assert not page.frame["message"] or page.frame["message"]["tone"] != "error"
    assert page.board.step == 0
    page.board.close()


def declared_commands():
    """One of each, with some value of the right type in every field."""
    some = {str: "1", FaceUp: "1", int: 0, bool: False, list[int]: [0], PageMark: [["1", 0]]}
    for name, handler in HANDLERS.items():
        options = (
            [some[kind]] if kind in some else get_args(kind) for kind in handler.fields.values()
        )
        for values in product(*options):
            yield {"do": name, **dict(zip(handler.fields, values, strict=True))}


@pytest.mark.parametrize("command", list(declared_commands()), ids=lambda command: command["do"])
def test_every_command_that_the_page_can_send_is_understood(command):
    page = Page(ft.course())
    page.do(**command)
    assert "made no sense" not in (page.message or "")
    page.board.close()


def test_the_deal_field_takes_twenty_digits_and_refuses_by_cause(page):
    page.do("deal", text="99999999999999999999")
    assert page.frame["deal"] == str(page.board.deal) == "9" * 20
    page.do("deal", text="2.5")
    assert "whole number" in page.message


@pytest.mark.parametrize("kind", ["random", "easy", "medium", "hard", "daily"])
def test_a_new_game_keeps_the_one_before(page, kind):
    page.do("draw")
    old = page.board.game
    page.do("new", kind=kind)
    assert page.board.moves == ()
    page.do("new", kind=kind)
    page.do("open", text=page.games[0]["key"])
    assert page.board.game is old


def test_a_winnable_deal_is_announced(page):
    page.do("new", kind="daily")
    assert page.message == "Deal of the day. This one can be won."
    page.do("new", kind="hard")
    assert page.message == "Winnable: hard."
    page.do("new", kind="same")
    assert page.message == "Winnable: hard."
    for kind in "random", "same":
        page.do("new", kind=kind)
        assert page.message is None


def test_another_game_keeps_the_kind_of_deal_and_new_deals_keep_the_game(page):
    page.do("new", kind="easy")
    page.do("rules", text="lucas")
    assert page.message == "The game is now Lucas. Winnable: easy."
    page.do("new", kind="random")
    page.do("deal", text="27")
    assert page.board.game.start == ft.Position.from_deal(27, rules="lucas")
    page.do("deal", text="9x3 runs 5")
    assert (page.board.rules, page.board.deal) == (ft.Rules(9, 3, runs=True), 5)
    page.do("new", kind="daily")
    assert (page.board.rules, page.board.deal) == (ft.Rules(), ft.daily_deal())


def test_a_refusal_outlasts_the_moves_that_were_queued_behind_it(page):
    page.send(page.command("draw"), refused := page.drop("1", "2"), page.drop("5", "2"))
    assert page.board.moves == ("draw", "5-2")
    assert page.frame["refusal"]["number"] == refused["number"]


def test_a_comment_goes_where_typing_began(page):
    page.board.play("draw 5-2")
    page.board.step = 0
    page.board.play("3-5")
    page.do("comment", game=page.frame["game"], line="draw 5-2", text="Here")
    assert page.board.game.to_text().endswith("3-5\n( draw\n  5-2 {Here} )\n")


def test_a_pasted_tag_that_may_mean_another_game_is_named(page):
    page.do("load", text='[Deal "27"]\n[Game "Streets"]\ndraw')
    assert page.message.startswith("The record is loaded. Line 2: A tag names 'Streets'")


def test_safe_cards_go_home_as_the_setting_is_ticked_and_as_a_game_is_dealt(page):
    ace_on_top = next(n for n in range(1, 99) if "1-f" in ft.Game(n).legal_moves())
    page.board.deal = ace_on_top
    page.board.auto_home = True
    page.do("safe")
    assert page.board.moves[0] == "1-f"
    for deal in 27, ace_on_top, 27, ace_on_top:
        page.do("deal", text=str(deal))
    assert page.board.moves[0] == "1-f"
    page.do("new", kind="random")
    assert len(page.games) == page.board.statistics["played"] == 0


def test_the_game_that_is_ticked_in_the_menu_deals_nothing(page):
    game = page.board.game
    page.do("rules", text="forty-thieves")
    assert page.board.game is game


def test_a_bad_paste_keeps_the_game(page):
    page.do("draw")
    page.do("load", text='[Deal "3"]\ndraw\n1-11')
    assert (page.message[:6], page.refusal["line"]) == ("Line 3", 3)
    assert page.board.moves == ("draw",)
    page.do("load", text='[Deal "3"] draw draw')
    assert (page.board.deal, page.board.step) == (3, 2)
