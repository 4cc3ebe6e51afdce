"""The search plays as it did, and counts the positions that the engine counts, on both hosts.

If a change of play is meant, tools/signature.py says what to do.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ft_widget import Position
from ft_widget.engine import send_safe_cards_home
from tests.tables import reference

ROOT = Path(__file__).parents[2]
WASMTIME = [sys.executable]
PYODIDE = [shutil.which("node") or "node", ROOT / "js" / "pyodide.mjs"]

SIGNATURE = Path(__file__).with_name("signature.txt").read_text().splitlines()
ALL_CASES = {line.partition(":")[0]: line for line in SIGNATURE}
# Pyodide runs the same module, so a case or two of each kind is enough for every day.
SOME_CASES = [
    "planner 101",
    "expert 123",
    "odds 133",
    "solve 141/0",
    "solve 142/0",
    "solve 142/110",
]

# For perft: lost reference positions, by their index, and how many positions each can reach.
COUNTS = {2: 1342, 14: 974, 48: 399, 211: 228, 278: 966, 287: 2233, 312: 402, 319: 39}


def reachable(start):
    """Count as the search does: with safe cards home, and ignoring the order of columns."""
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


@pytest.mark.parametrize(
    ("host", "cases"),
    [
        pytest.param(WASMTIME, ALL_CASES, id="wasmtime"),
        pytest.param(PYODIDE, SOME_CASES, id="Pyodide"),
        pytest.param(PYODIDE, ALL_CASES, id="Pyodide in full", marks=pytest.mark.hosts),
    ],
)
def test_the_signature_and_the_perft_counts_are_unchanged(host, cases, tmp_path):
    """Both tools run in one new process, since cached plans would save nodes."""
    lost = reference("positions")
    runs = {"signature": list(cases), "perft": [json.dumps(lost[index]) for index in COUNTS]}
    (script := tmp_path / "both.py").write_text(f"""
import runpy, sys
for tool, sys.argv[1:] in {runs!r}.items():
    runpy.run_module("tools." + tool, run_name="__main__")
""")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    found = subprocess.check_output([*host, script], text=True, env=environment).splitlines()
    counts = [f"unwinnable {count}" for count in COUNTS.values()]
    assert found == [ALL_CASES[case] for case in cases] + counts
