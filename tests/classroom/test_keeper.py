"""Nothing that a hand-in started outlives it."""

import os
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

import ft_widget as ft
from ft_widget.running import keeper
from tests.classroom.students import DEAF_LOOP, hand_in, hangs_take_an_hour, on_first_turn

STARTS = """
import subprocess, sys
hidden = "import subprocess as s; print(s.Popen(['sleep', '999'], start_new_session=True).pid)"
with open({log!r}, "a") as log:
    subprocess.run([sys.executable, "-c", hidden], stdout=log)
    print(subprocess.Popen(["sleep", "999"], env={{}}).pid, __import__("os").getpid(), file=log)
"""


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It never happened")


def are_gone(log):
    ids = [int(it) for it in log.read_text().split()]
    assert ids
    return not any(map(psutil.pid_exists, ids))


@pytest.mark.parametrize("end", ["return None", "os._exit(1)", DEAF_LOOP])
def test_no_process_that_a_hand_in_started_is_left(tmp_path, end):
    text = STARTS.format(log=str(log := tmp_path / "log")) + on_first_turn(end)
    with hangs_take_an_hour():
        ft.compare(ft.load_strategies(hand_in(tmp_path, {"a.py": text})), [1])
    assert are_gone(log)


def test_nothing_is_left_when_the_teachers_process_is_killed(tmp_path):
    log, temporary = tmp_path / "log", tmp_path / "temporary"
    temporary.mkdir()
    text = STARTS.format(log=str(log)) + "sum(range(10**15))"
    folder = hand_in(tmp_path / "class", {"a.py": text})
    script = f"import ft_widget as ft; ft.compare(ft.load_strategies({str(folder)!r}), [1])"
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as teacher:
        wait_until(lambda: log.exists() and len(log.read_text().split()) == 3)
        assert list(temporary.iterdir())
        teacher.kill()
        wait_until(lambda: are_gone(log) and not list(temporary.iterdir()))


def test_where_orphans_are_not_handed_over_they_are_found_by_their_variable(tmp_path, monkeypatch):
    monkeypatch.setattr(keeper, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(keeper.signal, "signal", lambda *_: None)
    script = STARTS.format(log=str(log := tmp_path / "log"))
    assert keeper.keep(psutil.Process(), [sys.executable, "-c", script]) == 0
    for number in map(int, log.read_text().split()):
        assert not psutil.pid_exists(number) or psutil.Process(number).status() == "zombie"
