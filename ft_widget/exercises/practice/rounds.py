"""A round of practice, as the player goes through it."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress

from ...coach import MyReviews, Verdict, advice_on, check_principle, name_principle
from ...engine import Game, GameError
from ...records import OTHER_PLAN, MyGames, PracticeLog, Result, RoundPlan, Try
from ...search import Slices
from ...strategies import PRINCIPLES
from ...texts import Phrase, join, say, translate
from ..lesson import Lesson
from ..series import Row, Series, kind_of
from .choosing import choose_round, record_of
from .disguise import disguised
from .schedule import Schedule

_NEW_REVIEWS = 3  # of the latest games, made while a round goes on


class Round(Series):
    """Today's round, which goes on where it was. Its exercises are named by their keys."""

    keeps_tries = False
    in_round = True
    is_one_task = True
    not_kept = "practice.not_kept"

    def __init__(
        self, my_games: MyGames, principle: str | None = None, *, after: RoundPlan | None = None
    ) -> None:
        principle = None if principle is None else check_principle(principle)
        self.principle, self._memory = principle, my_games.practice
        log, today = self._memory.read(), self._memory.today()
        plan = log.rounds.get(principle or "")
        lessons = _lessons(plan, log) if plan and plan.day == today and plan != after else {}
        if not (plan and lessons):
            news = choose_round(log, MyReviews(my_games).summaries, today, principle)
            if not (lessons := _lessons(plan := news.rounds[principle or ""], log := log + news)):
                raise GameError(say("practice.nothing_left"))
            self._memory.add(news)
        self._plan, self._coming_back, self._has_new_mistakes = plan, Phrase(""), False
        self._disguised = {it for it in lessons if _repeats_of(it, plan, log)}
        self._no_games = Phrase("")
        super().__init__(my_games, {it: it for it in lessons}, lessons.__getitem__)
        self._go_to(self._first_open(self.names))

    def another(self) -> Round:
        return Round(self._my_games, self.principle, after=self._plan)

    def review_latest_games(self) -> Slices[None]:
        """Their mistakes come in the next round."""
        reviews = MyReviews(self._my_games)
        over = [record for record in reviews.unreviewed if not record.in_hand]
        for record in over[::-1][:_NEW_REVIEWS]:
            if (summary := (yield from reviews.review(record))) and summary.mistakes:
                self._has_new_mistakes = True

    # Where it stands

    @property
    def is_todays(self) -> bool:
        return self._plan.day == self._memory.today()

    @property
    def opener(self) -> tuple[str, str]:
        return "practice", self.principle or ""

    @property
    def has_next(self) -> bool:
        """The last exercise leads on to the summary."""
        return not self.is_over

    def open(self, name: str) -> None:
        super().open(name)
        self.is_over = False

    def go_on(self) -> None:
        if self.lesson.name not in self.completed:
            self.note(self.lesson, "skipped")
        self._memory.read()  # another kernel may have the same round
        self.complete(*self._solved_before())
        self._go_to(self._first_open([*self._later, *self._earlier]))

    def note_verdict(self, lesson: Lesson, verdict: Verdict) -> None:
        if verdict.state != "trying":
            detail = OTHER_PLAN if verdict.is_other_plan else verdict.broken or ""
            self.note(lesson, verdict.state, detail)

    def first_game(self, language: str) -> Game:
        """`ft.practice` starts here. Its folder's name may be mistyped."""
        if (folder := self._my_games.folder) and not self._my_games.own_records():
            self._no_games = say("practice.no_games", folder=folder.path.name)
        return super().first_game(language)

    def new_game(self, language: str) -> Game:
        game = super().new_game(language)
        game.tags["Title"] = translate(self.title, language)
        return game

    # What the player reads. Nothing names an exercise's principle until it has been tried.

    @property
    def title(self) -> Phrase:
        if self.principle:
            return say("practice.title_on", principle=name_principle(self.principle))
        return say("board.practice")

    @property
    def place(self) -> Phrase:
        return say("practice.done") if self.is_over else super().place

    @property
    def prompt(self) -> Phrase:
        if self.is_over:
            return join([self._first_tries, self._coming_back])
        changed = [say("practice.disguised")] if self.lesson.name in self._disguised else []
        opening = self._no_games if self.lesson.name == self.names[0] else ""
        return join(filter(None, [opening, self.lesson.prompt, *changed]))

    @property
    def closing(self) -> Phrase:
        if not self.is_over:
            return Phrase("")
        has_more = self._has_new_mistakes and not self.principle
        return say("practice.new_mistakes" if has_more else "practice.over")

    @property
    def score(self) -> Phrase:
        return say("practice.learnt") if self.summary() else self._first_tries

    @property
    def _first_tries(self) -> Phrase:
        solved = sum(self._first_result(name) == "solved" for name in self.names)
        return say("practice.score", solved=solved, count=len(self.names))

    @property
    def warning(self) -> Phrase:
        return super().warning or self._no_games

    def rows(self) -> list[Row]:
        return [Row(it, say(f"practice.{kind_of(it)}"), self._note_on(it)) for it in self.names]

    def summary(self) -> list[Row]:
        """By principle, first those that were missed.

        A try may miss for another reason than the exercise is about, or solve it in another way.
        So there is advice only on a principle that a try is known to have broken.
        """
        results, broken = defaultdict[str, list[bool]](list), set[str]()
        for name in self.names if self.is_over else ():
            tries = [it for it in self._tries(name) if it.result != "skipped"]
            if not tries or tries[0].detail == OTHER_PLAN:
                continue
            # The principle may come in a later line, since it takes a search to find.
            faults = [it.detail for it in tries if it.result == tries[0].result]
            fault = next((it for it in faults if it in PRINCIPLES), None)
            broken |= {fault} if fault else set()
            if principle := fault or self.load(name).principle:
                results[principle].append(tries[0].result == "solved")
        return [
            Row(
                name,
                say("practice.tally", title=name_principle(name), solved=sum(its), count=len(its)),
                advice_on(name) if name in broken else Phrase(""),
            )
            for name, its in sorted(results.items(), key=lambda item: all(item[1]))
        ]

    def _note_on(self, name: str) -> Phrase:
        if (result := self._first_result(name)) is None:
            return Phrase("")
        words, principle = say(f"practice.{result}"), self.load(name).principle
        if principle and result != "skipped":
            return join([words, name_principle(principle)], " · ")
        return words

    def _say_when(self) -> Phrase:
        if not self._memory.is_kept:
            return say("practice.forgets")
        schedule = Schedule(self._memory.read().tries, self._memory.today())
        if count := len(schedule.due(within=1)):
            return say("practice.tomorrow_one" if count == 1 else "practice.tomorrow", count=count)
        return say("practice.later", days=min(map(schedule.days_left, schedule.waits), default=2))

    def _go_to(self, name: str | None) -> None:
        if name:
            self.open(name)
        else:
            self.is_over, self._coming_back = True, self._say_when()

    def _first_open(self, names: list[str]) -> str | None:
        return next((it for it in names if not {"solved", "skipped"} & {*self._results(it)}), None)

    def _first_result(self, name: str) -> Result | None:
        return min(self._results(name), key=lambda it: it == "skipped", default=None)

    def _solved_before(self) -> list[str]:
        return [name for name in self.names if "solved" in self._results(name)]

    def _results(self, name: str) -> list[Result]:
        return [it.result for it in self._tries(name)]

    def _tries(self, name: str) -> list[Try]:
        """In this round, on any board. Our own follow once more, in case the file was deleted."""
        tries = *self._memory.last_read.tries[self._plan.start :], *self._noted
        return [it for it in tries if it.exercise == name]


def _lessons(plan: RoundPlan, log: PracticeLog) -> dict[str, Lesson]:
    lessons = {}
    for key in plan.exercises:
        with suppress(GameError):  # a puzzle of a later release, or a record that was edited
            record, repeat = record_of(key, log), _repeats_of(key, plan, log)
            lessons[key] = Lesson(disguised(record, key, repeat) if repeat else record, key)
    return lessons


def _repeats_of(key: str, plan: RoundPlan, log: PracticeLog) -> int:
    """On how many days it has been seen. A lesson gets 0, since it cannot be disguised."""
    days = {it.day for it in log.tries[: plan.start] if it.exercise == key}
    return {"puzzle": len(days), "mistake": len(days) + 1, "lesson": 0}[kind_of(key)]
