"""From a board's state to the frame that the page draws."""

from functools import partial

from ...engine import finish, table_of
from ...play import BoardState, LessonState
from ...strategies import title_of
from ...texts import translate
from .encoding import arrows, face_up, targets
from .schema import Frame, LessonData, Piles, Refused, Said, SideData


def make_frame(state: BoardState, piles: Piles, *, serial: int = 0, more: bool = False) -> Frame:
    games, adviser = state.games, state.adviser
    game, revisions, slot = games.shown, games.revisions, games.my_games.slot(games.current)
    table, message, advice = table_of(game.position), state.messages.current, adviser.advice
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
        assisted=slot.facts.assisted,
        saved=games.my_games.folder is not None,
        seconds=slot.seconds,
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
        plan={**arrows(piles, table, advice.line, word(advice.reason)), "by": word(advice.by)}
        if advice
        else None,
        strategies=[word(title_of(strategy)) for strategy in adviser.menu],
        strategy=adviser.menu.index(adviser.strategy),
        lesson=_lesson(state, word),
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
        helped=side.is_assisted(side.history.line),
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
