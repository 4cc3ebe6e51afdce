"""A comparison's result: its summary, its report, and a strategy's mistakes."""

import csv
import io
from types import SimpleNamespace

import pandas
import polars
import pytest

import ft_widget as ft
from tests.classroom.students import fails_on, resigns

DEALS = range(1, 9)


def test_the_summary_ranks_and_tells_skill_from_luck():
    deals = [1, 2, 3, 10, 13, 14, 23, 27]  # the planner wins most of them
    result = ft.compare({"none": resigns, "best": "planner", "same": "planner"}, deals)
    best, same, none = result.summary
    wins = sum(row["ending"] == "won" for row in result.rows[8:16])
    assert [best["strategy"], best["wins"], best["rate"]] == ["best", wins, wins / 8]
    assert best["low"] < best["rate"] < best["high"]
    assert (best["lead"], best["p"], none["p"]) == (0, 1, None)
    assert same["p"] == result.difference("same", "none").p == pytest.approx(2 * 0.5**wins)
    assert "more than luck" in repr(result)


def test_cards_home_tell_apart_strategies_that_do_not_win():
    result = ft.compare(["greedy", resigns], DEALS, max_moves=60)
    greedy = result.summary[0]
    assert (greedy["p"], greedy["home_lead"]) == (1, greedy["home"])
    assert greedy["home_p"] == pytest.approx(2 * 0.5**8)
    assert "cards home: more than luck" in repr(result)
    assert "resigns resigned, by returning None, in 8 of 8 games" in repr(result)
    assert "greedy reached max_moves in 8 of 8 games" in repr(result)


def test_rows_go_straight_into_pandas_and_polars():
    rows = ft.compare({"mine": fails_on(120, lambda: 1 / 0)}, range(1, 121)).rows
    for frame in (pandas.DataFrame(rows), polars.DataFrame(rows)):
        assert list(frame.columns) == ["strategy", "deal", "ending", "home", "error"]
        assert frame["error"][119].startswith("ZeroDivisionError")


def test_names_stay_text(tmp_path):
    names = ["=1+1", " @x", "-2", 'a,"b"\n', "</svg><script>"]
    result = ft.compare(dict.fromkeys(names, resigns), [1])
    text = result.to_csv(tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_bytes() == text.encode("utf-8-sig")
    cells = [row["strategy"] for row in csv.DictReader(io.StringIO(text))]
    assert cells == ["'=1+1", "' @x", "'-2", *names[3:]]
    html = result._repr_mimebundle_()["text/html"]
    assert "<script>" not in html
    assert html.count("&lt;/svg&gt;&lt;script&gt;") == 3  # the table, the chart, the footnote


def test_other_rules_are_named_in_the_title_and_the_rows():
    result = ft.compare([resigns], [1], rules="lucas")
    assert repr(result).startswith("Lucas. ")
    assert result.to_csv().splitlines()[0] == "strategy,deal,ending,home,error,rules"


def test_the_table_speaks_norwegian():
    assert "0,0\xa0%" in repr(ft.compare(resigns, DEALS, language="nb"))


def test_a_game_that_was_not_played_is_refused_by_cause():
    result = ft.compare([resigns], [1])
    with pytest.raises(ft.GameError, match="one of the names"):
        result.game("greedy", 1)
    with pytest.raises(ft.GameError, match="Deal 2 was not played"):
        result.game("resigns", 2)


def test_the_page_stands_alone_and_keeps_errors_as_text(tmp_path):
    result = ft.compare({"<img src=x>": lambda view: {}["<script>\ud800"]}, [1])
    page = result.to_html(tmp_path / "class.html")
    assert (tmp_path / "class.html").read_text("utf-8") == page
    assert "<table" in page
    assert "<svg" in page
    assert not any(it in page for it in ("<img", "<script", "https:"))


def says_why(view):
    hint = ft.hint(view, "cautious")
    return ft.Hint(hint.move, hint.line, f"<i>{view.stock_count} left.")


def test_a_reason_stands_beside_its_move_unless_it_takes_work(monkeypatch):
    monkeypatch.setattr("ft_widget.coach.hints._reason", lambda *_: 1 / 0)
    result = ft.compare({"own": says_why, "lazy": lambda view: ft.hint(view, "greedy")}, [1])
    game = result.game("own", 1)
    game.step = 1
    assert game.comment == "<i>64 left."
    assert "{" not in result.game("lazy", 1).to_text()
    assert not any(row["error"] for row in result.rows)


def test_mistakes_come_with_both_reasons_and_open_before_the_move():
    result = ft.compare([says_why, resigns], [219], max_moves=19)  # it wastes a space
    first, *_ = found = result.mistakes("says_why", 3, progress=False)
    assert first.loss > 0
    assert first.own_reason == f"<i>{first.game.position.stock_count} left."
    assert "Better to" in first.reason
    assert ft.Board(first.game).step == first.step
    assert (first.game.moves[first.step], first.game.variations) == (first.played, [first.better])
    assert found.rows[0]["theme"] == first.theme
    assert "&lt;i&gt;" in found._repr_mimebundle_()["text/html"]
    assert "made no moves" in repr(result.mistakes("resigns"))


def test_the_costliest_mistakes_come_from_lost_games_that_the_planner_wins(monkeypatch):
    losses = {2: [0.1, 0.4], 10: [0.3, 0.2]}  # the planner loses deal 1

    def review_in_slices(game):
        yield 1.0
        note = {"step": 0, "played": "draw", "better": "draw", "theme": None, "reason": ""}
        note["principle"] = None
        notes = [SimpleNamespace(loss=loss, **note) for loss in losses[game.deal]]
        return SimpleNamespace(game=game, notes=notes, annotate=lambda *_: None)

    monkeypatch.setattr("ft_widget.classroom.mistakes.review_in_slices", review_in_slices)
    found = ft.compare(["random"], [1, 2, 10], max_moves=1).mistakes("random", 3, games=2)
    assert [(it.deal, it.loss) for it in found] == [(2, 0.4), (10, 0.3), (10, 0.2)]


def explains(view):
    return ft.Hint(ft.hint(view, "greedy").move, reason='{ "=1" }\n[Deal "3"]')


@pytest.mark.parametrize("rules", ["forty-thieves", "josephine"])
def test_a_row_for_each_move_agrees_with_the_game(rules):
    result = ft.compare(["cautious", explains, resigns], [27, 10**19], rules=rules, max_moves=40)
    rows = result.moves()
    for name in "cautious", "explains":
        own = [row for row in result.moves(name) if row["deal"] == 27]
        game = result.game(name, 27)
        assert [row["move"] for row in own] == list(game.moves)
        for row in own:
            game.step = row["step"]
            view, table = game.position.view(), game.position
            assert row["card"] == (view.card(row["move"]) or table.stock[0])
            assert (row["home"], row["stock"]) == (table.home, table.stock_count)
            assert (row["waste"], row["spaces"]) == (len(table.waste), len(view.spaces))
    assert {row["reason"] for row in result.moves("explains")} == {'{ "=1" }\n[Deal "3"]'}
    assert rows == result.moves("cautious") + result.moves("explains")
    assert ("rules" in rows[0]) == (rules == "josephine")
    assert pandas.DataFrame(rows).groupby(["strategy", "deal"]).size().tolist() == [40] * 4
    for no_name in "planner", explains, ["cautious"]:
        with pytest.raises(ft.GameError, match=r"one of the names \['cautious', 'explains',"):
            result.moves(no_name)


def test_all_games_are_saved_as_records(tmp_path):
    named = {'Åse "]\n/': explains, "none": resigns, "broken": lambda view: 1 / 0, "g": "greedy"}
    result = ft.compare(named, [3, 27], rules="lucas", max_moves=20)
    for _ in range(2):
        result.save(tmp_path / "games.ft")
    games = [result.game(row["strategy"], row["deal"]).to_text() for row in result.rows]
    assert [game.to_text() for game in ft.Game.load_all(tmp_path / "games.ft")] == games
    for no_record in tmp_path, tmp_path / "games.csv":
        with pytest.raises(ft.GameError, match=r"must end in \.ft"):
            result.save(no_record)
