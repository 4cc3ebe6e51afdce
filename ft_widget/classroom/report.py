"""Showing a comparison as a table and a chart, in a cell or on a page."""

import math
from collections.abc import Iterator

from ..engine import FORTY_THIEVES, Rules
from ..pictures import charts
from ..records import save
from ..texts import Phrase, encodable, number, percent, say, translate
from .game_run import WHILE_LOADING
from .results import FAILURES, MAX_PRINTS, StrategyResult
from .spreadsheets import FilePath, Row

_COLUMNS = {  # with the alignment of each
    "strategy": "<",
    **dict.fromkeys(("won", "interval", "home", "time", "failed"), ">"),
    "lead": "<",
}
_LUCK = 0.05  # a lead with a larger p-value could be luck
_WIDTH, _BAR, _LONGEST_NAME = 640, 26, 28
_SMALL_DEAL = 10**9  # a deal with a lower number can be looked up from its visible cards
_STYLE = """body { max-width: 960px }
table { display: block; overflow-x: auto; border-collapse: collapse }
th, td { padding: 4px 10px; border-bottom: 1px solid #8884; white-space: nowrap }
"""


def mime_bundle(
    summary: list[Row],
    results: dict[str, StrategyResult],
    planned: int,
    rules: Rules,
    language: str,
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
        rows = [{name: say(f"compare.{name}") for name in columns}, *map(_summary_cells, summary)]
        table = [[translate(row[name], language) for name in columns] for row in rows]
        align = "".join(columns.values())
        text += [charts.text_table(table, align)]
        html += [charts.html_table(table, align), _win_rate_chart(summary, language)]
    notes = [note for result in results.values() for note in notes_on(result)]
    if any(
        it.is_hand_in and min(it.games, default=math.inf) < _SMALL_DEAL for it in results.values()
    ):
        notes.append((say("compare.small_deals"), ""))
    for note, details in notes:
        text.append(line := translate(note, language))
        html.append(charts.details(line, details) if details else charts.paragraph(line))
    return charts.mime_bundle(text, html)


def html_page(body: str, rules: Rules, language: str, path: FilePath | None) -> str:
    title = translate(say("compare.page", game=rules.title), language)
    page = encodable(charts.page(title, body, language, _STYLE))
    if path is not None:
        save(page, path)
    return page


def _summary_cells(total: Row) -> dict[str, Phrase]:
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
        "lead": _describe_lead(total),
    }


def _describe_lead(total: Row) -> Phrase:
    """Is the lead more than luck? Cards home decide where the wins cannot."""
    lead, p = total["lead"], total["p"]
    if lead is None:
        return Phrase("")
    if p >= _LUCK > total["home_p"] and total["home_lead"] > 0:
        cards = number(total["home_lead"], 1, "+")
        return say("compare.home_real", cards=cards, p=_describe_p(total["home_p"]))
    key = "real" if p < _LUCK else "luck" if lead else "tie"
    return say(f"compare.{key}", points=number(100 * lead, 1, "+"), p=_describe_p(p))


def _describe_p(p: float) -> Phrase:
    return say("compare.p_tiny") if p < 0.001 else say("compare.p", p=number(p, 3))


def notes_on(result: StrategyResult) -> Iterator[tuple[Phrase, str]]:
    """The notes on one strategy under the table, each with any text that unfolds below it."""
    name, deals_by_ending = result.name, dict[str, list[int]]()
    for deal, game in result.games.items():
        if game.ending not in ("won", "lost", "stuck"):
            deals_by_ending.setdefault(game.ending, []).append(deal)
    first_failure = next((ending for ending in deals_by_ending if ending in FAILURES), None)
    for ending, (deal, *rest) in deals_by_ending.items():
        counts = {"count": number(1 + len(rest)), "games": number(len(result.games))}
        error = result.games[deal].error
        is_unloaded = (
            len(deals_by_ending[ending]) == len(result.games) and f"({WHILE_LOADING}" in error
        )
        key = "unloaded" if is_unloaded else ending
        words = say(f"compare.{key}", strategy=name, deal=deal, error=error, **counts)
        yield words, result.traceback if ending == first_failure else ""
    if result.was_awaited:
        yield say("compare.awaited", strategy=name), ""
    if result.repeats is False:
        yield say("compare.keeps_state", strategy=name), ""
    if result.prints:
        key = "printed" if len(result.prints) < MAX_PRINTS else "printed_more"
        yield say(f"compare.{key}", strategy=name, count=number(len(result.prints))), result.prints


def _win_rate_chart(summary: list[Row], language: str) -> str:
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
