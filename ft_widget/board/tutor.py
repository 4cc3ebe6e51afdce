"""The tutor judges the moves just made: when the player asks, or unasked if they clearly cost."""

from collections.abc import Sequence
from typing import NamedTuple

from .. import search
from ..coach import BLUNDER, Critique, Mistake, from_first_mistake, judge, judge_turn
from ..engine import DRAW, GameError, Node
from ..exercises import SecondTry
from ..strategies import Reason
from ..texts import say
from .commands import Needs, command, stale
from .games import Games, steps_of
from .hints import Advice, Adviser
from .jobs import AnyJob, Job
from .messages import Messages
from .side_games import SideGame

_MOST_WAITING = 4  # turns; a player who is further ahead than that has forgotten them


class Question(NamedTuple):
    text: Reason
    critique: Critique
    line: Sequence[Node]  # from the game's start to the last move that was judged

    @property
    def step(self) -> int:
        """Where the costly moves begin."""
        return len(self.line) - 1 - len(self.critique.played)


class Tutor:
    def __init__(self, games: Games, adviser: Adviser, messages: Messages) -> None:
        self._games, self._adviser, self._messages = games, adviser, messages
        self.question: Question | None = None
        # While the player sees why, the question waits here for a return to the node.
        self._put_aside: dict[Node, Question] = {}
        self._waiting: dict[Node, AnyJob] = {}  # each job under the last node that it judges
        self._questioned: set[Node] = set()  # the moves up to these have been questioned once

    @property
    def jobs(self) -> list[AnyJob]:
        """Only the oldest, since turns are judged one at a time."""
        return [job for job in self._waiting.values() if job.active][:1]

    def watch(self) -> None:
        """The player has moved. The turn so far is judged when the page next polls."""
        line = self._games.played
        if self._games.side or line[-1] in self._questioned:
            return
        start = _turn_start(line, self._questioned)

        def work(_: AnyJob) -> search.Slices[Critique | None]:
            critique = yield from judge_turn(line[start:], BLUNDER)
            if critique and critique.is_blunder:
                return (yield from from_first_mistake(line, critique))
            return None

        def done(critique: Critique | None) -> None:
            if critique:
                text = critique.question(len(line) - len(critique.played))
                self.stop()
                self._questioned.add(line[-1])
                self.question = Question(text, critique, line)

        earlier = [node for node in self._waiting if node not in line[start + 1 :]]
        self._keep_only(earlier[-_MOST_WAITING:])
        self._waiting[line[-1]] = Job(work, done, self._messages.complain)

    @command("ask", Needs.SAME_LINE)
    def ask(self) -> None:
        """Judge the turn of the last move, as far as it has been played."""
        if len(line := self._games.played) < 2:
            raise GameError(say("tutor.no_move"))
        start = _turn_start(line, set())

        def work(_: AnyJob) -> search.Slices[tuple[Critique, Reason]]:
            played = line[-1].moves_since(line[start])
            critique = yield from judge_turn(line[start:])
            critique = critique or (yield from judge(line[start].view(), played))
            critique = yield from from_first_mistake(line, critique)
            return critique, critique.remark(len(line) - len(critique.played))

        def done(found: tuple[Critique, Reason]) -> None:
            critique, text = found
            if critique.is_costly:
                self._questioned.add(line[-1])
                self.question = Question(text, critique, line)
            else:
                self._messages.tell(text)

        self.stop()
        self._adviser.think(Job(work, done, self._messages.complain), say("play.thinking"))

    def follow(self) -> None:
        """The cursor has moved. That answers a question, and moves taken back need no verdict."""
        line = set(self._games.played)
        self.question = None
        if not self._games.side:
            self.question, self._put_aside = self._put_aside.get(self._games.shown.node), {}
        self._keep_only([node for node in self._waiting if node in line])

    @command("think again", Needs.NOTHING)
    def think_again(self) -> None:
        self._games.shown.step = self._take_question().step

    @command("see why", Needs.NOTHING)
    def show_why(self) -> None:
        _, critique, line = asked = self._take_question()
        mistake = Mistake(asked.step, " ".join(critique.played), " ".join(critique.best), 0, None)
        position, steps = line[asked.step].position, steps_of(line)
        again = SecondTry(position, mistake)
        self._put_aside = {self._games.shown.node: asked}
        self._games.show_side(SideGame("try", self._games.current, steps, asked.step, again))
        self._adviser.propose(Advice.of(position, critique.best, critique.reason))

    @command("never mind", Needs.NOTHING)
    def stop(self) -> None:
        self.question = None
        self._keep_only([])

    def _take_question(self) -> Question:
        if (asked := self.question) is None:
            raise stale()
        self.stop()
        return asked

    def _keep_only(self, nodes: Sequence[Node]) -> None:
        for node in self._waiting.keys() - nodes:
            self._waiting.pop(node).cancel()


def _turn_start(line: Sequence[Node], questioned: set[Node]) -> int:
    """The step at which the turn of the last move began. With no stock, turns are short."""
    start = len(line) - 2
    while start and line[start].move is not DRAW and line[start] not in questioned:
        if not line[start].position.stock_count and not line[start + 1].joined:
            break
        start -= 1
    return start
