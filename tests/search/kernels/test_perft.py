"""Perft for the search: a proof meets every position of a lost game, and the engine agrees."""

import pytest

from ft_widget import Position
from ft_widget.engine import send_safe_cards_home, table_of
from ft_widget.search.kernels import beam
from ft_widget.search.kernels.memory import EMPTY
from ft_widget.search.runtimes import loading
from ft_widget.search.solver.attempts import Proof
from tests.tables import reference

# Lost reference positions, by their place in the file, and how many positions they can reach.
COUNTS = {2: 1342, 14: 974, 48: 399, 211: 228, 278: 966, 287: 2233, 312: 402, 319: 39}


def reachable(start):
    """As the search counts them: with safe cards home, and whatever the order of columns."""
    seen, waiting = set(), [start]
    while waiting:
        position = waiting.pop()
        position = position.after(send_safe_cards_home(table_of(position)))
        shape = table_of(position).shape
        if shape not in seen:
            seen.add(shape)
            waiting += map(position.after, position.legal_moves())
    return len(seen)


@pytest.mark.parametrize("case", COUNTS)
def test_a_proof_with_no_cut_counts_what_the_engine_counts(case, monkeypatch):
    monkeypatch.setattr(loading, "_lack", lambda: loading._DISABLED)
    monkeypatch.setattr(beam, "cut", lambda *_: EMPTY)
    position = Position.from_dict(reference("positions")[case])
    proof = Proof(position, 3000)
    list(proof.slices())
    assert (proof.verdict, proof.searched) == ("unwinnable", COUNTS[case])
    assert reachable(position) == COUNTS[case]
