"""The search is a second copy of the rules, so the engine checks it."""

from hypothesis import given, settings

from ft_widget import Position
from ft_widget.engine.cards import DECK
from ft_widget.engine.moves import DRAW
from ft_widget.engine.shortcuts import send_safe_cards_home
from ft_widget.search import layout as at
from ft_widget.search import masks, turn
from ft_widget.search.lines import spell_out
from ft_widget.search.workspace import Workspace
from tests.tables import positions, set_up


def read(m, node):
    """A node as the engine's piles."""

    def cards(pile):
        if pile == at.EMPTY:
            return ()
        return (*cards(m[pile + at.BELOW]), DECK[masks.index_of(m[pile + at.TOP])])

    heights = tuple(
        (m[node + field] >> 13 * suit & 0x1FFF).bit_count()
        for suit in range(4)
        for field in (at.HOME_ONCE, at.HOME_TWICE)
    )
    *tableau, waste = (cards(m[node + index]) for index in range(11))
    return tuple(tableau), waste, heights


def shape(piles):
    return tuple(sorted(piles[0])), *piles[1:]


def settled(position):
    return position.after(send_safe_cards_home(position))


def expanded(position, *, thorough):
    """A workspace that holds a position and its children, and their addresses."""
    space = Workspace(200, native=False)
    space.write(at.THOROUGH, [thorough])
    space.load(position, position.stock)
    m = space.memory
    turn.begin(m, 200)
    turn.add_root(m, at.HERE)
    turn.expand(m, m[at.NODE_AREA])
    return space, range(m[at.NODE_AREA], m[at.FREE_NODE], at.NODE_SIZE)


@settings(max_examples=150, deadline=None)
@given(positions)
def test_every_step_is_legal_and_leads_where_the_engine_says(position):
    space, nodes = expanded(position, thorough=True)
    for node in nodes:
        line = spell_out(position, space.steps_to(node))
        assert shape(position.after(line)._piles) == shape(read(space.memory, node))


@settings(max_examples=150, deadline=None)
@given(positions)
def test_a_thorough_search_misses_no_legal_move(position):
    space, nodes = expanded(position, thorough=True)
    found = {shape(read(space.memory, node)) for node in nodes}
    root = settled(position)
    for move in set(root.legal_moves()) - {DRAW}:
        assert shape(settled(root.after(move))._piles) in found


def test_a_run_moves_in_one_step_if_the_spaces_allow():
    columns = "KH 8S 7S 6S / KH 9S / KD / KD / KC / KC / KS / KS"
    for more, can_move in (("", True), (" / 3H", False)):
        space, nodes = expanded(set_up(columns + more), thorough=False)
        seconds = {read(space.memory, node)[0][1] for node in nodes}
        assert (("KH", "9S", "8S", "7S", "6S") in seconds) == can_move


def test_a_column_may_grow_past_what_a_deal_allows():
    waste = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"
    position = set_up("2H 2H 3H 3H 4H 4H 5H 5H 6H 6H 7H 7H 8H 8H 9H KS", waste)
    position = position.after(["w-1"] * 11)
    space, nodes = expanded(position, thorough=True)
    assert read(space.memory, nodes[0]) == position._piles


def test_the_waste_may_hold_every_card():
    position = Position([[]] * 10, waste=DECK * 2)
    space, nodes = expanded(position, thorough=True)
    assert read(space.memory, nodes[0]) == position._piles
