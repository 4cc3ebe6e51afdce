"""Several games, in one file or a folder."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ft_widget import Game, InvalidRecord
from ft_widget.engine import limits
from tests.games import games, whole

TYPED = (
    'Første\n[Deal "27"]\ndraw {[Deal "9"] på} *\n\nAndre\n\n[Event "x"]\n[Deal "3"]\n[Deal "4"]\n'
)


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(games(), min_size=1, max_size=4), st.sampled_from(["", "\n"]))
def test_joined_records_are_read_back(tmp_path, some, gap):
    (path := tmp_path / "all.ft").write_bytes(gap.join(it.to_text() for it in some).encode())
    assert list(map(whole, Game.load_all(path))) == list(map(whole, some))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_typed_games_are_told_apart_in_any_encoding(tmp_path, encoding):
    (path := tmp_path / "all.ft").write_text(TYPED, encoding, newline="\r\n")
    assert [(it.deal, it.comment, dict(it.tags)) for it in Game.load_all(path)] == [
        (27, '[Deal "9"] på', {}),
        (3, "", {"Event": "x"}),
        (4, "", {}),
    ]
    with pytest.raises(InvalidRecord, match="load_all"):
        Game.load(path)


def test_files_that_were_joined_may_differ_in_encoding(tmp_path):
    parts = ('[Deal "27"] {på vei}\n'.encode(it) for it in ("utf-8", "cp1252", "utf-8-sig"))
    (path := tmp_path / "all.ft").write_bytes(b"".join(parts))
    assert [game.comment for game in Game.load_all(path)] == ["på vei"] * 3


def test_a_folder_gives_its_records_by_name(tmp_path):
    (tmp_path / "b.ft").write_text('[Deal "2"] [Deal "3"]')
    (tmp_path / "a.FT").write_text('[Deal "1"]')
    (tmp_path / "notes.txt").write_text("not a game")
    (tmp_path / "empty.ft").touch()
    (tmp_path / "folder.ft").mkdir()
    assert [game.deal for game in Game.load_all(tmp_path)] == [1, 2, 3]
    with pytest.raises(FileNotFoundError):
        Game.load_all(tmp_path / "none")


def test_an_error_names_the_file_and_its_line_after_the_games_before_it(tmp_path):
    (path := tmp_path / "all.ft").write_text('[Deal "27"]\ndraw\n' * 2000 + "1-2\n")
    found = []
    with pytest.raises(InvalidRecord, match=r"all\.ft.*Line 4001"):
        found.extend(Game.load_all(path))
    assert len(found) == 1999


def test_the_limit_is_for_each_game_and_not_for_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SIZE", limits.SIZE._replace(most=20_000))
    (path := tmp_path / "all.ft").write_text(f'[Deal "27"] {{{"x" * 15_000}}}\n' * 9)
    assert len(list(Game.load_all(path))) == 9
    path.write_text('[Deal "27"]' + " " * 100_000)
    with pytest.raises(InvalidRecord, match="at most 20,000"):
        list(Game.load_all(path))
