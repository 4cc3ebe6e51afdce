"""What each principle is worth: python benchmarks/principles.py [DEALS [NAME...]]

`principled` plays the deals as it is, and without each principle in turn, or each that is named.
A game takes a tenth of a second, so the guide's figures, from 20,000 deals, take hours.
"""

import sys

import ft_widget as ft
from ft_widget.strategies import COUNT, PRINCIPLES, Player
from ft_widget.strategies.looking_ahead import PATTERNS, best_turn


def without(name: str) -> Player:
    terms = [term for it, term in COUNT.items() if it != name]
    patterns = [it for it in PATTERNS if it != name]
    return lambda view: best_turn(view, lambda it: sum(t(it) for t in terms), patterns=patterns)


def main(deals: str = "20000", *names: str) -> None:
    lacking = {f"without {name}": without(name) for name in names or PRINCIPLES}
    result = ft.compare(
        {"principled": "principled", **lacking}, range(1, int(deals) + 1), workers=-1
    )
    print(result)
    for name in lacking:
        worth, low, high, _ = (100 * it for it in result.difference("principled", name))
        print(f"{name}: {worth:.1f} points less ({low:.1f} to {high:.1f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
