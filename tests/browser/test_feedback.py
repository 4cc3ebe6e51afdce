"""A student's page of feedback, with several replays on it."""

import re

from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import expect_message, piles_of
from tests.browser.harness import BoardDriver

DEAL = 956766499050875  # `greedy` wastes a space in moves 35 and 43
HOSTILE = "</script><img src=x onerror=alert(1)>"


def test_each_replay_opens_at_its_mistake_and_has_its_own_keys(browser, tmp_path):
    tournament = ft.compare({HOSTILE: lambda view: ft.hint(view, "greedy")}, [DEAL], max_moves=44)
    address = ft.feedback(tmp_path, tournament=tournament)[HOSTILE].as_uri()
    positions = list(tournament.game(HOSTILE, DEAL).positions())
    phone = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}
    with browser.new_context(offline=True, **phone) as context:
        page, trouble = context.new_page(), []
        for event in "pageerror", "dialog", "requestfailed":
            page.on(event, lambda detail: trouble.append(detail))
        page.goto(address)
        expect(page.locator("h1")).to_have_text(f"Feedback for {HOSTILE}")
        steps = [int(it) - 1 for it in re.findall(r"Deal \d+, move (\d+)", page.inner_text("main"))]
        expect(page.locator(".ft-board[data-theme=dark]")).to_have_count(len(steps))
        first, second, *_ = boards = [BoardDriver(it) for it in page.locator(".ft-board").all()]
        for board, step in zip(boards, steps, strict=True):
            board.wait_for_step(step)
            assert board.piles() == piles_of(positions[step])
        assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]

        second.root.focus()
        page.keyboard.press("ArrowRight")
        expect_message(second, "Better to")
        first.wait_for_step(steps[0])
        assert (page.url, trouble) == (address, [])
    with browser.new_context(java_script_enabled=False) as context:
        (page := context.new_page()).goto(address)
        expect(page.locator("pre:visible", has_text="Foundations")).to_have_count(len(steps))
