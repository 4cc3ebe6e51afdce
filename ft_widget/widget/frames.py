"""A frame: all that the page needs to draw a position. It never holds the stock's order."""

from __future__ import annotations

from ..engine.shortcuts import finish
from ..texts import translate
from . import wire
from .dealer import Dealer


def frame(dealer: Dealer, language: str) -> wire.Json:
    game, ledger, piles = dealer.game, dealer.ledger, dealer.script.piles
    plan, message, thinking = dealer.plan, dealer.message, dealer.thinking
    return {
        "revision": ledger.revision,
        "author": ledger.author,
        "answered": ledger.answered,
        "replay": dealer.replay_revision == ledger.revision,
        "deal": str(game.deal or ""),  # as text, since JavaScript's numbers end at 2^53
        "step": game.step,
        "status": game.status,
        "piles": wire.face_up(piles),
        "stock": game.position.stock_count,
        "targets": wire.targets(piles, game.position),
        "canFinish": bool(finish(game.position)),
        "hasPrevious": dealer.previous is not None,
        "thinking": translate(thinking[1], language) if thinking and thinking[0].active else "",
        "notices": [translate(notice, language) for notice in dealer.notices],
        "message": message and message._asdict() | {"text": translate(message.text, language)},
        "plan": plan
        and {
            "line": "+".join(plan.line),
            "moves": wire.plan_codes(piles, game.position, plan.line),
            "reason": translate(plan.reason, language),
            "by": translate(plan.by, language),
        },
    }
