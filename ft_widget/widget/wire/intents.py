"""From the page's messages to a board's state. The patterns check what `schema.Intent` declares."""

from ...engine import GameError, read_deal
from ...play import BoardState, LessonState, ReviewPanel
from ...texts import say
from .encoding import engine_name, face_up
from .schema import Piles

# These mean something else in another position. A move is checked by its cards instead.
_NEED_FRESH = ("draw", "undo", "redo", "seek", "finish", "comment", "hint", "solve")


def receive(state: BoardState, piles: Piles, message: object) -> None:
    """A message is a poll, or an intent with its page, its number and the revision behind it."""
    revisions = state.games.revisions
    match message:
        case "poll":
            state.poll()
        case {"page": str(page), "number": int(number), "revision": int(revision), **intent}:
            if not revisions.is_repeat(page, number):
                with revisions.answering(page, number):
                    _require(intent.get("do") not in _NEED_FRESH or revisions.is_fresh(revision))
                    state.messages.clear(only="refusal")  # it was about the last try
                    _carry_out(state, piles, intent, revision)
        case _:
            raise GameError(say("play.malformed"))


def _carry_out(state: BoardState, piles: Piles, intent: object, revision: int) -> None:
    game, games, adviser, panels = state.game, state.games, state.adviser, state.panels
    match intent:
        case {"do": "move", "cards": [_, *_] as cards, "source": str(source), "target": str(to)}:
            lying = list(face_up(piles).get(source, ())[-len(cards) :])
            _require(games.revisions.is_same_game(revision) and lying == cards)
            state.move(engine_name(source), engine_name(to), len(cards))
        case {"do": "draw"}:
            state.draw()
        case {"do": "undo"}:
            game.undo()
        case {"do": "redo"}:
            game.redo()
        case {"do": "seek", "step": int(step), "line": str(line)}:
            games.history.branch(step, games.history.read(step, line))
        case {"do": "finish"}:
            state.finish()
        case {"do": "follow", "line": str(line)}:
            _require(revision == games.revisions.current)  # even one's own move outdates a plan
            game.play(line)
        case {"do": "comment", "text": str(text)}:
            game.comment = text
        case {"do": "deal", "text": str(text)}:
            games.deal(read_deal(text))
        case {"do": "new", "kind": str(kind)}:
            state.new_game(kind)
        case {"do": "load", "text": str(text)}:
            state.load(text)
        case {"do": "strategy", "index": int(index)} if 0 <= index < len(adviser.menu):
            state.choose_strategy(adviser.menu[index])
        case {"do": "hint"}:
            state.start_hint()
        case {"do": "solve", "show": bool(show)}:
            adviser.start_solver(show=show)
        case {"do": "stop"}:
            adviser.stop()
        case {"do": "dismiss"}:
            games.notices = []
        case {"do": "review"}:
            panels.start_review()
        case {"do": "stop review"}:
            panels.stop_review()
        case {"do": "revisit", "step": int(step)}:
            _review(state).revisit(step)
        case {"do": "answer", "step": int(step)}:
            _review(state).answer(step)
        case {"do": "hindsight"}:
            _review(state).show_hindsight()
        case {"do": "keep review"}:
            _review(state).keep(state.settings.language)
        case {"do": "solution"} if isinstance(state, LessonState):
            state.show_solution()
        case {"do": "again"} if isinstance(state, LessonState):
            state.try_again()
        case {"do": "next"} if isinstance(state, LessonState):
            if games.revisions.is_same_game(revision):  # else it is the second of a double click
                state.next_lesson()
        case _:
            raise GameError(say("play.malformed"))


def _require(fresh: bool) -> None:
    if not fresh:
        raise GameError(say("play.stale"))


def _review(state: BoardState) -> ReviewPanel:
    if state.panels.review is None:
        raise GameError(say("play.stale"))
    return state.panels.review
