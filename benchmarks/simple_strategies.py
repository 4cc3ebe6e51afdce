"""Win rates of random, greedy and cautious: python benchmarks/simple_strategies.py [WORKERS]"""

import sys

import ft_widget as ft


def main(workers: int = 1) -> None:
    print(ft.compare(["random", "greedy"], range(1, 2001), workers=workers))
    print(ft.compare(["cautious"], range(1, 10_001), workers=workers))
    print("Target: cautious wins 5% of 10,000 deals")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
