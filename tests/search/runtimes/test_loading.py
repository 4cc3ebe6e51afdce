"""Starting the search, each time in a new process."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ft_widget as ft
from ft_widget import search

PLAY = "import ft_widget as ft; print(*ft.play_out(27, 'planner').moves)"


def run(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return tuple(done.stdout.split())


@pytest.fixture(scope="module")
def moves():
    return ft.play_out(27, "planner").moves


def test_importing_the_search_loads_neither_numba_nor_numpy():
    code = "import sys, ft_widget.search as s; print(s.compiled(), s.ready(), *sys.modules)"
    compiled, ready, *modules = run(code)
    assert (compiled, ready) == ("True", "False")
    assert not {"numba", "numpy"} & set(modules)


def test_without_numba_the_planner_plays_the_same_game(moves):
    assert run(f"import sys; sys.modules.update(numba=None, numpy=None); {PLAY}") == moves


def test_threads_may_warm_up_together_from_the_cache():
    search.warm_up()
    code = """
from concurrent.futures import ThreadPoolExecutor
from ft_widget import search
list(ThreadPoolExecutor().map(lambda _: search.warm_up(), range(4)))
from ft_widget.search.runtimes.numba_compiler import run
print(search.ready(), run.stats.cache_hits.total(), run.stats.cache_misses.total())
"""
    assert run(code) == ("True", "1", "0")


def test_it_works_where_no_cache_can_be_written(moves):
    # Numba tries each folder with a temporary file. Permissions would not stop root.
    refuse = """
import tempfile
def refuse(*_, **__): raise PermissionError("read-only")
tempfile.TemporaryFile = refuse
from ft_widget.search.runtimes import numba_compiler
assert numba_compiler.run.stats.cache_path is None
"""
    assert run(refuse + PLAY) == moves


def test_the_cache_is_named_after_the_code_that_was_imported(tmp_path):
    shutil.copytree(Path(ft.__file__).parent, tmp_path / "ft_widget")
    memory = tmp_path / "ft_widget" / "search" / "kernels" / "memory.py"
    start = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import ft_widget.search"
    upgrade = f"print('# changed', file=open({str(memory)!r}, 'a'), flush=True)"
    name = "import ft_widget.search.runtimes.numba_compiler as it; print(it.run.__qualname__)"
    before = run(f"{start}; {name}")
    assert run(f"{start}; {upgrade}; {name}") == before
    assert run(f"{start}; {name}") != before
