"""The review of one game, from its moves to its findings."""

from collections.abc import Callable, Sequence

from ...engine import Game, quote
from ...pictures import progress_bar
from ...search import Slices, alongside, complete, scale_progress
from ...texts import check_language, say, translate
from ..solving import Hindsight, last_win
from .cache import ReviewCache
from .choices import Choices
from .conclusion import conclude
from .curve import NEAR, Stretch, great_falls, greatest_swings, stretch_of
from .ending import Ending, review_ending
from .errors import Errors, count_errors
from .findings import Draft, Findings, Split
from .turns import Turn, examine, look_at, turn_steps

_TURNS_SHARE = 0.9  # of the work; the rest is the solver's


class Review:
    """A reviewed game. Shows itself in a cell, with a chart of the odds."""

    def __init__(self, findings: Findings, language: str) -> None:
        self._findings, self._language = findings, language
        self.curve = findings.curve
        self.notes = [it._replace(reason=translate(it.reason, language)) for it in findings.notes]
        self.turns = Choices(findings.choices, language)
        self.error_rate = findings.errors.rate
        self.accuracy = findings.errors.accuracy
        self.split = findings.split
        self.falls = findings.falls
        self.luck = findings.luck
        self.hindsight = findings.hindsight
        ending = findings.conclusion
        self.takeaways = ending.takeaways_in(language) if ending else []
        self.conclusion = translate(ending.words, language) if ending else ""

    def annotated(self, language: str | None = None) -> Game:
        """A copy of the game, with the review as comments, marks and variations."""
        game = self._findings.game.copy()
        self._findings.annotate(game, self._language if language is None else language)
        return game

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return self._findings.show(self._language)

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def review(game: Game, *, seed: int = 0, progress: bool = True, language: str = "en") -> Review:
    """Review a game's whole current line. The game itself is left as it is."""
    check_language(language)
    with progress_bar(say("review.reviewing"), language, show=progress) as advance:
        return Review(complete(review_in_slices(game, seed), advance), language)


def review_in_slices(
    game: Game, seed: int = 0, show: Callable[[Draft], None] = lambda _: None
) -> Slices[Findings]:
    """The work of `review`, in slices. As it goes, it `show`s what will no longer change."""
    if not isinstance(game, Game):
        raise TypeError(f"A review needs a Game, such as board.game, not {quote(game)}")
    game = game.copy()
    yield 0
    turns = scale_progress(_review_turns(game, seed, show), 0, _TURNS_SHARE)
    stretches, (ending, hindsight) = yield from alongside(turns, _solve(game, seed))
    judged = [(it.turn, it.after) for it in stretches]
    counting = count_errors(game.nodes, judged, seed, threw_ending=ending.loss > 0)
    errors = yield from scale_progress(counting, 1, 1)
    findings = _findings(game, stretches, ending, hindsight, errors)
    if seed == 0 and game.moves:
        ReviewCache().keep(findings)  # for `progress` and `drills`
    yield 1
    return findings


def _review_turns(game: Game, seed: int, show: Callable[[Draft], None]) -> Slices[list[Stretch]]:
    nodes, turns, stretches = game.nodes, list[Turn](), list[Stretch]()
    for done, steps in enumerate(all_steps := turn_steps(nodes)):
        share = done / len(all_steps)
        turn = yield from scale_progress(look_at(nodes, steps, seed), share, share)
        turns.append((yield from scale_progress(examine(nodes, turn, seed), share, share)))
        final = len(turns) if steps == all_steps[-1] else len(turns) - NEAR
        stretches += [stretch_of(turns, at) for at in range(len(stretches), final)]
        show(_draft(game, stretches))
        yield len(turns) / len(all_steps)
    return stretches


def _solve(game: Game, seed: int) -> Slices[tuple[Ending, Hindsight | None]]:
    ending = yield from review_ending(game.nodes, seed)
    hidden = game.positions()[: len(game.nodes) - len(ending.chances)]
    if any(ending.chances) or not hidden:
        return ending, ending.last_win
    return ending, (yield from last_win(hidden, game.moves[: len(hidden) - 1]))


def _draft(game: Game, stretches: Sequence[Stretch]) -> Draft:
    chances = [chance for it in stretches for chance in it.chances]
    notes = [note for it in stretches for note in it.turn.notes]
    choices = [choice for it in stretches for choice in it.turn.choices]
    return Draft(game, tuple(enumerate(chances)), notes, choices)


def _findings(
    game: Game,
    stretches: Sequence[Stretch],
    ending: Ending,
    hindsight: Hindsight | None,
    errors: Errors,
) -> Findings:
    turns = [it.turn for it in stretches]
    draft = _draft(game, stretches)
    curve = [chance for _, chance in draft.curve] + ending.chances
    notes, choices = draft.notes + ending.notes, draft.choices + ending.choices
    slips = {turn.last: turn.gain + sum(note.loss for note in turn.notes) for turn in turns}
    play = sum(turn.gain for turn in turns) - ending.loss
    split = Split(curve[0], play, curve[-1] - curve[0] - play, curve[-1])
    cost = max(sum(turn.loss for turn in turns) + ending.loss, -play)
    status = game.nodes[-1].position.status
    return Findings(
        game=game,
        curve=tuple(enumerate(curve)),
        notes=notes,
        choices=choices,
        luck=greatest_swings(game.nodes, stretches, curve),
        hindsight=hindsight,
        errors=errors.stopping_at(curve[-1]),
        split=split,
        falls=great_falls(curve, notes, slips),
        conclusion=conclude(choices, status, curve[-1], cost, split.luck) if game.moves else None,
    )
