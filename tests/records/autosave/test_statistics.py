"""What counts as played and won."""

import shutil

import pytest

from ft_widget import Game, Rules
from ft_widget.records.autosave.statistics import statistics_of
from tests.games import WON
from tests.tables import reference

LOST = next(
    case
    for case in reference("games")
    if Game(case["number"]).start.after(case["moves"]).status in ("lost", "stuck")
)


def unassisted(statistics):
    assert statistics.pop("assisted") == 0
    return tuple(statistics.values())


def score(player):
    return unassisted(player.autosave.statistics(Rules()))


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ("", (0, 0, 0, 0, 0)),
        ("--", (2, 0, 0, 0, 0)),
        ("www-w", (5, 4, 0.8, 1, 3)),
        ("-ww-", (4, 2, 0.5, 0, 2)),
    ],
)
def test_rate_and_streaks(games, expected):
    outcomes = ["won" if game == "w" else "lost" for game in games]
    assert unassisted(statistics_of([*outcomes, "playing"])) == expected


def test_the_game_in_progress_counts_only_once_it_is_left(player):
    player.play(27, WON[27])
    left = player.play(5, "draw")
    assert score(player) == (1, 1, 1, 1, 1)
    player.take(Game(1))
    assert score(player) == (2, 1, 0.5, 0, 1)
    player.play(190, WON[190])
    assert score(player) == (3, 2, 2 / 3, 1, 1)
    left.play("draw")
    assert score(player) == (2, 2, 1, 2, 2)


def test_a_loss_stands_until_a_new_move_is_made(player, visit):
    game = player.play(LOST["number"], LOST["moves"])
    assert score(player) == (1, 0, 0, 0, 0)
    game.step = 0
    game.play(LOST["moves"][:3])
    assert score(player) == score(visit()) == (1, 0, 0, 0, 0)
    game.play(next(move for move in game.legal_moves() if move != LOST["moves"][3]))
    assert score(player)[0] == 0


def test_a_win_stays_a_win(player, visit):
    player.play(27, WON[27]).undo()
    game = visit().resume()
    game.step = 0
    game.play("3-5")
    game.prune()
    assert score(player) == (1, 1, 1, 1, 1)


def test_a_game_that_is_left_with_only_finish_to_go_is_won(player):
    player.play(27, WON[27][:-5])
    assert score(player)[0] == 0
    player.take(Game(5))
    assert score(player) == (1, 1, 1, 1, 1)


def test_a_win_with_help_counts_apart_and_later_help_does_not_spoil_one(player, visit):
    own, helped = player.play(27, WON[27]), player.play(190, WON[190][:1])
    helped.play(WON[190][1], by="solver")
    helped.play(WON[190][2:])
    own.step = 0
    own.play("3-5", by="strategy")
    assert tuple(visit().autosave.statistics(Rules()).values()) == (2, 1, 1, 0.5, 0, 1)


def test_a_copy_of_a_game_is_the_same_game(player, folder):
    game = player.play(27, WON[27])
    game.save(folder / "saved.ft")
    for step in 3, 9:
        (copy := game.copy()).step = step
        player.take(copy)
    (commented := game.copy()).comment = "Mine"
    player.take(commented).step = 0
    commented.play("3-5")
    assert score(player) == (1, 1, 1, 1, 1)
    assert sum("Mine" in path.read_text() for path in folder.glob("*.ft")) == 1


def test_looking_through_an_old_game_does_not_move_it(player):
    old = player.play(27, WON[27])
    player.play(5, "draw")
    old.undo()
    assert score(player) == (1, 1, 1, 1, 1)


def test_a_game_in_two_files_counts_once_and_a_deal_played_twice_twice(player, visit, folder):
    first = player.play(27, WON[27][:9])
    visit().resume().play("draw")
    first.play(WON[27][9:])
    shutil.copy(folder / "deal-27.ft", folder / "copy.ft")
    assert score(player) == (1, 1, 1, 1, 1)
    player.play(27, WON[27])
    assert score(player) == (2, 2, 1, 2, 2)


def test_records_that_are_put_there_edited_or_removed(player, folder):
    player.play(27, WON[27][:-1])
    with (folder / "deal-27.ft").open("a") as file:
        file.write(WON[27][-1])
    (folder / "won.ft").write_text(f'[Deal "190"] [Step "0"] {" ".join(WON[190])}')
    (folder / "opening.ft").write_text('[Deal "5"] draw')
    (folder / "broken.ft").write_text("?")
    assert score(player) == (2, 2, 1, 2, 2)
    (folder / "won.ft").unlink()
    assert score(player) == (1, 1, 1, 1, 1)
