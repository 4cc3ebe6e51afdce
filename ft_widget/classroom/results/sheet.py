"""One strategy's games in a comparison."""

from dataclasses import dataclass, field
from itertools import islice

from ..outcomes import MOST_PRINTS, Outcome

FAULTS = ("error", "timeout", "crashed")


@dataclass
class Sheet:
    is_hand_in: bool
    games: dict[int, Outcome] = field(default_factory=dict)  # by deal
    prints: str = ""
    traceback: str = ""  # the first
    repeats: bool | None = None  # None until it is known
    was_awaited: bool = False  # when the run was interrupted

    def add(self, deal: int, outcome: Outcome) -> None:
        self.prints = (self.prints + outcome.prints)[:MOST_PRINTS]
        self.traceback = self.traceback or outcome.traceback
        self.games[deal] = outcome._replace(prints="", traceback="")

    def to_replay(self) -> list[int]:
        """One comes twice, since a process that has not met it may remember it only then."""
        whole = (deal for deal, game in self.games.items() if _is_whole(game))
        deals = list(islice(whole, 2))
        return deals + deals[:1]

    def is_repeated_by(self, replayed: list[Outcome]) -> bool | None:
        pairs = zip((self.games[deal] for deal in self.to_replay()), replayed, strict=True)
        same = [(a.ending, a.moves) == (b.ending, b.moves) for a, b in pairs if _is_whole(b)]
        return all(same) if same else None


def _is_whole(game: Outcome) -> bool:
    return game.ending not in ("timeout", "crashed", "skipped") and bool(
        game.moves or game.ending != "error"
    )
