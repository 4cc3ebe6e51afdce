"""A game's cursor, actions, variations, comments, tags and listeners."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings

from ft_widget import Game, GameError, IllegalMove, InvalidNotation, Move, Position
from ft_widget.engine import read_steps
from tests.games import WON, change, changes, shuttle, starts, whole


@pytest.fixture
def game():
    game = Game(27)
    game.play("draw 5-2+3-2+5-8 9-8")
    return game


def script(game):
    return " ".join(game.to_text().partition("\n\n")[2].split())


def test_a_start_is_a_deal_or_a_position():
    position = Position.from_deal(27)
    assert (Game(27).start, Game(position=position).deal) == (position, None)
    assert len({Game().deal for _ in range(5)}) > 1
    with pytest.raises(GameError, match="not from both"):
        Game(27, position=position)
    with pytest.raises(TypeError, match="must be a Position"):
        Game(position=27)
    with pytest.raises(GameError, match="from_link"):
        Game(Game(27).to_link("https://example.org"))


def test_undo_and_redo_go_by_actions_and_delete_nothing(game):
    moves = game.moves
    assert [(game.undo(), game.step) for _ in range(4)] == [(1, 4), (1, 1), (1, 0), (0, 0)]
    assert (game.position, game.moves) == (game.start, moves)
    assert [(game.redo(), game.step) for _ in range(4)] == [(1, 1), (1, 4), (1, 5), (0, 5)]


@pytest.mark.parametrize(("skip", "step"), [(Game.undo, 1), (Game.redo, 4)])
def test_from_inside_an_action_they_go_to_its_ends(game, skip, step):
    game.step = 3
    skip(game)
    assert game.step == step


def test_position_status_and_comment_follow_the_cursor():
    game = Game(27)
    game.play(WON[27])
    game.comment = "Done"
    assert (game.status, game.legal_moves()) == ("won", [])
    game.step = np.int64(2)
    assert (game.status, game.comment, type(game.step)) == ("playing", "", int)
    assert game.position == game.start.after("draw 5-2")


@pytest.mark.parametrize(
    "step",
    [-1, 6, 10**5000, 1.0, "1", None, True, np.True_, np.arange(2)],
    ids=lambda value: type(value).__name__,
)
def test_a_bad_step(game, step):
    with pytest.raises(GameError, match="whole number from 0 to 5"):
        game.step = step


@pytest.mark.parametrize(
    "moves", ["draw 5-2", ["draw", Move("5-2")], ("", "draw 5-2"), iter(["draw", "5D-6D"])]
)
def test_play_takes_text_moves_and_iterables(moves):
    game = Game(27)
    game.play(moves)
    assert script(game) == "draw 5-2"
    assert all(isinstance(move, Move) for move in game.moves)


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ("3-5 1-2", IllegalMove),
        ("3-5+oops", InvalidNotation),
        (["3-5", 7], InvalidNotation),
        (None, InvalidNotation),
        (b"draw", InvalidNotation),
    ],
)
def test_play_is_all_or_none(game, moves, error):
    game.step = 1
    before = whole(game)
    with pytest.raises(error):
        game.play(moves)
    assert whole(game) == before


def test_the_next_move_of_the_line_keeps_the_moves_ahead(game):
    game.step = 0
    game.play("draw")
    assert (script(game), game.step, game.variations) == ("draw 5-2+3-2+5-8 9-8", 1, [])


def test_playing_known_moves_groups_them_anew(game):
    game.step = 0
    game.play("draw+5-2")
    assert script(game) == "draw+5-2 3-2+5-8 9-8"


def test_another_move_keeps_the_old_line_and_playing_it_returns(game):
    game.comment, game.step = "Old", 1
    game.play("3-5")
    assert script(game) == "draw 3-5 ( 5-2+3-2+5-8 9-8 {Old} )"
    game.undo()
    assert game.variations == ["5-2"]
    game.play("5-2+3-2+5-8")
    assert script(game) == "draw 5-2+3-2+5-8 ( 3-5 ) 9-8 {Old}"
    game.prune()
    assert (script(game), game.step) == ("draw 5-2+3-2+5-8 9-8 {Old}", 4)


def test_a_comment_or_a_branch_splits_an_action(game):
    game.step = 2
    game.comment = "Here"
    assert script(game) == "draw 5-2 {Here} 3-2+5-8 9-8"
    game.step = 3
    game.play("draw")
    assert script(game) == "draw 5-2 {Here} 3-2 draw ( 5-8 9-8 )"
    game.step = 1
    game.play("5-2+3-2+5-8")
    assert script(game) == "draw 5-2 {Here} 3-2 5-8 ( draw ) 9-8"


@pytest.mark.parametrize("comment", [None, 5, np.arange(2)], ids=lambda value: type(value).__name__)
def test_a_comment_is_text(game, comment):
    with pytest.raises(GameError, match="A comment must be text"):
        game.comment = comment


def test_a_variation_is_added_beside_the_line(game):
    for _ in range(2):
        assert game.add_variation(0, game.read_steps(0, "draw 5-2 7-2+draw draw"), "Better")
        assert script(game) == "draw 5-2 3-2+5-8 ( 7-2+draw {Better} draw ) 9-8"
    assert game.add_variation(2, game.read_steps(2, "7-2+draw"), "Safer")
    assert "{Better Safer}" in script(game)
    assert game.step == 5


@pytest.mark.parametrize(("step", "moves"), [(0, ""), (0, "draw 5-2"), (4, "9-8 draw"), (5, "w-1")])
def test_moves_that_never_part_from_the_line_are_no_variation(game, step, moves):
    before = whole(game)
    assert not game.add_variation(step, game.read_steps(step, moves), "Same")
    assert whole(game) == before


def test_branch_sets_line_and_cursor_as_one_change(game):
    seen = []
    game.listeners.append(lambda: seen.append((game.moves, game.step)))
    game.branch(1, read_steps(game.start.after("draw"), "3-5 draw"), 1)
    assert seen == [(("draw", "3-5", "draw"), 1)]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(starts, changes)
def test_the_line_is_always_the_moves_replayed(game, changes):
    for each in changes:
        change(game, *each)
        line = game.nodes
        assert game.moves == tuple(node.move for node in line[1:])
        assert game.position == game.start.after(game.moves[: game.step])
        assert all(a.children[0] is b and b.parent is a for a, b in pairwise(line))
        assert not line[-1].children


def test_tags(game):
    game.tags.update({"title": "Mine", "Class": "3B", "CLASS": "3C"})
    assert (game.tags, game.tags["class"]) == ({"Title": "Mine", "Class": "3C"}, "3C")
    assert 5 not in game.tags
    del game.tags["TITLE"]
    assert repr(game.tags) == "{'Class': '3C'}"
    with pytest.raises(KeyError, match="Title"):
        del game.tags["Title"]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("two words", "", "one word"),
        ("", "", "one word"),
        ("A\n", "", "one word"),
        (1, "", "one word"),
        ("DEAL", "5", "from the game itself"),
        ("Round", 5, "must be text"),
    ],
)
def test_a_tag_that_no_record_can_hold(game, name, value, cause):
    with pytest.raises(GameError, match=cause):
        game.tags[name] = value
    assert game.tags == {}


@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_whole_and_independent(game, duplicate):
    game.tags["Title"], game.comment, game.step = "Mine", "Here", 2
    game.add_variation(0, game.read_steps(0, "3-5"))
    heard = []
    game.listeners.append(lambda: heard.append(1))
    before, other = whole(game), duplicate(game)
    assert whole(other) == before
    other.play("7-2")
    other.tags["Title"] = other.comment = "Yours"
    other.prune()
    assert (whole(game), heard) == (before, [])


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_of_the_tags_is_a_plain_dict(game, duplicate):
    game.tags["Title"] = "Mine"
    tags = duplicate(game.tags)
    tags["Title"] = "Yours"
    assert (type(tags), game.tags) == (dict, {"Title": "Mine"})


def test_listeners_hear_each_change_once(game):
    heard = []
    game.listeners.append(lambda: heard.append(game.step))
    game.play("draw draw")
    game.undo()
    game.step = 0
    game.comment = game.tags["Title"] = "New"
    del game.tags["Title"]
    game.add_variation(0, game.read_steps(0, "3-5"))
    game.prune()
    assert heard == [7, 6, 0, 0, 0, 0, 0, 0]
    game.play("")
    game.undo()
    game.comment = "New"
    assert len(heard) == 8


def test_a_listener_that_raises_stops_neither_the_move_nor_the_others(game):
    heard = []
    game.listeners += [lambda: 1 / 0, lambda: heard.append(game.step), lambda: [][0]]
    with pytest.raises(ZeroDivisionError):
        game.play("draw")
    assert heard == [game.step] == [6]


def test_two_threads_may_play_and_write():
    game = shuttle()

    def play(moves):
        for _ in range(200):
            game.play(moves)
            game.to_text()

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, ["1-3+3-1", "2-4+4-2"]))
    assert Game.from_text(game.to_text()).step == game.step == 800


def test_a_game_shows_its_title_step_and_comment(game):
    game.tags["Title"], game.comment = "Mine", "Here"
    assert repr(game) == "<Game: Deal 27, step 5 of 5, playing>"
    assert "Mine · Deal 27, step 5 of 5, playing · Here" in str(game)


def test_lines_that_start_alike_keep_their_comments_apart():
    game = Game(27)
    game.play("draw draw")
    for _ in range(2):
        for line, comment in ("5-2 3-2 draw", "Better."), ("5-2 3-2 5-8", "Your try:"):
            game.add_variation(1, game.read_steps(1, line), comment)
    assert script(game) == "draw draw ( 5-2 {Better.} 3-2 draw ( 5-8 {Your try:} ) )"
