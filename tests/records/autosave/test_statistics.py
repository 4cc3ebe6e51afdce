"""What counts as played and won."""

import shutil

import pytest

from ft_widget import Game
from ft_widget.records.autosave.statistics import statistics_of
from tests.games import WON
from tests.tables import reference

LOST = next(
    case
    for case in reference("games")
    if Game(case["number"]).start.after(case["moves"]).status in ("lost", "stuck")
)


def score(player):
    return tuple(player.autosave.statistics().values())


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
    assert tuple(statistics_of([game == "w" for game in games]).values()) == expected


def test_the_game_in_progress_counts_only_once_it_is_left(player):
    player.play(27, WON[27])
    left = player.play(5, "draw")
    assert score(player) == (1, 1, 1, 1, 1)
    player.play(190, WON[190])
    assert score(player) == (3, 2, 2 / 3, 1, 1)
    left.play("draw")
    assert score(player) == (2, 2, 1, 2, 2)


def test_a_loss_counts_at_once_and_can_be_undone(player):
    game = player.play(LOST["number"], LOST["moves"])
    assert score(player) == (1, 0, 0, 0, 0)
    game.step = 0
    assert score(player)[0] == 0


def test_a_win_stays_a_win(player, visit):
    player.play(27, WON[27]).undo()
    game = visit().resume()
    game.step = 0
    game.play("3-5")
    game.prune()
    assert score(player) == (1, 1, 1, 1, 1)


def test_a_winning_line_that_was_only_shown_is_no_win(player):
    shown = Game(27)
    shown.play(WON[27])
    shown.step = 1
    player.take(shown)
    player.play(5, "draw")
    assert score(player) == (1, 0, 0, 0, 0)


def test_looking_through_an_old_game_does_not_move_it(player):
    old = player.play(27, WON[27])
    player.play(5, "draw")
    old.undo()
    assert score(player) == (2, 1, 0.5, 0, 1)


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
