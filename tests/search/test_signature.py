"""The search plays as it did. If a change of play is meant, tools/signature.py says what to do."""

from pathlib import Path

import pytest

from tests.search.hosts import HOSTS, run_tool

EXPECTED = Path(__file__).with_name("signature.txt").read_text().splitlines()


@pytest.mark.parametrize("host", HOSTS)
def test_moves_and_node_counts_are_unchanged(host):
    """In a process of its own, since plans that other tests left in memory would save nodes."""
    assert run_tool(host, "signature.py") == EXPECTED
