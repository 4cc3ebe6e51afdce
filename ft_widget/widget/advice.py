"""Hints and the solver's answers, worked out while the board stays alive."""

from __future__ import annotations

import math
import time
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from .. import search
from ..engine.view import View
from ..strategies.hints import PLANNERS, Hint, Strategy, hint, name_of
from ..texts import join, say
from .dealer import Dealer, Plan, describe
from .jobs import AnyJob, Job, await_search

if TYPE_CHECKING:
    from ..search.solver import Solution

_STAND_IN = "cautious"
_PATIENCE = 1.3  # seconds that a player waits for the search to load, before the stand-in answers


class Advice(NamedTuple):
    hint: Hint | None
    by: str


def advise(view: View, strategy: Strategy, deadline: float = math.inf) -> Advice:
    """The strategy's hint, or a stand-in's where that would mean a long wait for the search."""

    def too_long() -> bool:
        return search.compiling() or time.monotonic() > deadline

    if strategy not in PLANNERS or await_search(too_long):
        return Advice(hint(view, strategy), name_of(strategy))
    if found := hint(view, _STAND_IN):
        excuse = say("dealer.stand_in", name=_STAND_IN, wanted=strategy)
        found = Hint(found.move, found.line, join([found.reason, excuse]))
    return Advice(found, _STAND_IN)


def ask_for_hint(dealer: Dealer, strategy: Strategy) -> None:
    view, deadline = dealer.game.view(), time.monotonic() + _PATIENCE
    job = Job(
        lambda _: advise(view, strategy, deadline),
        partial(show_hint, dealer),
        partial(show_failure, dealer, strategy),
    )
    dealer.think(job, say("dealer.thinking"))


def show_hint(dealer: Dealer, advice: Advice) -> None:
    found, by = advice
    dealer.stop_thinking()
    dealer.propose(Plan(found.line, found.reason, by) if found else None)
    if found is None:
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
        nodes = 10 * NODES if search.compiled() else NODES // 25  # a few seconds at most
        return solve_until(position, nodes, lambda: not job.active)

    def done(solution: Solution) -> None:
        if show and solution.moves:
            dealer.go(step, solution.moves, cursor=step)
            dealer.replay()
        if position.status == "won":
            dealer.tell(say("dealer.game_over"))
        else:
            dealer.tell(say(f"dealer.{solution.verdict}", count=len(solution.moves)))

    dealer.think(Job(work, done, dealer.complain), say("dealer.solving"))
