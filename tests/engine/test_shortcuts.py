"""Runs, safe cards and the finish."""

import random

import pytest

from ft_widget import IllegalMove, Position
from ft_widget.engine import SUITS, card_of, finish, move_run, run_length, send_safe_cards_home
from tests.tables import endgame, set_up

SPADES = [rank + "S" for rank in "QJT98765432A"]
BLOCKS = ["3C", "5C", "7C", "9C", "3D", "5D", "7D", "9D"]


def run_beside(count, spaces, target="KS"):
    """A run in column 1, its target in column 2, and some empty columns."""
    return set_up(" / ".join([" ".join(["4H", *SPADES[:count]]), target, *BLOCKS[spaces:]]))


@pytest.mark.parametrize(
    ("column", "length"), [("", 0), ("5S", 1), ("6H 5S", 1), ("9S 7S 6S 5S", 3), ("AS KC", 1)]
)
def test_run_length(column, length):
    assert run_length(set_up(column).pile("1")) == length


@pytest.mark.parametrize("target", ["KS", ""])
@pytest.mark.parametrize("spaces", range(5))
@pytest.mark.parametrize("count", range(1, 13))
def test_k_spaces_move_up_to_two_to_the_k_cards(count, spaces, target):
    position = run_beside(count, spaces, target)
    if count > 2**spaces:
        with pytest.raises(IllegalMove, match=f"Moving {count} cards takes"):
            move_run(position, "1", "2", count)
    else:
        after = position.after(move_run(position, "1", "2", count))
        assert after.tableau == (("4H",), (*target.split(), *SPADES[:count]), *position.tableau[2:])


@pytest.mark.parametrize(
    ("count", "spaces", "moves"), [(1, 0, 1), (2, 1, 3), (3, 2, 5), (4, 2, 9), (4, 3, 7)]
)
def test_a_run_takes_no_needless_moves(count, spaces, moves):
    assert len(move_run(run_beside(count, spaces), "1", "2", count)) == moves


@pytest.mark.parametrize(
    ("source", "target", "count", "cause"),
    [
        ("1", "2", 5, "takes 3 empty columns to pass through; you have 1"),
        ("1", "10", 2, "takes an empty column to pass through, and none is free"),
        ("1", "10", 6, "4♥ is covered by Q♠"),
        ("1", "f", 2, "9♠ is covered by 8♠"),
        ("1", "2", 2, "9♠ can only go on 10♠; column 2 shows K♠"),
        ("1", "1", 2, "9♠ is already in column 1"),
        ("1", "2", 7, "cannot take 7 cards from column 1"),
        ("1", "2", 0, "cannot take 0 cards from column 1"),
        ("10", "2", 1, "no card in column 10"),
    ],
)
def test_a_refused_run_says_why(source, target, count, cause):
    with pytest.raises(IllegalMove, match=cause):
        move_run(run_beside(5, 1), source, target, count)


def test_no_run_leaves_the_waste():
    with pytest.raises(IllegalMove, match="6♠ is covered by 5♠"):
        move_run(set_up("7S", waste="6S 5S"), "w", "1", 2)


def test_a_card_is_safe_only_when_both_foundations_have_reached_the_rank_below():
    assert send_safe_cards_home(set_up("2S / 2S", S=(1, 0))) == []
    assert send_safe_cards_home(set_up("3S 2S", S=(1, 1))) == ["1-f"]


def test_safe_cards_include_those_that_others_uncover():
    position = set_up("3S 2S / 2S AS", waste="AS")
    assert position.after(send_safe_cards_home(position)).foundations["S"] == (3, 2)


def wins_by_going_home(position):
    seen, stack = {position}, [position]
    while stack:
        position = stack.pop()
        afters = {position.after(move) for move in position.legal_moves() if move.target == "f"}
        stack += afters - seen
        seen |= afters
    return any(position.home == 104 for position in seen)


def test_finish_agrees_with_brute_force():
    finished = 0
    for position in (endgame(seed, 14 + seed % 6) for seed in range(60)):
        line = finish(position)
        assert bool(line) == wins_by_going_home(position)
        if line:
            assert {move.target for move in line} == {"f"}
            assert position.after(line).status == "won"
            finished += 1
    assert 5 <= finished <= 55  # both answers were put to the test


@pytest.mark.parametrize("columns", [["QS", "JS QS"], ["JS QS", "QS"]])
def test_finish_takes_the_right_twin(columns):
    done = dict.fromkeys("CHD", (13, 13))
    position = Position([*columns, "KS KS", *[""] * 7], foundations={**done, "S": (11, 10)})
    assert position.after(finish(position)).status == "won"


def test_no_finish_while_cards_are_in_the_stock():
    assert finish(set_up("KS", C=(13, 13), S=(12, 12), H=(13, 13), D=(13, 13))) == []


def taken_from_home(seed):
    """All 104 cards, laid out from the foundations, so that they can go back in reverse."""
    rng, heights, piles = random.Random(seed), [13] * 8, [[] for _ in range(11)]
    while any(heights):
        slot = rng.choice([slot for slot, height in enumerate(heights) if height])
        pile = rng.choice([pile for pile in piles if len(pile) < 16])
        pile.append(card_of(heights[slot], SUITS[slot // 2]))
        heights[slot] -= 1
    return Position(piles[:10], piles[10])


def test_finish_misses_no_large_endgame():
    for position in map(taken_from_home, range(400)):
        assert position.after(finish(position)).status == "won"
