"""A reader refuses a record past a limit, and a Game refuses the change that would make one."""

import copy
from itertools import accumulate, cycle

import pytest
from hypothesis import given, settings

from ft_widget import Game, GameError, InvalidRecord
from ft_widget.engine import limits
from tests.games import change, changes, shuttle, whole

START = shuttle().to_text()


@pytest.fixture
def lower(monkeypatch):
    return lambda name, most: monkeypatch.setattr(
        limits, name, getattr(limits, name)._replace(most=most)
    )


def refused(game, cause, change):
    before = whole(game)
    with pytest.raises(GameError, match=cause):
        change()
    assert whole(game) == before == whole(Game.from_text(game.to_text()))


def nesting(game):
    marks = (item for item in game.nodes[0].walk() if isinstance(item, str))
    return max(accumulate(1 if mark == "(" else -1 for mark in marks), default=0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: "1-f " * 100_001, "100,000 moves"),  # illegal too, which is never reached
        (lambda: "1-3 (" * 1_001, "1,000 variations inside each other"),
        (lambda: "{" + "x" * 1_000_001 + "}", "1,000,000 characters of comments"),
        (lambda: "<1 2 3 4 5>" * 111_112, "1,000,000 characters of comments"),
        (lambda: '[A "' + "x" * 100_000 + '"]', "100,000 characters of tags"),
        (lambda: " " * 16_000_000, "16,000,000 characters"),
    ],
)
def test_a_record_past_a_limit_is_refused(text, cause):
    with pytest.raises(InvalidRecord, match=f"at most {cause}"):
        Game.from_text(START + text())


def test_empty_brackets_and_large_files_are_limited_too(lower, tmp_path):
    lower("BRACKETS", 20)
    with pytest.raises(InvalidRecord, match="Line 3: A record holds at most 20 tags, comments"):
        Game.from_text(START + "1-3" + "(){}" * 7)
    lower("SIZE", 70_000)
    (tmp_path / "large.ft").write_text(START + " " * 200_000)
    with pytest.raises(InvalidRecord, match="at most 70,000 characters"):
        Game.load(tmp_path / "large.ft")


def test_the_largest_game_is_within_the_readers_own_limits():
    moves, tags = limits.MOVES.most, limits.TAGS.most
    assert moves * len(["(", "{}", ")"]) + tags + 10 < limits.BRACKETS.most
    longest_line, escape = len("\n" + "  " * 8 + "( 10-f {} )"), len(r"\u0000")
    size = moves * longest_line + escape * (limits.COMMENTS.most + tags) + tags * len('[ ""]\n')
    assert size + 1_000 < limits.SIZE.most


def test_moves_count_in_variations_too(lower):
    lower("MOVES", 5)
    game = shuttle()
    game.play("1-3 3-1 1-3")
    game.step = 0
    refused(game, "5 moves", lambda: game.play("1-4 4-1 1-4"))
    refused(game, "5 moves", lambda: game.add_variation(0, game.read_steps(0, "1-4 4-1 1-4")))
    refused(game, "5 moves", lambda: game.play(cycle(["1-3", "3-1"])))
    game.play("1-4 4-1")
    game.step = 0
    game.play("1-3 3-1")  # known moves cost nothing
    game.prune()
    game.play("1-5 5-1")
    refused(game.copy(), "5 moves", lambda: game.copy().play("1-3"))


def test_comments_and_tags(lower):
    lower("COMMENTS", 10)
    game = shuttle()
    game.comment = "x" * 10
    game.comment = "y" * 6
    game.play("1-3")
    refused(game, "10 characters of comments", lambda: setattr(game, "comment", "z" * 5))
    refused(
        game,
        "10 characters of comments",
        lambda: game.add_variation(0, game.read_steps(0, "1-4"), "z" * 5),
    )
    game.tags["A"] = "x" * 99_999
    refused(game, "100,000 characters of tags", lambda: game.tags.update(B=""))
    del game.tags["a"]
    game.tags["B"] = ""


def test_the_deepest_game_needs_no_recursion():
    game = shuttle()
    game.play("1-3 3-1 " * 501)
    for step in range(1_000, 0, -1):
        game.step = step
        game.play("2-4")
    assert nesting(game) == 1_000
    game.step = 0
    refused(game, "1,000 variations inside each other", lambda: game.play("2-4"))
    assert whole(copy.deepcopy(game)) == whole(game.copy()) == whole(game)
    game.prune()
    game.play("2-4")


@settings(max_examples=100, deadline=None, derandomize=True)
@given(changes, changes)
def test_a_change_is_refused_exactly_when_it_would_nest_too_deeply(first, second):
    game = Game(27)
    for each in first + second:
        free = game.copy()
        change(free, *each)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(limits, "NESTING", limits.NESTING._replace(most=1))
            if nesting(free) > 1:
                refused(game, "inside each other", lambda: change(game, *each))  # noqa: B023
                game = Game.from_text(game.to_text())
            else:
                change(game, *each)
                assert whole(game) == whole(free)


def test_variations_that_merge_into_deeper_ones_are_refused(lower):
    lower("NESTING", 1)
    with pytest.raises(InvalidRecord, match="inside each other"):
        Game.from_text(START + "1-3 ( 1-4 4-1 ) ( 1-4 4-5 )")


@pytest.mark.parametrize("twin", [lambda game: game, Game.copy, copy.deepcopy])
def test_added_variations_count_towards_the_nesting(lower, twin):
    lower("NESTING", 2)
    game = shuttle()
    game.play("1-3 3-1")
    for moves in ("3-4 4-1", "3-4 4-5 5-1"):
        game.add_variation(1, game.read_steps(1, moves))
    game = twin(game)
    game.step = 0
    refused(
        game, "inside each other", lambda: game.add_variation(1, game.read_steps(1, "3-4 4-5 5-6"))
    )
    refused(game, "inside each other", lambda: game.play("1-4"))
