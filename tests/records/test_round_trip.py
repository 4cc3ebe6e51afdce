"""Whatever we write, we read back unchanged."""

from pathlib import Path

import pytest
from hypothesis import given, settings

from ft_widget import Game, Position, Rules
from ft_widget.records.files import decode_record
from tests.games import WON, change, changes, games, starts, texts, whole
from tests.tables import positions, set_up

HERE = Path(__file__).parent
thorough = settings(max_examples=100, deadline=None, derandomize=True)


@thorough
@given(games())
def test_any_game_is_read_back_unchanged(game):
    text = game.to_text()
    back = Game.from_text(decode_record(text.encode()))
    assert whole(back) == whole(game)
    assert back.to_text() == text
    assert "\r" not in text


@thorough
@given(texts)
def test_any_text_survives_as_comment_and_tag(text):
    game = Game(27)
    game.tags["Title"] = game.comment = text
    back = Game.from_text(game.to_text().replace("\n", "\r\n"))
    assert (back.tags["Title"], back.comment) == (text, text)


@thorough
@given(positions)
def test_any_position_can_be_a_start(position):
    assert Game.from_text(Game(position=position).to_text()).start == position


@thorough
@given(starts, changes)
def test_writing_after_each_change_gives_what_a_fresh_copy_gives(game, changes):
    for each in changes:
        change(game, *each)
        assert game.to_text() == game.copy().to_text()


def test_a_column_that_play_made_longer_than_any_deal_can():
    long = set_up("2C 2C 3C 3C 4C 4C 5C 5C 6C 6C 7C 7C 8C 8C 9C KS / QS").after("2-1")
    assert len(long.tableau[0]) == 17
    assert Game.from_text(Game(position=long).to_text()).start == long


def test_what_a_record_looks_like():
    game = Game(27)
    assert game.to_text() == '[Format "ft 3"]\n[Deal "27"]\n'
    game.play(WON[27])
    assert game.to_text().splitlines() == ['[Format "ft 3"]', '[Deal "27"]', "", *WON[27]]


# The samples are the formats as they were promised. They must never be edited.


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("format-*.ft")))
def test_loading_and_saving_changes_no_byte(name, tmp_path):
    Game.load(HERE / name).save(tmp_path / name)
    assert (tmp_path / name).read_bytes() == (HERE / name).read_bytes().replace(b"\r\n", b"\n")


def test_the_sample_of_a_deal():
    game = Game.load(HERE / "format-1-deal.ft")
    assert (game.deal, game.step) == (27, 2)
    assert game.moves == ("draw", "5-2", "3-2", "5-8", "9-8", "w-1")
    assert game.tags == {
        "Title": 'Førti røvere: a "quick" space',
        "Folder": "C:\\games\nsecond line",
    }
    assert game.redo()
    assert game.step == 4
    assert game.comment == "Two cards go on the six, and one {more}.\nA second line."
    game.step = 0
    assert game.comment == "The start."
    game.redo()
    assert game.variations == ["3-5", "7-5"]
    game.play("3-5")
    assert (game.comment, game.variations) == (" Too soon.", ["w-1"])
    assert game.moves == ("draw", "3-5", "draw", "draw")


def test_the_sample_of_a_position():
    game = Game.load(HERE / "format-1-position.ft")
    tableau = [["KS", "TH"], ["JH"], *[[]] * 7, ["QH", "KH"]]
    foundations = {"C": (13, 13), "S": (13, 11), "H": (13, 9), "D": (13, 11)}
    assert game.start == Position(tableau, ["QS"], ["KD", "QD"], foundations)
    assert (game.deal, game.step, game.position.waste) == (None, 5, ("KD",))


def test_the_sample_with_marks():
    game = Game.load(HERE / "format-2.ft")
    assert (game.moves, game.step) == (("draw", "5-2", "3-2"), 2)
    assert (game.marks, game.comment) == ("3-2 5:1 w-f", "Now <3-2> follows.")
    game.step = 0
    assert (game.marks, game.comment) == ("draw AS f3", "")
    game.play("draw draw")
    assert game.marks == "w stock"


def test_the_samples_with_rules():
    game = Game.load(HERE / "format-2-deal.ft")
    assert (game.rules, game.deal, game.step) == (Rules(runs=True), 27, 5)
    game = Game.load(HERE / "format-2-position.ft")
    assert (game.rules, game.marks) == (Rules(11, 5, runs=True, aces_home=True), "11:1-2")
    assert (game.position.pile("1"), game.position.pile("11")) == (("QS", "JS"), ("KH", "QH"))


def test_a_loaded_game_keeps_format_1_while_it_has_no_marks():
    game = Game.from_text('[Format "ft 1"] [Deal "27"]')
    game.play("draw 5-2")
    plain = game.copy().to_text()
    assert plain.startswith('[Format "ft 1"]')
    game.marks = "3-2"
    assert game.to_text() == plain.replace("ft 1", "ft 2").replace("5-2", "5-2 <3-2>")
    game.step = 1
    game.play("draw")
    assert "ft 2" in game.to_text()
    game.prune()
    assert "ft 1" in game.to_text()


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ('[Deal "27"]', 3),
        ('[Format "ft 1"] [Deal "lucas 27"]', 2),
        ('[Format "ft 1"] [Deal "27"] @SOLVER draw', 3),
    ],
)
def test_a_record_with_no_format_or_too_old_a_one_gets_one_that_holds_it(text, number):
    assert Game.from_text(text).to_text().startswith(f'[Format "ft {number}"]')


def test_the_sample_with_authors():
    game = Game.load(HERE / "format-3.ft")
    assert game.authors == ("player", "hint", "hint", "player", "strategy", "strategy")
    game.step = 1
    game.play("3-5+draw+draw")
    assert game.authors == ("player", "solver", "solver", "player")
    assert game.actions == (("draw",), ("3-5", "draw"), ("draw",))
