"""The engine agrees with PySolFC."""

import pytest

from ft_widget import Position
from tests.tables import reference


@pytest.mark.parametrize("case", reference("deals"), ids=lambda case: str(case["number"]))
def test_deal(case):
    position = Position.from_deal(int(case["number"])).to_dict()
    assert (position["tableau"], position["stock"]) == (case["tableau"], case["stock"])


def test_legal_moves_and_their_order():
    cases = reference("positions")
    assert len(cases) == 400
    for case in cases:
        position = Position.from_dict(case)
        assert position.legal_moves() == case.pop("legal")
        assert position.to_dict() == case


def test_the_relatives_deals():
    cases = reference("relatives/deals")
    assert {case["rules"] for case in cases} == {"josephine", "limited", "lucas"}
    for case in cases:
        position = Position.from_deal(case.pop("deal"), rules=case["rules"])
        assert position.to_dict() == case | {"waste": []}


def test_the_relatives_moves():
    cases = reference("relatives/positions")
    assert sum("/" in case.get("move", "") for case in cases) > 10
    for case in cases:
        position = Position.from_dict(case)
        assert position.legal_moves() == case["legal"]
        if "move" in case:
            assert position.after(case["move"]).to_dict() == {
                "rules": case["rules"],
                **case["after"],
            }


@pytest.mark.parametrize("case", reference("games"), ids=lambda case: str(case["number"]))
def test_game(case):
    end = Position.from_deal(case["number"]).after(case["moves"])
    assert end.home == case["home"]
    assert end.status in (["won"] if case["won"] else ["lost", "stuck"])
