"""The search plays as it did. If a change of play is meant, tools/signature.py says what to do."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ft_widget.search.runtimes import webassembly

ROOT = Path(__file__).parents[2]
EXPECTED = Path(__file__).with_name("signature.txt").read_text().splitlines()
PYODIDE = [shutil.which("node") or "node", ROOT / "js" / "pyodide.mjs"]


def signature(*command, only=(), **environment):
    """In a process of its own, since plans that other tests left in memory would save nodes."""
    words = [*command, ROOT / "tools" / "signature.py", *only]
    return subprocess.check_output(words, text=True, env=os.environ | environment).splitlines()


def test_the_webassembly_module_is_made_from_these_kernels():
    assert webassembly.is_fresh(), "It is stale: run 'make webassembly'"


@pytest.mark.parametrize("host", [[sys.executable], PYODIDE], ids=["Numba", "WebAssembly"])
def test_moves_and_node_counts_are_unchanged(host):
    assert signature(*host) == EXPECTED


def test_plain_python_agrees_on_the_cases_that_it_has_time_for():
    cases = ["planner 101", "planner 102", "expert 123", "odds 133", "solve 142/0", "solve 145/110"]
    found = signature(sys.executable, only=cases, NUMBA_DISABLE_JIT="1")
    assert found == [line for line in EXPECTED if line.partition(":")[0] in cases]
