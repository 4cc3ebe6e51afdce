"""A number, a date or a seed that a user has noted gives the same cards in every release."""

import datetime
import hashlib
import json
from pathlib import Path

import pytest

import ft_widget as ft

GAMES = "forty-thieves", "josephine", "limited", "lucas"
LEVELS = "easy", "medium", "hard"


def cards(position):
    return [position.tableau, position.waste, position.stock, position.home]


def deals():
    numbers = [*range(1, 51), 31_999, 32_000, 32_001, 2**31, 2**32, 2**64, 10**20 - 1]
    return [
        cards(ft.Position.from_deal(number, rules=rules))
        for rules in (*GAMES, "13x3 aces-home", "8x5 runs")
        for number in numbers
    ]


def daily_deals():
    first = datetime.date(2025, 1, 1)
    return [ft.daily_deal(first + datetime.timedelta(days)) for days in range(2100)]


def winnable_deals():
    return [
        ft.winnable_deal(level, seed=seed, rules=rules)
        for rules in GAMES
        for level in LEVELS
        for seed in range(100)
    ]


def random_deals():
    return list(ft.random_deals(100, seed=1))


def start_of(board):
    board.close()
    return cards(board.position)


def puzzles():
    return [start_of(ft.puzzle(number)) for number in range(1, 334)]


def endgames_by_seed():
    choices = [{}, *({"level": level} for level in LEVELS)]
    return [start_of(ft.puzzle(seed=seed, **choice)) for choice in choices for seed in (1, 2)]


LISTS = deals, daily_deals, winnable_deals, random_deals, puzzles, endgames_by_seed


def digest(make_list):
    return hashlib.sha256(json.dumps(make_list()).encode()).hexdigest()[:16]


@pytest.mark.parametrize("make_list", LISTS)
def test_the_list_is_as_released(make_list):
    released = json.loads((Path(__file__).parent / "e5b336e/numbers.json").read_text())
    assert digest(make_list) == released[make_list.__name__]
