"""Positions for tests: the reference cases, hand-set ones, and Hypothesis's."""

import json
import random
from collections import Counter
from pathlib import Path

from hypothesis import strategies as st

from ft_widget import Card, Position, Rules, search
from ft_widget.engine import DECK, SUITS, card_of, check_rules


def reference(name):
    """The cases of "deals", "positions" or "games"."""
    lines = (Path(__file__).parent / "reference" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def set_up(columns, waste="", rules=None, **foundations):
    """Columns as "6S 5S / KH / / 2D". The cards that are not named lie sorted in the stock."""
    tableau = [[Card(card) for card in column.split()] for column in columns.split("/")]
    tableau += [[]] * (check_rules(rules).columns - len(tableau))
    home = [
        card_of(rank + 1, suit)
        for suit, heights in foundations.items()
        for height in heights
        for rank in range(height)
    ]
    stock = Counter(DECK * 2)
    for pile in (*tableau, map(Card, waste.split()), home):
        stock.subtract(pile)
    return Position(tableau, waste, stock.elements(), foundations, rules=rules)


def endgame(seed, cards, rules=None):
    """An empty stock, and `cards` cards taken back from the foundations and strewn about."""
    rng, columns = random.Random(seed), check_rules(rules).columns
    heights, loose = [13] * 8, []
    for _ in range(cards):
        slot = rng.choice([slot for slot in range(8) if heights[slot]])
        loose.append(card_of(heights[slot], SUITS[slot // 2]))
        heights[slot] -= 1
    rng.shuffle(loose)
    tableau, waste = [[] for _ in range(columns)], []
    for index, card in enumerate(loose):
        pile = tableau[index] if index < columns else rng.choice([*tableau, waste])
        (pile if len(pile) < 4 else waste).append(card)
    foundations = {suit: heights[2 * i : 2 * i + 2] for i, suit in enumerate(SUITS)}
    return Position(tableau, waste, (), foundations, rules=rules)


def solvitaire(position, *, written=False):
    """As the solver Solvitaire reads a deal, or as its --deal-only has written one."""

    def cards(pile):
        if written:
            return [card.replace("T", "10") for card in pile] or ""
        return [f"{card.rank}{card.suit.lower() if card.rank % 2 else card.suit}" for card in pile]

    heights = ((suit, top) for suit, pair in position.foundations.items() for top in pair)
    piles = [[card_of(rank + 1, suit) for rank in range(top)] for suit, top in heights]
    return {
        "tableau piles": [cards(column) for column in position.tableau],
        "foundations": list(map(cards, piles)) if written else cards(position.pile("f")),
        "stock": cards(position.stock[::-1]),
        "waste": cards(position.waste),
    }


def wander(position, seed, steps):
    """The position after some random legal moves."""
    rng = random.Random(seed)
    for _ in range(steps):
        if moves := position.legal_moves():
            position = position.after(rng.choice(moves))
    return position


deals = st.integers(1, 31_999) | st.integers(32_000, 10**20 - 1)
house_rules = st.builds(Rules, st.integers(8, 13), st.integers(3, 5), st.booleans(), st.booleans())
rules = st.just(Rules()) | house_rules
_seeds = st.integers(0, 2**32)
_starts = (
    st.builds(Position.from_deal, deals, rules=rules)
    | st.sampled_from(reference("positions") + reference("relatives/positions")).map(
        Position.from_dict
    )
    | st.builds(endgame, _seeds, st.integers(0, 60), rules)
)
positions = st.builds(wander, _starts, _seeds, st.integers(0, 120))


def after_draws(deal, draws):
    """The planner's game, just after some draws."""
    position = Position.from_deal(deal)
    for _ in range(draws):
        position = position.after(search.plans(position.view(), 1)[0])
    return position


def reachable(start, most):
    """Up to `most` positions that the engine alone can reach, whatever the order of columns."""
    seen, stack = set(), [start]
    for _ in range(most):
        if not stack:
            return
        yield (position := stack.pop())
        for move in reversed(position.legal_moves()):
            after = position.after(move)
            if (key := (*sorted(after.tableau), after.waste, after.stock)) not in seen:
                seen.add(key)
                stack.append(after)


LOST_DEAL = 39  # so far as the solver can tell: it finds neither a win nor a proof

# With the aces on top, the twelve even spades have no card to lie on.
BURIED_ACES = set_up(
    "",
    " ".join(f"{rank}S {rank}S" for rank in "KJ9753AQT8642"),
    H=(13, 13),
    D=(13, 13),
    C=(10, 10),
)
