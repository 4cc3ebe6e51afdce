"""Hints, the solver, the analysis, the review and lessons, as a player meets them."""

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import (
    START,
    assert_page_agrees,
    choose,
    expect_message,
    expect_refusal,
    open_panel,
    press,
    start_from,
)
from tests.coach.cases import FIRST, STEP_1, keep_the_space
from tests.games import WON


def test_hints_are_drawn_played_and_left_to_play_on(open_notebook):
    notebook = open_notebook(START, motion=False)
    board = notebook.board()
    notebook.run("board.strategy = lambda view: 1 / 0; board.speed = 50")
    press(board, "hint")
    expect_message(board, "ZeroDivisionError")
    open_panel(board, "settings")
    board.root.get_by_label("Strategy").select_option("greedy")
    assert "greedy" in board.hint()
    press(board, "play_plan")
    board.wait_for_step(1)
    notebook.run(f"board.step = 0; board.play({WON[27][:-12]})")
    board.wait_for_step(228)
    choose(board, "coach", "play_on")
    expect(board.root.locator(".ft-ending")).to_contain_text("Won, with help")
    choose(board, "new_game", "easy")
    board.wait_for_step(0)
    choose(board, "coach", "can_win")
    expect_message(board, "Yes, it can be won")
    ending = f"ft.Position.from_deal(27).after({WON[27][:-12]})"  # its winning line is short
    notebook.run(f"board.game = ft.Game(position={ending})")
    expect(board.top("f1")).to_be_attached()
    choose(board, "coach", "show_me")
    expect_message(board, "This line wins")
    expect(board.root.locator(".ft-by")).to_have_text("The solver's moves")
    assert (board.step, notebook.run("board.moves, board.statistics['played']")) == (0, [[], 1])
    press(board, "my_game")
    expect(board.root.locator(".ft-by")).to_be_hidden()
    assert_page_agrees(notebook, board)


def test_a_lost_game_shows_its_proof_and_the_way_back(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    notebook.run("board.play(['draw'] * 60)")
    board.wait_for_step(60)
    choose(board, "coach", "can_win")
    expect_message(board, "in the waste is out of reach")
    expect(board.root.locator(".ft-marks .ft-ring").first).to_be_visible()
    press(board, "go_back")
    expect_message(board, "the solver wins from here")
    expect(board.root.locator(".ft-marks .ft-ring")).to_have_count(0)
    assert notebook.run("board.step < 60, len(board.moves)") == [True, 60]
    assert_page_agrees(notebook, board)


def test_pointing_at_a_plan_draws_it_and_choosing_it_plays_it(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    open_panel(board, "analysis")
    plan = board.root.locator(".ft-plan").first
    expect(plan).to_contain_text("%")
    press(board, "refine")
    expect(board.root.locator("[data-action=refine]")).to_have_attribute("aria-disabled", "true")
    expect(board.root.locator(".ft-arrow")).to_have_count(0)
    plan.hover()
    expect(board.root.locator(".ft-arrow").first).to_be_attached()
    press(board, "preview")
    expect(board.root.locator(".ft-by")).to_have_text("A preview")
    assert notebook.run("board.moves") == []
    plan.click()
    notebook.wait_until("board.moves[-1:] == ('draw',)")
    assert_page_agrees(notebook, board)


def test_a_hint_comes_by_degrees_and_keeps_its_numbers_as_it_is_played(open_notebook):
    cell = start_from(STEP_1, f"strategy=lambda _: ft.Hint('5-2', {FIRST!r})")
    board = open_notebook(cell, motion=False).board()
    numbers = board.root.locator(".ft-arrow-number")
    choose(board, "coach", "nudge")
    expect_message(board, "Aim: empty column 7.")
    board.page.keyboard.press("n")
    expect(board.root.locator(".ft-nudged")).to_have_attribute("data-card", "5D")
    expect(board.root.locator(".ft-arrow")).to_have_count(0)
    press(board, "more")
    expect(numbers).to_have_text(["3", "2", "1"])
    board.play("5-2 w-1")
    expect(numbers).to_have_text(["3"])
    press(board, "play_part")
    expect_message(board, "Empty column 7 (part 2 of 2)")
    press(board, "undo")
    expect_message(board, "Empty column 7 (part 1 of 2): move 4♦ from column 7 onto 5♦.")
    expect(numbers).to_have_text(["3"])


SECOND_THOUGHT = f"""
import threading, unittest.mock
thought = threading.Event()
patch = unittest.mock.patch.multiple(
    "ft_widget.board.hints",
    expert_line=lambda view, _: view.read_turn(["5-2", "3-2", "draw"]),
    second_thought=lambda view, _: thought.wait() and view.read_turn({FIRST.split()}),
    explain=lambda view, progress: progress.words,
)
patch.start();
"""


def test_a_better_plan_says_so_and_waits_while_a_card_is_in_the_hand(open_notebook):
    notebook = open_notebook(start_from(STEP_1), SECOND_THOUGHT, motion=False)
    board = notebook.board()
    first = board.hint()
    board.page.keyboard.press("5")
    notebook.run("thought.set()")
    notebook.wait_until("board._frame['plan']['hasBetter']")
    notebook.run("patch.stop()")
    assert board.root.locator(".ft-message").inner_text() == first
    board.page.keyboard.press("Escape")
    expect_message(board, "On second thought, this plan looks better. Empty column 7")
    expect(board.root.locator(".ft-bar")).to_have_attribute("data-changed", "")


def test_the_tutor_asks_and_shows_why(open_notebook):
    notebook = open_notebook(start_from(keep_the_space(), "tutor=True"), motion=False)
    board = notebook.board()
    board.play("w-9")
    press(board, "think_again")
    board.wait_for_step(0)
    board.play("w-9")
    choose(board, "coach", "ask")
    press(board, "see_why")
    expect_message(board, "Better to just draw.")
    board.click("stock")
    expect_message(board, "That is the answer.")
    assert notebook.run("board.moves") == ["w-9"]


def test_the_tracker_says_where_wanted_cards_lie(open_notebook):
    board = open_notebook(START).board()
    open_panel(board, "tracker")
    expect(board.root.locator('[data-panel="tracker"]')).to_contain_text("column 7, 3 deep")


def test_a_refusal_does_not_offer_the_hint(open_notebook):
    board = open_notebook(START, "board.strategy = 'greedy'").board()
    board.hint()
    expect(board.root.locator('[data-action="play_plan"]')).to_be_visible()
    board.drag("1-2")
    expect_refusal(board, "K♥ can only go to an empty column")
    expect(board.root.locator('[data-action="play_plan"]')).to_be_hidden()


def test_a_lost_game_offers_a_review_that_leads_to_the_mistake(open_notebook):
    lost = ft.play_out(ft.puzzle(1).position, "greedy")
    notebook = open_notebook(start_from(lost.start))
    board = notebook.board()
    notebook.run(f"board.play({' '.join(lost.moves)!r})")
    board.root.locator('.ft-bar [data-action="review"]').click()
    board.root.locator('[data-kind="mistake"] .ft-plan').click()
    expect_message(board, "Try to find it")
    expect(board.root.locator(".ft-arrow")).to_have_count(0)
    press(board, "answer")
    expect(board.root.locator(".ft-arrow").first).to_be_attached()

    dot = board.root.locator('[data-dot="mistake"]').first.bounding_box()
    chart = board.root.locator(".ft-chart").bounding_box()
    board.mouse.click(chart["x"] + chart["width"] - 2, dot["y"])
    expect_message(board, "You can look and try moves here")
    board.mouse.click(dot["x"] + dot["width"] + 2, dot["y"])
    expect_message(board, "Try to find it")
    assert notebook.run("board.step") == len(lost.moves)


def test_a_review_ends_with_a_principle_that_leads_to_the_guide(open_notebook):
    notebook = open_notebook(start_from(keep_the_space()), motion=False)
    board = notebook.board()
    notebook.run("board.play('w-9 draw'); board.panel = 'review'")
    takeaway = board.root.locator('[data-kind="takeaway"]')
    takeaway.locator(".ft-plan").click()
    expect_message(board, "Better to just draw")
    takeaway.locator('[data-action="guide"]').click()
    notebook.wait_until("board.panel == 'guide'")


def test_a_course_ticks_its_lessons_and_keeps_them(open_notebook):
    start = "import ft_widget as ft\nboard = ft.course(autosave='my-work')\nboard"
    notebook = open_notebook(start, motion=False)
    board = notebook.board()
    rows = board.root.locator(".ft-course-row")
    rows.nth(1).click()
    expect(board.root.locator(".ft-goal")).to_contain_text("Empty a column")
    board.play(["7-1", "7-4", "7-3", "7-3"])
    expect(rows.nth(1)).to_contain_text("✓")
    expect(board.root.locator('[data-action="games"]:visible')).to_have_count(0)
    press(board, "next")
    expect(rows.nth(2)).to_have_attribute("aria-current", "true")
    again = "(it := ft.course(autosave='my-work')).lesson, it.completed"
    assert notebook.run(again) == ["twins", ["empty-column"]]


def test_the_guides_course_answers_in_a_principles_words_and_is_graded(open_notebook):
    start = "import ft_widget as ft\nboard = ft.course(ft.guide(), autosave='class/Ola')\nboard"
    notebook = open_notebook(start, motion=False)
    board = notebook.board()
    expect(board.root.locator(".ft-lesson")).to_contain_text("1 of 4")
    board.play(["w-10", "draw"])
    expect_message(board, "Undo, and try another way")
    press(board, "again")
    board.wait_for_step(0)
    board.play(["draw"])
    expect_message(board, "Solved! Keep the space. It counts +10")
    expect(board.root.locator(".ft-course-row").first).to_contain_text("✓")
    press(board, "next")
    expect(board.root.locator(".ft-lesson")).to_contain_text("2 of 4")
    row = notebook.run("ft.grade('class', ft.guide(), progress=False).rows[0]")
    assert (row["lesson"], row["solved"], row["tries"]) == ("spaces-1", True, 2)


def test_a_mistake_is_saved_as_a_lesson_and_tried_in_a_course(open_notebook, tmp_path):
    (game := ft.Game(position=keep_the_space())).play("w-9")
    ft.review(game, progress=False).notes[0].to_exercise().save(tmp_path / "space.ft")
    start = f"import ft_widget as ft\nboard = ft.course({str(tmp_path)!r})\nboard"
    board = open_notebook(start, motion=False).board()
    lesson = board.root.locator(".ft-lesson")
    expect(lesson).to_contain_text("Which way to play this turn wins most often?")
    board.play(["w-9"])
    expect_message(board, "Another plan is better")
    press(board, "again")
    board.wait_for_step(0)
    board.play(["draw"])
    expect_message(board, "That is the answer")
    expect(board.root.locator(".ft-course-row")).to_contain_text("✓")


def test_a_lesson_answers_a_wrong_try_and_accepts_the_right_one(open_notebook):
    notebook = open_notebook("import ft_widget as ft\nboard = ft.lesson('empty-column')\nboard")
    board = notebook.board()
    expect(board.root.locator(".ft-goal")).to_contain_text("Empty a column")
    board.play("draw")
    board.root.page.keyboard.type("az")  # A would judge by the odds, and not by the lesson's goal
    board.wait_for_step(0)
    assert notebook.run("list(board._frame['answered'].values())") == [2]
    board.play("draw")
    press(board, "solution")
    expect(board.root.locator(".ft-by")).to_have_text("The solution")
    press(board, "again")
    notebook.wait_until("not board.moves")
    board.wait_for_step(0)
    lesson = ft.lesson("empty-column")
    while hint := lesson.hint():
        lesson.play(hint.move)
        board.play([hint.move])
    assert notebook.run("board.solved")
    press(board, "next")
    expect(board.root.locator(".ft-lesson")).to_contain_text("Which twin")


@pytest.mark.parametrize("viewport", [(1366, 768), (390, 844)])
def test_a_habit_leads_to_its_page_of_the_guide_and_to_practice(open_notebook, viewport):
    cell = f"""
        import ft_widget as ft
        board = ft.Board(position=ft.Position.from_text({keep_the_space().to_text()!r}))
        board.play("w-9")
        board.deal = 5
        board
    """
    board = open_notebook(cell, viewport=viewport, motion=False).board()
    habit = board.root.locator(".ft-progress-habit").first
    open_panel(board, "statistics")
    expect(habit).to_contain_text(ft.guide("spaces").principles[0].title)
    assert board.misfits() == []
    habit.locator("[data-page]").click()
    expect(board.root.locator('[data-principle="spaces"] h3')).to_be_in_viewport()
    open_panel(board, "statistics")
    habit.locator("[data-practice]").click()
    expect(board.root.locator(".ft-lesson")).to_be_visible()
