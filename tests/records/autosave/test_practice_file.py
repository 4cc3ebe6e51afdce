"""The practice log's file: shared by kernels, and never lost to a fault."""

import errno
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from ft_widget.records import MyGames, PracticeLog, RoundPlan, Try
from ft_widget.records.autosave import practice_file

SAMPLE = Path(__file__).parents[2] / "exercises" / "practice" / "format-1.json"
DAY = date(2026, 3, 1)
DAMAGED = [
    b"",
    SAMPLE.read_bytes()[:200],
    b"\0" * 50,
    b"[]",
    b"[" * 100_000,
    SAMPLE.read_bytes().replace(b"failed", b"lost"),
    SAMPLE.read_bytes().replace(b"2026-03", b"2026-13"),
    SAMPLE.read_bytes().replace(b'"format": 1', b'"format": "1"'),
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / ".practice.json"


def solve(my_games, name):
    my_games.practice.add(PracticeLog((Try(DAY, name, "solved", False),)))
    my_games.flush()


def solved_in(file):
    return PracticeLog.from_json(file.read_bytes()).solved


def test_the_sample_of_format_1_is_read_and_written_as_it_is():
    log = PracticeLog.from_json(SAMPLE.read_bytes())
    assert log.tries[0] == Try(DAY, "puzzle-17", "solved", False)
    assert log.rounds[""][:2] == RoundPlan(date(2026, 3, 2), 4, ())[:2]
    assert log.to_json() == SAMPLE.read_text("ascii")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_has_saved_reads_the_same(file, encoding):
    file.write_bytes(SAMPLE.read_text("ascii").replace("\n", "\r\n").encode(encoding))
    assert MyGames(file.parent).practice.read() == PracticeLog.from_json(SAMPLE.read_bytes())


def test_reading_writes_nothing(tmp_path):
    assert MyGames(tmp_path / "new").practice.read() == PracticeLog()
    assert list(tmp_path.iterdir()) == []


WRITER = """
import sys
from tests.records.autosave.test_practice_file import MyGames, solve
my_games = MyGames(sys.argv[1])
for number in range(int(sys.argv[3])):
    solve(my_games, f"{sys.argv[2]}-{number}")
    print(number, flush=True)
"""


def writer(folder, name, count):
    command = [sys.executable, "-c", WRITER, folder, name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[3])


def test_two_kernels_lose_none_of_each_others_tries(file):
    for process in [writer(file.parent, name, 30) for name in "ab"]:
        process.communicate()
    assert len(PracticeLog.from_json(file.read_bytes()).tries) == len(solved_in(file)) == 60


def test_a_kill_leaves_a_whole_file(file):
    with writer(file.parent, "a", 10**6) as process:
        for _ in range(10):
            process.stdout.readline()
        process.kill()
    solve(my_games := MyGames(file.parent), "b")
    assert solved_in(file) >= {"b", *(f"a-{number}" for number in range(10))}
    assert my_games.notices.current == []


def test_each_damaged_file_is_set_aside_under_a_new_name(file):
    for number, data in enumerate(DAMAGED, 1):
        file.write_bytes(data)
        (my_games := MyGames(file.parent)).practice.read()
        (notice,) = my_games.notices.current
        assert f"set aside as practice-damaged-{number}.json" in notice
        solve(my_games, str(number))
        assert str(number) in solved_in(file)
    assert [it.read_bytes() for it in sorted(file.parent.glob("practice-damaged-*"))] == DAMAGED


def test_what_was_read_before_the_damage_is_kept(file):
    solve(my_games := MyGames(file.parent), "a")
    file.write_text("{")
    solve(my_games, "b")
    assert solved_in(file) == {"a", "b"}


def refuse(number):
    def fail(*_, **__):
        raise OSError(number, "no")

    return fail


def test_a_damaged_file_that_cannot_be_moved_is_left_alone(file, monkeypatch):
    file.write_text("{")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", refuse(errno.EACCES))
        solve(my_games := MyGames(file.parent), "a")
    assert (file.read_text(), len(my_games.notices.current)) == ("{", 1)
    my_games.flush()
    assert solved_in(file) == {"a"}


def test_a_newer_format_is_left_alone(file):
    file.write_text(newer := '{"format": 2, "other": []}')
    solve(my_games := MyGames(file.parent), "a")
    assert (my_games.practice.read().solved, my_games.practice.is_kept) == ({"a"}, False)
    assert "newer version" in my_games.notices.current[0]
    assert [it.read_text() for it in file.parent.iterdir()] == [newer]


@pytest.mark.parametrize(("number", "cause"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only")])
def test_what_cannot_be_written_is_reported_and_waits_for_the_next_board(
    file, monkeypatch, number, cause
):
    with monkeypatch.context() as patch:
        patch.setattr(practice_file, "save", refuse(number))
        solve(my_games := MyGames(file.parent), "a")
        assert cause in my_games.notices.current[0]
    del my_games
    (my_games := MyGames(file.parent)).flush()
    assert (solved_in(file), my_games.notices.current) == ({"a"}, [])
