"""Windows and macOS, by what sets their faults off."""

import os
import stat
import time

import pytest

from ft_widget import Game
from ft_widget.records import disks

fcntl = pytest.importorskip("fcntl")


@pytest.fixture
def held(monkeypatch):
    refusals, replace = [], os.replace

    def refuse(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(disks, "_SYSTEM", "win32")
    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    return lambda times: refusals.extend([PermissionError(13, "Access is denied")] * times)


def test_windows_waits_for_a_file_that_an_antivirus_holds(tmp_path, held):
    held(4)
    Game(2).save(tmp_path / "game.ft")
    assert Game.load(tmp_path / "game.ft").deal == 2


def test_a_file_that_stays_held_is_named_and_kept(tmp_path, held):
    Game(1).save(path := tmp_path / "game.ft")
    held(100)
    with pytest.raises(PermissionError, match=r"game\.ft"):
        Game(2).save(path)
    assert (Game.load(path).deal, list(tmp_path.iterdir())) == (1, [path])


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("linux", ["sync file", "sync folder"]),
        ("darwin", ["sync file", "flush file", "sync folder", "flush folder"]),
        ("win32", ["sync file"]),
    ],
)
def test_a_save_reaches_the_disk_as_far_as_the_system_allows(
    tmp_path, monkeypatch, system, expected
):
    calls = []

    def note(what, descriptor):
        is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        assert (tmp_path / "game.ft").exists() == is_folder
        calls.append(f"{what} {'folder' if is_folder else 'file'}")

    monkeypatch.setattr(disks, "_SYSTEM", system)
    monkeypatch.setattr(os, "fsync", lambda descriptor: note("sync", descriptor))
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, _: note("flush", descriptor))
    Game(1).save(tmp_path / "game.ft")
    assert calls == expected
