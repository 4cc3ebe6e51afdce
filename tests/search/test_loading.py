"""Most tests here start a new Python, in which the search has not been loaded yet."""

import subprocess
import sys

import pytest

import ft_widget as ft
from ft_widget.search import messages
from ft_widget.search.attempts import Proof
from ft_widget.search.messages import PackedPosition
from ft_widget.search.workspace import _LARGEST_KEPT, borrow_workspace
from tests.tables import endgame

ODDS = "ft.odds(ft.Game(27), samples=2).chance"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")


def run(code):
    code = f"import os, sys, threading, ft_widget as ft\n{code}"
    command = [sys.executable, "-Wignore::DeprecationWarning", "-c", code]  # of forks with threads
    done = subprocess.run(command, text=True, capture_output=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


@pytest.fixture(scope="module")
def odds():
    return str(eval(ODDS, {"ft": ft}))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("import platform; platform.machine = lambda: 'riscv64'", "riscv64"),
        ("messages.MODULE = messages.Path(messages.__file__)", "WasmtimeError"),
    ],
    ids=["another processor", "a damaged module"],
)
def test_a_core_that_cannot_load_names_the_cause(fault, cause):
    (said,) = run(f"""
from ft_widget.search import messages
{fault}
try: ft.hint(ft.Game(27))
except ft.GameError as error: print(error)
""")
    assert "The search cannot run here" in said
    assert cause in said


def test_with_no_core_boards_and_puzzles_play_and_the_coach_names_the_cause():
    *said, puzzle = run("""
sys.modules["wasmtime"] = None
from tests.board.page import Page
page = Page(ft.Board(deal=27))
page.do("draw")
assert page.board.hint("cautious").reason and page.board.moves == ("draw",)
game, lost = page.board.game, ft.play_out(107, "cautious", max_moves=30)
for ask in (
    ft.hint, ft.odds, ft.plans, ft.solve, ft.play_out, lambda _: ft.review(lost, progress=False),
    lambda it: ft.why(it, "draw"), lambda _: ft.compare(["greedy", "planner"], [1], progress=False),
):
    try: ask(game)
    except ft.GameError as error: print(error)
page.do("hint")
page.wait()
print(page.frame["message"]["text"])
page = Page(ft.puzzle(175))
page.board.play("w-f draw")
page.wait()
print(page.board.solved, page.frame["lesson"]["text"])
""")
    assert len(said) == 9
    assert len(set(said[:-1])) == 1
    assert all("import of wasmtime halted" in it for it in said)
    assert all("The search cannot run here" in it for it in (*said, puzzle))
    assert puzzle.startswith("True Solved")


@posix
@pytest.mark.parametrize("moment", ["wasmtime._bindings", "wasmtime._store", "ctypes"])
def test_an_interrupt_while_it_loads_harms_nothing(moment, odds):
    said = run(f"""
def interrupt(event, details):
    if event == "import" and details[0] == {moment!r} and not hasattr(ft, "noticed"):
        ft.noticed = True
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
try: ft.hint(ft.Game(1))
except KeyboardInterrupt: print({ODDS})
""")
    assert said == [odds]


@posix
def test_a_worker_works_if_it_is_forked_while_the_search_loads(odds):
    said = run(f"""
import multiprocessing
loading, forking = threading.Event(), threading.Event()
def hold_up(event, details):
    if event == "import" and details[0] == "wasmtime._store":
        loading.set()
        forking.wait()
def work(_):
    return {ODDS}
sys.addaudithook(hold_up)
import ft_widget.search
os.register_at_fork(before=forking.set)  # which runs before the hook of the search, being newer
threading.Thread(target=work, args=[0]).start()
loading.wait()
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*pool.map(work, range(2)))
""")
    assert said == [f"{odds} {odds}"]


@pytest.mark.skipif(sys.platform != "linux", reason="others do not enforce the limit")
def test_it_works_within_a_limit_on_addresses_and_says_when_memory_runs_out(odds):
    said = run(f"""
import resource
from ft_widget.search.attempts import Proof
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
print({ODDS})
try: Proof(ft.Position.from_deal(1), 20_000_000).run()
except MemoryError as error: print(error)
print({ODDS})
""")
    assert said == [odds, "The search has run out of memory", odds]


def test_python_ends_quietly_though_the_search_is_still_at_work():
    said = run("""
from ft_widget.search import solve_in_slices
sys.left_over = solve_in_slices(ft.Position.from_deal(5))
print(next(sys.left_over) < 1)
threading.Thread(target=ft.odds, args=[ft.Game(1)], kwargs={"samples": 9999}, daemon=True).start()
ft.odds(ft.Game(2), samples=2)
""")
    assert said == ["True"]


def test_it_loads_on_a_thread_that_outlives_the_main_one(odds):
    said = run(f"""
def work():
    threading.main_thread().join()
    print({ODDS})
threading.Thread(target=work).start()
""")
    assert said == [odds]


def test_a_workspace_is_not_used_again_after_a_trap():
    start, options = PackedPosition.of(ft.Position.from_deal(1)), Proof.OPTIONS
    with pytest.raises(MemoryError), borrow_workspace("planner") as broken:
        broken.start_attempt(start, 1 << 29, options, [0] * 104)
    assert broken.size < _LARGEST_KEPT
    with borrow_workspace("planner") as workspace:
        assert workspace is not broken


def test_a_workspace_that_has_grown_large_gives_its_memory_back():
    with borrow_workspace("solver") as before:
        pass
    Proof(endgame(1, 5), Proof.MOST_NODES).run()
    with borrow_workspace("solver") as after:
        assert after.size < _LARGEST_KEPT < before.size


def test_the_module_can_reach_nothing_but_its_own_memory():
    from wasmtime import Engine, Module

    assert Module(Engine(), messages.MODULE.read_bytes()).imports == []
