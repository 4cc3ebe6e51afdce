"""Running a user's strategy for one game, and catching what it prints and raises."""

import io
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException
from typing import Any, NamedTuple

from ..engine import Game, Line, Rules, View
from ..strategies import Player, Strategy, ask, given_reason, mover, play_on
from .results import MAX_PRINTS, GameResult, pack_moves, pack_reasons

WHILE_LOADING = "while loading"

_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"
_MAX_REASON, _MAX_ERROR, _MAX_TRACEBACK = 240, 500, 5000  # characters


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
    when: str = WHILE_LOADING
    frames: Iterable[FrameSummary] = ()

    @property
    def user_stack(self) -> StackSummary:
        """The frames without ours, and without those that led to our first."""
        frames = list(self.frames)
        ours = [frame.filename.startswith(_PACKAGE) for frame in frames]
        start = ours.index(True) if any(ours) else 0
        called = zip(frames[start:], ours[start:], strict=True)
        return StackSummary.from_list([frame for frame, is_ours in called if not is_ours])

    def __str__(self) -> str:
        parts, stack = [self.when], self.user_stack
        if self.file:
            frame = next((it for it in stack[::-1] if it.filename.startswith(self.file)), None)
            parts.append(f"{frame.filename}, line {frame.lineno}" if frame else self.file)
        elif stack:
            parts.append(f"in {stack[0].name}, line {stack[0].lineno}")
        return ", ".join(parts)


def with_error(result: GameResult, error: BaseException, location: CodeLocation) -> GameResult:
    """The result, ended by an exception. Its traceback shows only the user's own lines."""
    trace, message = TracebackException.from_exception(error), type(error).__name__
    if isinstance(error, SyntaxError) and location.file and location.file in (error.filename or ""):
        message += f": {error.msg}"
        location = location._replace(frames=[FrameSummary(error.filename or "", error.lineno, "")])
        trace.stack = StackSummary()
    else:
        with suppress(Exception):  # a user's own __str__ may fail too
            message += f": {error}"
        location = location._replace(frames=trace.stack)
        trace.stack = location.user_stack
    return result._replace(
        ending="error",
        error=f"{message[:_MAX_ERROR]} ({location})",
        traceback="".join(trace.format())[-_MAX_TRACEBACK:],
    )


class GameRun:
    """One task of a strategy: to play a game, to answer one view, or to be loaded.

    Another thread may read `location` and `result()` while the task runs.
    """

    def __init__(self, prints: PrintCapture, hand_in_file: str = "") -> None:
        self._prints, self._printed_before = prints, len(prints.text)
        self._hand_in_file = hand_in_file
        self._game: Game | None = None
        self._when = WHILE_LOADING
        self._reasons: list[tuple[int, str]] = []
        self._started = time.perf_counter()

    @property
    def location(self) -> CodeLocation:
        when = f"at step {self._game.step}" if self._game else self._when
        return CodeLocation(self._hand_in_file, when)

    def result(self, ending: str = "") -> GameResult:
        return GameResult(
            ending,
            home=self._game.position.home if self._game else 0,
            seconds=time.perf_counter() - self._started,
            packed_moves=pack_moves(self._game.moves if self._game else ()),
            packed_reasons=pack_reasons(self._reasons),
            prints=self._prints.text[self._printed_before :],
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
        self._when = "when asked"
        line = self._ask(player, view, 0)
        return self.result("answered")._replace(packed_moves=pack_moves(line))

    def _ask(self, player: Player, view: View, step: int) -> Line:
        if (hint := ask(player, view)) is None:
            return ()
        if reason := given_reason(hint):
            self._reasons.append((step, reason[:_MAX_REASON]))
        return hint.line
