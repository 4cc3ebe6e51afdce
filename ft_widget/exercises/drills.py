"""Mistakes from reviews, set as exercises."""

from ..coach import GameSource, Mistake, Note, reviews_of
from ..engine import DRAW, Game, GameError, Line, Position
from ..search import nothing_hidden
from ..strategies import expert_line
from ..texts import Phrase, say
from .lesson import Lesson
from .lesson_record import multilingual_comment
from .puzzles import best_plan_record


def drills(games: GameSource, language: str) -> Lesson:
    """The first of a series of drills, one for each mistake, with the costliest first."""
    reviewed = reviews_of(games, language, show=True)
    found = [mistake for summary in reviewed for mistake in summary.mistakes]
    if not found:
        raise GameError(say("lessons.no_mistakes" if reviewed else "progress.no_games"))
    found.sort(key=lambda each: -each.loss)
    names = [f"drill-{number}" for number in range(1, len(found) + 1)]

    def record(name: str) -> Game:
        mistake = found[at := names.index(name)]
        deal = mistake.deal
        source = say("lessons.of_deal", deal=deal) if deal else say("lessons.of_game")
        prompt = say("lessons.drill_prompt", move=mistake.step + 1, source=source)
        title = say("lessons.drill", number=at + 1, count=len(found))
        return best_plan_record(mistake.position, mistake.better, mistake.played, title, prompt)

    return Lesson.series(names, record, say("lessons.last"))


def second_try(position: Position, mistake: Mistake) -> Lesson:
    """One mistake to try again in a side game. That shows no prompt, so a comment says it."""
    record = best_plan_record(position, mistake.better, mistake.played, say("side.try"), Phrase(""))
    record.step = 0
    record.comment = multilingual_comment(say("play.try_again", move=mistake.step + 1))
    return Lesson(record)


def exercise_from(note: Note) -> Game:
    """A lesson for others to be graded on, so it is first tried as they would try it."""
    position, move = note.position, note.step + 1
    title = say("lessons.choice", move=move)
    prompt = say("lessons.decision_prompt" if position.stock_count else "lessons.endgame_prompt")
    record = best_plan_record(position, note.line, " ".join(note.moves), title, prompt)
    record.step, lesson = 0, Lesson(record)
    for moves in _ways_into_trap(note):
        (game := lesson.new_game()).play(moves)
        if lesson.judge(lesson.try_in(game), patient=True).state != "failed":
            raise GameError(say("lessons.unfair", move=move))
    return record


def _ways_into_trap(note: Note) -> set[Line]:
    """The mistake by itself, and followed by a draw, and followed by `expert`'s end of the turn."""
    if nothing_hidden(note.position) or DRAW in note.moves:
        return {note.moves}
    ending = expert_line(note.position.after(note.moves).view())
    return {note.moves + rest for rest in ((), (DRAW,), ending)}
