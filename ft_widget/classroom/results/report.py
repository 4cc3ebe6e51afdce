"""A comparison in a cell: a table and a chart, or plain text."""

import math
from collections.abc import Iterator
from typing import Any

from ...engine import FORTY_THIEVES, Rules
from ...pictures import charts
from ...texts import Phrase, number, percent, say, translate
from ..faults import LOADING
from ..outcomes import MOST_PRINTS
from .sheet import FAULTS, Sheet

Row = dict[str, Any]

_COLUMNS = {  # with the side that each keeps to
    "strategy": "<",
    **dict.fromkeys(("won", "interval", "home", "time", "failed"), ">"),
    "lead": "<",
}
_LUCK = 0.05  # a larger p could be luck
_WIDTH, _BAR, _LONGEST_NAME = 640, 26, 28
_SMALL = 10**9  # a deal with a lower number is soon found from its cards
_STYLE = """body { max-width: 960px }
table { display: block; overflow-x: auto; border-collapse: collapse }
th, td { padding: 4px 10px; border-bottom: 1px solid #8884; white-space: nowrap }
"""


def show(
    summary: list[Row], sheets: dict[str, Sheet], planned: int, rules: Rules, language: str
) -> dict[str, str]:
    played = summary[0]["games"] if summary else 0
    key = "interrupted" if played < planned else "title" if played > 1 else "title_one"
    title = translate(say(f"compare.{key}", count=number(played), of=number(planned)), language)
    if rules != FORTY_THIEVES:
        title = f"{translate(rules.title, language)}. {title}"
    text, html = [title], [charts.paragraph(title)]
    if summary:
        columns = dict(_COLUMNS)
        if not any(total["errors"] for total in summary):
            del columns["failed"]
        rows = [{name: say(f"compare.{name}") for name in columns}, *map(_cells, summary)]
        table = [[translate(row[name], language) for name in columns] for row in rows]
        align = "".join(columns.values())
        text += [charts.text_table(table, align)]
        html += [charts.html_table(table, align), _chart(summary, language)]
    notes = [note for name, sheet in sheets.items() for note in _notes(name, sheet)]
    if any(it.is_hand_in and min(it.games, default=math.inf) < _SMALL for it in sheets.values()):
        notes.append((say("compare.small_deals"), ""))
    for note, more in notes:
        text.append(line := translate(note, language))
        html.append(charts.details(line, more) if more else charts.paragraph(line))
    return charts.shown(text, html)


def page(body: str, rules: Rules, language: str) -> str:
    title = say("compare.page", game=rules.title)
    return charts.page(translate(title, language), body, language, _STYLE)


def _cells(total: Row) -> dict[str, Phrase]:
    seconds, low = total["seconds"], number(100 * total["low"], 1)
    return {
        "strategy": Phrase(total["strategy"]),
        "won": percent(total["rate"], 1),
        "interval": say("charts.range", low=low, high=percent(total["high"], 1)),
        "home": number(total["home"], 1),
        "time": say("compare.ms", number=number(1000 * seconds))
        if seconds < 1
        else say("compare.s", number=number(seconds, 1)),
        "failed": number(total["errors"]) if total["errors"] else Phrase(""),
        "lead": _verdict(total),
    }


def _verdict(total: Row) -> Phrase:
    """On the lead in wins, or in cards home where the wins cannot tell."""
    lead, p = total["lead"], total["p"]
    if lead is None:
        return Phrase("")
    if p >= _LUCK > total["home_p"] and total["home_lead"] > 0:
        cards = number(total["home_lead"], 1, "+")
        return say("compare.home_real", cards=cards, p=_p(total["home_p"]))
    key = "real" if p < _LUCK else "luck" if lead else "tie"
    return say(f"compare.{key}", points=number(100 * lead, 1, "+"), p=_p(p))


def _p(p: float) -> Phrase:
    return say("compare.p_tiny") if p < 0.001 else say("compare.p", p=number(p, 3))


def _notes(name: str, sheet: Sheet) -> Iterator[tuple[Phrase, str]]:
    """A sentence for each way in which its games were cut short, and what can be unfolded."""
    groups: dict[str, list[int]] = {}
    for deal, game in sheet.games.items():
        if game.ending not in ("won", "lost", "stuck"):
            groups.setdefault(game.ending, []).append(deal)
    first_fault = next((ending for ending in groups if ending in FAULTS), None)
    for ending, (deal, *rest) in groups.items():
        counts = {"count": number(1 + len(rest)), "games": number(len(sheet.games))}
        error = sheet.games[deal].error
        is_unloaded = len(groups[ending]) == len(sheet.games) and f"({LOADING}" in error
        key = "unloaded" if is_unloaded else ending
        words = say(f"compare.{key}", strategy=name, deal=deal, error=error, **counts)
        yield words, sheet.traceback if ending == first_fault else ""
    if sheet.was_awaited:
        yield say("compare.awaited", strategy=name), ""
    if sheet.repeats is False:
        yield say("compare.keeps_state", strategy=name), ""
    if sheet.prints:
        key = "printed" if len(sheet.prints) < MOST_PRINTS else "printed_more"
        yield say(f"compare.{key}", strategy=name, count=number(len(sheet.prints))), sheet.prints


def _chart(summary: list[Row], language: str) -> str:
    """A bar for each win rate, with its interval across the end."""
    names = [_shortened(total["strategy"]) for total in summary]
    left, bottom = 16 + 8 * max(map(len, names)), _BAR * len(summary) + 4
    highest = 100 * max(total["high"] for total in summary)
    tick = next(tick for tick in (1, 2, 5, 10, 20) if highest <= 6 * tick)
    ticks = [tick * count / 100 for count in range(math.ceil(highest / tick) + 1)]
    scale = (_WIDTH - 24 - left) / ticks[-1]
    parts = []
    for share in ticks:
        x = left + scale * share
        parts.append(charts.stroke(f"M{x:.1f} 0V{bottom}", opacity=0.15))
        parts.append(charts.label(x, bottom + 10, translate(percent(share), language)))
    for place, (name, total) in enumerate(zip(names, summary, strict=True)):
        y = _BAR * place + _BAR // 2 + 2
        rate, low, high = (f"{left + scale * total[key]:.1f}" for key in ("rate", "low", "high"))
        parts.append(charts.label(left - 8, y, name, "end"))
        parts.append(charts.stroke(f"M{left} {y}H{rate}", charts.BLUE, 16))
        parts.append(charts.stroke(f"M{low} {y - 4}v8m0-4H{high}m0-4v8", width=1.5))
    return charts.svg(_WIDTH, bottom + 22, translate(say("compare.chart"), language), parts)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
