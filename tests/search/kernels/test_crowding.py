"""The sum that every cut rests on, against a count of each choice one by one."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from ft_widget.search.kernels.card_sets import DECK, plus
from ft_widget.search.kernels.proofs.crowding import crowding, left_undrawn

SUIT = (1 << 13) - 1
OTHER_SUITS = (DECK & ~SUIT,) * 2  # all under cover, so they add nothing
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


def kernels_sum(home, cards):
    def sets(*kinds):
        return plus(as_sets(counts(cards, *kinds)), OTHER_SUITS)

    fixed, covered = sets(COVERED, TOP, FLOATING), sets(COVERED)
    fixed = plus(fixed, left_undrawn(fixed, covered, as_sets(counts(cards, UNSEEN))))
    return crowding(fixed, covered, sets(COVERED, TOP), (1 << home) - 1)


@settings(max_examples=600, deadline=None, derandomize=True)
@given(suits(COVERED, TOP, FLOATING))
def test_it_is_the_least_over_all_heights_of_the_foundations(suit):
    assert kernels_sum(*suit) == fewest_runs(*suit)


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
    assert kernels_sum(home, cards) <= min(kernels_sum(home, drawn) for drawn in product(*ways))
