"""The search is a second copy of the rules, so the engine checks it."""

from hypothesis import given, settings

from ft_widget import Position
from ft_widget.engine import DECK, DRAW, send_safe_cards_home, table_of
from ft_widget.search.kernels import memory as at
from ft_widget.search.kernels import turn
from ft_widget.search.lines import spell_out
from ft_widget.search.runtimes.workspace import Workspace
from tests.tables import positions, set_up


def shape(table):
    return table.shape, table.heights


def settled(position):
    return position.after(send_safe_cards_home(table_of(position)))


def expanded(position, *, thorough):
    """A workspace that holds a position and its children, and their nodes."""
    space = Workspace(400, thorough=thorough, plain=True)
    space.load(table_of(position), position.stock)
    m = space._memory
    turn.begin(m, 400)
    turn.add_root(m, at.HERE)
    turn.expand(m, m[at.NODE_AREA])
    return space, space.nodes()


@settings(max_examples=150, deadline=None, derandomize=True)
@given(positions)
def test_every_step_is_legal_and_leads_where_the_engine_says(position):
    space, nodes = expanded(position, thorough=True)
    for node in nodes:
        line = spell_out(position, space.steps_to(node))
        assert shape(table_of(position.after(line))) == shape(space.table(node))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(positions)
def test_a_thorough_search_misses_no_legal_move(position):
    space, nodes = expanded(position, thorough=True)
    found = {shape(space.table(node)) for node in nodes}
    root = settled(position)
    for move in set(root.legal_moves()) - {DRAW}:
        assert shape(table_of(settled(root.after(move)))) in found


def test_a_run_moves_in_one_step_if_the_spaces_allow():
    columns = "KH 8S 7S 6S / KH 9S / KD / KD / KC / KC / KS / KS"
    for more, can_move in (("", True), (" / 3H", False)):
        space, nodes = expanded(set_up(columns + more), thorough=False)
        seconds = {space.table(node).tableau[1] for node in nodes}
        assert (("KH", "9S", "8S", "7S", "6S") in seconds) == can_move


def test_a_column_may_grow_past_what_a_deal_allows():
    waste = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"
    position = set_up("2H 2H 3H 3H 4H 4H 5H 5H 6H 6H 7H 7H 8H 8H 9H KS", waste)
    position = position.after(["w-1"] * 11)
    space, nodes = expanded(position, thorough=True)
    assert space.table(nodes[0]) == table_of(position)


def test_the_waste_may_hold_every_card():
    position = Position([[]] * 10, waste=DECK * 2)
    space, nodes = expanded(position, thorough=True)
    assert space.table(nodes[0]) == table_of(position)
