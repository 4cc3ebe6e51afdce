"""Hints, the solver, the analysis and the review, as the page gets them."""

import threading

import ft_widget as ft
from ft_widget.coach import principle
from tests.board.page import Page
from tests.coach.cases import STEP_16, THROUGH_A_SPACE, keep_the_space
from tests.games import WON

WIN = WON[27]


def test_a_hint_is_drawn_and_its_arrows_last_while_it_is_followed():
    board = ft.Board(deal=27, strategy=lambda view: ft.Hint("5-2", "5-2 3-2 draw", "<b>Mine"))
    page = Page(board)
    assert board.hint().line == ("5-2", "3-2", "draw")
    assert page.frame["plan"]["reason"] == "<b>Mine"
    board.play("5-2")
    assert page.frame["plan"]["line"] == "3-2+draw"
    board.play("draw")
    assert page.frame["plan"] is None


def test_a_long_plan_is_shown_a_stage_at_a_time_with_words_for_what_is_left():
    page, words = Page(ft.Board(position=STEP_16)), []
    end = STEP_16.after(page.board.hint(lambda _: ft.Hint("8-7", THROUGH_A_SPACE)).line)
    while plan := page.frame["plan"]:
        assert 1 <= len(plan["arrows"]) <= 3
        words.append(plan["reason"])
        page.do("follow", line=plan["line"].split("+")[0])
    assert page.board.position == end
    assert len(set(words)) == len(words) == 10
    assert words[-1] == "Draw."


def test_a_nudge_gives_the_aim_then_the_card_then_the_move():
    board = ft.Board(deal=27, strategy=lambda _: ft.Hint("w-1", "w-1 7-1 draw"))
    page, plans = Page(board), []
    board.play("5-2 7-2 draw")
    for _ in range(3):
        page.do("nudge")
        page.wait(lambda: page.frame["plan"])
        plans.append(page.frame["plan"])
    aim, card, move = plans
    assert (aim["line"], aim["arrows"], card["line"]) == ("", [], "")
    assert card["arrows"] == [{"card": page.frame["piles"]["waste"][-1], "moves": [], "number": 1}]
    assert move["line"].startswith("w-1")


def test_a_preview_keeps_the_list_and_shows_no_card_of_the_stock():
    page = Page(ft.Board(position=keep_the_space()))
    page.board.play("w-9 w-9 draw draw")
    page.board.step, page.board.panel = 0, "analysis"

    def rows():
        return page.state["_panel_data"]["analysis"]["plans"]

    page.wait(rows)
    titles, record = [row["title"] for row in rows()], page.board.game.to_text()
    page.do("preview", line="w-9+w-9+draw")
    assert page.board._state.games.shown.moves == ("w-9", "w-9")
    assert [row["title"] for row in rows()] == titles
    assert [row["line"] for row in rows() if row["previewed"]] == ["w-9+w-9+draw"]
    assert page.board.game.to_text() == record
    page.do("choose", line="draw")
    assert (page.frame["side"], page.board.moves) == (None, ("draw",))
    page.board.close()


def reviewed(moves):
    page = Page(ft.Board(position=keep_the_space()))
    page.board.play(moves)
    page.board.panel = "review"
    page.wait()
    return page, page.state["_panel_data"]["review"]


def test_each_try_from_a_review_is_answered_and_the_review_stays():
    page, review = reviewed("w-9 draw")
    (mistake,), (takeaway,) = review["faults"], review["takeaways"]
    assert (
        mistake["principle"] == takeaway["principle"] == ft.why(keep_the_space(), "w-9").principle
    )
    page.do("revisit", step=0)
    page.send(page.drop("waste", "9"))
    page.wait()
    assert page.frame["lesson"]["state"] == "failed"
    assert "Another plan is better" in page.frame["lesson"]["text"]
    page.do("again")
    page.do("draw")
    page.wait()
    assert page.frame["lesson"]["text"].startswith("Solved! That is the answer.")
    page.do("teach", step=0)
    lesson = ft.lesson(principle(mistake["principle"]).lesson)
    assert page.frame["lesson"]["title"] == lesson._frame["lesson"]["title"]
    assert (page.state["_panel_data"]["review"], page.board.moves) == (review, ("w-9", "draw"))


def test_a_hint_comes_in_the_boards_language():
    english, norwegian = (ft.Board(27, language=code).hint("greedy") for code in ("en", "nb"))
    assert english.move == norwegian.move
    assert (
        norwegian.reason == ft.hint(ft.Game(27), "greedy", language="nb").reason != english.reason
    )


def test_with_no_threads_the_page_is_told_before_the_thinking(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    page = Page(ft.Board(deal=27, strategy="greedy"))
    page.do("hint")
    assert page.frame["thinking"]
    assert page.frame["more"]
    page.send("poll")
    assert page.frame["plan"]


def test_the_solver_says_that_it_looked_and_shows_a_win():
    page = Page(ft.Board(deal=27))
    page.board.play(WIN[:150])
    page.do("solve", show=False)
    page.wait()
    assert page.message.startswith("Yes")
    assert "looked at the stock" in page.message
    page.do("solve", show=True)
    page.wait()
    assert (page.board.step, page.frame["replay"]) == (150, True)
    assert page.frame["side"]["text"].startswith("Yes")
    assert (page.board.length, page.state["_game_data"]["ending"]) == (150, "won")


def test_the_analysis_follows_the_position_and_a_plan_can_be_played():
    page = Page(ft.Board(deal=27, panel="analysis"))

    def plans():
        return page.state["_panel_data"]["analysis"]["plans"]

    page.wait(plans)
    chance, low, high = plans()[0]["odds"]
    assert 0 <= low <= chance <= high <= 100
    assert chance == round(100 * ft.plans(page.board.game)[0].chance)
    page.do("refine")
    assert not page.state["_panel_data"]["analysis"]["can_refine"]
    page.wait(lambda: plans()[0]["odds"][2] - plans()[0]["odds"][1] < high - low)
    line = plans()[-1]["line"]
    (job,) = page.board._state.jobs
    page.do("choose", line=line)
    assert "+".join(page.board.moves) == line
    assert not plans()
    assert not job.active
    page.board.panel = None
    assert not page.board._state.jobs


def test_the_tracker_finds_the_cards_that_are_needed_next():
    tracked = ft.Board(deal=27, panel="tracker")._panel_data["tracker"]
    assert len(tracked["unseen"]) == 64
    assert tracked["wanted"]["AS"] == [("7", 3)]


def test_a_review_leads_back_to_the_mistake_and_keeps_its_answer_until_asked():
    position = ft.puzzle(1).position
    mistake = next(
        move
        for move in position.legal_moves()
        if ft.solve(position.after(move)).verdict == "unwinnable"
    )
    page = Page(ft.Board(position=position))
    page.board.play(mistake)
    record = page.board.game.to_text()
    page.do("review")
    page.board.panel = "review"
    page.wait()
    (note,) = page.state["_panel_data"]["review"]["faults"]
    page.do("revisit", step=note["step"])
    assert (page.frame["step"], page.frame["plan"]) == (0, None)
    page.do("answer", step=0)
    page.do("follow", line=page.frame["plan"]["line"])
    assert ft.solve(page.board._state.games.shown).verdict == "winnable"
    assert page.board.game.to_text() == record
    page.do("keep review")
    assert page.board.moves == (mistake,)
    assert "{" in page.board.game.to_text()
    page.do("hindsight")
    assert (page.board.moves, page.state["_game_data"]["ending"]) == ((mistake,), "won")


def test_a_good_choice_in_a_review_is_shown_on_the_table_with_its_plan():
    page, review = reviewed("draw")
    assert ([it["step"] for it in review["good"]], review["faults"]) == ([0], [])
    assert review["conclusion"].startswith("The game is not over")
    page.do("answer", step=0)
    assert (page.frame["step"], page.frame["plan"]["line"], page.board.step) == (0, "draw", 1)


def test_built_in_strategies_have_names_in_each_language():
    page = Page(ft.Board(27, language="nb", strategy="greedy"))
    page.board.hint()
    assert page.frame["plan"]["by"] == page.frame["strategies"][1] == "grådig"
