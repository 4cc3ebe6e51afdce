"""What each rule is worth to a strategy: python benchmarks/house_rules.py [STRATEGY] [DEALS]"""

import sys

import ft_widget as ft

CHANGES = [
    ft.Rules(),
    *(ft.Rules(columns=count) for count in (8, 9, 11, 12, 13)),
    *(ft.Rules(depth=cards) for cards in (3, 5)),
    ft.Rules(runs=True),
    ft.Rules(aces_home=True),
]


def main(strategy: str = "planner", deals: str = "1000") -> None:
    for rules in CHANGES:
        [it] = ft.compare([strategy], range(1, int(deals) + 1), rules=rules).summary
        print(f"{rules!s:16} {it['rate']:6.1%} ({it['low']:.1%} to {it['high']:.1%})", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
