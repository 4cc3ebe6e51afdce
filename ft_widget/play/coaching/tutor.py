"""The coach's word on moves that were just made: unasked if they are clearly costly, or asked."""

from collections.abc import Sequence
from typing import NamedTuple

from ... import search
from ...coach import BLUNDER, QUICK, Assessment, Mistake, assess_turn, question
from ...engine import DRAW, GameError, Node
from ...exercises import second_try
from ...texts import Phrase, say, uncapitalised
from ..games import Games
from ..jobs import AnyJob, Job
from ..messages import Messages
from ..side_game import SideGame
from .advice import Advice
from .adviser import Adviser

_MOST_WAITING = 4  # turns; a player who is further ahead than that has forgotten them


class Question(NamedTuple):
    text: Phrase
    trial: Assessment
    line: Sequence[Node]  # from the game's start to the last move that was judged

    @property
    def step(self) -> int:
        """Where the player left the best plan."""
        return len(self.line) - 1 - len(self.trial.played)


class Tutor:
    def __init__(self, games: Games, adviser: Adviser, messages: Messages) -> None:
        self._games, self._adviser, self._messages = games, adviser, messages
        self.question: Question | None = None
        self._put_aside: dict[Node, Question] = {}  # while the player sees why, by the cursor
        self._waiting: dict[Node, AnyJob] = {}  # by the last node that each judges
        self._forgiven: set[Node] = set()  # the tutor has had its say on the moves up to these

    @property
    def jobs(self) -> list[AnyJob]:
        """One at a time, the oldest first."""
        return [job for job in self._waiting.values() if job.active][:1]

    def watch(self) -> None:
        """The player has moved. The turn so far is judged when the page next polls."""
        line = self._line()
        if self._games.side or line[-1] in self._forgiven:
            return
        start = _turn_start(line, self._forgiven)

        def work(_: AnyJob) -> search.Slices[Assessment | None]:
            trial = assess_turn(line[start:])
            return trial if trial and (yield from trial.costs(BLUNDER)) else None

        def done(trial: Assessment | None) -> None:
            if trial:
                move = len(line) - len(trial.played)
                text = question(trial.view, trial.played, move)
                self.stop()
                self._forgiven.add(line[-1])
                self.question = Question(text, trial, line)

        earlier = [node for node in self._waiting if node not in line[start + 1 :]]
        self._keep(earlier[-_MOST_WAITING:])
        self._waiting[line[-1]] = Job(work, done, self._messages.complain)

    def ask(self) -> None:
        """About the turn of the last move, as far as it has come."""
        if len(line := self._line()) < 2:
            raise GameError(say("tutor.no_move"))
        start = _turn_start(line, set())

        def work(_: AnyJob) -> tuple[Assessment, Phrase]:
            played = line[-1].moves_since(line[start])
            trial = assess_turn(line[start:]) or Assessment(line[start].view(), played)
            text, move = trial.weigh(QUICK).remark, len(line) - len(trial.played)
            if len(trial.played) > 1 and not trial.keeps_to_best:
                text = say("tutor.from_move", move=move, remark=uncapitalised(text))
            return trial, text

        def done(found: tuple[Assessment, Phrase]) -> None:
            trial, text = found
            if trial.is_costly:
                self._forgiven.add(line[-1])
                self.question = Question(text, trial, line)
            else:
                self._messages.tell(text)

        self.stop()
        self._adviser.think(Job(work, done, self._messages.complain), say("play.thinking"))

    def follow(self) -> None:
        """The cursor has moved. That answers a question, and moves taken back need no verdict."""
        line = set(self._line())
        self.question = None
        if not self._games.side:
            self.question, self._put_aside = self._put_aside.get(self._games.history.node), {}
        self._keep([node for node in self._waiting if node in line])

    def think_again(self) -> None:
        self._games.shown.step = self._take().step

    def show_why(self) -> None:
        _, trial, line = asked = self._take()
        mistake = Mistake(asked.step, " ".join(trial.played), " ".join(trial.best), 0, None)
        position, steps = line[asked.step].position, [node.step for node in line[1:]]
        lesson = second_try(position, mistake)
        self._put_aside = {self._games.history.node: asked}
        self._games.look(SideGame("try", self._games.current, steps, asked.step, lesson))
        self._adviser.propose(Advice.of(position, trial.best, trial.reason))

    def stop(self) -> None:
        self.question = None
        self._keep([])

    def _take(self) -> Question:
        if (asked := self.question) is None:
            raise GameError(say("play.stale"))
        self.stop()
        return asked

    def _keep(self, nodes: Sequence[Node]) -> None:
        for node in self._waiting.keys() - nodes:
            self._waiting.pop(node).cancel()

    def _line(self) -> list[Node]:
        return self._games.history.nodes[: self._games.history.step + 1]


def _turn_start(line: Sequence[Node], forgiven: set[Node]) -> int:
    """The step at which the turn of the last move began. With no stock, turns are short."""
    start = len(line) - 2
    while start and line[start].move is not DRAW and line[start] not in forgiven:
        if not line[start].position.stock_count and not line[start + 1].joined:
            break
        start -= 1
    return start
