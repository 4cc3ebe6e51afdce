"""Where games run: in this process, in worker processes, and on a cluster."""

import functools
import os
import random
import subprocess
import sys
import threading
from types import SimpleNamespace

import joblib
import nbformat
import pytest
from distributed import Client
from nbclient import NotebookClient

import ft_widget as ft
from ft_widget.classroom import comparing
from ft_widget.running import executors, process_executor, worker
from ft_widget.running import hand_in as hand_in_module
from tests.classroom.students import (
    DEAF_LOOP,
    FAULTY,
    SOUND,
    hand_in,
    hangs_take_an_hour,
    on_first_turn,
    worker_processes,
)

DEALS = range(1, 5)
ONE_GAME_EACH = ["loops in C", "segfaults", "hoards"]  # each of their games takes a new process
IN_TOURNAMENT = [name for name in FAULTY if name not in ONE_GAME_EACH]


def rows_of(result, name):
    return [row for row in result.rows if row["strategy"] == name]


def endings(result, name):
    return [row["ending"] for row in rows_of(result, name)]


def faulty_hand_ins(folder, names, others=()):
    files = {f"{name}.py": FAULTY[name][0] for name in names} | dict(others)
    return ft.load_strategies(hand_in(folder, files))


@pytest.fixture(scope="module")
def tournament(tmp_path_factory):
    meddles = "import builtins\nbuiltins.next = None\ndef strategy(view): pass"
    others = {"sound.py": SOUND, "meddles.py": meddles}
    strategies = faulty_hand_ins(tmp_path_factory.mktemp("class"), IN_TOURNAMENT, others)
    before = worker_processes()
    with hangs_take_an_hour():
        result = ft.compare(strategies | {"greedy": "greedy"}, DEALS, workers=2, timeout=60)
    return result, strategies, worker_processes() - before


@pytest.mark.parametrize("name", IN_TOURNAMENT)
def test_a_fault_is_named_in_that_students_rows(tournament, name):
    _, ending, words = FAULTY[name]
    result, *_ = tournament
    assert endings(result, name) == [ending] * 3 + ["skipped" if name == "loops" else ending]
    assert words in rows_of(result, name)[0]["error"]


@pytest.mark.parametrize("name", ONE_GAME_EACH)
def test_a_fault_that_python_cannot_catch_is_named_too(name, tmp_path, monkeypatch):
    _, ending, words = FAULTY[name]
    monkeypatch.setattr(worker, "MAX_MEMORY", 2**28)
    before = worker_processes()
    with hangs_take_an_hour():
        (row,) = ft.compare(faulty_hand_ins(tmp_path, [name]), [1]).rows
    assert row["ending"] == ending
    assert words in row["error"]
    assert worker_processes() <= before


def test_the_sound_play_as_they_do_alone_and_no_process_is_left(tournament):
    result, strategies, left = tournament
    assert not left
    assert not result.interrupted
    alone = ft.compare({"sound": strategies["sound"], "greedy": "greedy"}, DEALS)
    assert rows_of(result, "sound") + rows_of(result, "greedy") == alone.rows
    assert set(endings(result, "sound")) <= {"lost", "stuck", "resigned"}


def test_a_loop_leaves_its_moves_and_its_line(tournament):
    result, *_ = tournament
    assert result.game("loops", 1).moves == ("draw",)
    assert "while True: pass" in result.tracebacks["loops"]
    assert "ft_widget" not in result.tracebacks["asks"]
    assert "its other games (1) were skipped" in repr(result)
    total = next(it for it in result.summary if it["strategy"] == "loops")
    assert total["errors"] == 3
    assert total["seconds"] >= 3600  # skipped games are not in the mean


def test_only_timeouts_that_follow_each_other_put_a_strategy_out():
    spared = ft.Position.from_deal(2).view()

    def mine(view):
        if view != spared:
            print("HANGS")
            threading.Event().wait()

    with hangs_take_an_hour():
        result = ft.compare([mine], range(1, 8), timeout=60, workers=2)
    assert endings(result, "mine") == ["timeout", "resigned", *["timeout"] * 3, *["skipped"] * 2]


def test_a_plain_function_runs_here_and_a_hand_in_elsewhere_with_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "DEFAULT_TIMEOUT", 0.2)
    here = []
    files = {"a.py": "import os\nprint(os.getpid())\n" + on_first_turn("sum(range(10**15))")}
    strategies = ft.load_strategies(hand_in(tmp_path, files))
    result = ft.compare(strategies | {"mine": lambda view: here.append(os.getpid())}, [1])
    assert set(here) == {os.getpid()} != {int(result.prints["a"])}
    assert endings(result, "a") == ["timeout"]
    assert "use ft.random_deals" in repr(result)


def test_loading_the_search_is_not_the_strategys_time(tmp_path):
    slow = f"""
import os, time
from ft_widget.search import loading
def strategy(view):
    with loading._lock:
        while not os.path.exists({str(tmp_path / "go")!r}): time.sleep(0.01)  # HANGS
"""
    with hangs_take_an_hour(on_hang=(tmp_path / "go").touch):
        result = ft.compare(ft.load_strategies(hand_in(tmp_path, {"a.py": slow})), [1])
    assert endings(result, "a") == ["resigned"]


def test_a_hang_just_after_loading_the_search_is_timed(tmp_path):
    text = f"""
import os, time
from ft_widget.search import loading
def strategy(view):
    with loading._lock:
        while not os.path.exists({str(tmp_path / "go")!r}): time.sleep(0.01)  # HANGS
        {DEAF_LOOP}
"""
    with hangs_take_an_hour(on_hang=(tmp_path / "go").touch):
        result = ft.compare(ft.load_strategies(hand_in(tmp_path, {"a.py": text})), [1])
    assert endings(result, "a") == ["timeout"]


def test_a_crash_with_two_workers_costs_one_game():
    fatal = ft.Position.from_deal(2).view()

    def mine(view):
        print("still here")
        return os._exit(1) if view == fatal else None

    result = ft.compare([mine, "random"], [1, 2, 3], workers=2)
    assert endings(result, "mine") == ["resigned", "crashed", "resigned"]
    assert result.prints["mine"] == "still here\n" * 3
    assert rows_of(result, "random") == ft.compare("random", [1, 2, 3]).rows


def test_a_function_that_cannot_be_sent_fails_its_own_rows():
    lock = threading.Lock()
    result = ft.compare({"a": lambda view: lock and None, "b": "random"}, [1], workers=2)
    assert "cannot pickle" in rows_of(result, "a")[0]["error"]
    assert not rows_of(result, "b")[0]["error"]


@pytest.mark.parametrize("workers", [None, 2])
def test_prints_are_kept_up_to_a_size_and_do_not_flood(workers, capfd):
    result = ft.compare({"loud": lambda view: print("<b>" * 2000)}, DEALS, workers=workers)
    assert result.prints["loud"] == (("<b>" * 2000 + "\n") * 2)[:10_000]
    assert len(capfd.readouterr().out) == (0 if workers else 1002)
    assert "printed a lot" in repr(result)
    assert "<b>" not in result.to_html()


@pytest.mark.parametrize("workers", [None, 2])
def test_a_strategy_that_does_not_repeat_is_flagged(workers):
    seen = set()

    def remembers(view):
        is_new = view not in seen
        seen.add(view)
        return "draw" if is_new and view.stock_count else None

    def by_chance(view):
        return random.SystemRandom().choice(view.legal_moves())

    def fair(view):
        return view.rng.choice(view.legal_moves())

    result = ft.compare(
        [remembers, by_chance, fair, "greedy"], DEALS, workers=workers, max_moves=60
    )
    flags = {total["strategy"]: total["repeats"] for total in result.summary}
    assert flags == {"remembers": False, "by_chance": False, "fair": True, "greedy": True}
    assert "remembers played a deal differently" in repr(result)


def interrupt_when(monkeypatch, is_time):
    """`is_time` is given each strategy's result so far."""

    def start(entrants, *arguments):
        def on_progress():
            if is_time(*(it.result for it in entrants)):
                raise KeyboardInterrupt

        (executor,) = executors.start_executors(entrants, *arguments)
        return [SimpleNamespace(play=lambda _: executor.play(on_progress), close=executor.close)]

    monkeypatch.setattr(comparing, "start_executors", start)


def test_an_interrupt_keeps_the_first_deals_and_ends_every_process(tmp_path, monkeypatch):
    hangs = """
import ft_widget as ft
def strategy(view):
    while view == ft.Position.from_deal(4).view(): pass
"""
    strategies = ft.load_strategies(hand_in(tmp_path, {"a.py": hangs, "b.py": SOUND}))
    before = worker_processes()
    interrupt_when(monkeypatch, lambda a, b: len(a.games) == 3 and len(b.games) >= 3)
    result = ft.compare(strategies, range(1, 7), workers=2)
    assert result.interrupted
    assert [row["deal"] for row in result.rows] == [1, 2, 3] * 2
    assert worker_processes() <= before


def test_an_interrupt_names_who_held_the_run_up_and_keeps_the_others_games(monkeypatch):
    interrupt_when(monkeypatch, lambda hangs, a: a.repeats)
    strategies = {"hangs": lambda _: threading.Event().wait(), "a": "random"}
    result = ft.compare(strategies, [1], timeout=600, workers=2)
    assert result.interrupted
    assert [row["strategy"] for row in result.rows + result.summary] == ["a", "a"]
    assert result.notes["hangs"] == ["The run was waiting for hangs when it was interrupted."]
    assert "had not come as far, and are left out: hangs" in repr(result)
    with pytest.raises(ft.GameError, match="interrupted"):
        result.difference("a", "hangs")


def test_a_large_class_is_loaded_a_few_at_a_time_and_each_once(tmp_path, monkeypatch):
    monkeypatch.setattr(process_executor, "_MAX_LOADED", 2)
    counts = []
    files = {f"{name}.py": "print('loaded')\n" + SOUND for name in "abcde"}
    interrupt_when(monkeypatch, lambda *_: counts.append(len(worker_processes() - before)))
    before = worker_processes()
    result = ft.compare(ft.load_strategies(hand_in(tmp_path, files)), DEALS)
    assert result.prints == dict.fromkeys("abcde", "loaded\n")
    assert max(counts) == 2


def test_an_interrupt_keeps_the_games_of_those_whose_turn_had_come(tmp_path, monkeypatch):
    monkeypatch.setattr(process_executor, "_MAX_LOADED", 1)
    hangs = (
        "import time\nseen = []\nstrategy = lambda v: time.sleep(999) if seen else seen.append(v)"
    )
    interrupt_when(monkeypatch, lambda a, b: b.games)
    result = ft.compare(
        ft.load_strategies(hand_in(tmp_path, {"a.py": SOUND, "b.py": hangs})), DEALS
    )
    assert [row["strategy"] for row in result.rows] == ["a"] * 4


def test_an_edited_module_is_not_run_stale(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    file = tmp_path / "edited_strategy.py"
    file.write_text("def strategy(view): return None")
    strategy = __import__("edited_strategy").strategy
    assert endings(ft.compare([strategy], [1], workers=2), "strategy") == ["resigned"]
    file.write_text("def strategy(view): return 'nonsense'")
    assert endings(ft.compare([strategy], [1], workers=2), "strategy") == ["error"]


def test_a_script_with_cached_helpers_and_no_main_guard(tmp_path):
    script = """
import functools, ft_widget as ft
@functools.cache
def depth(n): return n and 1 + depth(n - 1)
def mine(view): return "draw" if depth(view.stock_count) > 60 else None
print(*(row["ending"] for row in ft.compare([mine], [1], workers=2).rows))
"""
    hand_in(tmp_path, {"run.py": script})
    run = functools.partial(subprocess.run, capture_output=True, text=True, check=True)
    output = run([sys.executable, tmp_path / "run.py"])
    assert (output.stdout, output.stderr) == ("resigned\n", "")


def test_with_no_processes_a_hand_in_is_refused_and_a_timeout_ignored(tmp_path, monkeypatch):
    for module in comparing, executors, hand_in_module:
        monkeypatch.setattr(module, "has_processes", lambda: False)
    with pytest.raises(ft.GameError, match="JupyterLite cannot start one"):
        ft.compare(ft.load_strategies(hand_in(tmp_path, {"a.py": SOUND})), [1])
    with pytest.warns(UserWarning, match="timeout is ignored"):
        assert ft.compare("random", [1], timeout=1e-9).rows == ft.compare("random", [1]).rows


def test_stdout_is_a_real_stream(tmp_path):
    text = "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nsys.stdout.buffer.write(b'a')\n"
    files = {"a.py": text + "def strategy(view): print('♠', file=sys.stderr)"}
    assert ft.compare(ft.load_strategies(hand_in(tmp_path, files)), [1]).prints == {"a": "a♠\n"}


def test_a_machine_that_can_start_no_more_processes_keeps_the_finished_deals(monkeypatch):
    started = []

    def start():
        if started:
            raise BlockingIOError
        started.append(worker.WorkerProcess())
        return started[0]

    fatal = ft.Position.from_deal(2).view()
    monkeypatch.setattr(process_executor, "WorkerProcess", start)
    with pytest.warns(UserWarning, match="stopped by BlockingIOError"):
        result = ft.compare(
            {"a": lambda view: os._exit(1) if view == fatal else None}, DEALS, timeout=9
        )
    assert (endings(result, "a"), result.interrupted) == (["resigned", "crashed"], True)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")  # pytest has threads
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("backend", ["multiprocessing", "threading"])
def test_joblibs_other_backends_play_the_same_games(backend, jobs):
    strategies = ["random", lambda view: view.legal_moves()[0]]
    with joblib.parallel_config(backend=backend, n_jobs=jobs):
        rows = ft.compare(strategies, range(1, 20), max_moves=20).rows
    assert rows == ft.compare(strategies, range(1, 20), max_moves=20).rows
    assert len(rows) == 2 * 19 and not any(row["error"] for row in rows)


def test_a_dask_cluster_plays_the_same_games():
    here = os.getpid()
    strategies = ["random", lambda view: None if os.getpid() == here else "draw"]
    cluster = Client(n_workers=1, threads_per_worker=2, dashboard_address=None)
    with cluster, joblib.parallel_config(backend="dask"):
        rows = ft.compare(strategies, DEALS, max_moves=50).rows
    assert rows[:4] == ft.compare(["random"], DEALS, max_moves=50).rows
    assert {row["ending"] for row in rows[4:]} == {"limit"}


def test_in_a_notebook_with_two_workers(tmp_path):
    code = """
import ft_widget as ft
def pick(view): return view.rng.choice(view.fresh_moves() or view.legal_moves())
def mine(view): return pick(view)
one, two = (ft.compare([mine, "greedy"], range(1, 4), workers=n) for n in (1, 2))
assert one.rows == two.rows and not any(row["error"] for row in two.rows)
two
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    *bars, result = NotebookClient(notebook).execute(cwd=tmp_path).cells[0].outputs
    assert [bar.data for bar in bars] == [{"text/plain": ""}] * 2
    assert "<table" in result.data["text/html"]
    assert "<svg" in result.data["text/html"]
