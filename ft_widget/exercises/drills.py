"""Mistakes from reviews, set as exercises."""

from collections.abc import Sequence

from ..coach import Mistake, Note, ReviewSummary
from ..engine import DRAW, Game, GameError, Line, Position
from ..records import MyGames
from ..search import nothing_hidden
from ..strategies import expert_line
from ..texts import Phrase, join, say
from .lesson import Lesson
from .lesson_record import OWN_MISTAKE_TAG, multilingual_comment
from .puzzles import best_plan_record
from .series import Series, key_from


class Drills(Series):
    """One for each mistake, the costliest first. It passes over those that are solved."""

    def __init__(
        self, my_games: MyGames, summaries: Sequence[ReviewSummary], *, keeps_tries: bool = True
    ) -> None:
        if not (mistakes := mistakes_in(summaries)):
            raise GameError(say("lessons.no_mistakes" if summaries else "progress.no_games"))
        keys = {f"drill-{number}": key for number, key in enumerate(mistakes, 1)}

        def load(name: str) -> Lesson:
            return Lesson(mistake_record(mistakes[keys[name]]), name)

        super().__init__(my_games, keys, load, closing=say("lessons.last"))
        self.keeps_tries = keeps_tries

    @property
    def following(self) -> str | None:
        return self._first_unsolved([*self._later, *self._earlier])


class SecondTry(Series):
    """One mistake to try again in a side game. It has no header, and is remembered nowhere."""

    has_solution = False

    def __init__(self, position: Position, mistake: Mistake) -> None:
        title, prompt = say("side.try"), Phrase("")
        record = best_plan_record(position, mistake.better, mistake.played, title, prompt)
        record.step, record.tags[OWN_MISTAKE_TAG] = 0, "yes"
        record.comment = multilingual_comment(say("play.try_again", move=mistake.step + 1))
        super().__init__(MyGames(), {"": ""}, lambda _: Lesson(record))

    @property
    def title(self) -> Phrase:
        return Phrase("")


def mistakes_in(summaries: Sequence[ReviewSummary]) -> dict[str, Mistake]:
    """By key, the costliest first. A position has one, however often it was met."""
    found: dict[str, Mistake] = {}
    for it in sorted((it for each in summaries for it in each.mistakes), key=lambda it: -it.loss):
        found.setdefault(key_from("mistake", it.table), it)
    return found


def mistake_record(mistake: Mistake) -> Game:
    position, deal, move = mistake.position, mistake.deal, mistake.step + 1
    source = say("lessons.of_deal", deal=deal) if deal else say("lessons.of_game")
    prompt = [say("lessons.drill_prompt", move=move, source=source)]
    prompt += [say("lessons.then_draw")] if position.stock_count else []
    title = say("lessons.drill", move=move)
    record = best_plan_record(position, mistake.better, mistake.played, title, join(prompt))
    record.tags[OWN_MISTAKE_TAG] = "yes"
    record.tags.update({"Principle": mistake.topic} if mistake.topic else {})
    return record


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
