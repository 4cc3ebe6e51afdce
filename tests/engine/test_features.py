"""view.features()."""

import re
from pathlib import Path

from hypothesis import given

import ft_widget as ft
from tests.tables import positions

MANUAL = (Path(__file__).parents[2] / "docs/reference/learning.md").read_text("utf-8")


@given(positions)
def test_every_view_has_the_counts_that_the_manual_lists(position):
    features = position.view().features()
    section = MANUAL.partition("## Features")[2].partition("\n## ")[0]
    names = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", section, re.MULTILINE)))
    assert list(features) == names
    assert all(type(it) is int and it >= 0 for it in features.values())
    assert sum(features[it] for it in ("home", "stock", "waste", "column_cards")) == 104


def test_the_counts_of_a_known_table():
    columns = ["AS KH 5S", "KD QD JD", "2C", "3H 6S", *[""] * 6]
    waste, home = "AH KS 4S KS 2C", {"C": [1, 1]}
    rest = ft.Position.from_deal(1)
    stock = [*rest.stock, *(card for column in rest.tableau for card in column)]
    for card in " ".join([*columns, waste, "AC AC"]).split():
        stock.remove(card)
    assert ft.Position(columns, waste, stock, home).view().features() == {
        **{"home": 2, "foundations_started": 2, "lowest_foundation": 0, "foundation_gap": 0},
        **{"stock": 88, "spaces": 6, "has_space": 1, "column_cards": 9, "longest_column": 3},
        **{"single_cards": 1, "breaks": 3, "fewest_breaks": 0, "sorted_columns": 2},
        **{"built_cards": 2, "longest_run": 3, "kings_on_cards": 1, "kings_at_bottom": 1},
        **{"blockers": 1, "buried_aces": 1, "cards_on_low_cards": 3, "wanted_in_columns": 2},
        **{"cards_on_wanted": 2, "high_tops": 1, "landing_places": 4, "can_go_home": 2},
        **{"can_build": 1, "waste": 5, "low_in_waste": 3, "kings_in_waste": 2},
        **{"wanted_in_waste": 2, "twins_in_waste": 1, "waste_blockers": 1},
    }
