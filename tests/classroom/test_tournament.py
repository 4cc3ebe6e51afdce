"""Strategies in processes of their own."""

import _thread
import functools
import os
import random
import subprocess
import sys
import threading

import pytest

import ft_widget as ft
from ft_widget.classroom import comparing
from ft_widget.classroom.apart import seat
from ft_widget.classroom.hand_ins import hand_in as hand_in_module
from tests.classroom.students import FAULTY, SOUND, hand_in, on_first_turn, seats

DEALS = range(1, 6)


def rows_of(result, name):
    return [row for row in result.rows if row["strategy"] == name]


def endings(result, name):
    return [row["ending"] for row in rows_of(result, name)]


@pytest.fixture(scope="module")
def tournament(tmp_path_factory):
    files = {f"{name}.py": text for name, (text, *_) in FAULTY.items()}
    files["sound.py"] = SOUND
    files["meddles.py"] = "import builtins\nbuiltins.next = None\ndef strategy(view): pass"
    strategies = ft.load_strategies(hand_in(tmp_path_factory.mktemp("class"), files))
    before = seats()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seat, "MOST_MEMORY", 2**28)
        result = ft.compare(strategies | {"greedy": "greedy"}, DEALS, workers=2, timeout=2)
    return result, strategies, seats() - before


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_named_in_that_students_rows(tournament, name):
    _, ending, words = FAULTY[name]
    result, *_ = tournament
    expected = [ending] * 3 + ["skipped" if ending == "timeout" else ending] * 2
    assert endings(result, name) == expected
    assert words in rows_of(result, name)[0]["error"]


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
    assert "its other games (2) were skipped" in repr(result)
    total = next(it for it in result.summary if it["strategy"] == "loops")
    assert total["errors"] == 3
    assert total["seconds"] > 2  # the limit: skipped games are not in the mean


def test_only_timeouts_that_follow_each_other_put_a_strategy_out():
    spared = ft.Position.from_deal(3).view()

    def mine(view):
        if view != spared:
            threading.Event().wait()

    result = ft.compare([mine], range(1, 9), timeout=0.5, workers=2)
    assert endings(result, "mine") == [
        *["timeout"] * 2,
        "resigned",
        *["timeout"] * 3,
        *["skipped"] * 2,
    ]


def test_a_plain_function_runs_here_and_a_hand_in_elsewhere_with_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "SECONDS", 0.5)
    here = []
    files = {"a.py": "import os\nprint(os.getpid())\n" + on_first_turn("while True: pass")}
    strategies = ft.load_strategies(hand_in(tmp_path, files))
    result = ft.compare(strategies | {"mine": lambda view: here.append(os.getpid())}, [1])
    assert set(here) == {os.getpid()} != {int(result.prints["a"])}
    assert endings(result, "a") == ["timeout"]
    assert "use ft.random_deals" in repr(result)


def test_loading_the_search_is_not_the_strategys_time(tmp_path):
    slow = """
import time
from ft_widget.search import loading
def strategy(view):
    with loading._lock:
        time.sleep(1)
"""
    result = ft.compare(ft.load_strategies(hand_in(tmp_path, {"a.py": slow})), [1], timeout=0.6)
    assert endings(result, "a") == ["resigned"]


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


def test_an_interrupt_keeps_the_first_deals_and_ends_every_process(tmp_path, monkeypatch):
    hangs = """
import ft_widget as ft
def strategy(view):
    while view == ft.Position.from_deal(4).view(): pass
"""
    strategies, before = (
        ft.load_strategies(hand_in(tmp_path, {"a.py": hangs, "b.py": SOUND})),
        seats(),
    )
    play = comparing._play

    def interrupted(venues, deals, sheets, _):
        play(
            venues,
            deals,
            sheets,
            lambda share: share == 3 / len(deals) and _thread.interrupt_main(),
        )

    monkeypatch.setattr(comparing, "_play", interrupted)
    result = ft.compare(strategies, range(1, 100), workers=2)
    assert result.interrupted
    assert [row["deal"] for row in result.rows] == [1, 2, 3] * 2
    assert seats() <= before


def test_an_interrupt_names_the_strategy_that_held_the_run_up(monkeypatch):
    venues = comparing._venues

    def interrupting(*arguments):
        (venue,) = venues(*arguments)

        def wait(seconds, wait=venue._changed.wait):
            if venue.awaited == "hangs":
                raise KeyboardInterrupt
            wait(seconds)

        venue._changed.wait = wait
        return [venue]

    monkeypatch.setattr(comparing, "_venues", interrupting)
    result = ft.compare({"a": "random", "hangs": lambda _: threading.Event().wait()}, timeout=60)
    assert repr(result).splitlines()[1:] == [
        "The run was waiting for hangs when it was interrupted."
    ]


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
print(*(row["ending"] for row in ft.compare([mine], [1, 2], workers=2).rows))
"""
    hand_in(tmp_path, {"run.py": script})
    run = functools.partial(subprocess.run, capture_output=True, text=True, check=True)
    output = run([sys.executable, tmp_path / "run.py"])
    assert (output.stdout, output.stderr) == ("resigned resigned\n", "")


def test_with_no_processes_a_hand_in_is_refused_and_a_timeout_ignored(tmp_path, monkeypatch):
    for module in comparing, hand_in_module:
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
        started.append(seat.Seat())
        return started[0]

    fatal = ft.Position.from_deal(2).view()
    monkeypatch.setattr("ft_widget.classroom.tournament.Seat", start)
    with pytest.warns(UserWarning, match="stopped by BlockingIOError"):
        result = ft.compare(
            {"a": lambda view: os._exit(1) if view == fatal else None}, DEALS, timeout=9
        )
    assert (endings(result, "a"), result.interrupted) == (["resigned", "crashed"], True)
