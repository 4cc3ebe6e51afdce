"""Best-first search of a turn: the positions that can be reached without a draw."""

from . import memory as at
from . import terms as term
from .card_sets import DECK, RANKS, lower, next_home, size
from .frontier import forget, is_full, is_new, keep, pop, push, table_slots
from .judges.evaluation import count_spaces, evaluate, gather
from .memory import BEST, COLUMNS, EMPTY, FREE_NODE, NODE_SIZE, STEP_BASE, TOP, VALUE, WASTE, WON
from .piles import scramble
from .positions import copy_position, key_of, move, send_safe_cards_home, wanted
from .registry import Memory, kernel

IDLE = -(1 << 28)  # added where a plan would end the game without getting anywhere

ANY_MARGIN = 1 << 31  # more than any two values differ by

_LIMIT = 8  # a turn takes at most this many times its patience in nodes
_LAST_TURN = 8  # and the last one, which decides the game, is this many times as patient


def most_nodes(patience: int) -> int:
    return patience * _LIMIT * _LAST_TURN


@kernel
def search_turn(m: Memory, patience: int) -> int:
    """The best node of the turn that begins HERE."""
    if not m[at.STOCK_COUNT]:
        patience *= _LAST_TURN
    begin(m, patience * _LIMIT)
    add_root(m, at.HERE)
    while goes_on(m) and m[FREE_NODE] - m[BEST] <= patience * NODE_SIZE:
        expand(m, pop(m))
    return m[BEST]


@kernel
def begin(m: Memory, nodes: int) -> None:
    """Start afresh, with room for so many nodes."""
    forget(m)
    m[at.TABLE_MASK] = table_slots(nodes) - 1
    m[FREE_NODE] = m[at.NODE_AREA]
    m[at.LAST_NODE] = m[at.NODE_AREA] + nodes * NODE_SIZE
    m[BEST] = 0


@kernel
def add_root(m: Memory, position: int) -> None:
    copy_position(m, position, m[FREE_NODE])
    _add(m, 0, m[position + at.STEP], _settle(m, m[FREE_NODE]))


@kernel
def has_won(m: Memory) -> bool:
    return m[BEST] != 0 and m[m[BEST] + VALUE] == WON


@kernel
def goes_on(m: Memory) -> bool:
    """Is there a node to expand, room for its children, and no win yet?"""
    return m[at.QUEUE_LENGTH] > 0 and not is_full(m) and not has_won(m)


@kernel
def expand(m: Memory, node: int) -> None:
    """Add the nodes one step away. A run's move through spaces is one step."""
    spaces, home = count_spaces(m, node), wanted(m, node)
    fitting, key = lower(gather(m, node, TOP)), key_of(m, node)
    longest = 2 * RANKS if m[at.RUNS] else 1 << spaces  # onto a card; half as many to a space
    space = m[at.FIRST]
    while spaces and m[node + space] != EMPTY:
        space += 1
    for source in range(m[at.FIRST], COLUMNS + 1):
        pile = m[node + source]
        top = m[pile + TOP]
        run = top if source == WASTE else m[pile + at.RUN]
        if top & home:
            _try(m, node, key, source, at.TO_HOME, 1)
        if run & fitting:
            for target in range(m[at.FIRST], COLUMNS):
                head = run & lower(m[m[node + target] + TOP])
                count = size(run & 2 * head - 1)
                if head and target != source and count <= longest:
                    _try(m, node, key, source, target, count)
        if spaces and top:
            # All of a run may go, and any part that covers a card which can go home.
            for count in range(1, min(size(run), longest // 2) + 1):
                is_due = m[at.THOROUGH] and (count == 1 or m[at.RUNS])
                if count == size(run) or top << count & home or is_due:
                    _try(m, node, key, source, space, count)


@kernel
def _try(m: Memory, node: int, key: int, source: int, target: int, count: int) -> None:
    child = m[FREE_NODE]
    copy_position(m, node, child)
    move(m, child, source, target, count)
    if target == at.TO_HOME or m[m[child + source] + TOP] & next_home(m[child + at.HOME_TWICE]):
        key = _settle(m, child)
    else:  # only two piles differ
        key += m[m[child + source] + at.KEY] - m[m[node + source] + at.KEY]
        key += m[m[child + target] + at.KEY] - m[m[node + target] + at.KEY]
    _add(m, node, (count * STEP_BASE + target) * STEP_BASE + source, key)


@kernel
def _settle(m: Memory, node: int) -> int:
    """Send the safe cards home, and give the key."""
    send_safe_cards_home(m, node)
    return key_of(m, node)


@kernel
def _add(m: Memory, parent: int, step: int, key: int) -> None:
    """Keep the position in the first free node, if it is new and there is room."""
    node = m[FREE_NODE]
    if is_full(m) or not is_new(m, node, key):
        return
    stock = m[at.STOCK_COUNT]
    value = term.blend(evaluate(m, node), stock) + m[node + at.BONUS]
    push(m, node, value)
    if m[node + at.HOME_TWICE] == DECK:
        value = WON
    elif not stock and not _made_progress(m, node):
        value += IDLE
    keep(m, value, parent, step)


@kernel
def _made_progress(m: Memory, node: int) -> bool:
    """Has a card left the waste or gone home in this turn?"""
    return (
        m[node + WASTE] != m[at.HERE + WASTE]
        or m[node + at.HOME_ONCE] != m[at.HERE + at.HOME_ONCE]
        or m[node + at.HOME_TWICE] != m[at.HERE + at.HOME_TWICE]
    )


@kernel
def select(m: Memory, count: int, margin: int) -> int:
    """Output the best `count` nodes that differ for good, within `margin` of the best."""
    forget(m)
    for node in range(m[at.NODE_AREA], m[FREE_NODE], NODE_SIZE):
        if m[node + VALUE] >= m[m[BEST] + VALUE] - margin:
            push(m, node, m[node + VALUE])
    found = 0
    while m[at.QUEUE_LENGTH] and found < count:
        node = pop(m)
        if is_new(m, node, _lasting_key(m, node)):
            m[m[at.OUTPUT_AREA] + found] = node
            found += 1
    return found


@kernel
def _lasting_key(m: Memory, node: int) -> int:
    """A hash of what cannot be taken back: the waste, the foundations and the breaks."""
    key = m[m[node + WASTE] + at.KEY]
    if m[at.PEEKS] and m[at.SEEDING] != at.FINELY:  # a narrow beam needs them further apart
        return scramble(key + count_spaces(m, node))
    key += scramble(scramble(m[node + at.HOME_ONCE]) + m[node + at.HOME_TWICE])
    for column in range(m[at.FIRST], COLUMNS):
        key += m[m[node + column] + at.BREAKS] << 4 * column
    return scramble(key)
