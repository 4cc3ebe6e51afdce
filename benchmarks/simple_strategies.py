"""Win rates of the strategies with no search: python benchmarks/simple_strategies.py [WORKERS]"""

import sys

import ft_widget as ft


def main(workers: int = 1) -> None:
    print(ft.compare(["random", "greedy"], range(1, 2001), workers=workers))
    print(ft.compare(["cautious"], range(1, 10_001), workers=workers))
    print(ft.compare(["principled"], range(1, 5001), workers=workers))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
