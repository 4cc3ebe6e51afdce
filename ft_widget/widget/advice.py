"""Hints and the solver's answers, worked out while the board stays alive."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..search import compiled
from ..strategies.hints import PLANNERS, Hint, Strategy, hint, name_of
from ..texts import say
from .dealer import Dealer, Plan, describe
from .jobs import AnyJob, Job

if TYPE_CHECKING:
    from ..search.solver import Solution

_STAND_IN = "cautious"
_PATIENCE = 1.4  # seconds that a hint waits for the compiled search, before the stand-in answers


def ask_for_hint(dealer: Dealer, strategy: Strategy) -> None:
    view = dealer.game.view()

    def work(job: AnyJob) -> tuple[Hint | None, str]:
        if strategy in PLANNERS and not job.await_search(_PATIENCE):
            return hint(view, _STAND_IN), say("dealer.stand_in", name=_STAND_IN, wanted=strategy)
        return hint(view, strategy), name_of(strategy)

    job = Job(
        work, lambda found: show_hint(dealer, *found), partial(show_failure, dealer, strategy)
    )
    dealer.think(job, say("dealer.thinking"))


def show_hint(dealer: Dealer, advice: Hint | None, by: str) -> None:
    dealer.plan = Plan(advice.line, advice.reason, by) if advice else None
    dealer.message = None
    if advice is None:
        over = dealer.game.status != "playing"
        dealer.tell(say("dealer.game_over") if over else say("dealer.resigns", name=by))


def show_failure(dealer: Dealer, strategy: Strategy, error: BaseException) -> None:
    name = name_of(strategy)
    dealer.tell(say("dealer.strategy_failed", name=name, error=describe(error)), "error")


def ask_solver(dealer: Dealer, *, show: bool) -> None:
    """Say whether the game can still be won, and with `show`, replay how."""
    from ..search.solver import NODES, solve_until

    position, step = dealer.game.position, dealer.game.step

    def work(job: AnyJob) -> Solution:
        job.await_search()
        nodes = 10 * NODES if compiled() else NODES // 25  # a few seconds at most
        return solve_until(position, nodes, lambda: not job.active)

    def done(solution: Solution) -> None:
        if show and solution.moves:
            dealer.go(step, solution.moves, cursor=step)
            dealer.replay()
        dealer.tell(say(f"dealer.{solution.verdict}", count=len(solution.moves)))

    dealer.think(Job(work, done, dealer.complain), say("dealer.solving"))
