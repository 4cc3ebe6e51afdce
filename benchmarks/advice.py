"""The usual advice, put to the test: python benchmarks/advice.py [DEALS]

Each strategy is `planner`, but for one rule that it obeys whenever the rule applies.
"""

import sys

import ft_widget as ft
from ft_widget.strategies.planning import planner_line
from ft_widget.strategies.simple import greedy


def planner(view: ft.View) -> ft.Hint | None:
    """The rest of the turn without its draw, so that a rule gets its say before that."""
    line = planner_line(view)
    if not line:
        return None
    return ft.Hint(line[0], line[:-1] if len(line) > 1 and line[-1] == "draw" else line)


def draw_only_when_you_must(view: ft.View) -> ft.Hint | str | None:
    hint = planner(view)
    return greedy(view) if hint and hint.move == "draw" else hint


def always_send_a_card_home(view: ft.View) -> ft.Hint | str | None:
    """Before anything else. Where two cards can go, the planner may choose."""
    home = [move for move in view.legal_moves() if move.target == "f"]
    hint = planner(view)
    if home and hint and hint.move not in home:
        return home[0]
    return hint and hint.move


def fill_a_space_at_once(view: ft.View) -> ft.Hint | str | None:
    """No space is kept over a draw: the waste's top card goes there."""
    hint = planner(view)
    if hint and hint.move == "draw" and view.waste and () in view.tableau:
        return f"w-{view.tableau.index(()) + 1}"
    return hint


def main(deals: int = 1000) -> None:
    rules = [draw_only_when_you_must, always_send_a_card_home, fill_a_space_at_once]
    result = ft.compare(["planner", *rules], range(1, deals + 1))
    print(result)
    for rule in rules:
        lead, low, high, p = result.difference(rule.__name__, "planner")
        print(f"{rule.__name__}: {lead:+.1%} ({low:+.1%} to {high:+.1%}), p = {p:.2g}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
