"""Perft for the search: a proof meets every position of a lost game, and the engine agrees."""

import json

import pytest

from ft_widget import Position
from ft_widget.engine import send_safe_cards_home
from tests.search.hosts import HOSTS, run_tool
from tests.tables import reference

# Lost reference positions, by their place in the file, and how many positions they can reach.
COUNTS = {2: 1342, 14: 974, 48: 399, 211: 228, 278: 966, 287: 2233, 312: 402, 319: 39}


def reachable(start):
    """As the search counts them: with safe cards home, and whatever the order of columns."""
    seen, waiting = set(), [start]
    while waiting:
        position = waiting.pop()
        position = position.after(send_safe_cards_home(position))
        shape = position.shape
        if shape not in seen:
            seen.add(shape)
            waiting += map(position.after, position.legal_moves())
    return len(seen)


@pytest.mark.parametrize("case", COUNTS)
def test_the_engine_counts_so_many(case):
    assert reachable(Position.from_dict(reference("positions")[case])) == COUNTS[case]


@pytest.mark.parametrize("host", HOSTS)
def test_a_proof_with_no_cut_counts_the_same(host):
    found = run_tool(host, "perft.py", *(json.dumps(reference("positions")[it]) for it in COUNTS))
    assert found == [f"unwinnable {count}" for count in COUNTS.values()]
