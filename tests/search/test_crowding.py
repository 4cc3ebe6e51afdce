"""The sum that every cut rests on, against a count of each choice one by one."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ft_widget.search.messages import pack
from ft_widget.search.workspace import borrow_workspace

pytestmark = pytest.mark.usefixtures("sanitized")

OTHER_SUITS = (1 << 52) - (1 << 13)  # all under cover, so they add nothing
LOOSE, COVERED, TOP, FLOATING, UNSEEN = range(5)


def suits(*kinds):
    """How high the higher foundation is, and what each twin is. Cards at home count as loose."""
    twins = st.tuples(*[st.sampled_from([LOOSE] * 3 + list(kinds))] * 2)
    return st.builds(
        lambda home, cards: (
            home,
            [(LOOSE, b) if r < home else (a, b) for r, (a, b) in enumerate(cards)],
        ),
        st.integers(0, 13) | st.just(0),
        st.lists(twins, min_size=13, max_size=13),
    )


def counts(cards, *kinds):
    return [sum(kind in kinds for kind in twins) for twins in cards]


def as_sets(numbers):
    return tuple(sum(1 << rank for rank, it in enumerate(numbers) if it > n) for n in (0, 1))


def fewest_runs(home, cards):
    need, takers = counts(cards, LOOSE), [*counts(cards, LOOSE, TOP, FLOATING), 0]
    free, found = counts(cards, LOOSE, FLOATING), []
    for high, low in product(range(home, 14), range(14)):
        gone = [(rank < high) + (rank < low) for rank in range(14)]
        if low <= high and all(gone[rank] <= free[rank] for rank in range(13)):
            found.append(
                sum(max(0, need[r] - gone[r] - (takers[r + 1] - gone[r + 1])) for r in range(13))
            )
    return min(found)


def cores_sum(home, cards):
    fixed, covered, held = (
        [suit | OTHER_SUITS for suit in as_sets(counts(cards, *kinds))]
        for kinds in [(COVERED, TOP, FLOATING), (COVERED,), (COVERED, TOP)]
    )
    request = [*fixed, *covered, *held, *as_sets(counts(cards, UNSEEN)), (1 << home) - 1]
    with borrow_workspace("solver") as workspace:
        return workspace._call("sum_crowding", pack(request))[0][0]


@settings(max_examples=600, deadline=None, derandomize=True)
@given(suits(COVERED, TOP, FLOATING))
def test_it_is_the_least_over_all_heights_of_the_foundations(suit):
    assert cores_sum(*suit) == fewest_runs(*suit)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(suits(COVERED, TOP, FLOATING, UNSEEN))
def test_no_choice_of_unseen_cards_does_better(suit):
    home, cards = suit
    ways = [
        {
            tuple(sorted(it))
            for it in product(*((LOOSE, COVERED) if k == UNSEEN else (k,) for k in twins))
        }
        for twins in cards
    ]
    assert cores_sum(home, cards) <= min(cores_sum(home, drawn) for drawn in product(*ways))
