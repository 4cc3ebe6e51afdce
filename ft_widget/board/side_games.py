"""A line that is only shown or tried. It counts for nothing until the player keeps it."""

from collections.abc import Sequence
from typing import Literal

from ..engine import Game, Step, is_helped
from ..exercises import Series
from ..texts import Phrase, say

Kind = Literal["solver", "hindsight", "solution", "variation", "try", "plan", "lesson", "review"]


class SideGame:
    """`source` is the game that it branches from: the player's, or a lesson's.

    The open exercise of a `series` judges the moves that are made from the cursor on. A solution is
    shown `over` the side game in which its exercise is being tried, if there is one.
    """

    def __init__(
        self,
        kind: Kind,
        source: Game,
        steps: Sequence[Step],
        cursor: int,
        series: Series | None = None,
        over: "SideGame | None" = None,
    ) -> None:
        self.kind, self.source = kind, source
        # A preview ends with its plan, even where the player's line goes on from there.
        self.game = source.unplayed() if kind == "plan" else source.copy()
        self.series, self.start, self.over = series, cursor, over
        self.game.branch(0, steps, cursor)
        self._end = self.game.nodes[-1]

    @property
    def kind_now(self) -> Kind:
        """As `kind`, except that a new move makes any line the player's own try."""
        return self.kind if self.game.nodes[-1] is self._end or self.series else "try"

    @property
    def title(self) -> Phrase:
        is_practice = self.series and self.series.in_round
        return say("board.practice" if is_practice else f"side.{self.kind_now}")

    @property
    def text(self) -> Phrase:
        openly = self.kind_now == "solver" and not self.game.nodes[self.start].position.stock_count
        return say("side.solver_openly" if openly else f"side.{self.kind_now}_text")

    @property
    def fork(self) -> int:
        """The last step that it shares with the current line of its source."""
        pairs = zip(self.game.moves, self.source.moves, strict=False)
        parted = (step for step, (ours, theirs) in enumerate(pairs) if ours is not theirs)
        return next(parted, min(self.game.length, self.source.length))

    @property
    def can_be_kept(self) -> bool:
        """A lesson or its solution never becomes part of the player's game."""
        return self.kind not in ("solution", "lesson")

    @property
    def would_add(self) -> Literal["variation", "comment"] | None:
        """What its line would add to the record. Moves past the game's end make a comment.

        A comment would not record who made them, so moves that had help cannot be one.
        """
        if not self.can_be_kept or self.kind_now == "variation" or self.fork == self.game.length:
            return None
        if self.fork < self.source.length:
            return "variation"
        return None if self.has_help else "comment"

    @property
    def has_help(self) -> bool:
        """Did the solver or a strategy make any of the moves that it would bring into the game?"""
        return is_helped(self.game.nodes[self.fork + 1 :])
