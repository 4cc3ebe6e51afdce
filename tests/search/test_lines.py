import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ft_widget import Move
from ft_widget.search.lines import shorten
from tests.tables import positions, set_up


@pytest.mark.parametrize(
    ("line", "tidied"),
    [
        ("1-2 2-1", ""),  # there and back
        ("1-5 5-2", "1-2"),  # a stop on the way
        ("1-5 1-6 draw 5-2", "1-2 1-6 draw"),  # a stop that could have been the goal
        ("3-5 draw 5-f", "draw 3-f"),
        ("1-5 1-6 5-6 6-5 6-1 5-1", ""),  # a whole run, there and back
        ("1-5 1-6 5-6", "1-5 1-6 5-6"),  # a run needs its space
    ],
)
def test_needless_moves_are_cut(line, tidied):
    position = set_up("KH 6S 5S / KD 6S / KC AD")
    assert shorten(position, [Move(word) for word in line.split()]) == tidied.split()


def test_a_card_is_not_taken_from_its_space_and_put_back():
    position = set_up("KH 6S / 5S / KD 7S")
    line = [Move(word) for word in ("2-1", "1-2", "1-3", "2-3")]
    assert shorten(position, line) == ["1-3", "2-3"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(positions, st.integers(0, 2**32))
def test_a_tidied_line_is_legal_and_ends_in_the_same_position(position, seed):
    rng, end, line = random.Random(seed), position, []
    while len(line) < 30 and (moves := end.legal_moves()):
        line.append(rng.choice(moves))
        end = end.after(line[-1])
    tidied = shorten(position, line)
    assert position.after(tidied) == end
    assert len(tidied) <= len(line)
