"""Playing and looking are kept apart: side games, and replays that Python follows."""

import pytest

import ft_widget as ft
from tests.board.page import Page
from tests.games import WON

WIN = WON[27]
RECORD = '[Deal "27"] draw 5-2 (draw {Too soon.} draw) 3-2'


def figures(board):
    return tuple(board.statistics[name] for name in ("played", "won", "assisted"))


@pytest.fixture
def shown(tmp_path):
    """A page that has watched "Show me" to its end."""
    page = Page(ft.Board(27, autosave=tmp_path))
    page.board.play(WIN[:150])
    page.do("solve", show=True)
    page.wait()
    for step in 151, 152, page.board._state.games.shown.length:
        page.send(page.watch(step))
    assert page.frame["status"] == "won"
    return page


@pytest.fixture
def reading():
    page = Page(ft.Board(ft.Game.from_text(RECORD)))
    page.do("visit", step=1, line="draw")
    return page


def test_show_me_leaves_the_game_its_traits_and_its_file(shown, tmp_path):
    board = shown.board
    assert (board.step, board.length, board.status) == (150, 150, "playing")
    assert (shown.state["step"], shown.frame["side"]["ownStep"]) == (150, 150)
    assert (ft.Game.load(tmp_path / "deal-27.ft").moves, figures(board)) == (board.moves, (0, 0, 0))
    shown.do("back")
    assert (shown.frame["side"], shown.frame["step"]) == (None, 150)
    board.play(WIN[150:])
    assert figures(board) == (1, 1, 0)


def test_a_solvers_line_that_is_made_ones_own_is_an_assisted_win(shown):
    shown.do("keep")
    assert (shown.board.status, figures(shown.board)) == ("won", (1, 0, 1))


def test_only_ones_own_line_past_the_last_move_is_kept_as_a_comment(shown):
    assert (shown.frame["side"]["wouldAdd"], shown.frame["side"]["helped"]) == (None, True)
    shown.do("seek", step=150)
    game = shown.board._state.games.shown
    game.play(next(move for move in game.legal_moves() if move != game.moves[150]))
    shown.send("poll")
    shown.do("keep variation")
    assert shown.board.game.comment.startswith("Your try: ")
    assert (shown.board.length, "as a comment" in shown.message) == (150, True)


def test_help_stays_with_moves_that_come_by_way_of_a_preview(shown):
    shown.do("seek", step=shown.frame["step"] - 5)
    shown.board.panel = "analysis"
    shown.wait(lambda: shown.state["_panel_data"].get("analysis", {}).get("plans"))
    shown.do("preview", line=shown.state["_panel_data"]["analysis"]["plans"][0]["line"])
    shown.do("keep")
    shown.board.play(ft.solve(shown.board.game).moves)
    assert (shown.board.status, shown.frame["assisted"]) == ("won", True)
    assert figures(shown.board) == figures(ft.Board(shown.board.game.copy())) == (1, 0, 1)


def test_a_plan_that_is_chosen_from_its_preview_is_played_where_it_was_analysed(reading):
    reading.board.panel = "analysis"
    reading.wait(lambda: reading.state["_panel_data"].get("analysis", {}).get("plans"))
    line, record = (
        reading.state["_panel_data"]["analysis"]["plans"][0]["line"],
        reading.state["_record"],
    )
    reading.do("preview", line=line)
    reading.do("choose", line=line)
    assert (reading.frame["step"], reading.state["_record"]) == (3 + line.count("+"), record)
    reading.board.close()


@pytest.mark.parametrize(("how", "expected"), [("follow", (1, 1, 0)), ("play on", (1, 0, 1))])
@pytest.mark.parametrize("on_the_side", [False, True])
def test_a_hint_that_is_played_is_no_help_but_playing_on_is(how, expected, on_the_side):
    page = Page(ft.Board(ft.Game.from_text('[Deal "27"] 3-5 (draw)')))
    page.do("visit", step=0, line="draw" if on_the_side else "")
    page.do(how, line=" ".join(WIN[on_the_side:]))
    page.do("keep")
    assert figures(page.board) == expected


def test_a_variation_is_read_in_a_list_that_holds_still(reading):
    own = Page(ft.Board(ft.Game.from_text(RECORD))).state
    assert (reading.frame["side"]["title"], reading.frame["step"]) == ("A variation", 2)
    assert reading.state["_game_data"]["tokens"] == own["_game_data"]["tokens"]
    assert reading.state["_record"] == reading.board.game.to_text() == own["_record"]
    reading.do("visit", step=1, line="5-2")
    assert (reading.frame["side"], reading.board.step) == (None, 2)


def test_a_try_is_kept_as_a_labelled_variation(reading):
    reading.send(reading.drop("3", "5"))
    assert (reading.frame["side"]["title"], reading.board.length) == ("Your try", 3)
    reading.do("keep variation")
    assert reading.board.moves == ("draw", "5-2", "3-2")
    assert "( 3-5" in reading.board.game.to_text()
    assert "Your try" in reading.board.game.to_text()


def test_a_comment_on_a_variation_is_kept_and_leaves_it_open(reading):
    reading.do("comment", game=reading.frame["game"], line="draw draw", text="Far too soon.")
    assert reading.frame["side"]
    assert "{Far too soon.}" in reading.board.game.to_text()


FROM_CODE = {
    "hint": lambda board: board.hint("greedy"),
    "play": lambda board: board.play("draw"),
    "the same step": lambda board: setattr(board, "step", board.step),
    "the game's step": lambda board: setattr(board.game, "step", board.step),
    "the same deal": lambda board: setattr(board, "deal", 27),
    "undo": lambda board: board.undo(),
    "redo": lambda board: board.redo(),
    "comment": lambda board: setattr(board.game, "comment", "!"),
}


@pytest.mark.parametrize("name", FROM_CODE)
def test_code_closes_a_side_game(reading, name):
    FROM_CODE[name](reading.board)
    assert (reading.frame["side"], reading.frame["step"]) == (None, reading.board.step)


@pytest.mark.parametrize("heard", [0, 2])
@pytest.mark.parametrize("name", FROM_CODE)
def test_python_follows_a_replay_until_code_stops_it(name, heard):
    page, steps = Page(ft.Board(ft.Game.from_text(RECORD))), []
    page.board.replay()
    page.board.observe(lambda change: steps.append(change.new), "step")
    for step in range(1, heard + 1):
        page.send(page.watch(step))
    assert steps == [1, 2][:heard]
    late = page.watch(3)
    FROM_CODE[name](page.board)
    step = page.board.step
    assert page.frame["interruptions"] > late["interruptions"]
    assert not page.frame["replay"]
    page.send(late)
    assert (page.board.step, page.refusal) == (step, None)


def test_an_observer_that_writes_the_step_back_does_not_stop_a_replay():
    page = Page(ft.Board(ft.Game.from_text(RECORD)))
    page.board.observe(lambda change: setattr(page.board, "step", change.new), "step")
    page.send(watch := page.watch(1))
    assert page.frame["author"] == page.name
    assert page.frame["interruptions"] == watch["interruptions"]
