"""A player's own mistakes, set as exercises."""

from ..coach import GameSource, Mistake, reviews_of
from ..engine import Game, GameError, Position
from ..texts import Phrase, say
from .lesson import Lesson
from .lesson_record import multilingual_comment
from .puzzles import best_plan_record


def drills(games: GameSource, language: str) -> Lesson:
    """The first of a series of drills, one for each mistake, with the costliest first."""
    reviewed = reviews_of(games, language, show=True)
    found = [(game, mistake) for game, summary in reviewed for mistake in summary.mistakes]
    if not found:
        raise GameError(say("lessons.no_mistakes" if reviewed else "progress.no_games"))
    found.sort(key=lambda each: -each[1].loss)
    names = [f"drill-{number}" for number in range(1, len(found) + 1)]

    def record(name: str) -> Game:
        game, mistake = found[at := names.index(name)]
        source = say("lessons.of_deal", deal=game.deal) if game.deal else say("lessons.of_game")
        prompt = say("lessons.drill_prompt", move=mistake.step + 1, source=source)
        title = say("lessons.drill", number=at + 1, count=len(found))
        position = game.nodes[mistake.step].position
        return best_plan_record(position, mistake.better, mistake.played, title, prompt)

    return Lesson.series(names, record, say("lessons.last"))


def second_try(position: Position, mistake: Mistake) -> Lesson:
    """One mistake to try again in a side game. That shows no prompt, so a comment says it."""
    record = best_plan_record(position, mistake.better, mistake.played, say("side.try"), Phrase(""))
    record.step = 0
    record.comment = multilingual_comment(say("play.try_again", move=mistake.step + 1))
    return Lesson(record)
