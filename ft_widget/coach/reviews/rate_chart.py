"""Pictures of error rates, with their 95% intervals. They are small, to fit a board's panel."""

import math
from collections.abc import Sequence
from html import escape
from itertools import pairwise

from ...pictures import charts
from ...texts import percent, say, translate
from .errors import Errors
from .rates import FEWEST_FOR_TREND, GUIDES_RATE, Rate, Trend, error_rate

_WIDTH, _HEIGHT = 320, 128
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 318, 8, 92
_GROUP, _MOST_GROUPS = 10, 4
_TOPS = (0.02, 0.04, 0.06, 0.1, 0.2, 0.3)  # of the scale
_FEWEST_FOR_DOT, _FULL_DOT = 5, 15  # real choices


def rate_chart(games: Sequence[Errors], trend: Trend | None, language: str, *, guide: bool) -> str:
    """A dot for each game that had enough choices, and for each group of games a line in a band.

    The groups do not overlap, since a moving average draws waves where there is only noise.
    """
    count = len(games)
    spans = list(pairwise(_edges(count, trend)))
    groups = [error_rate(games[start:stop]) for start, stop in spans]
    highest = max(min(it.high, 2 * it) for it in groups)
    top = next((it for it in _TOPS if it >= highest), _TOPS[-1])

    def x(place: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * place / count, 1)

    def y(rate: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * min(rate / top, 1), 1)

    def label(across: float, down: float, text: str, anchor: str) -> str:
        return charts.label(across, down, translate(text, language), anchor)

    shapes = []
    for mark in (0, top / 2, top):
        shapes.append(charts.stroke(f"M{_LEFT} {y(mark)}H{_RIGHT}", opacity=0.15))
        shapes.append(label(_LEFT - 5, y(mark), percent(mark), "end"))
    for (start, stop), rate in zip(spans, groups, strict=True):
        left, right = x(start) + 1, x(stop) - 1
        shapes.append(_band(f"M{left} {y(rate.low)}H{right}V{y(rate.high)}H{left}Z"))
        shapes.append(charts.stroke(f"M{left} {y(rate)}H{right}", charts.BLUE, 2.5))
    radius = round(min(12 / math.sqrt(count), 2.5), 1)
    for place, game in enumerate(games):
        if game.choices < _FEWEST_FOR_DOT:
            continue
        rate_of_game = game.total / game.choices
        across, down = x(place + 0.5), y(rate_of_game)
        ink = f'opacity="{0.6 * min(game.choices / _FULL_DOT, 1):.2f}"'
        if rate_of_game > top:  # an arrowhead, since it is off the chart
            shapes.append(f'<path d="M{across} {down - 6}l3 5h-6z" {ink}/>')
        else:
            shapes.append(f'<circle cx="{across}" cy="{down}" r="{radius}" {ink}/>')
    shapes.append(label(_LEFT, _BOTTOM + 11, say("progress.oldest"), "start"))
    shapes.append(label(_RIGHT, _BOTTOM + 11, say("progress.latest"), "end"))

    key = _HEIGHT - 8
    shapes.append(_band(f"M{_LEFT} {key - 5}h14v10h-14z"))
    shapes.append(charts.stroke(f"M{_LEFT} {key}h14", charts.BLUE, 2.5))
    shapes.append(label(_LEFT + 19, key, say("progress.band"), "start"))
    if guide:
        lines = f"M{_LEFT} {y(GUIDES_RATE)}H{_RIGHT}M{_RIGHT - 16} {key}H{_RIGHT}"
        shapes.append(f'<g stroke-dasharray="4 2">{charts.stroke(lines, charts.GREEN, 1.5)}</g>')
        shapes.append(label(_RIGHT - 21, key, say("progress.guides"), "end"))
    return charts.svg(_WIDTH, _HEIGHT, translate(say("progress.chart"), language), shapes)


def habit_bar(rate: Rate, widest: float, title: str) -> str:
    """A bar for the rate, which goes on paler as far as the rate may be."""
    low, middle, high = (f"{100 * it / widest:.1f}%" for it in (rate.low, rate, rate.high))
    stops = f"{charts.BLUE} {low},{charts.BLUE}99 0 {middle},{charts.BLUE}33 0 {high},#0000 0"
    names = f'role="img" aria-label="{escape(title)}" title="{escape(title)}"'
    return f'<i {names} style="background:linear-gradient(90deg,{stops})"></i>'


def _edges(count: int, trend: Trend | None) -> list[int]:
    """Where the groups start and end. A trend's two are those that its words compare."""
    if trend:
        return [0, count - trend.latest, count]
    groups = min(max(count // _GROUP, 2), _MOST_GROUPS) if count >= FEWEST_FOR_TREND else 1
    return [count * at // groups for at in range(groups + 1)]


def _band(path: str) -> str:
    return f'<path d="{path}" fill="{charts.BLUE}" opacity=".2"/>'
