"""A save writes the whole record or nothing."""

import errno
import os
import stat

import pytest

from ft_widget import Game

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    Game(1).save(path := tmp_path / "game.ft")
    return path


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_and_no_other(path, monkeypatch, call, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(type(error)):
        Game(2).save(path)
    assert Game.load(path).deal == 1
    assert list(path.parent.iterdir()) == [path]


def test_errors_name_the_users_path(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"game\.ft'$"):
        Game(1).save(tmp_path / "missing" / "game.ft")
    with pytest.raises(FileNotFoundError, match=r"game\.ft'$"):
        Game.load(tmp_path / "game.ft")
    with pytest.raises(OSError, match=tmp_path.name):
        Game(1).save(tmp_path)


def test_a_write_protected_file_is_not_replaced(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    with pytest.raises(PermissionError):
        Game(2).save(path)
    assert Game.load(path).deal == 1


@pytest.mark.parametrize("name", ["førti røvere (2).FT", "x" * 250 + ".ft"], ids=["odd", "long"])
def test_names_and_the_home_folder(name, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    Game(2).save(f"~/{name}")
    assert list(tmp_path.iterdir()) == [tmp_path / name]
    assert Game.load(f"~/{name}").deal == 2


@posix
def test_permissions_are_kept_and_a_new_file_gets_the_usual_ones(path):
    (usual := path.with_name("usual")).touch()
    assert path.stat().st_mode == usual.stat().st_mode
    path.chmod(0o640)
    Game(2).save(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


@posix
def test_a_link_is_followed(path):
    (link := path.with_name("link.ft")).symlink_to(path.name)
    Game(2).save(link)
    assert link.is_symlink()
    assert Game.load(path).deal == 2


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        Game(2).save(pipe)
        assert reader.read() == Game(2).to_text()
    assert pipe.is_fifo()
