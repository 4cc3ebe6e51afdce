"""The search plays as it did. If a change of play is meant, tools/signature.py says what to do."""

import subprocess
import sys
from pathlib import Path

TOOL = Path(__file__).parents[2] / "tools" / "signature.py"


def test_moves_and_node_counts_are_unchanged():
    # In a process of its own, since plans that other tests left in memory would save nodes.
    found = subprocess.check_output([sys.executable, TOOL], text=True)
    assert found.splitlines() == Path(__file__).with_name("signature.txt").read_text().splitlines()
