"""One record for each game, and carrying on from it."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings

from ft_widget import Game, Rules
from ft_widget.engine import Tree
from ft_widget.records import MyGames, files
from tests.games import WON, games, shuttle, whole


def names(folder):
    return sorted(path.name for path in folder.glob("*.ft"))


def test_no_record_is_written_before_there_is_something_to_keep(player, folder):
    game = player.take(Game(27))
    assert (player.autosave.resume(27), player.autosave.statistics(Rules())["played"]) == (None, 0)
    assert (names(folder), player.told()) == ([], "")
    game.comment = "Looks hard"
    assert player.autosave.resume(27).comment == "Looks hard"


def test_the_file_follows_every_move_and_the_cursor_is_kept_beside_it(player, visit, folder):
    game = player.take(Game(27))
    for move in WON[27][:5]:
        game.play(move)
        assert Game.load(folder / "deal-27.ft").moves == game.moves
    record = (folder / "deal-27.ft").read_bytes()
    for change in game.undo, game.undo, game.redo, game.redo:
        change()
        assert (visit().resume().step, (folder / "deal-27.ft").read_bytes()) == (game.step, record)
    assert (names(folder), game.tags, player.told()) == (["deal-27.ft"], {}, "")


@settings(max_examples=25, deadline=None, derandomize=True)
@given(games())
def test_any_game_is_resumed_unchanged(tmp_path_factory, game):
    game.tags["Title"] = "Kept even with no move"
    autosave = MyGames(folder := tmp_path_factory.mktemp("games"))
    autosave.take(game)
    autosave.flush()
    assert whole(MyGames(folder).resume(None)) == whole(game)


def test_the_game_last_played_or_a_deals_own(player, visit, folder):
    first = player.play(27, "draw")
    player.play(5, "draw draw")
    assert visit().resume().deal == 5
    first.play("5-2")
    tomorrow = visit()
    assert tomorrow.autosave.resume(None).moves == ("draw", "5-2")
    assert not tomorrow.told()
    assert tomorrow.autosave.resume(6) is None
    assert (tomorrow.resume(5).step, names(folder)) == (2, ["deal-27.ft", "deal-5.ft"])


def test_two_boards_taking_turns(player, visit):
    games = [player.play(1, "draw"), visit().play(2, "draw")]
    for game in games * 3:
        game.play("draw")
        assert visit().resume().deal == game.deal


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_the_order_survives_a_copy(player, visit, folder, tmp_path, newline):
    for deal in (3, 9, 5):
        player.play(deal, "draw")
    copy = shutil.copytree(folder, tmp_path / "copy")
    for age, path in enumerate(sorted(copy.iterdir())):
        path.write_bytes(path.read_bytes().replace(b"\n", newline))
        os.utime(path, (age, age))
    game = visit(copy).resume()
    game.play("draw")
    assert (game.deal, names(copy)) == (5, names(folder))


def test_a_deal_played_again_gets_a_file_of_its_own(player, folder):
    for moves in ("draw", "draw", "3-5"):
        player.play(27, moves)
    assert names(folder) == ["deal-27-2.ft", "deal-27-3.ft", "deal-27.ft"]
    assert player.resume(27).moves == ("3-5",)


def test_set_positions(player, folder):
    for moves in ("1-3", "1-4"):
        player.take(shuttle()).play(moves)
    assert (names(folder), player.resume().moves) == (["position-2.ft", "position.ft"], ("1-4",))


def test_a_pasted_game_that_is_here_already_is_not_kept_twice(player, folder):
    text = player.play(27, "draw").to_text()
    player.take(Game.from_text(text))
    player.take(Game.load(folder / "deal-27.ft")).play("5-2")
    assert names(folder) == ["deal-27.ft"]
    assert Game.load(folder / "deal-27.ft").moves == ("draw", "5-2")
    player.take(Game.from_text(text), pasted=True)
    assert names(folder) == ["deal-27-2.ft", "deal-27.ft"]


def test_a_game_in_an_older_format_is_the_same_game(player, folder):
    player.take(Game.from_text('[Format "ft 1"] [Deal "27"] draw'))
    player.resume().play("5-2")
    assert (folder / "deal-27.ft").read_text().startswith('[Format "ft 1"]')
    player.take(Game.from_text('[Deal "27"] draw 5-2'))
    assert names(folder) == ["deal-27.ft"]


def test_plain_records_are_not_replayed_until_they_are_counted(player, folder, monkeypatch):
    folder.mkdir(parents=True)
    for deal in range(1, 21):
        (folder / f"{deal}.ft").write_text(f'[Deal "{deal}"] draw')
    finish, replayed = Tree.finish_building, []
    monkeypatch.setattr(Tree, "finish_building", lambda tree: replayed.append(tree) or finish(tree))
    player.resume().play("draw")
    with player.autosave.listing(seconds=-1) as hurried:
        assert (len(replayed), hurried.complete) == (1, False)
    with player.autosave.listing() as listing:
        assert (len({row.deal for row in listing.rows()}), listing.complete) == (20, True)


def test_one_game_on_two_boards_has_one_file(player, visit, folder):
    other = visit()
    game = other.take(player.take(Game(27)))
    game.play("draw")
    game.play("5-2")
    assert (names(folder), player.told(), other.told()) == (["deal-27.ft"], "", "")


def test_the_folder_stays_the_same_when_the_working_folder_changes(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player = visit("games")
    monkeypatch.chdir(tmp_path.parent)
    player.play(27, "draw")
    assert names(tmp_path / "games") == ["deal-27.ft"]


def test_only_the_resumed_record_is_replayed(player, visit, folder, tmp_path, monkeypatch):
    for deal in range(1, 6):
        player.play(deal, "draw")
    tomorrow, finish, replayed = (
        visit(shutil.copytree(folder, tmp_path / "copy")),
        Tree.finish_building,
        [],
    )
    monkeypatch.setattr(Tree, "finish_building", lambda tree: replayed.append(tree) or finish(tree))
    assert (tomorrow.resume().deal, tomorrow.autosave.statistics(Rules())["played"]) == (5, 4)
    assert len(replayed) == 1


def test_only_a_long_loop_does_not_wait_for_the_disk(player, monkeypatch):
    waits, clock = [], [1.0]
    monkeypatch.setattr(files, "_sync_file", waits.append)
    monkeypatch.setattr(files, "_sync_folder", lambda _: None)
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    game = player.take(shuttle())
    for move in ["1-3", "3-1"] * 60:
        game.play(move)
    assert (len(waits), player.resume().step) == (100, 120)
    clock[0] += 1
    game.play("1-3")
    assert len(waits) == 101


def test_only_flush_writes(folder):
    def contents():
        return {path.name: path.read_bytes() for path in folder.glob("*")}

    autosave, first = MyGames(folder), Game(27)
    autosave.take(first)
    first.play("draw")
    autosave.update(first)
    autosave.remember("speed", 2)
    autosave.take(pasted := Game.from_text('[Deal "5"] draw'), pasted=True)
    autosave.clock(pasted, 9, saved=True)
    assert not folder.exists()
    autosave.flush()
    before = contents()
    assert sorted(before) == [".board.json", "deal-27.ft", "deal-5.ft"]
    autosave.take(Game(6))
    assert contents() == before
    autosave.flush()
    assert MyGames(folder).statistics(Rules())["played"] == 1


def test_flush_writes_the_last_update_while_another_thread_changes_the_game(folder):
    autosave, game = MyGames(folder), Game.from_text('[Deal "27"] draw')
    autosave.take(game)
    with ThreadPoolExecutor(1) as other_thread, game.lock:
        game.play("5-2")
        game.tags["A"] = "x" * 99_990  # too much for autosave, if flush were to look
        other_thread.submit(autosave.flush).result(timeout=60)
    saved = Game.load(folder / "deal-27.ft")
    assert (saved.moves, "A" in saved.tags, autosave.notices.current) == (("draw",), False, [])


NO_LOCKS = """
import sys, types
sys.modules["fcntl"] = {fcntl}
from ft_widget import Game
from ft_widget.records import MyGames
autosave = MyGames(sys.argv[1])
autosave.take(Game.from_text('[Deal "27"] draw'))
autosave.flush()
print(*autosave.notices.current, *autosave.resume().moves)
"""


@pytest.mark.parametrize("fcntl", ["None", "types.ModuleType('')"], ids=["Pyodide", "JupyterLite"])
def test_it_works_with_no_file_locks(folder, tmp_path, monkeypatch, fcntl):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # a browser has no lock files of other processes
    command = [sys.executable, "-c", NO_LOCKS.format(fcntl=fcntl), folder]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.stderr, done.stdout) == ("", "draw\n")


def test_an_untouched_deal_comes_back_with_the_settings(player, folder):
    player.take(Game(27))
    player.autosave.remember("speed", 2)
    player.autosave.flush()
    tomorrow = MyGames(folder)
    game = tomorrow.resume()
    assert (game.deal, tomorrow.settings()["speed"]) == (27, 2)
    assert names(folder) == []


def test_with_no_folder_games_are_listed_but_nothing_is_resumed(visit):
    player = visit(None)
    first = player.play(27, "draw")
    player.play(5, "draw")
    player.autosave.remember("speed", 2)
    with player.autosave.listing() as listing:
        rows = list(listing.rows())
    assert [(row.deal, row.outcome) for row in rows] == [(5, "playing"), (27, "left")]
    assert (len(listing), player.autosave.open(rows[1].key)) == (2, first)
    assert (player.autosave.resume(), player.autosave.settings()) == (None, {})


def test_games_are_found_by_deal_and_by_whose_they_are(player):
    def deals(games):
        return [game.deal for game in games]

    for deal in (3, 9, 5, 7):
        player.take(Game(deal)).play("draw", by={9: "strategy", 5: "hint"}.get(deal, "player"))
    assert deals(player.autosave.games_of({5, 9, 11})) == [9, 5]
    records = player.autosave.own_records()
    assert deals(player.autosave.own_game(it)[0] for it in records) == [3, 5, 7]
    assert [it.in_hand for it in records] == [False, False, True]
