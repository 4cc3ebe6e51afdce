"""A hint's words, aim and arrows are about one plan, also in the middle of it."""

import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import PlanProgress, explain, hints, second_thought
from ft_widget.strategies import planning
from tests.coach.cases import FIRST, STEP_1, contrast_of, line, made_up

RIVAL = "5-2 3-2 draw"


@pytest.fixture
def results(monkeypatch):
    """Gives our plan and its rival made-up wins out of 400."""

    def make_up(wins):
        contrast = contrast_of(STEP_1, FIRST, RIVAL, wins)
        monkeypatch.setattr(hints, "_against_rival", lambda *_: contrast)

    monkeypatch.setattr(hints, "expert_line", lambda _: line(FIRST))
    monkeypatch.setattr(planning, "_plans", lambda _: [line(FIRST)])
    return make_up


@pytest.mark.parametrize(
    ("wins", "best"), [((200, 100), FIRST), ((200, 202), FIRST), ((100, 200), RIVAL)]
)
def test_a_rival_that_is_clearly_better_becomes_the_plan(results, wins, best):
    results(wins)
    assert second_thought(STEP_1.view(), line(FIRST)) == line(best)


@pytest.mark.parametrize(("wins", "best"), [((202, 200), RIVAL), ((212, 200), FIRST)])
def test_arrows_give_way_only_to_a_plan_that_wins_more(results, monkeypatch, wins, best):
    def quoted(*_):
        yield 1
        return map(made_up, wins)

    monkeypatch.setattr(search.Assessment, "quoted", quoted)
    monkeypatch.setattr(hints, "_against_rival", lambda *_: None)
    assert second_thought(STEP_1.view(), line(RIVAL)) == line(best)


def test_the_words_of_a_plan_that_is_begun_never_turn_to_another(results):
    results((100, 200))
    begun = PlanProgress.of(STEP_1, line(FIRST)).after(line("5-2"))
    assert explain(STEP_1.after("5-2").view(), begun).endswith("so see it through.")


@pytest.mark.parametrize("strategy", ["planner", lambda view: ft.hint(view, "planner")])
@pytest.mark.parametrize("played", ["5-2 w-1", "w-1 5-2"])
def test_a_games_hint_goes_on_with_the_aim_the_part_and_the_arrows(results, strategy, played):
    results((200, 100))
    game = ft.Game(position=STEP_1)
    game.play(played)
    hint = ft.hint(game, strategy)
    assert hint.line == line(FIRST)[2:]
    assert hint.reason.startswith("Empty column 7 (part 1 of 2): move 4♦ from column 7 onto 5♦. ")
    assert len(hint.arrows(game.position)) == 1
