"""Running a user's strategy for one game, and catching what it prints and raises."""

import io
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException
from typing import Any, NamedTuple

from ..engine import Game, Line, Rules, View
from ..strategies import Player, Strategy, ask, given_reason, mover, play_on
from ..texts import Phrase, join, reworded, say
from .results import MAX_PRINTS, GameResult, StrategyResult, pack_moves, pack_reasons

_WHILE_LOADING = say("running.while_loading")
_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"
_CELL, _IPYTHON = ", cell ", f"{os.sep}IPython{os.sep}"
_MAX_REASON, _MAX_ERROR, _MAX_TRACEBACK = 240, 500, 5000  # characters


class Entrant(NamedTuple):
    strategy: Strategy
    time_limit: float  # seconds for a game
    result: StrategyResult  # which an executor fills


class GameSetup(NamedTuple):
    deal: int
    rules: Rules
    seed: int
    max_moves: int


class PrintCapture(io.RawIOBase):
    """Keeps the start of what one strategy prints to `stream`, and passes that to `on_print`."""

    def __init__(self, on_print: Callable[[str], None]) -> None:
        self._on_print = on_print
        self.text = ""
        # A real text stream, since students call its `reconfigure` or write to its `buffer`.
        self.stream = io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore[type-var]

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if (room := MAX_PRINTS - len(self.text)) and (kept := str(data, errors="replace")[:room]):
            self.text += kept
            self._on_print(kept)
        return len(data)

    def close(self) -> None:
        """Stay open even if the strategy closes stdout, since its next game prints here too."""


class CodeLocation(NamedTuple):
    """Where a strategy is in its own code, as in "at step 1, ola.py, line 5"."""

    file: str = ""  # empty unless the strategy is a hand-in
    when: str = _WHILE_LOADING
    frames: Sequence[FrameSummary] = ()

    @property
    def user_stack(self) -> StackSummary:
        """The frames without ours and IPython's, and without those that led to our first."""
        frames = dropwhile(lambda it: not it.filename.startswith(_PACKAGE), self.frames)
        called = list(frames) or self.frames
        return StackSummary.from_list(
            it for it in called if _PACKAGE not in it.filename and _IPYTHON not in it.filename
        )

    @property
    def words(self) -> Phrase:
        parts, stack = [self.when], self.user_stack
        if self.file:
            parts.append(self.file)
            if frame := next((it for it in stack[::-1] if it.filename.startswith(self.file)), None):
                if cell := frame.filename.removeprefix(self.file).removeprefix(_CELL):
                    parts.append(say("running.cell", number=cell))
                parts.append(say("running.line", number=frame.lineno))
        elif stack:
            parts.append(say("running.in_function", name=stack[0].name, line=stack[0].lineno))
        return join(parts, ", ")


def cell_label(file: str, number: int) -> str:
    """What tracebacks have in place of a file's name."""
    return f"{file}{_CELL}{number}"


def at(cause: str, location: str) -> str:
    return join([cause, " (", location, ")"], "") if location else cause


def with_error(result: GameResult, error: BaseException, location: CodeLocation) -> GameResult:
    """The result, ended by an exception. Its traceback shows only the user's own lines."""
    trace, message = TracebackException.from_exception(error), ""
    if isinstance(error, SyntaxError) and location.file and location.file in (error.filename or ""):
        message = error.msg
        location = location._replace(frames=[FrameSummary(error.filename or "", error.lineno, "")])
        trace.stack = StackSummary()
    else:
        with suppress(Exception):  # a user's own __str__ may fail too
            is_phrase = len(error.args) == 1 and isinstance(error.args[0], Phrase)
            message = error.args[0] if is_phrase else str(error)
        location = location._replace(frames=trace.stack)
        trace.stack = location.user_stack
    link: TracebackException | None = trace
    while link := link and (link.__cause__ or link.__context__):
        link.stack = CodeLocation(frames=link.stack).user_stack
    cause = join(filter(None, [type(error).__name__, message]), ": ")
    return result._replace(
        ending="error",
        error=at(reworded(cause, lambda words: words[:_MAX_ERROR]), location.words),
        traceback="".join(trace.format())[-_MAX_TRACEBACK:],
    )


class GameRun:
    """One task of a strategy: to play a game, to answer one view, or a step of being loaded.

    Another thread may read `location` and `result()` while the task runs.
    """

    def __init__(self, prints: PrintCapture, hand_in_file: str = "") -> None:
        self._prints, self._printed_before = prints, len(prints.text)
        self._hand_in_file = hand_in_file
        self._game: Game | None = None
        self._when = _WHILE_LOADING
        self._reasons: list[tuple[int, str]] = []
        self._started = time.perf_counter()
        self.skipped_install = False

    @property
    def location(self) -> CodeLocation:
        when = say("running.at_step", step=self._game.step) if self._game else self._when
        return CodeLocation(self._hand_in_file, when)

    def result(self, ending: str = "") -> GameResult:
        return GameResult(
            ending,
            home=self._game.position.home if self._game else 0,
            seconds=time.perf_counter() - self._started,
            packed_moves=pack_moves(self._game.moves if self._game else ()),
            packed_reasons=pack_reasons(self._reasons),
            prints=self._prints.text[self._printed_before :],
            skipped_install=self.skipped_install,
        )

    def catch_errors(self, task: Callable[[], GameResult]) -> GameResult:
        """Turn an exception into a result. Only the user's own code may interrupt the run."""
        try:
            return task()
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not self._hand_in_file:
                raise
            return with_error(self.result(), error, self.location)

    def play(self, strategy: Strategy, setup: GameSetup) -> GameResult:
        self._game = game = Game(setup.deal, rules=setup.rules)
        choose = (
            mover(strategy)
            if isinstance(strategy, str)
            else lambda view: self._ask(strategy, view, game.step)
        )
        return self.result(play_on(game, choose, setup.seed, setup.max_moves))

    def answer(self, player: Player, view: View) -> GameResult:
        self._when = say("running.when_asked")
        line = self._ask(player, view, 0)
        return self.result("answered")._replace(packed_moves=pack_moves(line))

    def _ask(self, player: Player, view: View, step: int) -> Line:
        if (hint := ask(player, view)) is None:
            return ()
        if reason := given_reason(hint):
            self._reasons.append((step, reason[:_MAX_REASON]))
        return hint.line
