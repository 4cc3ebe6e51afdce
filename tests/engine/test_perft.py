"""Perft: how many sequences of legal moves there are of each length. Any slip in a rule shows."""

import pytest

from ft_widget import Position
from tests.tables import reference

DEALS = {
    1: [2, 5, 12, 27, 58, 120],
    27: [4, 12, 41, 119, 338, 797],
    32_000: [6, 32, 151, 630, 2339, 7846],
    10**20 - 1: [2, 3, 4, 6, 11, 12],
}
# Reference positions with empty columns, by their place in the file.
OPEN = {63: [28, 674, 13874], 168: [10, 90, 810], 273: [22, 425, 7607], 301: [25, 545, 10244]}


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.after(m), depth - 1) for m in moves)


@pytest.mark.parametrize("deal", DEALS)
def test_from_a_deal(deal):
    assert [perft(Position.from_deal(deal), depth) for depth in range(1, 7)] == DEALS[deal]


@pytest.mark.parametrize("case", OPEN)
def test_with_empty_columns(case):
    position = Position.from_dict(reference("positions")[case])
    assert [perft(position, depth) for depth in range(1, 4)] == OPEN[case]
