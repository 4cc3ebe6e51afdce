"""Turns to talk about."""

from functools import cache

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import PlanProgress, differences
from ft_widget.coach.contrasts import Contrast
from ft_widget.coach.hints import explain, why_better
from ft_widget.search import assessment, outlook
from ft_widget.strategies import AnalysedPlan, planning
from tests.tables import set_up

IDLE = ["KC KC", "JC JC", "9C 9C", "7C 7C", "KD KD", "JD JD", "9D 9D", "7D 7D", "5C 5C", "3C 3C"]

# Turns of deal 27, one after another. The first has two parts, and empties column 7.
FIRST = "5-2 w-1 7-2 7-1 7-f 7-f draw"
THROUGH_A_SPACE = "8-7 8-f 7-8 5-8 9-8 9-7 9-5 9-f w-5 draw"
TWO_COLUMNS = "w-f 8-f 6-f 6-f 8-f 8-f 8-f 7-8 3-7 3-9 3-f 3-f w-f draw"
STEP_1 = ft.Position.from_deal(27).after("draw")
STEP_16 = STEP_1.after(f"{FIRST} draw draw draw draw w-6 draw w-1 draw")
STEP_28 = STEP_16.after(f"{THROUGH_A_SPACE} draw draw")


def cautious(deal, step):
    """A step of that strategy's game."""
    game = ft.Game(deal)
    game.play(_cautious_moves(deal, step))
    return game


@cache
def _cautious_moves(deal, step):
    return ft.play_out(deal, "cautious", max_moves=step).moves


def keep_the_space():
    """To draw is clearly better than "w-9", which puts 8♥ in the only space."""
    return cautious(219, 17).position


def among_idle(columns, **others):
    """A position whose other columns have no move."""
    return set_up("/".join([*columns.split("/"), *IDLE][:10]), **others)


def forget():
    """Empty the caches of plans and rollouts."""
    for memory in (
        planning._plans,
        differences._cached_shares,
        assessment._assessment,
        outlook._cached,
        assessment._verdict,
        search.solve_open,
    ):
        memory.cache_clear()


def reshuffled(position):
    """A position that looks the same to a player. Cached plans are forgotten."""
    forget()
    other = position.view().sample()
    assert other.stock != position.stock
    return other


def line(text):
    return tuple(map(ft.Move, text.split()))


def analysed(table, moves):
    return AnalysedPlan(table, line(moves))


def explained(game, moves):
    """The reason that a hint would give for this plan."""
    return explain(view := game.view(), PlanProgress(analysed(view, moves)))


def made_up(wins, games=400):
    """The outlook of a plan that wins the first so many games."""
    return search.Outlook([float(game < wins) for game in range(games)])


def contrast_of(table, ours, other, wins=(200, 100), games=400, consequence=None):
    """Two plans with made-up results, which need no search."""
    view, figures = table.view(), search.Comparison(*(made_up(it, games) for it in wins))
    contrast = Contrast(view, analysed(view, ours), analysed(view, other), figures)
    vars(contrast)["consequence"] = consequence
    return contrast


def said(contrast):
    """What a hint says of our plan against the other."""
    return why_better(contrast).reason()
