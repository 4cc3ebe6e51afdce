"""A repeat looks different, and is the same exercise."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.engine import GAMES
from ft_widget.exercises import Lesson, puzzles
from ft_widget.exercises.lesson_record import LessonRecord
from ft_widget.exercises.practice.disguise import disguised
from ft_widget.texts import Phrase

repeats = st.integers(1, 50)


def verdict(record, moves, *, patient=False):
    (game := (lesson := Lesson(record)).new_game()).play(moves)
    return lesson.judge(lesson.try_in(game), patient=patient)


def ranks(position):
    """All that a disguise leaves as it is."""
    columns = sorted([card.rank for card in column] for column in position.tableau)
    piles = [[card.rank for card in pile] for pile in (position.waste, position.stock)]
    return columns, piles, sorted(position.foundations.values()), len(position.legal_moves())


@settings(max_examples=40, deadline=None)
@given(st.sampled_from(puzzles.dealt()), repeats)
def test_the_answer_to_a_decision_solves_it_and_the_trap_fails(name, repeat):
    record = disguised(puzzles.record(name), name, repeat)
    assert verdict(record, record.moves).state == "solved"
    assert verdict(record, record.tags["Trap"]).state == "failed"


@settings(max_examples=3, deadline=None, derandomize=True)
@given(st.sampled_from(puzzles.dealt()), repeats)
def test_the_trap_also_fails_once_it_is_weighed(name, repeat):
    record = disguised(puzzles.record(name), name, repeat)
    assert verdict(record, record.tags["Trap"], patient=True).state == "failed"


@settings(max_examples=15, deadline=None)
@given(st.integers(1, 120), repeats)
def test_an_endgame_keeps_its_win_and_its_words_on_the_obvious_move(number, repeat):
    record = disguised(puzzles.record(name := f"puzzle-{number}"), name, repeat)
    solution, obvious = record.lines()
    assert verdict(record, solution).state == "solved"
    assert verdict(record, obvious).text.startswith("That is the obvious move")


@settings(max_examples=30, deadline=None)
@given(st.sampled_from(list(GAMES)), st.integers(1, 999), st.integers(0, 300), repeats)
def test_in_any_game_each_move_does_what_it_did(rules, deal, step, repeat):
    game = ft.play_out(deal, "greedy", rules=rules)
    step %= game.length  # late steps have an empty stock
    start, line = game.positions()[step], game.moves[step:][:12]
    record = puzzles.best_plan_record(start, line, line[0], Phrase("Title"), Phrase(""))
    other = disguised(record, "key", repeat)
    assert other.rules == record.rules
    assert list(map(ranks, other.positions())) == list(map(ranks, record.positions()))
    assert LessonRecord(other).trap == other.moves[:1]
    assert verdict(other, other.moves).state == verdict(record, record.moves).state


@pytest.mark.parametrize("name", ["puzzle-1", "puzzle-130"])
def test_every_card_changes_its_suit_and_no_repeat_is_like_the_last(name):
    record = puzzles.record(name)
    starts = [disguised(record, name, repeat).start for repeat in range(1, 10)]
    assert len({it.waste for it in starts}) == len(starts)
    assert len({tuple(map(len, it.tableau)) for it in starts}) > 5
    for start in starts:
        assert all(a.suit != b.suit for a, b in zip(start.waste, record.start.waste, strict=True))
