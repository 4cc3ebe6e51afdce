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
COMPILER = "import ft_widget.search.runtimes.numba_compiler as it"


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
    code = "import sys, ft_widget.search.runtimes.loading as s\n"
    code += "print(s.compiled(), s.ready(), *sys.modules)"
    compiled, ready, *modules = run(code)
    assert (compiled, ready) == ("True", "False")
    assert not {"numba", "numpy"} & set(modules)


@pytest.fixture(params=["absent", "broken"])
def no_numba(request, tmp_path):
    """Code that makes it so, and the cause that the user must hear."""
    if request.param == "absent":
        return "import sys; sys.modules.update(numba=None, numpy=None)", "No module named 'numba'"
    cause = "Numba needs NumPy 2.2 or less"
    (tmp_path / "numba.py").write_text(f"raise ImportError({cause!r})")
    return f"import sys; sys.path.insert(0, {str(tmp_path)!r})", cause


def test_without_numba_planner_plays_the_same_game_and_one_warning_says_why(moves, no_numba):
    start, cause = no_numba
    code = f"""{start}
import warnings, ft_widget as ft
with warnings.catch_warnings(record=True, action="always") as told:
    print(*ft.play_out(27).moves)
    ft.hint(ft.Game(1)).reason, ft.solve(142, 100)
    assert not any(ft.compare(["planner"], [1, 2], workers=2, max_moves=3).prints.values())
assert [{cause!r} in str(it.message) for it in told] == [True]
"""
    assert run(code) == moves


@pytest.mark.parametrize(
    "call", ["ft.hint(game, 'expert')", "ft.odds(game)", "ft.compare(['expert'], [1])"]
)
def test_without_numba_what_is_too_slow_is_refused_by_cause(no_numba, call):
    start, cause = no_numba
    code = f"""{start}
import ft_widget as ft
game = ft.Game(27)
try: {call}
except ft.GameError as error: print(error)
"""
    assert cause in " ".join(run(code))


def test_without_numba_a_board_turns_to_planner_and_says_so_once(no_numba):
    start, cause = no_numba
    code = f"""{start}
import ft_widget as ft
board = ft.Board(27)
print(*({cause!r} in board.hint().reason for _ in range(2)), board.strategy)
print(*board._frame["strategies"])
"""
    assert run(code) == ("True", "False", "planner", "random", "greedy", "cautious", "planner")


def test_an_interrupt_while_numba_is_imported_harms_nothing(moves):
    code = f"""
import signal, sys, threading, ft_widget as ft
from ft_widget import search
noticed = threading.Event()
def interrupt(event, details):
    if event == "import" and details[0] == "numba.core.dispatcher" and not noticed.is_set():
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        noticed.wait()
sys.addaudithook(interrupt)
try: ft.hint(ft.Game(1))
except KeyboardInterrupt: noticed.set()
{PLAY}
assert noticed.is_set() and search.compiled()
"""
    assert run(code) == moves


@pytest.fixture
def copied_cache(tmp_path):
    """A folder for NUMBA_CACHE_DIR that holds the compiled search, and the files in it."""
    search.warm_up()
    from ft_widget.search.runtimes.numba_compiler import cache

    (folder,) = run(f"{COMPILER}; print(it.cache.folder)", NUMBA_CACHE_DIR=str(tmp_path))
    return str(tmp_path), [Path(shutil.copy(file, folder)) for file in cache._files("*")]


def test_a_cache_is_distrusted_if_it_is_damaged_or_for_another_processor(copied_cache):
    folder, files = copied_cache

    def is_sound(**environment):
        code = f"{COMPILER}; print(it.cache.is_sound())"
        return run(code, NUMBA_CACHE_DIR=folder, **environment) == ("True",)

    assert is_sound()
    assert not is_sound(NUMBA_CPU_NAME="generic")
    for file in (it for it in files if it.suffix != ".seal"):
        sound = file.read_bytes()
        file.write_bytes(sound[:100] + bytes(50) + sound[150:])
        assert not is_sound()
        file.write_bytes(sound)


def test_a_damaged_cache_is_compiled_anew_in_another_process(copied_cache, moves):
    folder, files = copied_cache
    for file in files:
        file.write_bytes(b"")
    loaded = f"{COMPILER}; assert it.cache.is_sound() and not it.run.stats.cache_misses"
    assert run(f"{PLAY}; {loaded}", NUMBA_CACHE_DIR=folder) == moves


def test_threads_may_warm_up_together_from_the_cache():
    search.warm_up()
    code = """
from concurrent.futures import ThreadPoolExecutor
from ft_widget import search
list(ThreadPoolExecutor().map(lambda _: search.warm_up(), range(4)))
from ft_widget.search.runtimes.numba_compiler import run
print(search.runtimes.loading.ready(), run.stats.cache_hits.total(), run.stats.cache_misses.total())
"""
    assert run(code) == ("True", "1", "0")


def test_it_works_where_no_cache_can_be_written_and_checks_bounds_if_asked_to(moves):
    """Two in one, since compiling is slow."""
    # Numba tries each folder with a temporary file. Permissions would not stop root.
    code = f"""
import tempfile
def refuse(*_, **__): raise PermissionError("read-only")
tempfile.TemporaryFile = refuse
{COMPILER}
assert it.run.stats.cache_path is None
{PLAY}
try: it.allocate(10)[1](it.entry.LOAD, 0, 0, 0)
except IndexError: print("checked")
"""
    assert run(code, NUMBA_BOUNDSCHECK="1") == (*moves, "checked")


def test_the_cache_is_named_after_the_code_that_was_imported(tmp_path):
    shutil.copytree(Path(ft.__file__).parent, tmp_path / "ft_widget")
    memory = tmp_path / "ft_widget" / "search" / "kernels" / "memory.py"
    start = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import ft_widget.search"
    upgrade = f"print('# changed', file=open({str(memory)!r}, 'a'), flush=True)"
    name = f"{COMPILER}; print(it._run.__qualname__)"
    before = run(f"{start}; {name}")
    assert run(f"{start}; {upgrade}; {name}") == before
    assert run(f"{start}; {name}") != before
