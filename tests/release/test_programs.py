"""A program that was written against a release keeps working. test_manual runs the examples."""

import json
from itertools import takewhile
from pathlib import Path

import pytest

from tests.release.surface import describe, examples, later_examples

SURFACES = sorted(Path(__file__).parent.glob("*/surface.json"))


@pytest.fixture(scope="module")
def things(tmp_path_factory):
    return examples() | later_examples(tmp_path_factory.mktemp("hand-ins"))


def in_place(words):
    """The parameters that can be given by their place."""
    return list(takewhile(lambda word: not word.startswith("*"), words))


def breaks(released, now):
    """What a name has lost. It may gain optional parameters after the old ones."""
    gained = set(now) - set(released) - {"*", "writable"}
    faults = [word for word in released if word not in now]
    faults += [word for word in gained if "=" not in word and not word.startswith("*")]
    old = in_place(released)
    return faults + ([] if in_place(now)[: len(old)] == old else ["the order"])


@pytest.mark.parametrize("path", SURFACES, ids=lambda path: path.parent.name)
def test_every_released_name_keeps_its_parameters(path, things):
    broken = {}
    for name, released in json.loads(path.read_text()).items():
        owner, member = name.split(".")
        if not hasattr(things[owner], member):
            broken[name] = ["the name"]
        elif faults := breaks(released, describe(things[owner], member)):
            broken[name] = faults
    assert broken == {}


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        (["game", "count=4", "*", "seed=0", "rules=None"], True),
        (["game", "count=4", "rules=None", "*", "seed=0"], True),
        (["game", "rules=None", "count=4", "*", "seed=0"], False),
        (["game", "*", "count=4", "seed=0"], False),
        (["game", "count=5", "*", "seed=0"], False),
        (["game", "count=4", "*", "seed=0", "rules"], False),
        (["game", "count=4"], False),
    ],
)
def test_what_counts_as_a_break(now, kept):
    assert (breaks(["game", "count=4", "*", "seed=0"], now) == []) == kept
