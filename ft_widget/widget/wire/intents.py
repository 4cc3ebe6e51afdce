"""From the page's messages to a board's state. The patterns check what `schema.Intent` declares."""

from typing import TypeVar

from ... import play
from ...engine import WASTE, GameError, Mark, Spot
from ...play import BoardState, CourseState, LessonState, Refusal
from ...texts import say
from .encoding import engine_name, face_up
from .schema import PILES, Piles

_Panel = TypeVar("_Panel")

# These mean something else in another position. A move is checked by its cards instead.
_NEED_FRESH = (
    *("draw", "undo", "redo", "seek", "visit", "finish", "safe"),
    *("hint", "nudge", "plan", "ask", "solve", "go back", "keep", "keep variation"),
)


def receive(state: BoardState, piles: Piles, message: object) -> None:
    """A message is a poll, or an intent with its page, its number and the revision behind it."""
    revisions = state.games.revisions
    match message:
        case "poll":
            state.poll()
        case {"page": str(page), "number": int(number), "revision": int(revision), **intent}:
            if revisions.is_repeat(page, number):
                return
            with revisions.answering(page, number):
                try:
                    _require(intent.get("do") not in _NEED_FRESH or revisions.is_fresh(revision))
                    _set_clock(state, intent.get("seconds"), revision)
                    _carry_out(state, piles, intent, revision)
                except GameError as error:
                    state.messages.refusal = Refusal(page, number, error)
        case _:
            raise GameError(say("play.malformed"))


def _set_clock(state: BoardState, seconds: object, revision: int) -> None:
    games = state.games
    if isinstance(seconds, int) and seconds > 0 and games.revisions.is_same_game(revision):
        games.my_games.clock(games.current, seconds, saved=state.settings.clock)


def _carry_out(state: BoardState, piles: Piles, intent: object, revision: int) -> None:
    games, adviser, panels, messages = state.games, state.adviser, state.panels, state.messages
    game, revisions, settings = games.shown, games.revisions, state.settings
    match intent:
        case {"do": "move", "cards": [_, *_] as cards, "source": str(source), "target": str(to)}:
            lying = list(face_up(piles).get(source, ())[-len(cards) :])
            _require(revisions.is_same_game(revision) and lying == cards)
            state.move(engine_name(source), engine_name(to), len(cards))
        case {"do": "draw"}:
            state.draw()
        case {"do": "undo"}:
            game.undo()
        case {"do": "redo"}:
            game.redo()
        case {"do": "seek", "step": int(step)}:
            revisions.replaying = False
            game.step = step
        case {"do": "watch", "step": int(step)}:
            if revisions.is_fresh(revision):  # else code has stopped the replay
                revisions.replaying = step < games.history.length
                game.step = step
        case {"do": "visit", "step": int(step), "line": str(line)}:
            play.visit(games, step, line)
        case {"do": "back"}:
            games.leave_side()
        case {"do": "keep"}:
            play.play_on_from_here(games)
        case {"do": "keep variation"}:
            messages.tell(play.keep_as_variation(games, settings.language))
        case {"do": "finish"}:
            state.finish()
        case {"do": "safe"}:
            state.send_safe_cards()
        case {"do": "follow" | "play on" as do, "line": str(line)}:
            _require(revision == revisions.current)  # even one's own move outdates a plan
            (game.play if do == "follow" else state.play_for_strategy)(line)
        case {"do": "comment", "game": int(number), "line": str(line), "text": str(text)}:
            _require(number == games.number)
            games.current.set_comment(0, text, line)
        case {"do": "mark", "game": int(number), "line": str(line), "mark": [*spots]}:
            _require(number == games.number)
            state.toggle_mark(line, _mark(spots))
        case {"do": "deal", "text": str(text)}:
            play.type_deal(games, messages, text, auto_home=settings.auto_home)
        case {"do": "new", "kind": str(kind)}:
            play.new_game(games, messages, kind, auto_home=settings.auto_home)
        case {"do": "rules", "text": str(rules)}:
            play.new_game(games, messages, "same", rules, auto_home=settings.auto_home)
        case {"do": "load", "text": str(text)}:
            messages.tell(play.paste(games, text))
        case {"do": "open", "text": str(key)}:
            play.open_game(games, key)
        case {"do": "more games"}:
            panels.more_games()
        case {"do": "strategy", "index": int(index)} if 0 <= index < len(adviser.menu):
            state.choose_strategy(adviser.menu[index])
        case {"do": "hint" | "nudge" as do}:
            state.start_hint(by_degrees=do == "nudge")
        case {"do": "plan"}:
            adviser.start_hint(explain=False)
        case {"do": "ask"}:
            state.tutor.ask()
        case {"do": "think again"}:
            state.tutor.think_again()
        case {"do": "see why"}:
            state.tutor.show_why()
        case {"do": "never mind"}:
            state.tutor.stop()
        case {"do": "choose", "line": str(line)}:
            _require(revisions.is_fresh(revision))
            _open(panels.analysis).play(line)
        case {"do": "preview", "line": str(line)}:
            _open(panels.analysis).preview(line)
        case {"do": "review all" | "stop all" as do}:
            panels.chart_progress(review=do == "review all")
        case {"do": "solve", "show": bool(show)}:
            play.start_solver(games, adviser, messages, show=show)
        case {"do": "go back"}:
            play.go_back(games, adviser, messages)
        case {"do": "stop"}:
            adviser.stop()
        case {"do": "dismiss"}:
            games.my_games.notices.dismiss()
        case {"do": "review"}:
            panels.start_review()
        case {"do": "stop review"}:
            panels.stop_review()
        case {"do": "revisit", "step": int(step)}:
            _open(panels.review).revisit(step)
        case {"do": "answer", "step": int(step)}:
            _open(panels.review).answer(step)
        case {"do": "teach", "step": int(step)}:
            _open(panels.review).teach(step, settings.language)
        case {"do": "hindsight"}:
            _open(panels.review).show_hindsight()
        case {"do": "keep review"}:
            _open(panels.review).keep(settings.language)
        case {"do": "solution"} if isinstance(state, LessonState):
            state.show_solution()
        case {"do": "lesson", "text": str(name)} if isinstance(state, CourseState):
            state.open_lesson(name)
        case {"do": "again"}:
            state.try_again()
        case {"do": "next"} if isinstance(state, LessonState):
            if revisions.is_same_game(revision):  # else it is the second of a double click
                state.next_lesson()
        case _:
            raise GameError(say("play.malformed"))


def _mark(spots: list[object]) -> Mark:
    match spots:
        case []:
            return ()
        case [[str(pile), int(place)], *head] if pile in PILES and place >= 0 and len(head) < 2:
            return Spot(WASTE if pile == "waste" else pile, place), *_mark(head)
    raise GameError(say("play.malformed"))


def _require(fresh: bool) -> None:
    if not fresh:
        raise GameError(say("play.stale"))


def _open(panel: _Panel | None) -> _Panel:
    if panel is None:
        raise GameError(say("play.stale"))
    return panel
