"""The search is a second copy of the rules, so the engine checks it."""

from hypothesis import given, settings

from ft_widget import Position
from ft_widget.engine import DECK, DRAW, send_safe_cards_home
from ft_widget.search.lines import line_of
from ft_widget.search.messages import AttemptOptions, PackedPosition
from ft_widget.search.workspace import borrow_workspace
from tests.tables import positions, set_up


def shape(table):
    return table.shape, table.heights


def settled(position):
    return position.after(send_safe_cards_home(position))


def expanded(position, *, exhaustive):
    """The nodes of a position and its children."""
    start = PackedPosition.of(position)
    with borrow_workspace("planner") as workspace:
        workspace.start_attempt(
            start, 400, AttemptOptions(is_proof=exhaustive, prunes_deadlocks=False), [0] * 104
        )
        workspace.resume_attempt(start)
        return [node for node in workspace.list_nodes(start) if len(node.steps) <= 1]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(positions)
def test_the_steps_lead_where_the_engine_says_and_miss_no_legal_move(position):
    nodes = expanded(position, exhaustive=True)
    for node in nodes:
        line = line_of(position, node.steps)
        assert shape(position.after(line)) == shape(node.table)
    found = {shape(node.table) for node in nodes}
    root = settled(position)
    for move in set(root.legal_moves()) - {DRAW}:
        assert shape(settled(root.after(move))) in found


def test_a_run_moves_in_one_step_if_the_spaces_allow():
    columns = "KH 8S 7S 6S / KH 9S / KD / KD / KC / KC / KS / KS"
    for more, can_move in (("", True), (" / 3H", False)):
        nodes = expanded(set_up(columns + more), exhaustive=False)
        seconds = {node.table.tableau[1] for node in nodes}
        assert (("KH", "9S", "8S", "7S", "6S") in seconds) == can_move


def test_a_column_may_grow_past_what_a_deal_allows():
    waste = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"
    position = set_up("2H 2H 3H 3H 4H 4H 5H 5H 6H 6H 7H 7H 8H 8H 9H KS", waste)
    position = position.after(["w-1"] * 11)
    nodes = expanded(position, exhaustive=True)
    assert shape(nodes[0].table) == shape(position)


def test_the_waste_may_hold_every_card():
    position = Position([[]] * 10, waste=DECK * 2)
    nodes = expanded(position, exhaustive=True)
    assert shape(nodes[0].table) == shape(position)
