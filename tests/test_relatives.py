"""The relatives and house rules, through each of the public calls."""

import dataclasses
import json
import pickle
import re
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import ft_widget as ft
from ft_widget.board.dealing import COACH_WINS
from ft_widget.coach import MyReviews
from ft_widget.coach.differences import find_divergence
from ft_widget.engine import GAMES
from ft_widget.records import MyGames
from ft_widget.strategies import AnalysedPlan
from tests.board.page import Page
from tests.tables import set_up

HOUSE = ft.Rules(columns=8, depth=5, runs=True, aces_home=True)
OTHERS = pytest.mark.parametrize("rules", ["josephine", "limited", "lucas", HOUSE], ids=str)
RUN = set_up("KH 8S 7S 6S / KD 9S / QD 8S", "5S", "josephine")


def test_rules_are_a_frozen_value_that_spells_itself():
    assert ft.Game(1, rules="Lucas").rules == ft.Rules(np.int8(13), 4, True)
    assert ft.Game(1).rules == ft.Game(1, rules="Førti røvere").rules == ft.Rules()
    assert [str(HOUSE), str(ft.Rules(12, 3))] == ["8x5 runs aces-home", "limited"]
    assert ft.Game(1, rules="8 × 5, aces home, runs").rules == pickle.loads(pickle.dumps(HOUSE))
    with pytest.raises(dataclasses.FrozenInstanceError):
        HOUSE.columns = 9


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("Napoleon at St. Helena", "forty-thieves"),
        ("napoleon at saint helena", "forty-thieves"),
        ("Le Cadran", "forty-thieves"),
        ("Roosevelt at San Juan", "forty-thieves"),
        ("Forty Bandits", "josephine"),
        ("Waning Moon", "13x4"),
        ("Thirty-Nine Steps", "13x3"),
        ("Famous Fifty", "10x5"),
        ("Napoleon’s Square", "12x4 runs"),
        ("San Juan Hill", "10x4 aces-home"),
        ("Kettle Hill", "10x4 aces-home"),
    ],
)
def test_a_game_is_known_by_its_names_in_pysolfc(name, spelling):
    games = ft.Game(27, rules=name), ft.Game(f"{name} 27"), ft.Game.from_text(f"[Deal {name} 27]")
    assert {(str(game.rules), game.deal) for game in games} == {(spelling, 27)}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ft.Rules(columns=14), "from 8 to 13 columns, not 14"),
        (lambda: ft.Rules(columns=10.0), "from 8 to 13 columns"),
        (lambda: ft.Rules(depth=2), "from 3 to 5 cards, not 2"),
        (lambda: ft.Rules(runs="no"), "runs is True or False"),
        (lambda: ft.Game(1, rules="7x4"), "from 8 to 13 columns, not 7"),
        (lambda: ft.Game(1, rules="Express"), "'Express' names no game that can be played here"),
        (lambda: ft.Game("indian 27"), "'indian' names no game"),
        (lambda: ft.Game(1, rules="josefine"), "forty-thieves, josephine, limited, lucas"),
        (lambda: ft.Game("josefine 27"), "'josefine' names no game"),
        (lambda: ft.Game(1, rules=13), "13 names no game"),
        (lambda: ft.Game("lucas 1", rules="limited"), '"lucas" already'),
        (lambda: ft.solve(ft.Game(1), rules="lucas"), '"forty-thieves" already'),
        (lambda: ft.Board(position=RUN, rules="lucas"), '"josephine" already'),
        (lambda: ft.winnable_deal(rules=HOUSE), "four named games"),
        (lambda: ft.Game(1).play("11-f"), "no column 11 in Forty Thieves"),
        (lambda: set_up("8S 7S / 9S").after("1-2/2"), "one card moves at a time"),
        (lambda: RUN.after("1-4/4"), "K♥ is covered by 8♠"),
        (lambda: RUN.after("1-f/2"), "only between columns"),
        (lambda: RUN.after("1-2/2"), r"7♠ can only go on 8♠.* takes 8♠ \(1-2/3\)"),
        (lambda: RUN.after("1-2/5"), "cannot take 5 cards"),
    ],
)
def test_what_is_refused_names_the_cause(call, cause):
    with pytest.raises(ft.GameError, match=cause):
        call()


def test_with_the_aces_home_the_other_cards_keep_their_order():
    def in_order(position):
        return [card for row in zip(*position.tableau, strict=True) for card in row] + [
            *position.stock
        ]

    start = ft.Position.from_deal(27, rules=HOUSE)
    assert in_order(start) == [it for it in in_order(ft.Position.from_deal(27)) if it.rank > 1]
    assert (start.home, start.stock_count) == (8, 56)


def test_a_run_is_one_move_which_its_highest_card_can_name():
    game = ft.Game(position=RUN)
    game.play("7S-8S")
    assert (game.moves, game.position.pile("3")) == (("1-3/2",), ("QD", "8S", "7S", "6S"))
    assert RUN.view().card("1-2/3") == "8S"
    assert [ft.Move(text).count for text in ("1-2/3", "1-2/1", "w-f", "draw")] == [3, 1, 1, 1]
    assert ft.Move("1-2/1") == "1-2"
    game.step, game.marks = 0, "1-2/3"
    assert game.marks == "1:2-2"


@OTHERS
def test_every_text_of_a_table_is_read_back(rules):
    game = ft.play_out(3, "greedy", rules=rules, max_moves=30)
    position, view = game.position, game.view()
    assert ft.Position.from_text(position.to_text()) == position
    assert ft.Position.from_text(" / ".join(position.to_text().splitlines())) == position
    assert ft.Position.from_text(json.dumps(position.to_dict())) == position
    for text in view.to_text(), str(view), str(game), json.dumps(view.to_dict()):
        assert ft.View.from_text(text) == view
    assert ft.View.from_text(view.to_text().partition("\n")[2], rules=rules) == view


@pytest.mark.parametrize("write", [str, lambda it: it.to_text()])
def test_a_wider_table_asks_for_its_rules(write):
    text = write(ft.Game(1, rules="limited").view()).partition("\n")[2]
    with pytest.raises(ft.InvalidPosition, match="rules: lucas"):
        ft.View.from_text(text)


@pytest.mark.parametrize("rules", ["josephine /", "josephine", "Rules: Josephine /"])
def test_a_set_position_starts_with_its_rules(rules):
    piles = "1: KH 8S 7S 6S / 2: KD 9S / 3: QD 8S / w: 5S / stock: rest"
    assert ft.Game.from_text(f'[Position "{rules} {piles}"] 1-2/3').start == RUN


def test_autosave_keeps_each_games_deals_and_statistics_apart(tmp_path):
    board = ft.Board(deal=27, rules="lucas", autosave=tmp_path)
    board.play(ft.solve(board.game).moves)
    board.rules = "forty-thieves"
    assert (board.deal, board.step, board.statistics["won"]) == (27, 0, 0)
    board.play("draw")
    assert {it.name for it in tmp_path.glob("*.ft")} == {"lucas-27.ft", "deal-27.ft"}
    assert ft.Board(autosave=tmp_path).moves == ft.Board(27, autosave=tmp_path).moves == ("draw",)
    lucas = ft.Board(rules="lucas", autosave=tmp_path)
    assert (lucas.deal, lucas.status, lucas.statistics["won"]) == (27, "won", 1)
    lucas.deal = 5
    assert ft.Board(autosave=tmp_path).game.start == ft.Position.from_deal(5, rules="lucas")
    assert ft.Board(rules=HOUSE, autosave=tmp_path).rules == HOUSE


@OTHERS
def test_the_coach_plans_judges_and_draws(rules):
    game = ft.play_out(4, "cautious", rules=rules, max_moves=90)
    hint = ft.hint(game)
    assert ft.why(game, hint.line).loss == 0
    assert ft.plans(game, 2, odds=False)[0].view.rules == game.rules
    assert f">{game.rules.columns}</text>" in game.position.to_svg(hint, caption=hint.reason)
    game.play(hint.line)


def test_the_deal_field_takes_rules_with_a_number_or_without():
    page = Page(board := ft.Board(deal=27))
    page.do("deal", text="10x4 runs 3")
    assert (board.deal, page.message) == (3, "The game is now Josephine.")
    page.do("deal", text="12x4")
    assert board.rules == ft.Rules(columns=12)


def test_a_run_is_one_gesture_in_words():
    assert ft.hint(RUN, lambda _: "1-2/3").reason == "Move the run 8♠–6♠ onto 9♠."


def test_a_run_that_moves_is_named_by_its_highest_card():
    draw, run = (AnalysedPlan(RUN, (ft.Move(move),)) for move in ("draw", "1-2/3"))
    assert find_divergence(draw, run).card.card == "8S"


def test_a_picture_names_another_game():
    assert ">Josephine</text>" in RUN.to_svg()
    assert "Thieves</text>" not in ft.Game(1).position.to_svg()


def test_the_chart_of_progress_keeps_to_one_game(tmp_path):
    board = ft.Board(deal=27, rules="lucas", autosave=tmp_path)
    board.play("draw")
    board.rules = "limited"
    board.play("draw")
    [record] = MyReviews(MyGames(tmp_path), GAMES["lucas"]).unreviewed
    assert record.rules == GAMES["lucas"]


def test_a_review_and_a_film(tmp_path, rough_reviews):
    game = ft.play_out(2, "greedy", rules="lucas", max_moves=60)
    assert ft.review(game, progress=False).annotated().rules == game.rules
    game.to_gif(tmp_path / "lucas.gif", stop=3, width=300, progress=False)
    assert (tmp_path / "lucas.gif").read_bytes()[6:8] == (300).to_bytes(2, "little")


def test_a_lesson_may_be_of_any_game():
    record = ft.Game(position=set_up("/" * 11 + "KD 9S / 8S 7S 6S", rules="lucas"))
    record.tags["Goal"] = "empty column 13 and have 12 empty columns within 1 move"
    record.play("13-12/3")
    record.step = 0
    board = ft.lesson(record)
    board.play(board.hint().line)
    assert board.solved


def test_a_comparison_plays_and_keeps_the_rules():
    result = ft.compare(["planner"], [1, 2], rules="lucas", timeout=60, progress=False)
    assert result.game("planner", 2).moves == ft.play_out(2, "planner", rules="lucas").moves
    assert repr(result).startswith("Lucas")
    assert result.to_csv().splitlines()[:2] == [
        "strategy,deal,ending,home,error,rules",
        "planner,1,won,104,,lucas",
    ]
    assert "<title>Lucas: the tournament" in result.to_html()


@OTHERS
def test_the_environment_has_the_games_own_actions(rules):
    env = gymnasium.make("ft_widget.env:FortyThieves-v0", rules=rules).unwrapped
    check_env(env, skip_render_check=True)
    env.reset(options={"deal": 3})
    for move in (game := ft.play_out(3, "planner", rules=rules)).moves:
        observation, *_, info = env.step(env.actions.index(move))
        assert observation in env.observation_space
        assert not info["illegal"]
    assert env.game.position == game.position
    with pytest.raises(ft.GameError, match="give rules= to gymnasium"):
        env.reset(options={"rules": "lucas"})


def test_where_all_plans_win_any_is_fine():
    plans = ft.plans(ft.Game(28, rules="lucas").view())
    assert len(plans) > 1
    assert "as good as won" in plans[0].reason
    assert all(plan.reason.endswith("either is fine.") for plan in plans[1:])


def test_the_menu_quotes_the_measured_win_rates():
    figures = (Path(__file__).parents[1] / "docs" / "figures.md").read_text(encoding="utf-8")
    for name in GAMES:
        head = "expert" if name == "forty-thieves" else name
        row = re.search(rf"^\| `{head}` \|.*?\*\*([\d.]+)%", figures, re.MULTILINE)
        assert COACH_WINS[name] == min(round(float(row[1])), 99)  # no game is always won
