"""Kills, full disks, other writers and strange files lose nothing."""

import errno
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from ft_widget import Game, Rules
from ft_widget.records.autosave import locks as locking
from ft_widget.texts import translate

SCRIPT = """
import os, sys
from ft_widget import Game
from ft_widget.records import MyGames
autosave = MyGames(sys.argv[1])
game = autosave.resume(None)
def save():
    autosave.update(game)
    autosave.flush()
"""


def process(folder, code):
    command = [sys.executable, "-c", SCRIPT + code, folder]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def lines(folder):
    return {path.name: " ".join(Game.load(path).moves) for path in folder.glob("*.ft")}


@contextmanager
def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        yield


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_kill_in_mid_write(player, visit, folder, call):
    player.play(27, "draw")
    killed = process(folder, f"os.{call} = lambda *_: os._exit(9)\ngame.play('5-2')\nsave()")
    killed.communicate()
    assert (killed.returncode, lines(folder)) == (9, {"deal-27.ft": "draw"})
    tomorrow = visit()
    tomorrow.resume().play("3-5")
    assert (lines(folder), tomorrow.told()) == ({"deal-27.ft": "draw 3-5"}, "")


def test_an_interrupt_just_after_the_write_makes_no_second_file(player, folder, monkeypatch):
    def replace(old, new, replace=os.replace):
        replace(old, new)
        monkeypatch.undo()
        raise KeyboardInterrupt

    game = player.take(Game(27))
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(KeyboardInterrupt):
        game.play("draw")
    game.play("5-2")
    assert (lines(folder), player.told()) == ({"deal-27.ft": "draw 5-2"}, "")


@pytest.mark.parametrize(
    ("number", "cause"),
    [(errno.ENOSPC, "the disk is full"), (errno.EROFS, "read-only"), (errno.EIO, "rror")],
)
def test_games_that_cannot_be_written_are_kept_and_tried_again(player, folder, number, cause):
    first = player.play(27, "draw")
    with failing(number):
        first.play("5-2")
        player.play(5, "draw").play("draw")
        player.play(6, "draw")
        [notice] = player.autosave.notices.current
        assert "is not saved" in notice
        assert cause in notice
        assert [path.name for path in folder.glob("*.tmp")] == []
        assert lines(folder) == {"deal-27.ft": "draw"}
        assert player.resume(27).moves == ("draw", "5-2")
    player.take(Game(7))
    assert lines(folder) == {
        "deal-27.ft": "draw 5-2",
        "deal-5.ft": "draw draw",
        "deal-6.ft": "draw",
    }
    assert "works again" in player.told()


def test_of_the_unsaved_games_the_last_played_is_resumed(player, visit):
    with failing(errno.ENOSPC):
        first = player.play(27, "draw")
        player.play(5, "draw")
        first.play("5-2")
        assert player.resume().deal == 27
    player.autosave.statistics(Rules())
    assert visit().resume().deal == 27


LEAVE = """
def full(_):
    raise OSError(28, "Full")
sync, os.fsync = os.fsync, full
game.play("5-2")
save()
print(*autosave.notices.current)
os.fsync = sync
del autosave, game
"""


def test_an_unsaved_game_gets_a_last_try_as_python_exits(player, folder):
    player.play(27, "draw")
    assert "is not saved" in process(folder, LEAVE).communicate()[0]
    assert lines(folder) == {"deal-27.ft": "draw 5-2"}


def test_a_file_where_the_folder_should_be(player, folder):
    folder.parent.mkdir()
    folder.write_text("Mine")
    assert player.autosave.resume(None) is None
    player.play(27, "draw")
    assert player.told().count("it is not a folder") == 2
    assert (player.autosave.statistics(Rules())["played"], folder.read_text()) == (0, "Mine")


def test_a_game_with_no_room_for_autosaves_tags_leaves_a_readable_file(player, folder):
    game = player.play(27, "draw")
    game.tags["A"] = "x" * 99_990
    assert "100,000 characters of tags" in player.told()
    del game.tags["A"]
    game.play("5-2")
    assert lines(folder) == {"deal-27.ft": "draw 5-2"}


@pytest.mark.parametrize("edit", [lambda data: data.replace(b"27", b"28"), lambda _: b"\x81?"])
def test_a_file_changed_elsewhere_is_left_alone(player, folder, edit):
    game, path = player.play(27, "draw"), folder / "deal-27.ft"
    dates = path.stat().st_atime_ns, path.stat().st_mtime_ns
    path.write_bytes(theirs := edit(path.read_bytes()))
    os.utime(path, ns=dates)
    game.play("5-2")
    game.play("3-2")
    assert (path.read_bytes(), Game.load(folder / "deal-27-2.ft").moves) == (theirs, game.moves)
    [notice] = player.autosave.notices.current
    assert notice.startswith("deal-27.ft was written or changed elsewhere")
    assert translate(notice, "nb").endswith("lagres nå som deal-27-2.ft.")


def test_leaving_a_game_that_was_changed_elsewhere_makes_no_second_file(player, visit, folder):
    player.play(27, "draw")
    visit().resume().play("5-2")
    player.take(Game(5))
    assert (lines(folder), player.told()) == ({"deal-27.ft": "draw 5-2"}, "")


def test_a_write_protected_file_is_left_alone(player, folder, monkeypatch):
    game = player.play(27, "draw")
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    game.play("5-2")
    assert lines(folder) == {"deal-27.ft": "draw", "deal-27-2.ft": "draw 5-2"}


def test_a_deleted_file_or_folder_comes_back(player, folder):
    game = player.play(27, "draw")
    shutil.rmtree(folder)
    game.play("5-2")
    assert lines(folder) == {"deal-27.ft": "draw 5-2"}


def test_a_typed_file_is_resumed_but_not_written_over(player, folder):
    folder.mkdir(parents=True)
    (folder / "Mine.FT").write_text(typed := "My game\n[deal 27]\n1. draw")
    player.resume(27).play("5-2")
    assert ((folder / "Mine.FT").read_text(), player.resume(27).step) == (typed, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_in_its_own_encoding_is_not_written_over(
    player, visit, folder, encoding
):
    player.play(27, "draw")
    path = folder / "deal-27.ft"
    path.write_bytes(theirs := path.read_text().encode(encoding))
    visit().resume().play("5-2")
    assert (path.read_bytes(), lines(folder)["deal-27-2.ft"]) == (theirs, "draw 5-2")


def test_unreadable_files_are_named_once_and_left_alone(player, folder):
    folder.mkdir(parents=True)
    strange = {"deal-27.ft": b'[Format "ft 4"]', "deal-27-2.ft": b"", "notes.txt": b"?"}
    for name, data in strange.items():
        (folder / name).write_bytes(data)
    (folder / "deal-27-3.ft").mkdir()
    assert player.autosave.resume(27) is None
    told = player.told()
    assert told.startswith("deal-27-2.ft cannot be read, and is left as it is (Line 1: ")
    assert told.endswith("Other files that cannot be read: 1.")
    player.play(27, "draw")
    player.autosave.statistics(Rules())
    assert {name: (folder / name).read_bytes() for name in strange} == strange
    assert (Game.load(folder / "deal-27-4.ft").moves, player.told()) == (("draw",), "")


def test_a_damaged_last_game_gives_way_to_the_one_before(player, folder):
    player.play(5, "draw")
    player.play(27, "draw")
    with (folder / "deal-27.ft").open("a") as file:
        file.write("1-2")
    assert player.autosave.resume(None).deal == 5
    assert "deal-27.ft cannot be read" in player.told()


def test_two_boards_that_resume_one_game_both_keep_their_moves(player, visit, folder):
    player.play(27, "draw")
    other = visit()
    mine, theirs = player.resume(), other.resume()
    mine.play("5-2")
    theirs.play("3-5")
    mine.play("3-2")
    assert lines(folder) == {"deal-27.ft": "draw 5-2 3-2", "deal-27-2.ft": "draw 3-5"}
    assert (player.told(), "now saved as deal-27-2.ft" in other.told()) == ("", True)


RACE = """
print(flush=True)
name = input()
for number in range(15):
    for each in (game, Game(5)):
        each.comment = f"{name} {number}"
        autosave.take(each)
        autosave.flush()
"""


def test_processes_that_race_on_one_folder(player, folder):
    player.play(27, "draw")
    racers = {name: process(folder, RACE) for name in "abc"}
    for racer in racers.values():
        racer.stdout.readline()
    for name, racer in racers.items():
        print(name, file=racer.stdin, flush=True)
    for racer in racers.values():
        racer.communicate()
    games = [Game.load(path) for path in folder.glob("*.ft")]
    assert sorted(game.comment for game in games if game.deal == 27) == ["a 14", "b 14", "c 14"]
    assert len({game.comment for game in games if game.deal == 5}) == 45
    assert len({game.tags["AutosaveStarted"] for game in games}) == 46


def test_locks_that_a_power_cut_has_left_stop_nothing(player, folder):
    game = player.play(27, "draw")
    Path(locking._file_lock(folder.resolve()).lock_file).touch()
    (folder / ".ft-lock").touch()  # the first release's
    game.play("5-2")
    assert (player.told(), lines(folder)) == ("", {"deal-27.ft": "draw 5-2"})


@pytest.fixture
def locks(tmp_path, monkeypatch):
    """A temporary folder whose locks no other test shares."""
    (path := tmp_path / "locks").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(path))
    return path


def test_lock_files_do_not_pile_up(visit, locks, tmp_path, monkeypatch):
    monkeypatch.setattr(locking, "_LOCK_FILES", 2)
    for name in "abcde":
        visit(tmp_path / name).play(27, "draw")
        assert lines(tmp_path / name) == {"deal-27.ft": "draw"}
    assert len(list(locks.iterdir())) <= 2


@pytest.mark.usefixtures("locks")
def test_a_writer_that_hangs_delays_the_save_but_not_the_board(player, folder, monkeypatch):
    game = player.play(27, "draw")
    monkeypatch.setattr(locking, "_LOCK_WAIT", 0)
    with locking._file_lock(folder.resolve()):
        game.play("5-2")
    assert "another program is using it" in player.told()
    game.play("3-2")
    assert lines(folder) == {"deal-27.ft": "draw 5-2 3-2"}
