"""Several games, in one file or a folder."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ft_widget import Board, Game, InvalidRecord
from ft_widget.engine import limits
from tests.board.page import Page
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


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("[Deal 1]\ndraw\n[A 2]\n[Deal 2]", ["", "A"]),
        ("[Deal 1]\n[A 2]\n[B 2]\n[Deal 2]", ["", "AB"]),
        ("[Deal 1]\n[A 1]\n\n[B 2]\n[Deal 2]", ["A", "B"]),
        ("[Deal 1]\n[A 1]\n\n[Deal 2]", ["A", ""]),
        ("[Deal 1]\n[A 1] {A comment.} [B 2]\n[Deal 2]", ["A", "B"]),
        ("[A 1]\n[Deal 1]\n\n[B 2]\n[A 2]\n[Deal 2]", ["A", "BA"]),
        ("[A 1]\n[Deal 1]\n[B 1]\n[A 2]\n[Deal 2]", ["AB", "A"]),
        ("[Deal 1] [A 1]\n[Deal 2]", ["A", ""]),
        ("[Deal 1]\n[A 1]\n[Deal 2]\n[A 2]", ["A", "A"]),
        ("[Format ft 2]\n[Deal 1]\n[A 1]\n[Deal 2]", ["A", ""]),
        ("[Deal 1]\n[A 1]\n[Format ft 2]\n[Deal 2]", ["A", ""]),
    ],
)
@pytest.mark.parametrize("chunk", [1, 2**13])
def test_a_tag_between_two_deals_goes_to_its_own_game(tmp_path, monkeypatch, chunk, text, tags):
    monkeypatch.setattr("ft_widget.records.loading._CHUNK", chunk)
    (path := tmp_path / "all.ft").write_text(text)
    expected = [[(name, str(deal)) for name in names] for deal, names in enumerate(tags, 1)]
    assert [list(game.tags.items()) for game in Game.load_all(path)] == expected


def test_a_misspelt_deal_is_named_among_other_games(tmp_path):
    (path := tmp_path / "all.ft").write_text("[Deal 1] draw\n[Dael 2] draw\n[Deal 3] draw")
    with pytest.raises(InvalidRecord, match="Line 2, 'Dael'"):
        list(Game.load_all(path))


@pytest.mark.parametrize(
    "chat",
    [
        "```\n{}```",
        "[Anna 10:32] Look (see [this](x)):\n```text\nA title\n{}```\nWhy not 3-7? {{sigh}}",
        "Se her: ```{}``` Bra?",
        "```python\nft.Board()\n```\nGave:\n  ~~~~ft\n{}  ~~~~\n```\nft-1\n```",
        "```\n{}",
    ],
)
def test_a_record_is_read_inside_a_markdown_fence(tmp_path, chat):
    game = Game.from_text('[Deal "lucas 27"] [Title "a ``` b"] draw {c\n```\nd} 13-f')
    text = chat.format(game.to_text())
    (path := tmp_path / "chat.ft").write_text(text)
    page = Page(Board(1))
    page.do("load", text=text)
    found = [Game.from_text(text), *Game.load_all(path), page.board.game]
    assert list(map(whole, found)) == [whole(game)] * 3


@pytest.mark.parametrize("quote", ["> ", ">", " > > ", "`"])
def test_a_quoted_record_is_read(tmp_path, quote):
    game = Game.from_text('[Title "a"] [Deal "27"] {`[Deal 3]`\n> [Deal 4]} 5-2 <3-2> draw')
    assert game.nodes[0].comment == "`[Deal 3]`\n> [Deal 4]"
    lines = game.to_text().splitlines(keepends=True)
    text = f"`{''.join(lines)}`" if quote == "`" else "Anna wrote:\n" + quote + quote.join(lines)
    (path := tmp_path / "mail.ft").write_text(text)
    assert list(map(whole, [Game.from_text(text), *Game.load_all(path)])) == [whole(game)] * 2


@pytest.mark.parametrize("more", ["```\n3-2 draw\n```", "\n~~~2. 4♦ → 5♦~~~", "\n3-2 draw"])
def test_moves_after_the_fence_are_not_lost(tmp_path, more):
    (path := tmp_path / "chat.ft").write_text(f"```\n[Deal 27]\n5-2\n```\nthen\n{more}\n[Deal 3]")
    for read in Game.load, lambda path: list(Game.load_all(path)):
        with pytest.raises(InvalidRecord, match=r"Line 7, .* in one fence"):
            read(path)


def test_fences_may_hold_several_games(tmp_path):
    chat = "Two:\n```\n[Deal 1] draw\n\nSecond\n[Deal 2]\n```\nAnd (one more?\n```[Deal 3]```\n"
    (path := tmp_path / "chat.ft").write_text(chat * 200 + "[Deal 4] draw")
    assert [game.deal for game in Game.load_all(path)] == [1, 2, 3] * 200 + [4]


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


def test_a_folders_records_are_those_that_a_person_would_see(tmp_path):
    names = ["__1.ft", "2.FT", "10.ft.txt", "._2.ft", ".old.ft", "notes.txt"]
    for deal, name in enumerate(names, 1):
        Game(deal).save(tmp_path / name)
    assert [game.deal for game in Game.load_all(tmp_path)] == [2, 3, 1]
