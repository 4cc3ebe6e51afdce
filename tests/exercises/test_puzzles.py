"""The puzzles: endgames in which the obvious move loses, and mid-game decisions."""

from collections import Counter

import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import THEMES
from ft_widget.exercises import Lesson, puzzle_series, puzzles
from ft_widget.exercises.goal import read_goal
from ft_widget.exercises.puzzles import LEVELS, collection
from ft_widget.records import MyGames
from ft_widget.strategies import PRINCIPLES
from ft_widget.texts import translate
from tests.exercises.proof import can_reach, follow_hints, judge

PUZZLES = {name: it for name, it in collection().items() if not it.stock}
DECISIONS = {name: it for name, it in collection().items() if it.stock}


def test_there_are_over_a_hundred_from_different_games_easiest_first():
    levels = [puzzle.level for puzzle in PUZZLES.values()]
    assert len({puzzle.deal for puzzle in PUZZLES.values()}) == len(PUZZLES) == 120
    assert levels == sorted(levels, key=LEVELS.index)
    assert all(Counter(levels)[level] >= 30 for level in LEVELS)


@pytest.mark.parametrize("name", PUZZLES)
def test_the_obvious_move_loses_and_another_wins(name):
    puzzle = PUZZLES[name]
    start = puzzle.position
    assert (start.stock, start.home >= 52) == ((), True)
    assert ft.hint(start, "greedy").move == puzzle.obvious
    assert not can_reach(read_goal("win", start), start.after(puzzle.obvious))
    assert start.after(puzzle.solution).status == "won"

    lesson = Lesson.load(name)
    game = lesson.new_game()
    game.play(puzzle.obvious)
    verdict = judge(lesson, game)
    assert (verdict.state, "obvious move" in verdict.text) == ("failed", True)
    assert follow_hints(lesson, game).status == "won"


def pick_puzzle(*number, **choices):
    return puzzle_series(MyGames(), *number, **choices).lesson


def test_picking_by_number():
    puzzle = pick_puzzle(17)
    assert (puzzle.name, puzzle_series(MyGames(), 17).following) == ("puzzle-17", "puzzle-18")
    assert (puzzle.title, translate(puzzle.title, "nb")) == (
        "Puzzle 17 (easy)",
        "Oppgave 17 (lett)",
    )
    assert not puzzle_series(MyGames(), len(collection())).has_next


@pytest.mark.parametrize("level", LEVELS)
def test_picking_by_level_and_seed(level):
    names = [pick_puzzle(level=level, seed=seed).name for seed in (1, 1, 2, 3)]
    assert names[0] == names[1]
    assert len(set(names)) > 1
    assert {PUZZLES[name].level for name in names} == {level}


def test_a_seed_picks_the_endgame_that_it_always_has():
    choices = (None, 0), (None, 7), ("easy", 1), ("hard", 2)
    names = [pick_puzzle(level=level, seed=seed).name for level, seed in choices]
    assert names == ["puzzle-109", "puzzle-42", "puzzle-9", "puzzle-84"]


def test_the_decisions_are_from_different_games_and_no_theme_has_over_a_third():
    themes = Counter(it.theme for it in DECISIONS.values() if it.theme)
    assert next(iter(DECISIONS)) == "puzzle-121"
    assert len({it.deal for it in DECISIONS.values()}) == len(DECISIONS)
    assert themes.keys() == THEMES.keys()
    assert max(themes.values()) <= len(DECISIONS) / 3


@pytest.mark.parametrize("principle", PRINCIPLES)
def test_each_principle_has_forty_on_three_levels(principle):
    levels = Counter(DECISIONS[name].level for name in puzzles.dealt(principle=principle))
    assert levels.total() >= 40
    assert min(levels[level] for level in LEVELS) >= 3


@pytest.mark.parametrize("level", [None, *LEVELS])
@pytest.mark.parametrize(
    "choice", [{}, *({"theme": it} for it in THEMES), *({"principle": it} for it in PRINCIPLES)]
)
def test_a_draw_answers_at_most_one_in_four_of_whatever_is_asked_for(level, choice):
    answers = [DECISIONS[name].solution for name in puzzles.dealt(level, **choice)]
    assert answers.count("draw") <= len(answers) / 4


@pytest.fixture
def close_call(monkeypatch):
    """Marks the puzzle that a seed picks as too close, and gives its name."""
    name = pick_puzzle(theme="any", seed=1).name
    monkeypatch.setitem(collection(), name, DECISIONS[name]._replace(is_close=True))
    return name


def test_a_close_decision_keeps_its_number_and_is_not_dealt(close_call):
    assert close_call not in puzzles.dealt()
    assert pick_puzzle(theme="any", seed=1).name != close_call
    assert pick_puzzle(int(close_call.removeprefix("puzzle-"))).name == close_call


def test_a_close_decision_accepts_a_trap_that_is_as_good(close_call, monkeypatch):
    monkeypatch.setattr(search.Comparison, "lead", 0.01)
    lesson = Lesson.load(close_call)
    (game := lesson.new_game()).play(DECISIONS[close_call].obvious)
    assert lesson.judge(lesson.try_in(game), patient=True).state == "solved"


def test_a_close_decision_says_so_and_does_not_call_its_answer_the_best(close_call):
    lesson = Lesson.load(close_call)
    (game := lesson.new_game()).play(DECISIONS[close_call].solution)
    state, text, *_ = lesson.judge(lesson.try_in(game), patient=True)
    assert (state, "best" in text) == ("solved", False)
    assert "close call" in puzzles.record(close_call).tags["Prompt"]


@pytest.mark.parametrize("name", [name for name, it in DECISIONS.items() if not it.is_close])
def test_a_decision_marks_its_answer_and_its_trap_with_no_search(name, monkeypatch):
    monkeypatch.delattr(search, "assess")
    lesson = Lesson.load(name)
    game = lesson.new_game()
    game.play(DECISIONS[name].obvious)
    assert judge(lesson, game).state == "failed"
    assert judge(lesson, follow_hints(lesson, game)).state == "solved"
    assert game.position == game.start.after(DECISIONS[name].solution)


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_leads_to_more_of_the_same_and_has_a_lesson(theme):
    series = puzzle_series(MyGames(), theme=theme, seed=1)
    assert {DECISIONS[it].theme for it in series.names} == {theme}
    assert THEMES[theme] in ft.lessons()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"number": 0}, "whole number from 1"),
        ({"number": True}, "whole number from 1"),
        ({"number": "easy"}, r'write puzzle\(level="easy"\)'),
        ({"number": 10_000}, f"numbered 1 to {len(collection())}"),
        ({"number": 1, "level": "easy"}, "not by both"),
        ({"level": "tough"}, '"easy", "medium" or "hard"'),
        ({"theme": "twins"}, 'The theme is "wrong twin", '),
        ({"number": "wrong twin"}, r'write puzzle\(theme="wrong twin"\)'),
        ({"principle": "luck"}, "no principle 'luck'; it has spaces, "),
        ({"number": "doors"}, r'write puzzle\(principle="doors"\)'),
        ({"theme": "home too soon", "principle": "exits", "level": "hard"}, "No puzzle is 'hard'"),
        ({"seed": 0.5}, "A seed must be a whole number"),
    ],
)
def test_a_bad_choice_is_refused_by_cause(arguments, cause):
    with pytest.raises(ft.GameError, match=cause) as english:
        pick_puzzle(**arguments)
    with pytest.raises(ft.GameError) as norwegian:
        ft.puzzle(**arguments, language="nb")
    assert str(norwegian.value) == translate(english.value, "nb") != str(english.value)
