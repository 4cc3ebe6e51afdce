"""From a board's state to the frame that the page draws."""

from functools import partial

from ...engine import Rules, finish
from ...play import CARD, MOVES, Advice, BoardState, CourseState, LessonState
from ...strategies import title_of
from ...texts import translate
from .encoding import arrows, face_up, page_marks, page_spots, targets
from .schema import Arrow, Frame, HintArrows, LessonData, Piles, Refused, RulesData, Said, SideData


def make_frame(state: BoardState, piles: Piles, *, serial: int = 0, more: bool = False) -> Frame:
    games, adviser = state.games, state.adviser
    game, revisions, entry = games.shown, games.revisions, games.my_games.entry(games.current)
    table, message, advice = game.position, state.messages.current, adviser.advice
    word = partial(translate, language=state.settings.language)
    return Frame(
        serial=serial,
        more=more or any(job.active for job in state.jobs),
        revision=revisions.current,
        author=revisions.author,
        answered=revisions.answered,
        replay=revisions.wants_replay,
        game=games.number,
        side=_side(state, word),
        assisted=entry.metadata.assisted,
        saved=games.my_games.folder is not None,
        seconds=entry.seconds,
        rules=_rules(game.rules, word),
        deal=str(game.deal or ""),
        step=game.step,
        status=game.status,
        piles=face_up(piles),
        stock=table.stock_count,
        targets=targets(piles, table),
        canFinish=bool(finish(table)),
        thinking=word(adviser.job_label) if adviser.job and adviser.job.active else "",
        notices=list(map(word, games.my_games.notices.current)),
        message=Said(number=message.number, text=word(message.text), tone=message.tone)
        if message
        else None,
        refusal=_refusal(state, word),
        plan=_plan(advice, piles, word) if advice else None,
        loss=None if adviser.loss is None else page_spots(adviser.loss),
        question=word(state.tutor.question.text) if state.tutor.question else "",
        strategies=[word(title_of(strategy)) for strategy in adviser.menu],
        strategy=adviser.menu.index(adviser.strategy),
        lesson=_lesson(state, word),
        course=isinstance(state, CourseState),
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


def _refusal(state: BoardState, word: partial[str]) -> Refused | None:
    if state.messages.refusal is None:
        return None
    page, number, error = state.messages.refusal
    return Refused(page=page, number=number, text=word(error), line=getattr(error, "line", 0))


def _side(state: BoardState, word: partial[str]) -> SideData | None:
    if (side := state.games.side) is None:
        return None
    return SideData(
        title=word(side.title),
        text=word(side.text),
        ownStep=state.game.step,
        fork=side.fork,
        canKeep=side.can_be_kept,
        keptAs=side.kept_as,
        helped=side.is_assisted(side.history.nodes),
    )


def _plan(advice: Advice, piles: Piles, word: partial[str]) -> HintArrows:
    guide, reason, by = advice.guide, word(advice.words), word(advice.by)
    drawn = arrows(piles, guide)
    if advice.degree < MOVES:
        marks = [Arrow(card=drawn[0]["card"], moves=[])] if advice.degree == CARD else []
        return HintArrows(line="", part="", arrows=marks, reason=reason, by=by)
    part = "" if guide.part == guide.rest else "+".join(guide.part)
    return HintArrows(line="+".join(guide.rest), part=part, arrows=drawn, reason=reason, by=by)


def _lesson(state: BoardState, word: partial[str]) -> LessonData | None:
    if state.marking is None:
        return None
    lesson, verdict, side = state.marking.lesson, state.marking.verdict, state.games.side
    own = isinstance(state, LessonState) and lesson is state.lesson
    is_stuck = verdict.state == "failed" or (verdict.state == "trying" and state.hinted is lesson)
    shown, here = side is not None and side.kind == "solution", state.games.shown.position
    return LessonData(
        title="" if side and side.lesson and side.kind == "try" else word(lesson.title),
        prompt=word(lesson.prompt),
        goal=word(lesson.goal_text),
        text=word(verdict.text) if side is None or side.lesson else "",
        state="shown" if shown else verdict.state,
        marks=[] if side and not side.lesson else page_marks(lesson.marks.get(here, ""), here),
        hasSolution=own and is_stuck and not shown,
        hasNext=own and isinstance(state, LessonState) and state.has_next,
    )
