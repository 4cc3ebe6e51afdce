"""Sets of cards as bits: ♣ ♠ ♥ ♦, ace to king. A single card is a set of one."""

from .registry import kernel

RANKS = 13
DECK = (1 << 4 * RANKS) - 1
ACES = sum(1 << suit * RANKS for suit in range(4))
KINGS = ACES << RANKS - 1

Twins = tuple[int, int]  # cards of both decks: all that are there, and those that are there twice
NONE = (0, 0)


def size(cards: int) -> int:
    """How many cards a set holds. The compiler has its own form of this."""
    return cards.bit_count()


@kernel
def index_of(card: int) -> int:
    return size(card - 1)


@kernel
def rank_of(card: int) -> int:
    """From 0 for the ace to 12 for the king."""
    return index_of(card) % RANKS


@kernel
def higher(cards: int) -> int:
    """The cards that these can be built on."""
    return (cards & ~KINGS) << 1


@kernel
def lower(cards: int) -> int:
    """The cards that can be built on these."""
    return (cards & ~ACES) >> 1


@kernel
def all_lower(card: int) -> int:
    """Every lower card of the card's suit."""
    return card - (card >> rank_of(card))


@kernel
def next_home(home: int) -> int:
    """What four foundations, one of each suit, take next when they hold these cards."""
    return (higher(home) | ACES) & ~home


@kernel
def unbroken(cards: int) -> int:
    """The cards, kings apart, that follow on from their ace without a gap."""
    cards &= ~KINGS
    return cards & ~(cards + ACES)  # the carry runs up each suit as far as its first gap


@kernel
def reach(cards: int) -> int:
    """As `unbroken`, with the kings."""
    return (unbroken(cards) << 1 | ACES) & cards


@kernel
def plus(cards: Twins, more: Twins) -> Twins:
    return cards[0] | more[0], cards[1] | more[1] | cards[0] & more[0]


@kernel
def minus(cards: Twins, some: Twins) -> Twins:
    """Without `some`, which must be among them."""
    return cards[0] & ~some[0] | cards[1] & ~some[1], cards[1] & ~some[0]
