"""A strategy's fault, told by the user's own lines and none of ours."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException
from typing import NamedTuple

from .outcomes import Outcome

LOADING = "while loading"

_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"
_LONGEST_CAUSE, _LONGEST_TRACEBACK = 500, 5000


class Place(NamedTuple):
    """Where a strategy has got to."""

    file: str = ""  # of a hand-in
    when: str = LOADING
    frames: Iterable[FrameSummary] = ()

    @property
    def stack(self) -> StackSummary:
        frames = list(self.frames)
        ours = [frame.filename.startswith(_PACKAGE) for frame in frames]
        start = ours.index(True) if any(ours) else 0  # before that is only the process's start
        own = zip(frames[start:], ours[start:], strict=True)
        return StackSummary.from_list([frame for frame, is_ours in own if not is_ours])

    def __str__(self) -> str:
        parts = [self.when]
        if self.file:
            frame = next((it for it in self.stack[::-1] if it.filename.startswith(self.file)), None)
            parts += [f"{frame.filename}, line {frame.lineno}" if frame else self.file]
        else:
            parts += [f"in {frame.name}, line {frame.lineno}" for frame in self.stack[:1]]
        return ", ".join(parts)


def failed(outcome: Outcome, fault: BaseException, place: Place) -> Outcome:
    """The outcome, with an exception as its ending."""
    told, cause = TracebackException.from_exception(fault), type(fault).__name__
    place = place._replace(frames=told.stack)
    if isinstance(fault, SyntaxError) and place.file and place.file in (fault.filename or ""):
        cause += f": {fault.msg}"
        place = place._replace(frames=[FrameSummary(fault.filename or "", fault.lineno, "")])
        told.stack = StackSummary()
    else:
        with suppress(Exception):  # a user's own __str__ may fail too
            cause += f": {fault}"
        told.stack = place.stack
    error, lines = f"{cause[:_LONGEST_CAUSE]} ({place})", "".join(told.format())
    return outcome._replace(ending="error", error=error, traceback=lines[-_LONGEST_TRACEBACK:])
