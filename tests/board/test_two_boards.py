"""Two boards in two kernels share a folder, and do what a small model says that they will.

For a long run, set FT_EXAMPLES to a large number.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count, groupby
from pathlib import Path

import psutil
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import ft_widget as ft
from ft_widget.board.games import steps_of
from ft_widget.engine import finish
from ft_widget.records.autosave import folder, holders, my_games, notebooks
from tests.board.page import Page

STARTS = [ft.puzzle(number).position for number in (1, 2)]
sides, picks = st.integers(0, 1), st.integers(0, 99)


def pick(items, index):
    return items[index % len(items)]


@cache
def to_the_end(position, *, win):
    return ft.solve(position, 2000).moves if win else ft.play_out(position, "greedy").moves


def authors_in(game):
    """Who made each move of the tree, by the moves that lead to it."""
    start = game.nodes[0]
    return {node.moves_since(start): node.by for node in start.descendants()}


@cache
def read(text):
    game = ft.Game.from_text(text)
    return game.start, authors_in(game), game.moves, game.nodes[0].comment


@dataclass(frozen=True)
class Record:
    """The model of a file, and of a board's copy of it."""

    start: ft.Position
    authors: dict = field(default_factory=dict)
    line: tuple = ()
    comment: str = ""
    game: int = 0
    played: int = 0
    result: str = "new"
    helped: bool = False
    is_players: bool = False

    @property
    def content(self):
        return self.start, self.authors, self.line, self.comment

    @property
    def line_by(self):
        return [self.authors[self.line[:end]] for end in range(1, len(self.line) + 1)]

    def has_line_of(self, other):
        is_end = other.line in self.authors and all(it[:-1] != other.line for it in self.authors)
        return is_end and replace(self, line=other.line).line_by == other.line_by

    def judged(self):
        end, by = self.start.after(self.line), set(self.line_by)
        result = {"stuck": "lost"}.get(end.status, "finish" if finish(end) else end.status)
        helped = bool(by & {"solver", "strategy"})
        if self.result == "won" and self.is_players and (helped or result != "won"):
            return self
        is_players = self.is_players or bool(by & {"player", "hint"})
        return replace(self, result=result, helped=helped, is_players=is_players)


@dataclass
class Kernel:
    name: str
    process: int
    page: Page = None
    record: Record = None
    file: str = ""
    seen: Record = None  # as the file was when this kernel last read or wrote it
    last_game: int = 0  # the one that it opened with, or last moved in

    @property
    def game(self):
        return self.page.board.game

    @property
    def games(self):
        return self.page.board._state.games

    @property
    def saved_as(self):
        return self.games.my_games.entry(self.game).name


class Killed(BaseException):
    pass


class TwoBoards(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.patch = Path(tempfile.mkdtemp()), pytest.MonkeyPatch()
        self.numbers, self.kernels, self.texts = count(1), [], []
        self.files, self.holds, self.bookmarks = {}, set(), {}
        for module in holders, my_games, notebooks:
            self.patch.setattr(module, "this_process", lambda: self.active.process)
        self.patch.setattr(psutil, "pid_exists", self.is_running)

    def teardown(self):
        for kernel in self.kernels:
            kernel.page.board.close()
        self.patch.undo()
        shutil.rmtree(self.folder)

    # The model

    def is_running(self, process):
        return any(kernel.process == process for kernel in self.kernels)

    def store(self, kernel, record):
        """A change goes in the kernel's own file, unless that has changed: then in a new one."""
        file = kernel.saved_as
        is_current = kernel.file and self.files[kernel.file] == kernel.seen
        assert file == kernel.file if is_current else file not in self.files
        record = replace(record, game=record.game or next(self.numbers))
        kernel.file = file
        kernel.record = kernel.seen = self.files[file] = record
        self.texts.append((kernel.game.to_text(), record))

    def hold(self, kernel, game, *, is_new):
        """A kernel holds one game. It also lets go of what its notebook's dead kernels held."""

        def stays(held, name, process):
            if self.is_running(process):
                return process != kernel.process
            is_left = name == kernel.name and (name or is_new or held == kernel.last_game)
            return held != game and not is_left

        self.holds = {hold for hold in self.holds if stays(*hold)}
        self.holds |= {(game, kernel.name, kernel.process)} if game else set()
        kernel.last_game = game

    def choose(self, kernel):
        self.bookmarks[kernel.name] = kernel.file or kernel.record, kernel.process

    def show(self, kernel, file):
        kernel.file, kernel.record, kernel.seen = file, self.files[file], self.files[file]

    def moved(self, kernel, before, moves, by):
        old, line = kernel.record, (*before, *moves)
        new = {line[:end]: by for end in range(len(before) + 1, len(line) + 1)}
        if kernel.game.moves != old.line:
            record = replace(old, authors=new | old.authors, line=kernel.game.moves)
            self.store(kernel, replace(record, played=next(self.numbers)).judged())
            self.hold(kernel, kernel.record.game, is_new=not old.played)
            self.choose(kernel)
            self.bookmarks.pop("", None)

    def outcome(self, records):
        if not (records := [it for it in records if it.is_players]):
            return None
        last = max(records, key=lambda it: it.played)
        is_held = any(game == last.game for game, *_ in self.holds)
        wins = [it for it in records if it.result == "won"]
        if wins := wins + [last] * (last.result == "finish" and not is_held):
            return "assisted" if all(it.helped for it in wins) else "won"
        return "lost" if last.result == "lost" or (last.played and not is_held) else None

    # What players do

    def use(self, side):
        self.active = kernel = self.kernels[side]
        kernel.page.send("poll")
        return kernel

    def start_kernel(self, name, *start):
        self.active = kernel = Kernel(name, next(self.numbers))
        self.patch.setenv("JPY_SESSION_NAME", name)
        folder.FolderStore._open.clear()
        kernel.page = Page(ft.Board(*start, autosave=self.folder))
        return kernel

    @initialize(names=st.sampled_from([("a.ipynb", "b.ipynb"), ("", "")]))
    def open_notebooks(self, names):
        for name, start in zip(names, STARTS, strict=True):
            self.kernels.append(kernel := self.start_kernel(name, start))
            kernel.record = Record(start)
            self.choose(kernel)

    @rule(
        side=sides,
        index=picks,
        by=st.sampled_from(["player", "player", "hint", "strategy", "solver"]),
        far=st.sampled_from(["move", "move", "win", "nearly win", "lose"]),
    )
    def play(self, side, index, by, far):
        kernel = self.use(side)
        game, page = kernel.game, kernel.page
        if game.status != "playing":
            page.do("seek", step=index % game.length)
        before, legal = game.moves[: game.step], game.legal_moves()
        moves = [pick(legal, index)] if far == "move" and legal else []
        moves = moves or to_the_end(game.position, win=far != "lose")
        if not (moves := moves[:-2] if far == "nearly win" else moves):
            return
        if by == "player":
            page.board.play(moves)
        elif by == "solver":
            kernel.games.demonstrate("solver", steps_of(kernel.games.played), moves)
            page.send("poll")
            page.do("seek", step=len(before) + len(moves))
            page.do("keep")
        else:
            page.do("follow" if by == "hint" else "play on", line=" ".join(moves))
        self.moved(kernel, before, moves, by)

    @rule(side=sides, index=picks, how=st.sampled_from(["undo", "redo", "seek", "side game"]))
    def look(self, side, index, how):
        kernel = self.use(side)
        is_idle = not kernel.games.my_games.entry(kernel.game).has_written
        files = "*" if is_idle else "*.ft"
        before = {path: path.stat().st_ino for path in self.folder.glob(files)}
        if how == "side game":
            line = to_the_end(kernel.game.position, win=True)
            kernel.games.demonstrate("solver", steps_of(kernel.games.played), line)
            kernel.page.send("poll")
            for move in kernel.games.shown.legal_moves()[:1]:
                kernel.page.do("follow", line=move)
            kernel.page.do("back")
        else:
            kernel.page.do(how, step=index % (kernel.game.length + 1))
        assert {path: path.stat().st_ino for path in self.folder.glob(files)} == before

    @rule(side=sides)
    def comment(self, side):
        kernel, text = self.use(side), f"<{next(self.numbers)}>"
        kernel.page.do("comment", game=kernel.page.frame["game"], line="", text=text)
        self.store(kernel, replace(kernel.record, comment=text))
        if kernel.name or kernel.record.played in (0, self.latest_move()):
            self.choose(kernel)

    def latest_move(self):
        return max(record.played for record in self.files.values())

    @rule(side=sides, index=picks)
    def new_game(self, side, index):
        kernel = self.use(side)
        kernel.page.board.game = ft.Game(position=pick(STARTS, index))
        kernel.file, kernel.record = "", Record(kernel.game.start)
        self.hold(kernel, 0, is_new=True)
        self.choose(kernel)

    @rule(side=sides, index=picks)
    def open_from_my_games(self, side, index):
        kernel = self.use(side)
        if self.files:
            old = kernel.game
            kernel.page.do("open", text=(file := pick(sorted(self.files), index)))
            is_shown_already = (kernel.file, kernel.seen) == (file, self.files[file])
            assert (kernel.game is old) == is_shown_already
            if not is_shown_already:
                self.show(kernel, file)
                self.choose(kernel)

    @rule(side=sides, index=picks)
    def paste_an_earlier_copy(self, side, index):
        kernel = self.use(side)
        if not (texts := [it for it in self.texts if it[1].line]):
            return
        text, old = pick(texts, index)
        kernel.page.do("load", text=text)
        record = Record(*old.content)
        stored = {name: it for name, it in self.files.items() if it.start == old.start}
        same = [
            name
            for name, it in stored.items()
            if (set(it.authors), it.line, it.line_by, it.comment)
            == (set(old.authors), old.line, old.line_by, old.comment)
        ]
        if same:
            assert kernel.saved_as in same
            self.show(kernel, kernel.saved_as)
        else:
            alike = [it for it in stored.values() if it.has_line_of(old)]
            known = max(alike, key=lambda it: (it.played, it.game), default=record.judged())
            kernel.file = ""
            self.store(
                kernel, replace(known, authors=old.authors, line=old.line, comment=old.comment)
            )
        self.choose(kernel)

    @rule(side=sides, writes=st.sampled_from([None, 0, 1]), is_closed=st.booleans())
    def restart(self, side, writes, is_closed):
        """The kernel is closed or killed, perhaps after so many writes of a move in its game."""
        old = self.use(side)
        in_hand = (old.record.game, old.name, old.process) in self.holds
        if writes is not None and in_hand and self.files[old.file] == old.seen:
            self.kill_in_mid_move(old, writes)
        elif is_closed:
            old.page.board.close()
        old.games.my_games.flush = lambda: None
        old.page.board.close()
        del self.kernels[side]
        kernel = self.start_kernel(old.name, *([] if self.comes_back_to(old) else STARTS[:1]))
        self.expect_game(kernel)
        self.kernels.insert(side, kernel)

    def kill_in_mid_move(self, kernel, writes):
        def save(data, path, *, sync, save=folder.save):
            for _ in range(writes):
                save(data, path, sync=sync)
            raise Killed

        before = kernel.game.moves[: kernel.game.step]
        moves = [
            it for it in kernel.game.legal_moves() if (*before, it) not in kernel.record.authors
        ]
        if moves:
            with pytest.MonkeyPatch.context() as patch, suppress(Killed):
                patch.setattr(folder, "save", save)
                kernel.page.board.play(moves[0])
            if writes:
                record, bookmarks = kernel.record, dict(self.bookmarks)
                line = (*before, moves[0])
                record = replace(record, authors=record.authors | {line: "player"}, line=line)
                self.store(kernel, replace(record, played=next(self.numbers)).judged())
                self.bookmarks = {name: it for name, it in bookmarks.items() if name}

    def comes_back_to(self, kernel):
        """A file, an untouched Record, or the files that have the latest move."""
        chosen, process = self.bookmarks.get(kernel.name, (None, 0))
        if chosen and not (self.holds and self.is_running(process)):
            return chosen if isinstance(chosen, Record) else [chosen]
        return [name for name, it in self.files.items() if it.played == self.latest_move()]

    def expect_game(self, kernel):
        expected = self.comes_back_to(kernel)
        if isinstance(expected, Record) or not expected:
            kernel.record = expected or Record(STARTS[0])
            if not expected:
                self.choose(kernel)
        else:
            assert kernel.saved_as in expected
            self.show(kernel, kernel.saved_as)
        kernel.last_game = kernel.record.game

    # What must hold

    @invariant()
    def every_file_and_every_board_is_the_models(self):
        found = {path.name: read(path.read_text("utf-8")) for path in self.folder.glob("*.ft")}
        assert found == {name: record.content for name, record in self.files.items()}
        for kernel in self.kernels:
            assert read(kernel.game.to_text()) == kernel.record.content
            assert not kernel.page.refusal

    @invariant()
    def a_named_notebook_would_come_back_to_its_own_game(self):
        for kernel in self.kernels:
            if kernel.name and (file := self.bookmarks.get(kernel.name, [None])[0]) == kernel.file:
                self.active = kernel
                assert read(kernel.games.my_games.resume().to_text()) == self.files[file].content

    @invariant()
    def every_count_is_the_models(self):
        records = sorted(self.files.values(), key=lambda it: it.game)
        games = (self.outcome(list(copies)) for _, copies in groupby(records, lambda it: it.game))
        outcomes = list(filter(None, games))
        streaks = "".join("w" if it == "won" else " " for it in outcomes).split(" ")
        expected = {
            "played": len(outcomes),
            "won": outcomes.count("won"),
            "assisted": outcomes.count("assisted"),
            "current_streak": len(streaks[-1]),
            "best_streak": max(map(len, streaks)),
        }
        for kernel in self.kernels:
            self.active = kernel
            assert kernel.page.board.statistics.items() >= expected.items()


TestTwoBoards = TwoBoards.TestCase
TestTwoBoards.settings = settings(
    max_examples=int(os.environ.get("FT_EXAMPLES", "30")),
    stateful_step_count=30,
    deadline=None,
    derandomize=True,
)
