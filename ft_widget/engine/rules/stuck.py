"""The proof that a game is stuck."""

import heapq

from .moves import HOME, WASTE
from .table import Table, Tableau

# Real games need a few hundred positions. Past the limit nothing is proved, and play goes on.
_LIMIT = 20_000


def is_stuck(table: Table) -> bool:
    """With an empty stock: can no sequence of moves play a waste card or reach a foundation?"""
    wanted = set(table.wanted())

    def digging(tableau: Tableau) -> int:
        """The fewest cards that cover a wanted one. Looking there first finds a way out soon."""
        depths = (len(c) - i for c in tableau for i, card in enumerate(c) if card in wanted)
        return min(depths, default=0)

    seen = {tuple(sorted(table.tableau))}
    queue = [(0, table.tableau)]
    while queue and len(seen) < _LIMIT:
        here = Table(heapq.heappop(queue)[1], table.waste, table.heights, 0, table.rules)
        moves = here.legal_moves()
        if any(move.source == WASTE or move.target == HOME for move in moves):
            return False
        for move in moves:
            tableau = tuple(sorted(here.after(move).tableau))
            if tableau not in seen:
                seen.add(tableau)
                heapq.heappush(queue, (digging(tableau), tableau))
    return not queue


def status_of(table: Table) -> str:
    """One of "playing", "won", "lost" and "stuck"."""
    if table.stock_count:
        return "playing"
    if table.home == 104:
        return "won"
    if not table.legal_moves():
        return "lost"
    return "stuck" if is_stuck(table) else "playing"
