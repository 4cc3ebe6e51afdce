"""A player and a script do anything, in any order, on one autosave folder."""

import re
import shutil
import tempfile
from functools import cache
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import ft_widget as ft
from ft_widget.board.games import steps_of
from tests.board.page import Page
from tests.games import WON

picks = st.integers(0, 999)
ENDGAMES = [ft.puzzle(number).position for number in (1, 2)]


def pick(items, index):
    return items[index % len(items)]


def lines_of(game):
    """The moves from the start to each node."""
    start = game.nodes[0]
    lines = {start: ()}
    for node in start.descendants():
        lines[node] = (*lines[node.parent], node.move)
    return list(lines.values())


def without_step(game):
    return re.sub(r'\[Step "\d+"\]\n', "", game.to_text())


@cache
def saved_lines(record):
    game = ft.Game.from_text(record)
    return {(game.start, line) for line in lines_of(game)}


class Anything(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.folder, self.played = self.root / "0", set()
        self.open(deal=27)

    def open(self, **keywords):
        self.board = ft.Board(autosave=self.folder, **keywords)
        self.page, self.games = Page(self.board), self.board._state.games

    def teardown(self):
        self.board.close()
        shutil.rmtree(self.root)

    def facts(self):
        return without_step(self.board.game), self.board.statistics

    def look(self, do, **details):
        before = self.facts()
        self.page.send("poll")
        self.page.do(do, **details)
        assert self.facts() == before

    def act(self, do, **details):
        self.page.send("poll")
        self.page.do(do, **details)

    def play(self, do, moves):
        (self.look if self.games.side else self.act)(do, line=" ".join(moves))

    @rule(index=picks, do=st.sampled_from(["follow", "play on"]))
    def move(self, index, do):
        if moves := self.games.shown.legal_moves():
            self.play(do, [pick(moves, index)])

    @rule()
    def play_to_the_end(self):
        game = self.games.shown
        if game.deal == 27 and list(game.moves[: game.step]) == WON[27][: game.step]:
            self.play("follow", WON[27][game.step :])
        else:
            self.play("follow", ft.play_out(game.position, "greedy").moves)

    @rule(index=picks)
    def move_from_code(self, index):
        if moves := self.board.game.legal_moves():
            self.board.play(pick(moves, index))
            assert not self.games.side

    @rule(do=st.sampled_from(["undo", "redo", "back"]))
    def step(self, do):
        self.look(do)

    @rule(do=st.sampled_from(["seek", "watch"]), index=picks)
    def scrub(self, do, index):
        step = index % (self.games.shown.length + 1)
        self.look(do, step=step, interruptions=self.page.frame["interruptions"])

    @rule(index=picks)
    def read_a_variation(self, index):
        self.look("visit", step=0, line=" ".join(pick(lines_of(self.board.game), index)))

    @rule()
    def watch_a_demonstration(self):
        before, line = self.facts(), ft.play_out(self.games.shown.position, "greedy").moves
        self.games.demonstrate("solver", steps_of(self.games.played), line)
        assert self.facts() == before

    @precondition(lambda self: self.games.side)
    @rule(do=st.sampled_from(["keep", "keep variation"]))
    def keep(self, do):
        self.act(do)

    @rule(deal=st.sampled_from(["27", "5", "6"]))
    def type_a_deal(self, deal):
        self.act("deal", text=deal)

    @rule(start=st.sampled_from([27, *ENDGAMES]))
    def new_game(self, start):
        self.board.game = ft.Game(27) if start == 27 else ft.Game(position=start)

    @rule(index=picks)
    def paste_the_game_at_another_step(self, index):
        copy, statistics = self.board.game.copy(), self.board.statistics
        if copy.moves:
            copy.step = index % (len(copy.moves) + 1)
            self.act("load", text=copy.to_text())
            assert self.board.statistics == statistics

    @rule(index=picks)
    def paste_anothers_game(self, index):
        self.act("load", text=f'[Deal "190"] {" ".join(WON[190][: pick([1, 9, 999], index)])}')

    @rule(index=picks)
    def open_an_old_game(self, index):
        if rows := self.page.games:
            statistics = self.board.statistics
            self.act("open", text=pick(rows, index)["key"])
            assert self.board.statistics == statistics

    @rule(name=st.sampled_from(["four_color", "sound", "clock"]))
    def change_a_setting(self, name):
        self.board.set_state({name: not getattr(self.board, name)})

    @rule()
    def restart(self):
        def shown(board):
            return without_step(board.game), board.statistics, board.four_color, board.sound

        # A copy is as a killed kernel leaves it, and is new to this process.
        before, old = shown(self.board), self.board
        self.folder = shutil.copytree(self.folder, self.root / f"{int(self.folder.name) + 1}")
        old.close()
        self.open()
        assert shown(self.board) == before

    @invariant()
    def no_played_move_is_lost(self):
        game = self.board.game
        self.played |= {(game.start, line) for line in lines_of(game) if line}
        saved = (saved_lines(path.read_text("utf-8")) for path in self.folder.glob("*.ft"))
        assert self.played <= set().union(*saved)

    @invariant()
    def nothing_has_gone_wrong(self):
        message = self.page.frame["message"]
        assert not (message and message["tone"] == "error")
        assert not self.page.frame["notices"]


TestAnything = Anything.TestCase
TestAnything.settings = settings(
    max_examples=15, stateful_step_count=30, deadline=None, derandomize=True
)
