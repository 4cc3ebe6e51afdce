"""Is a game that has come to the board one of those that are stored already?"""

from typing import NamedTuple

from ...engine import Game, Node
from .metadata import own_tags
from .store import GameStore, summary_of


class Copies(NamedTuple):
    same: Game | None = None  # a stored game with the same moves, notes and tags
    same_line: Game | None = None  # the last played that has a line like the game's current one
    is_contained: bool = False  # a stored game has all that the game has


def find_copies(game: Game, store: GameStore) -> Copies:
    headers, own, found = store.headers(), summary_of(game), Copies()
    keys = [key for key, it in headers.items() if it.deal_and_rules == (game.deal, game.rules)]
    for key in sorted(keys, key=lambda key: headers[key].recency, reverse=True):
        summary = store.summary(key)
        if not (summary and summary.start == own.start and (stored := store.load(key))):
            continue
        is_contained = _contains(stored, game)
        if is_contained and summary.line == own.line and _contains(game, stored):
            return Copies(stored, stored, is_contained=True)
        has_line = game.length and own.line in summary.lines
        same_line = found.same_line or (stored if has_line else None)
        found = Copies(None, same_line, found.is_contained or is_contained)
    return found


def _contains(whole: Game, part: Game) -> bool:
    pairs: list[tuple[Node | None, Node]] = [(whole.nodes[0], part.nodes[0])]
    for ours, theirs in pairs:
        if not ours or theirs.comment not in ours.comment or theirs.marks not in ("", ours.marks):
            return False
        pairs += [(ours.child(child.move), child) for child in theirs.children]
    return own_tags(part).items() <= own_tags(whole).items()
