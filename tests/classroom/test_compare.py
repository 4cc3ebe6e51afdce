import csv
import io
import os
import sys

import joblib
import nbformat
import pandas
import polars
import pytest
from distributed import Client
from nbclient import NotebookClient

import ft_widget as ft

DEALS = range(1, 9)


def resigns(view):
    return None


def fails_on(deal, fault):
    start = ft.Position.from_deal(deal).after("draw").view()
    return lambda view: fault() if view == start else "draw" if view.stock_count > 60 else None


def test_every_strategy_plays_every_deal_as_play_out_does():
    result = ft.compare(["random", "planner"], DEALS, seed=3)
    assert [(row["strategy"], row["deal"]) for row in result.rows] == [
        (name, deal) for name in ("random", "planner") for deal in DEALS
    ]
    for row in result.rows:
        game = ft.play_out(row["deal"], row["strategy"], seed=3)
        assert result.game(row["strategy"], row["deal"]).moves == game.moves
        assert [*row.values()][2:] == [game.tags["Ending"], game.position.home, ""]


def test_the_summary_ranks_and_tells_skill_from_luck():
    result = ft.compare({"none": resigns, "best": "planner", "same": "planner"}, range(1, 61))
    best, same, none = result.summary
    wins = sum(row["ending"] == "won" for row in result.rows[60:120])
    assert [best["strategy"], best["wins"], best["rate"]] == ["best", wins, wins / 60]
    assert best["low"] < best["rate"] < best["high"]
    assert (best["lead"], best["p"], none["p"]) == (0, 1, None)
    assert same["p"] == result.difference("same", "none").p == pytest.approx(2 * 0.5**wins)
    assert "more than luck" in repr(result)


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (lambda: 1 / 0, "ZeroDivisionError: division by zero (at step 1, in <lambda>, line"),
        (lambda: "1-1", "IllegalMove: "),
        (lambda: 5, "GameError: A strategy returns a move"),
        (sys.exit, "SystemExit"),
    ],
)
def test_a_fault_fails_its_own_row_alone(fault, error):
    result = ft.compare({"mine": fails_on(2, fault)}, [1, 2, 3])
    assert [row["ending"] for row in result.rows] == ["resigned", "error", "resigned"]
    assert result.rows[1]["error"].startswith(error)
    assert result.game("mine", 2).moves == ("draw",)
    assert "mine failed in 1 of 3 games" in repr(result)


def test_cards_home_tell_apart_strategies_that_do_not_win():
    result = ft.compare(["greedy", resigns], DEALS, max_moves=60)
    greedy = result.summary[0]
    assert (greedy["p"], greedy["home_lead"]) == (1, greedy["home"])
    assert greedy["home_p"] == pytest.approx(2 * 0.5**8)
    assert "cards home: more than luck" in repr(result)
    assert "resigns resigned, by returning None, in 8 of 8 games" in repr(result)
    assert "greedy reached max_moves in 8 of 8 games" in repr(result)


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("finished", [0, 3])
def test_an_interrupt_returns_the_deals_that_all_have_finished(finished):
    result = ft.compare([resigns, fails_on(finished + 1, interrupt)], DEALS)
    assert result.interrupted
    assert [row["deal"] for row in result.rows] == [*DEALS[:finished]] * 2
    assert f"finished {finished} of the 8 deals" in repr(result)


def test_rows_go_straight_into_pandas_and_polars():
    rows = ft.compare({"mine": fails_on(120, lambda: 1 / 0)}, range(1, 121)).rows
    for frame in (pandas.DataFrame(rows), polars.DataFrame(rows)):
        assert list(frame.columns) == ["strategy", "deal", "ending", "home", "error"]
        assert frame["error"][119].startswith("ZeroDivisionError")


def test_names_stay_text(tmp_path):
    names = ["=1+1", " @x", "-2", 'a,"b"\n', "</svg><script>"]
    result = ft.compare(dict.fromkeys(names, resigns), [1])
    text = result.to_csv(tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_bytes().decode() == text
    cells = [row["strategy"] for row in csv.DictReader(io.StringIO(text))]
    assert cells == ["'=1+1", "' @x", "'-2", *names[3:]]
    html = result._repr_mimebundle_()["text/html"]
    assert "<script>" not in html
    assert html.count("&lt;/svg&gt;&lt;script&gt;") == 3  # the table, the chart, the footnote


def test_functions_of_one_name_are_numbered():
    summary = ft.compare([resigns, resigns], [1]).summary
    assert [total["strategy"] for total in summary] == ["resigns", "resigns (2)"]


def test_the_table_speaks_norwegian():
    assert "0,0\xa0%" in repr(ft.compare(resigns, DEALS, language="nb"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"strategies": []}, "at least one"),
        ({"strategies": ["gready"]}, "no strategy"),
        ({"strategies": {1: "greedy"}}, "must be text"),
        ({"deals": 100}, "such as range"),
        ({"deals": []}, "from 1 to"),
        ({"deals": range(5)}, "not 0"),
        ({"deals": [1, 2, 1]}, "Deal 1 is listed 2 times"),
        ({"workers": 0}, "workers must be"),
        ({"timeout": 0}, "in seconds, must be a number above 0"),
        ({"timeout": "5"}, "in seconds, must be a number above 0"),
    ],
)
def test_bad_arguments_are_refused_by_cause(arguments, words):
    with pytest.raises(ft.GameError, match=words):
        ft.compare(**{"strategies": ["greedy"], "deals": DEALS, **arguments})


def test_a_game_that_was_not_played_is_refused_by_cause():
    result = ft.compare([resigns], [1])
    with pytest.raises(ft.GameError, match="the names are"):
        result.game("greedy", 1)
    with pytest.raises(ft.GameError, match="Deal 2 was not played"):
        result.game("resigns", 2)


def test_a_dask_cluster_plays_the_same_games():
    here = os.getpid()
    strategies = ["random", lambda view: None if os.getpid() == here else "draw"]
    cluster = Client(n_workers=1, threads_per_worker=2, dashboard_address=None)
    with cluster, joblib.parallel_config(backend="dask"):
        rows = ft.compare(strategies, DEALS, max_moves=50).rows
    assert rows[:8] == ft.compare(["random"], DEALS, max_moves=50).rows
    assert {row["ending"] for row in rows[8:]} == {"limit"}


def test_in_a_notebook_with_two_workers(tmp_path):
    code = """
import ft_widget as ft
def pick(view): return view.rng.choice(view.fresh_moves() or view.legal_moves())
def mine(view): return pick(view)
one, two = (ft.compare([mine, "greedy"], range(1, 9), workers=n) for n in (1, 2))
assert one.rows == two.rows and not any(row["error"] for row in two.rows)
two
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    *bars, result = NotebookClient(notebook).execute(cwd=tmp_path).cells[0].outputs
    assert [bar.data for bar in bars] == [{"text/plain": ""}] * 2
    assert "<table" in result.data["text/html"]
    assert "<svg" in result.data["text/html"]


def test_random_deals_are_large_and_repeat_only_with_a_seed():
    deals = ft.random_deals(1000, seed=1)
    assert deals == ft.random_deals(1000, 1) != ft.random_deals(1000) != ft.random_deals(1000)
    assert len(set(deals)) == 1000
    assert deals[:2] == [740865532228085, 171054924364740]  # a stored seed keeps its deals
    assert {len(str(deal)) for deal in deals} == {15}
    with pytest.raises(ft.GameError, match="from 1 to 1,000,000"):
        ft.random_deals(10**9)


def says_why(view):
    hint = ft.hint(view, "cautious")
    return ft.Hint(hint.move, hint.line, f"<i>{view.stock_count} left.")


def test_mistakes_come_with_both_reasons_and_open_before_the_move():
    result = ft.compare([says_why, resigns], [219])
    first, *others = found = result.mistakes("says_why", 3, progress=False)
    assert first.loss >= max(it.loss for it in others) > 0
    assert first.own_reason == f"<i>{first.game.position.stock_count} left."
    assert "cut the chance of winning" in first.reason
    assert ft.Board(first.game).step == first.step
    assert (first.game.moves[first.step], first.game.variations) == (first.played, [first.better])
    assert found.rows[0]["theme"] == first.theme
    assert "&lt;i&gt;" in found._repr_mimebundle_()["text/html"]
    assert "made no moves" in repr(result.mistakes("resigns"))


def test_a_reason_stands_beside_its_move_unless_it_takes_work(monkeypatch):
    monkeypatch.setattr("ft_widget.coach.hints._reason", lambda *_: 1 / 0)
    result = ft.compare({"own": says_why, "lazy": lambda view: ft.hint(view, "greedy")}, [1])
    game = result.game("own", 1)
    game.step = 1
    assert game.comment == "<i>64 left."
    assert "{" not in result.game("lazy", 1).to_text()
    assert not any(row["error"] for row in result.rows)


def test_the_page_stands_alone_and_keeps_errors_as_text(tmp_path):
    result = ft.compare({"<img src=x>": lambda view: {}["<script>\ud800"]}, [1])
    page = result.to_html(tmp_path / "class.html")
    assert (tmp_path / "class.html").read_text("utf-8") == page
    assert "<table" in page
    assert "<svg" in page
    assert not any(it in page for it in ("<img", "<script", "https:"))
