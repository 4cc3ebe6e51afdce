"""What is kept of a review: enough for `progress` and for practice, with no need of the game."""

from typing import Any, NamedTuple

from ...engine import Position
from ...strategies import PRINCIPLES
from ..contrasts import THEMES
from .errors import Errors
from .findings import Findings
from .notes import Note


class Mistake(NamedTuple):
    """As much of a Note as it takes to set it as an exercise."""

    step: int
    played: str
    better: str
    loss: float
    theme: str | None
    principle: str | None = None
    topic: str | None = None
    deal: int | None = None
    table: str = ""  # the position as text, since reading thousands of them takes seconds

    @classmethod
    def of(cls, note: Note, deal: int | None = None) -> "Mistake":
        moves = " ".join(note.moves), " ".join(note.line)
        names = note.theme, note.principle, note.topic
        return cls(note.step, *moves, note.loss, *names, deal, note.position.to_text())

    @classmethod
    def read(cls, stored: list[Any]) -> "Mistake":
        step, played, better, loss, theme, principle, topic, deal, table = stored
        return cls(
            int(step),
            str(played),
            str(better),
            float(loss),
            theme if theme in THEMES else None,
            principle if principle in PRINCIPLES else None,
            topic if topic in PRINCIPLES else None,
            deal and int(deal),
            str(table),
        )

    @property
    def position(self) -> Position:
        return Position.from_text(self.table)


class ReviewSummary(NamedTuple):
    """Its fields and a Mistake's are stored in this order."""

    deal: int | None
    rules: str
    status: str
    moves: int
    errors: Errors
    play: float
    luck: float
    mistakes: list[Mistake]

    @classmethod
    def of(cls, findings: Findings) -> "ReviewSummary":
        game = findings.game
        return cls(
            deal=game.deal,
            rules=str(game.rules),
            status=game.nodes[-1].position.status,
            moves=len(game.moves),
            errors=findings.errors,
            play=round(findings.split.play, 3),
            luck=round(findings.split.luck, 3),
            mistakes=[Mistake.of(note, game.deal) for note in findings.notes],
        )

    @classmethod
    def read(cls, stored: list[Any]) -> "ReviewSummary":
        deal, rules, status, moves, errors, play, luck, mistakes = stored
        choices, total, parts, given_up = errors
        if not (0 <= total <= choices and 0 <= given_up <= 1):
            raise ValueError(total)
        by_principle = {name: float(parts[name]) for name in PRINCIPLES if name in parts}
        return cls(
            deal and int(deal),
            str(rules),
            str(status),
            int(moves),
            Errors(int(choices), float(total), by_principle, float(given_up)),
            float(play),
            float(luck),
            list(map(Mistake.read, mistakes)),
        )
