"""Showing a comparison as a table and a chart, in a cell or on a page."""

import math
from collections.abc import Iterator

from ..engine import FORTY_THIEVES, Rules
from ..pictures import charts
from ..records import save
from ..running import FAILURES, MAX_PRINTS, LoadReport, StrategyResult
from ..texts import Phrase, encodable, join, number, percent, say, translate
from .spreadsheets import FilePath, Row

_COLUMNS = {  # with the alignment of each
    "strategy": "<",
    **dict.fromkeys(("won", "interval", "home", "time", "failed"), ">"),
    "loading": "<",
    "lead": "<",
}
_IF_USED = ("failed", "loading")
_LUCK = 0.05  # a lead with a larger p-value could be luck
_WIDTH, _BAR, _LONGEST_NAME = 640, 26, 28
_SMALL_DEAL = 10**9  # a deal with a lower number can be looked up from its visible cards
_STYLE = """body { max-width: 960px }
table { display: block; overflow-x: auto; border-collapse: collapse }
th, td { padding: 4px 10px; border-bottom: 1px solid #8884; white-space: nowrap }
"""


def title_of(played: int, planned: int, is_interrupted: bool, rules: Rules) -> Phrase:
    key = "interrupted" if is_interrupted else "title" if played > 1 else "title_one"
    title = say(f"compare.{key}", count=number(played), of=number(planned))
    return title if rules == FORTY_THIEVES else join([rules.title, title], ". ")


def mime_bundle(
    title: Phrase,
    summary: list[Row],
    results: dict[str, StrategyResult],
    last_notes: list[Phrase],
    language: str,
) -> dict[str, str]:
    text, html = show_notes([(title, "")], language)
    if summary:
        rows = [_summary_cells(it, results[it["strategy"]]) for it in summary]
        columns = [it for it in _COLUMNS if it not in _IF_USED or any(row[it] for row in rows)]
        rows.insert(0, {name: say(f"compare.{name}") for name in columns})
        table = [[translate(row[name], language) for name in columns] for row in rows]
        align = "".join(_COLUMNS[name] for name in columns)
        text += [charts.text_table(table, align)]
        html += [charts.html_table(table, align), _win_rate_chart(summary, language)]
    faulty_first = sorted(results.values(), key=lambda it: not it.has_failures)
    notes = [note for result in faulty_first for note in notes_on(result)]
    if summary and (unplayed := [name for name, it in results.items() if not it.games]):
        notes.append((say("compare.unplayed", names=", ".join(unplayed)), ""))
    if any(
        it.is_hand_in and min(it.games, default=math.inf) < _SMALL_DEAL for it in results.values()
    ):
        notes.append((say("compare.small_deals"), ""))
    more_text, more_html = show_notes([*notes, *((it, "") for it in last_notes)], language)
    return charts.mime_bundle(text + more_text, html + more_html)


def show_notes(notes: list[tuple[Phrase, str]], language: str) -> tuple[list[str], list[str]]:
    """As text, and as HTML where the details unfold."""
    lines = [translate(words, language) for words, _ in notes]
    return lines, [
        charts.details(line, details) if details else charts.paragraph(line)
        for line, (_, details) in zip(lines, notes, strict=True)
    ]


def sheet_of(
    summary: list[Row], results: dict[str, StrategyResult], language: str
) -> list[list[object]]:
    """The table, with numbers where a spreadsheet may count with them."""
    worded = ("interval", "loading", "lead")
    names = ("strategy", "games", "wins", "won_percent", "home", "failed", *worded)
    rows: list[list[object]] = [[translate(say(f"compare.{it}"), language) for it in names]]
    for it in summary:
        cells = _summary_cells(it, results[it["strategy"]])
        won, home = round(100 * it["rate"], 1), round(it["home"], 1)
        failed = it["errors"] if cells["failed"] else None
        words = (translate(cells[name], language) for name in worded)
        rows.append([it["strategy"], it["games"], it["wins"], won, home, failed, *words])
    return rows


def html_page(body: str, rules: Rules, language: str, path: FilePath | None) -> str:
    title = translate(say("compare.page", game=rules.title), language)
    page = encodable(charts.page(title, body, language, _STYLE))
    if path is not None:
        save(page, path)
    return page


def _summary_cells(total: Row, result: StrategyResult) -> dict[str, Phrase]:
    has_file = not result.loading or result.loading.has_file
    seconds, low = total["seconds"], number(100 * total["low"], 1)
    return {
        "strategy": Phrase(total["strategy"]),
        "won": percent(total["rate"], 1),
        "interval": say("charts.range", low=low, high=percent(total["high"], 1)),
        "home": number(total["home"], 1),
        "time": say("compare.ms", number=number(1000 * seconds))
        if seconds < 1
        else say("compare.s", number=number(seconds, 1)),
        "failed": number(total["errors"]) if total["errors"] and has_file else Phrase(""),
        "loading": _describe_loading(result.loading) if result.loading else Phrase(""),
        "lead": _describe_lead(total),
    }


def _describe_loading(loading: LoadReport) -> Phrase:
    if not loading.is_loaded:
        return say("compare.not_loaded" if loading.has_file else "compare.not_run")
    seconds = say("compare.s", number=number(loading.seconds, 1))
    key = "compare.load_errors" if loading.failed > 1 else "compare.load_error"
    return say(key, time=seconds, count=loading.failed) if loading.failed else seconds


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
    for remark in result.loading.remarks if result.loading else ():
        yield join([name, remark.words], ": "), remark.details
    for deal, game in result.games.items():
        if game.ending not in ("won", "lost", "stuck"):
            deals_by_ending.setdefault(game.ending, []).append(deal)
    first_failure = next((ending for ending in deals_by_ending if ending in FAILURES), None)
    for ending, (deal, *rest) in deals_by_ending.items():
        counts = {"count": number(1 + len(rest)), "games": number(len(result.games))}
        error = result.games[deal].error
        key = ending
        if result.loading and not result.is_loaded:
            key = "unloaded" if result.loading.has_file else "no_file"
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
