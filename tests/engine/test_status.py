"""Playing, won, lost and stuck."""

from collections import Counter

from ft_widget import Position
from ft_widget.engine import table
from tests.tables import endgame, reference, set_up


def brute_force(start):
    """The status by its definition, with no shortcuts."""
    if start.home == 104:
        return "won"
    if not start.legal_moves():
        return "lost"
    seen, stack = {start}, [start]
    while stack:
        position = stack.pop()
        for move in position.legal_moves():
            after = position.after(move)
            if after.waste != start.waste or after.home != start.home:
                return "playing"
            if after not in seen:
                seen.add(after)
                stack.append(after)
    return "stuck"


def test_status_agrees_with_brute_force():
    cases = [Position.from_dict(case) for case in reference("positions")]
    cases += [endgame(seed, seed % 70) for seed in range(3000)]
    statuses = [position.status for position in cases]
    assert statuses == [brute_force(position) for position in cases]
    assert min(Counter(statuses).values()) >= 10
    assert len(set(statuses)) == 4


def shuffling():
    """5♠ can go back and forth between the two 6♠, and nothing else can move."""
    rest = set_up("6S 5S / 6S / KC / KC / KS / KS / KH / KH / KD / KD", waste="9D")
    return Position(rest.tableau, (*rest.stock, *rest.waste))


def test_moves_stay_legal_in_a_stuck_game():
    position = shuffling()
    assert (position.status, position.legal_moves()) == ("stuck", ["1-2"])
    assert position.after("1-2").status == position.view().status == "stuck"


def test_a_card_in_the_stock_keeps_the_game_going():
    position = shuffling()
    assert Position(position.tableau, position.waste[:-1], position.waste[-1:]).status == "playing"


def test_nothing_is_stuck_without_proof(monkeypatch):
    monkeypatch.setattr(table, "_STUCK_LIMIT", 1)
    assert shuffling().status == "playing"
