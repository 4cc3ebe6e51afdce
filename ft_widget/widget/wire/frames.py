"""From a board's state to the frame that the page draws."""

from functools import partial

from ...engine import finish, table_of
from ...play import BoardState, LessonState
from ...strategies import name_of
from ...texts import translate
from .encoding import arrows, face_up, targets
from .schema import Frame, LessonData, Piles, Said


def make_frame(state: BoardState, piles: Piles, *, serial: int = 0, more: bool = False) -> Frame:
    game, revisions, adviser = state.game, state.games.revisions, state.adviser
    table, message, advice = table_of(game.position), state.messages.current, adviser.advice
    word = partial(translate, language=state.settings.language)
    return Frame(
        serial=serial,
        more=more or any(job.active for job in state.jobs),
        revision=revisions.current,
        author=revisions.author,
        answered=revisions.answered,
        replay=revisions.wants_replay,
        deal=str(game.deal or ""),
        step=game.step,
        status=game.status,
        piles=face_up(piles),
        stock=table.stock_count,
        targets=targets(piles, table),
        canFinish=bool(finish(table)),
        hasPrevious=state.games.previous is not None,
        thinking=word(adviser.job_label) if adviser.job and adviser.job.active else "",
        notices=list(map(word, state.games.notices)),
        message=Said(number=message.number, text=word(message.text), tone=message.tone)
        if message
        else None,
        plan={**arrows(piles, table, advice.line, word(advice.reason)), "by": advice.by}
        if advice
        else None,
        strategies=list(map(name_of, adviser.menu)),
        strategy=adviser.menu.index(adviser.strategy),
        lesson=_lesson(state, word),
    )


def _lesson(state: BoardState, word: partial[str]) -> LessonData | None:
    if not isinstance(state, LessonState) or state.verdict is None:
        return None
    return LessonData(
        title=word(state.lesson.title),
        prompt=word(state.lesson.prompt),
        goal=word(state.lesson.goal_text),
        text=word(state.verdict.text),
        state="shown" if state.shows_solution else state.verdict.state,
        hinted=state.hinted,
        hasNext=state.lesson.next is not None,
    )
