"""One student's page."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from ..board import Settings, replay, replay_script
from ..classroom import Grades, notes_on
from ..coach import Note, advice_on, name_principle, name_theme
from ..engine import FORTY_THIEVES, Game
from ..pictures import as_text, charts, folded_principle
from ..running import StrategyResult
from ..strategies import guide_page, title_of
from ..texts import Phrase, encodable, join, number, percent, say, translate
from .mistakes import Found, Habit
from .standings import Standing

_STYLE = """
body { max-width: 880px; padding: 24px 12px 48px; line-height: 1.5 }
h1 { font-size: 1.6rem; line-height: 1.25 }
h2 { margin: 2em 0 0.5em; padding-top: 1em; border-top: 1px solid #8884; font-size: 1.2rem }
h3 { margin: 2em 0 0.25em; font-size: 1rem }
main > :is(p, h2, details) { overflow-wrap: anywhere }
main > p { max-width: 44em; margin: 0.5em 0 }
main > .lead { font-size: 1.25rem }
main > .aside { font-size: 0.875rem; opacity: 0.75 }
main > table { width: 100%; max-width: 44em; margin: 1em 0; border-collapse: collapse }
main > table :is(th, td) { padding: 6px 12px 6px 0; border-bottom: 1px solid #8883 }
main > table th { font-size: 0.875rem }
main > table td:first-child { overflow-wrap: anywhere }
@media (width < 480px) { main > table { font-size: 0.875rem } }
.replay { margin-top: 12px }
.replay pre { overflow-x: auto; font-size: min(0.875rem, 2.4vw) }
"""

# The folders of a whole path, as any system writes it. A folder's name may have spaces inside it.
_FOLDERS = re.compile(
    r"""(?: (?<![\w/\\.<)\]]) (?: ~[\\/]+ | /(?=[\w.]) | [A-Za-z]:[\\/]+ | \\\\+(?=\w) ) | file:/+ )
        (?: (?! \s ) (?: [^\\/\n"':,] | (?<=\w)'(?=\w) )+ (?<! \s ) [\\/]+ )*""",
    re.VERBOSE,
)


class Page:
    """A page under way. Its parts show in the order in which they are added."""

    def __init__(self, student: str, language: str) -> None:
        self._student, self._language = student, language
        self._parts: list[str] = []
        self._has_replays = False

    def to_html(self) -> str:
        title = self._translate(say("feedback.title", student=self._student))
        body = encodable("\n".join(self._parts))
        if self._has_replays:
            body += replay_script()
        return charts.page(title, body, self._language, _STYLE)

    def add_lessons(self, grades: Grades) -> None:
        self._add("h2", say("feedback.lessons"))
        if self._student not in grades.students:
            self._add("p", say("feedback.not_graded"))
            return
        rows = [row for row in grades.rows if row["student"] == self._student]
        solved = sum(bool(row["solved"]) for row in rows)
        is_known = all(row["solved"] is not None for row in rows)
        has_tried = any(row["tries"] for row in rows)
        if has_tried or is_known:
            key = "feedback.solved" if is_known else "feedback.solved_at_least"
            self._add("p", say(key, count=solved, of=len(rows)), "lead")
        for note in grades.notes_on(self._student):
            self._add("p", _without_folders(self._translate(note)))
        if has_tried:
            head = [say(f"feedback.{name}") for name in ("lesson", "result", "tries", "hints")]
            lessons = grades.course.lessons
            cells = ([lessons[row["lesson"]].title, *_work_cells(row, is_known)] for row in rows)
            self._add_table([head, *cells], "<<>>")

    def add_standing(self, standing: Standing | None) -> None:
        self._add("h2", say("feedback.tournament"))
        if not standing:
            self._add("p", say("feedback.absent"))
            return
        result, total = standing.result, standing.total
        if not total:
            self._add("p", say("feedback.unplaced"), "lead")
            self._add_notes(result)
            return
        self._add("p", _describe_place(standing), "lead")
        wins = say("feedback.wins", count=number(total["wins"]), of=number(total["games"]))
        rules = [say("feedback.rules", game=result.rules.title)] * (result.rules != FORTY_THIEVES)
        self._add("p", join([wins, *rules]))
        head = [say(f"compare.{name}") for name in ("strategy", "won", "interval", "home")]
        yardsticks = (
            _total_cells(say("feedback.built_in", name=title_of(it["strategy"])), it)
            for it in standing.yardsticks
        )
        self._add_table([head, _total_cells(say("feedback.yours"), total), *yardsticks], "<>>>")
        self._add("p", say("feedback.ranking"), "aside")
        self._add_notes(result)

    def _add_notes(self, result: StrategyResult) -> None:
        if notes := list(notes_on(result)):
            self._add("h2", say("feedback.notes"))
        for note, details in notes:
            line, details = (_without_folders(self._translate(it)) for it in (note, details))
            self._parts.append(charts.details(line, details) if details else charts.paragraph(line))

    def add_mistakes(self, found: Found, games: int) -> None:
        mistakes, habits, reviewed = found
        if not reviewed:  # it made no move
            return
        self._add("h2", say("feedback.mistakes"))
        key = "feedback.found" if mistakes else "feedback.none_found"
        which = "feedback.some_games" if games > 1 else "feedback.only_game"
        self._add("p", say(key, games=say(which, count=reviewed, of=number(games))))
        for place, mistake in enumerate(mistakes, 1):
            self._add_mistake(place, *mistake)
        if habits:
            self._add("h2", say("feedback.habits"))
        for habit in habits:
            self._add_habit(habit)

    def _add_habit(self, habit: Habit) -> None:
        self._add("h3", name_principle(habit.principle))
        self._add("p", advice_on(habit.principle))
        places = (say("feedback.place_in", deal=deal, move=step + 1) for deal, step in habit.places)
        self._add("p", say("feedback.habit_places", places=join(places, "; ")), "aside")
        self._parts.append(folded_principle(habit.principle, self._language))

    def _add_mistake(self, place: int, note: Note, own_reason: str, game: Game) -> None:
        key = "feedback.fatal" if note.proved else "feedback.mistake"
        self._add("h3", say(key, place=place, points=number(100 * note.loss)))
        self._add("p", note.reason)
        self._parts.append(folded_principle(guide_page(note.reason), self._language))
        if own_reason:
            self._add("p", say("feedback.own_reason", reason=_without_folders(own_reason)))
        where = say("feedback.where", deal=game.deal, move=note.step + 1)
        theme = [say("review.theme", theme=name_theme(note.theme))] if note.theme else []
        self._add("p", join([where, *theme]), "aside")
        for step, node in enumerate(game.nodes):  # they hold the strategy's reasons and its error
            game.set_comment(step, _without_folders(node.comment))
        still = f"<pre>{escape(as_text(game.position, language=self._language))}</pre>"
        board = replay(game, Settings(language=self._language), still, game.to_text())
        self._parts.append(f'<div class="replay">{board}</div>')
        self._has_replays = True

    def _add(self, tag: str, text: str, kind: str = "") -> None:
        style = f' class="{kind}"' if kind else ""
        self._parts.append(f"<{tag}{style}>{escape(self._translate(text))}</{tag}>")

    def _add_table(self, rows: Sequence[Sequence[str]], align: str) -> None:
        self._parts.append(
            charts.html_table([list(map(self._translate, it)) for it in rows], align)
        )

    def _translate(self, text: str) -> str:
        return translate(text, self._language)


def _work_cells(row: dict[str, Any], is_all_read: bool) -> list[str]:
    if row["solved"] is None:
        return [say("feedback.unknown"), "", ""]
    tried = "tried" if is_all_read else "tried_as_read"
    key = "is_solved" if row["solved"] else tried if row["tries"] else "untried"
    words = [say(f"feedback.{key}"), *[say("feedback.shown")] * row["solution_shown"]]
    return [join(words, ", "), str(row["tries"]), str(row["hints"])]


def _total_cells(name: str, total: dict[str, Any]) -> list[str]:
    interval = say(
        "charts.range", low=number(100 * total["low"], 1), high=percent(total["high"], 1)
    )
    return [name, percent(total["rate"], 1), interval, number(total["home"], 1)]


def _describe_place(standing: Standing) -> Phrase:
    place, tied = standing.place, standing.tied
    last_digit = place % 10 if place % 10 in (1, 2, 3) and place % 100 // 10 != 1 else "other"
    ordinal = say(f"feedback.ordinal_{last_digit}", number=place)
    key = "place" if not tied else "place_with_one" if tied == 1 else "place_with_more"
    return say(f"feedback.{key}", place=ordinal, of=standing.field, count=tied)


def _without_folders(text: str) -> str:
    """Keep only the file's name of each path, since errors tell where the teacher keeps things."""
    return _FOLDERS.sub(
        lambda found: "…/" if found[0] != "/" else "/", text.replace(str(Path.home()), "~")
    )
