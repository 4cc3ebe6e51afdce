"""The usual advice, put to the test: python benchmarks/advice.py [DEALS]

Each strategy is `principled`, but for one rule that it obeys whenever the rule applies.
"""

import sys

import ft_widget as ft
from ft_widget.strategies import greedy
from ft_widget.strategies.principled import principled


def plan(view: ft.View) -> list[ft.Move]:
    return list(hint.line) if isinstance(hint := principled(view), ft.Hint) else []


def as_hint(line: list[ft.Move]) -> ft.Hint | None:
    return ft.Hint(line[0], line) if line else None


def always_send_a_card_home(view: ft.View) -> ft.Hint | None:
    """Before anything else. Where two cards can go, the plan may choose."""
    line = plan(view)
    for done, move in enumerate(line):
        home = [it for it in view.after(line[:done]).legal_moves() if it.target == "f"]
        if home and move not in home:
            return as_hint([*line[:done], home[0]])
    return as_hint(line)


def fill_a_space_at_once(view: ft.View) -> ft.Hint | None:
    """No space is kept over a draw: the waste's top card goes there."""
    line = plan(view)
    if "draw" in line and (end := view.after(line[:-1])).waste and end.spaces:
        line[-1] = ft.Move(f"w-{end.spaces[0]}")
    return as_hint(line)


def draw_only_when_you_must(view: ft.View) -> ft.Hint | None:
    """Before a draw, it makes every move that `greedy` would."""
    line = plan(view)
    if "draw" in line:
        line[-1] = greedy(view.after(line[:-1]))
    return as_hint(line)


def main(deals: int = 1000) -> None:
    rules = [always_send_a_card_home, fill_a_space_at_once, draw_only_when_you_must]
    result = ft.compare(["principled", *rules], range(1, deals + 1))
    print(result)
    for rule in rules:
        lead, low, high, p = result.difference(rule.__name__, "principled")
        print(f"{rule.__name__}: {lead:+.1%} ({low:+.1%} to {high:+.1%}), p = {p:.2g}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
