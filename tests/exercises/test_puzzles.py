"""The puzzles: in each, the obvious move loses and another wins."""

from collections import Counter

import pytest

import ft_widget as ft
from ft_widget.exercises import Lesson, pick_puzzle
from ft_widget.exercises.judges.goal import read_goal
from ft_widget.exercises.puzzles import LEVELS, collection
from ft_widget.texts import translate
from tests.exercises.proof import can_reach, follow_hints

PUZZLES = collection()


def test_there_are_over_a_hundred_from_different_games_easiest_first():
    levels = [puzzle.level for puzzle in PUZZLES.values()]
    assert len({puzzle.deal for puzzle in PUZZLES.values()}) == len(PUZZLES) >= 100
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
    verdict = lesson.judge(game)
    assert (verdict.state, "obvious move" in verdict.text) == ("failed", True)
    assert follow_hints(lesson, game).status == "won"


def test_picking_by_number():
    puzzle = pick_puzzle(17)
    assert (puzzle.name, puzzle.next) == ("puzzle-17", "puzzle-18")
    assert (puzzle.title, translate(puzzle.title, "nb")) == (
        "Puzzle 17 (easy)",
        "Oppgave 17 (lett)",
    )
    assert pick_puzzle(len(PUZZLES)).next is None


@pytest.mark.parametrize("level", LEVELS)
def test_picking_by_level_and_seed(level):
    names = [pick_puzzle(level=level, seed=seed).name for seed in (1, 1, 2, 3)]
    assert names[0] == names[1]
    assert len(set(names)) > 1
    assert {PUZZLES[name].level for name in names} == {level}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"number": 0}, "whole number from 1"),
        ({"number": True}, "whole number from 1"),
        ({"number": "easy"}, r'write puzzle\(level="easy"\)'),
        ({"number": 1000}, f"numbered 1 to {len(PUZZLES)}"),
        ({"number": 1, "level": "easy"}, "not by both"),
        ({"level": "tough"}, '"easy", "medium" or "hard"'),
        ({"seed": 0.5}, "A seed must be a whole number"),
    ],
)
def test_a_bad_choice_is_refused_by_cause(arguments, cause):
    with pytest.raises(ft.GameError, match=cause):
        pick_puzzle(**arguments)
