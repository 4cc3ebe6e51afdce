"""What a player asks for. js/src/protocol.ts lists the same intents."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..engine.deals import read_deal
from ..engine.errors import GameError
from ..engine.game import Game
from ..engine.moves import DRAW, Move
from ..engine.notation import read_move
from ..engine.shortcuts import finish, move_run, send_safe_cards_home
from ..texts import say
from . import advice, wire

if TYPE_CHECKING:
    from .board import Board

# These mean something else in another position. A move is checked by its cards instead.
_NEED_FRESH = ("draw", "undo", "redo", "seek", "finish", "comment", "hint", "solve")


def carry_out(board: Board, intent: wire.Json, revision: int) -> None:
    dealer, panels, game = board._dealer, board._panels, board.game
    if intent.get("do") in _NEED_FRESH and not dealer.ledger.is_fresh(revision):
        raise GameError(say("dealer.stale"))
    if dealer.message and dealer.message.tone == "refusal":
        dealer.message = None  # it was about the last try
    match intent:
        case {"do": "move", "cards": [_, *_] as cards, "from": str(source), "to": str(target)}:
            lying = wire.face_up(dealer.script.piles).get(source, ())
            if not dealer.ledger.is_same_game(revision) or list(lying[-len(cards) :]) != cards:
                raise GameError(say("dealer.stale"))
            _play(board, _read_drop(game, source, target, len(cards)))
        case {"do": "draw"}:
            _play(board, [DRAW])
        case {"do": "undo"}:
            game.undo()
        case {"do": "redo"}:
            game.redo()
        case {"do": "seek", "step": int(step), "line": str(line)}:
            dealer.go(step, line)
        case {"do": "finish"}:
            if not (moves := finish(game.position)):
                raise GameError(say("dealer.no_finish"))
            game.play("+".join(moves))
        case {"do": "follow", "line": str(line)}:
            if revision != dealer.ledger.revision:  # a plan is stale even after one's own move
                raise GameError(say("dealer.stale"))
            game.play(line)
        case {"do": "comment", "text": str(text)}:
            game.comment = text
        case {"do": "deal", "text": str(text)}:
            board.deal = read_deal(text)
        case {"do": "new", "kind": str(kind)}:
            dealer.take(_new_game(board, kind))
            if kind not in ("random", "previous") and not board.step:
                dealer.tell(say("dealer.dealt", kind=say(f"board.{kind}")))
        case {"do": "load", "text": str(text)}:
            dealer.take(Game.from_text(text))
            dealer.tell(say("dealer.loaded"))
        case {"do": "strategy", "index": int(index)} if 0 <= index < len(board._strategies):
            board.strategy = board._strategies[index]
        case {"do": "hint"}:
            advice.ask_for_hint(dealer, board.strategy)
        case {"do": "solve", "show": bool(show)}:
            advice.ask_solver(dealer, show=show)
        case {"do": "stop"}:
            dealer.stop_thinking()
            dealer.plan = None
        case {"do": "dismiss"}:
            dealer.notices = []
        case {"do": "review"}:
            panels.start_review()
        case {"do": "stop review"}:
            panels.stop_review()
        case {"do": "revisit", "step": int(step)}:
            panels.review.revisit(step)
        case {"do": "answer", "step": int(step)}:
            panels.review.answer(step)
        case {"do": "hindsight"}:
            panels.review.show_hindsight()
        case {"do": "keep review"}:
            panels.review.keep(board.language)
        case _:
            raise GameError(say("dealer.malformed"))


def _read_drop(game: Game, source: str, target: str, count: int) -> list[Move]:
    move = read_move(f"{wire.engine_name(source)}-{wire.engine_name(target)}", game.position)
    return move_run(game.position, move.source, move.target, count)


def _play(board: Board, moves: list[Move]) -> None:
    """One action: a gesture, with the safe cards that it sends home."""
    if board.auto_home:
        moves = moves + send_safe_cards_home(board.position.after(moves))
    board.game.play("+".join(moves))


def _new_game(board: Board, kind: str) -> Game:
    from ..search.catalogue import daily_deal, winnable_deal

    match kind:
        case "random":
            return Game()
        case "daily":
            return board._game_for(daily_deal())
        case "previous":
            return board._dealer.previous or board.game
    return Game(winnable_deal(kind))
