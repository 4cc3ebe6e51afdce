"""A save writes the whole record or nothing, and a load reads any common encoding."""

import codecs
import errno
import os
import re
import stat
import time

import pytest

from ft_widget import Game
from ft_widget.records import files

RECORD = '[Format "ft 2"]\n[Deal "27"]\n[Title "Førti røvere"]\n\ndraw\n5-2 {så langt}\n'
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


@pytest.fixture
def refuse_to_replace(monkeypatch):
    refusals, replace = [], os.replace

    def refuse(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(files, "_SYSTEM", "win32")
    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    return lambda times: refusals.extend([PermissionError(13, "Access is denied")] * times)


def test_windows_waits_for_a_file_that_an_antivirus_holds(tmp_path, refuse_to_replace):
    refuse_to_replace(4)
    Game(2).save(tmp_path / "game.ft")
    assert Game.load(tmp_path / "game.ft").deal == 2


def test_a_file_that_stays_held_is_named_and_kept(tmp_path, refuse_to_replace):
    Game(1).save(path := tmp_path / "game.ft")
    refuse_to_replace(100)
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
    fcntl, calls = pytest.importorskip("fcntl"), []

    def note(what, descriptor):
        is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        assert (tmp_path / "game.ft").exists() == is_folder
        calls.append(f"{what} {'folder' if is_folder else 'file'}")

    monkeypatch.setattr(files, "_SYSTEM", system)
    monkeypatch.setattr(os, "fsync", lambda descriptor: note("sync", descriptor))
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, _: note("flush", descriptor))
    Game(1).save(tmp_path / "game.ft")
    assert calls == expected


def loaded(path, data):
    """The records that `load` and `load_all` find in these bytes."""
    path.write_bytes(data)
    return [game.to_text() for game in (Game.load(path), *Game.load_all(path))]


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_encodings(mark, encoding, path):
    typed = re.sub('"(.*)"', r"“\1”", RECORD).replace("-", "–").replace("\n", "\r\n")
    assert loaded(path, mark + typed.encode(encoding)) == [RECORD] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "title", ["♠ Kabal", "“Kabal”", "Пасьянс", "一 存", "x字一", "świat", "😀", "[utkast]"]
)
def test_a_title_may_start_with_any_character(title, encoding, path):
    assert loaded(path, f"{title}\n{RECORD}".encode(encoding)) == [RECORD] * 2


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize(("stray", "read"), [(b"\xe5", "å"), (b"\x96", "–"), (b"\x9d", "\ufffd")])
def test_a_stray_byte_leaves_the_rest_of_utf_8_whole(mark, stray, read, path):
    data = mark + RECORD.encode().replace(b"langt", b"langt " + stray)
    assert loaded(path, data) == [RECORD.replace("langt", f"langt {read}")] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_a_letter_may_come_after_a_long_stretch_of_ascii(encoding, path):
    record = RECORD.replace("Førti røvere", "x" * 10_000)
    assert loaded(path, record.encode(encoding)) == [record] * 2


@pytest.mark.parametrize("padding", ["", " "])
@pytest.mark.parametrize("title", ["# coding: utf-16", '<meta charset="utf-16">', "GIF89a", "BM"])
def test_a_title_does_not_choose_the_encoding(title, padding, path):
    assert loaded(path, f"{title}{padding}\n{RECORD}".encode()) == [RECORD] * 2


@pytest.mark.parametrize("words", ["«PÅ» vei", "“SÅ”", "«Vi må gå…»", "«\xa0café\xa0»", "Ã Â â ð"])
def test_windows_1252_that_ends_like_utf_8(words, tmp_path):
    (path := tmp_path / "game.ft").write_bytes(f'[Deal "27"]\n{{{words}}}'.encode("cp1252"))
    comments = {game.comment for game in (Game.load(path), *Game.load_all(path))}
    assert comments == {words.replace("\xa0", " ")}


def test_a_stray_byte_spoils_no_common_utf_8_on_its_line(tmp_path):
    (path := tmp_path / "game.ft").write_bytes(b'[Deal "27"] {It\x92s ' + "på 5♠ 🙂}".encode())
    assert Game.load(path).comment == "It’s på 5♠ 🙂"
