"""The frame: what the page is sent about the position on the table. The page shares its types."""

from functools import partial
from typing import Literal, TypedDict

from ..coach import count_by_principle, count_changes
from ..engine import DRAW, Rules, Table, finish
from ..exercises import CourseSeries
from ..strategies import guide_page, title_of
from ..texts import join, number, say, translate
from .commands import StaleCommand
from .encoding import (
    Arrow,
    Arrows,
    FaceUp,
    PageMark,
    Piles,
    Status,
    arrows,
    face_up,
    page_marks,
    page_spots,
    targets,
)
from .hints import CARD, MOVES, Advice
from .messages import Message, Tone
from .state import BoardState


class MessageData(TypedDict):
    number: int
    text: str
    tone: Tone
    principle: str | None  # here and below: the page of the guide that the words link to


class RefusalData(TypedDict):
    """A command that was not carried out."""

    page: str
    number: int
    text: str
    line: int  # of a pasted record, or 0
    stale: bool  # the game has changed since it was made


class RulesData(TypedDict):
    name: str  # as a record spells them
    title: str
    columns: int  # the other ones are empty, and are not shown
    depth: int
    runs: bool
    acesHome: bool


class SideData(TypedDict):
    title: str
    text: str
    ownStep: int  # of the player's game
    fork: int
    canKeep: bool
    wouldAdd: Literal["variation", "comment"] | None
    helped: bool
    isBesideExercise: bool  # and not beside a game
    opener: tuple[str, str] | None  # of its exercise, for the site to come back to after a reload


class HintArrows(Arrows):
    """A hint. A small hint has no line."""

    part: str  # the present stage of the line, if it has later ones
    by: str
    principle: str | None
    isChanged: bool  # it has just replaced another
    hasBetter: bool  # the page may ask for a better one


class LessonData(TypedDict):
    title: str  # empty for a second try
    place: str  # such as "3 of 7", in a series of several
    prompt: str
    goal: str
    text: str
    principle: str | None
    state: Literal["trying", "solved", "failed", "shown", "over"]
    marks: list[PageMark]  # the teacher's
    isSolved: bool  # now or earlier
    hasSolution: bool
    hasNext: bool


class CountCell(TypedDict):
    """The guide's count, or one of its terms."""

    principle: str  # empty for the whole count
    label: str
    points: str
    change: str  # with its sign, or empty


class Frame(TypedDict):
    """All that the page needs to draw a position. It never holds the stock's order."""

    serial: int  # so that every frame is a change, even where nothing else is
    more: bool  # Python has more to tell, and waits to be polled
    revision: int
    author: str | None
    answered: dict[str, int]
    replay: bool  # Python asks the page to start one
    interruptions: int  # when this changes, code has used the board, and a replay stops
    game: int  # changes when the player's game is another
    side: SideData | None  # with one, the position below is the side game's
    assisted: bool
    saved: bool  # in an autosave folder
    hasSite: bool
    link: str  # empty unless the page has just asked for it
    seconds: int
    rules: RulesData
    deal: str  # as text, since JavaScript's numbers end at 2^53
    step: int
    status: Status
    piles: Piles
    stock: int
    targets: dict[str, list[FaceUp]]  # each card that can be picked up, and the piles that take it
    canFinish: bool
    thinking: str
    notices: list[str]
    message: MessageData | None
    refusal: RefusalData | None
    plan: HintArrows | None
    loss: list[PageMark] | None  # once the coach has said that the game is lost: the proof's rings
    question: str  # the tutor's
    questionPrinciple: str | None
    strategies: list[str]
    strategy: int
    lesson: LessonData | None
    course: bool
    count: list[CountCell]  # empty unless the setting is on


def make_frame(state: BoardState, *, serial: int = 0, more: bool = False) -> Frame:
    games, adviser, piles = state.games, state.adviser, state.games.encoded.piles
    game, revisions, entry = games.shown, games.revisions, games.my_games.entry(games.current)
    table, message, advice = game.position, state.messages.current, adviser.advice
    question = state.tutor.question
    word = partial(translate, language=state.settings.language)
    return Frame(
        serial=serial,
        more=more or any(job.active for job in state.jobs),
        revision=revisions.current,
        author=revisions.author,
        answered=revisions.answered,
        replay=revisions.wants_replay,
        interruptions=revisions.interruptions,
        game=games.number,
        side=_side(state, word),
        assisted=games.my_games.is_assisted(games.current),
        saved=games.my_games.folder is not None,
        hasSite=state.site is not None,
        link=state.link,
        seconds=entry.seconds,
        rules=_rules(game.rules, word),
        deal=str(game.deal or ""),
        step=game.step,
        status=game.status,
        piles=face_up(piles),
        stock=table.stock_count,
        targets=targets(piles, table),
        canFinish=bool(finish(table)),
        thinking=word(adviser.thinking),
        notices=list(map(word, games.my_games.notices.current)),
        message=_message(message, word) if message else None,
        refusal=_refusal(state, word),
        plan=_plan(advice, piles, word) if advice else None,
        loss=None if adviser.loss is None else page_spots(adviser.loss),
        question=word(question.text) if question else "",
        questionPrinciple=question.text.page if question else None,
        strategies=[word(title_of(strategy)) for strategy in adviser.menu],
        strategy=adviser.menu.index(adviser.strategy),
        lesson=_lesson(state, word),
        course=isinstance(games.own_series, CourseSeries),
        count=_count(state, word) if state.settings.count else [],
    )


def _rules(rules: Rules, word: partial[str]) -> RulesData:
    return RulesData(
        name=str(rules),
        title=word(rules.title),
        columns=rules.columns,
        depth=rules.depth,
        runs=rules.runs,
        acesHome=rules.aces_home,
    )


def _message(message: Message, word: partial[str]) -> MessageData:
    text, principle = word(message.text), guide_page(message.text)
    return MessageData(number=message.number, text=text, tone=message.tone, principle=principle)


def _refusal(state: BoardState, word: partial[str]) -> RefusalData | None:
    if state.messages.refusal is None:
        return None
    page, number, error = state.messages.refusal
    line, stale = getattr(error, "line", 0), isinstance(error, StaleCommand)
    return RefusalData(page=page, number=number, text=word(error), line=line, stale=stale)


def _side(state: BoardState, word: partial[str]) -> SideData | None:
    if (side := state.games.side) is None:
        return None
    own, listed = state.games.own_series, state.games.listed_series
    return SideData(
        title=word(side.title),
        text=word(side.text),
        ownStep=state.game.step,
        fork=side.fork,
        canKeep=side.can_be_kept,
        wouldAdd=side.would_add,
        helped=side.has_help,
        isBesideExercise=own is not None and own.lesson.start == state.game.start,
        opener=listed.opener if listed and listed is not own else None,
    )


def _plan(advice: Advice, piles: Piles, word: partial[str]) -> HintArrows:
    progress, drawn, line, part = advice.progress, arrows(piles, advice.progress), "", ""
    if advice.detail < MOVES:
        drawn = [Arrow(card=drawn[0]["card"], moves=[], number=1)] if advice.detail == CARD else []
    else:
        line = "+".join(progress.rest)
        part = "" if progress.stage.line == progress.rest else "+".join(progress.stage.line)
    return HintArrows(
        line=line,
        part=part,
        arrows=drawn,
        reason=word(advice.words),
        by="" if advice.by is None else word(title_of(advice.by)),
        principle=guide_page(advice.reason) if advice.detail == MOVES else None,
        isChanged=advice.is_changed,
        hasBetter=advice.better is not None,
    )


def _lesson(state: BoardState, word: partial[str]) -> LessonData | None:
    if (attempt := state.marking.attempt) is None:
        return None
    series, lesson, verdict = attempt.series, attempt.lesson, attempt.verdict
    is_stuck = verdict.state == "failed" or (
        verdict.state == "trying" and state.marking.hinted is lesson
    )
    offers_solution = series.has_solution and (is_stuck or attempt.is_solved_plan)
    shown, side, here = state.marking.shows_solution, state.games.side, state.games.shown.position
    is_tried, is_solved = side is None or side.series, lesson.name in series.completed
    text = verdict.text
    if series.is_over:
        text = series.closing
    elif verdict.state == "solved":
        text = join(filter(None, [text, series.closing]))
    elif is_solved and series.title and not attempt.line[1:]:
        text = join([say("lessons.solved_before"), text])
    return LessonData(
        title=word(series.title),
        place=word(series.place),
        prompt=word(series.prompt),
        goal="" if series.is_over else word(lesson.goal_text),
        text=word(text) if is_tried else "",
        principle=verdict.principle,
        state="over" if series.is_over else "shown" if shown else verdict.state,
        marks=page_marks(lesson.marks.get(here, ""), here) if is_tried else [],
        isSolved=is_solved,
        hasSolution=offers_solution and not (shown or series.is_over),
        hasNext=series.has_next,
    )


def _count(state: BoardState, word: partial[str]) -> list[CountCell]:
    def cell(principle: str, label: str, points: int, change: str) -> CountCell:
        figure = word(number(points))
        return CountCell(principle=principle, label=word(label), points=figure, change=word(change))

    before, after, key = _tables_to_compare(state)
    terms, changes = count_by_principle(state.games.shown.view()), count_changes(before, after)
    signed = {name: number(change, sign="+") for name, change in changes.items()}
    in_all = say(f"guide.{key}", change=number(sum(changes.values()), sign="+")) if changes else ""
    return [
        cell("", say("guide.count_label"), sum(terms.values()), in_all),
        *(
            cell(name, say(f"principles.{name}_label"), points, signed.get(name, ""))
            for name, points in terms.items()
        ),
    ]


def _tables_to_compare(state: BoardState) -> tuple[Table, Table, str]:
    """The ends of a plan that is shown, or else of the turn so far, and the text that says so."""
    advice, side, line = state.adviser.advice, state.games.side, state.games.played
    here = line[-1].view()
    if advice and advice.detail == MOVES:
        return here, advice.progress.whole.end, "with_plan"
    if side and side.kind_now == "plan" and side.start < len(line):
        return line[side.start].view(), here, "in_plan"
    if draws := [node for node in line[1:] if node.move is DRAW]:
        return draws[-1].view(), here, "this_turn"
    return line[0].view(), here, "from_start"
