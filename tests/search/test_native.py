"""The core's source, built natively with the address and undefined-behaviour sanitizers.

All the tests that need that build are here, so that it is made only once.
"""

import random
import struct
import subprocess
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager
from itertools import product, starmap
from pathlib import Path

import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.engine import DECK, GAMES
from ft_widget.search import workspace
from ft_widget.search.attempts import Beam, Penalties, Proof, RelaxedProof
from ft_widget.search.messages import PackedPosition, Selection, pack
from ft_widget.search.planner import plans_within
from ft_widget.search.solver import worst_deadlock
from ft_widget.search.workspace import Workspace, borrow_workspace
from tests.tables import after_draws, endgame, wander

CORE = Path(__file__).parents[2] / "core"
HARNESS = Path(__file__).with_name("harness.c")
SOURCES = [it for it in CORE.glob("*/*.c") if it.name != "heap.c"]  # the harness has its own heap
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# GCC 12's sanitizer fails at random if a newer kernel chooses the program's address.
LINK = ["-rdynamic", "-no-pie"]
OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0:max_malloc_fill_size=1000000"}  # new memory is garbage


class Native:
    """Takes the place of an instance of the WebAssembly module."""

    size = 0

    def __init__(self, process):
        self._process = process

    def call(self, job, request):
        self._process.stdin.write(struct.pack("28sI", job.encode(), len(request)) + request)
        self._process.stdin.flush()
        length = self._process.stdout.read(4)
        assert length, self._process.stderr.read().decode()
        return self._process.stdout.read(4 * struct.unpack("i", length)[0])


@pytest.fixture(scope="module")
def natively(tmp_path_factory):
    """Within `with natively():`, every search runs under the sanitizers."""
    program = tmp_path_factory.mktemp("core") / "core"
    whole = program.with_suffix(".c")  # one unit compiles much quicker than many
    whole.write_text("".join(f'#include "{source}"\n' for source in (HARNESS, *SOURCES)))
    command = ["cc", "-std=gnu17", "-Og", "-g1", *SANITIZE, *LINK, f"-I{CORE}"]
    subprocess.run([*command, "-o", program, whole], check=True)
    pipes, pool = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE), defaultdict(list)

    def start():
        return Native(processes.enter_context(subprocess.Popen(program, env=OPTIONS, **pipes)))

    @contextmanager
    def natively():
        with pytest.MonkeyPatch.context() as patch, search.one_thread():
            patch.setattr(workspace, "new_instance", start)
            patch.setattr(workspace, "_pool", pool)
            yield

    with ExitStack() as processes:
        yield natively


@pytest.fixture
def native(natively):
    """A workspace of the native build, which also has the jobs of harness.c."""
    with natively():
        return Workspace()


# Every job, on any table: the sanitizers find nothing, and the answers are the module's.

RULES_AT_THEIR_LIMITS = starmap(ft.Rules, product((8, 13), (3, 5), (False, True), (False, True)))


def tables(rules, rng):
    """Tables from a deal, from an endgame, and with all the cards in a few piles."""
    cards, empty = rng.sample(DECK * 2, 104), [[]] * rules.columns
    tall = [cards[start : start + 15] for start in range(0, 104, 15)]
    starts = [
        ft.Position.from_deal(rng.randint(1, 10**9), rules=rules),
        endgame(rng.random(), rng.randint(0, 90), rules),
        rng.choice(
            [
                ft.Position(tall + empty[len(tall) :], rules=rules),
                ft.Position(empty, waste=cards, rules=rules),
                ft.Position(empty, stock=cards, rules=rules),
            ]
        ),
    ]
    return [wander(start, rng.random(), rng.choice([0, rng.randint(1, 150)])) for start in starts]


def outcome(attempt):
    verdict = attempt.run()
    return verdict, attempt.searched, attempt.dead_end(), verdict == "winnable" and attempt.steps()


def answers(position, nodes):
    """The engine plays each line that is found, and would refuse an illegal move."""
    view, start = position.view(), PackedPosition.of(position, position.stock)
    found = [worst_deadlock(position, stock, nodes) for stock in (None, position.stock)]
    for player in ("planner", "solver"):
        with borrow_workspace(player, stock_visible=player == "solver") as core:
            found += [core.plan_turn(start, 70, 4), core.list_nodes(start)]
            found += [core.estimate(start), core.play_games(start, 5, range(1), (1, 5))]
            found += core.trace_game(start, 5, 2, nodes) if position.stock else []
            for _ in range(2):  # the second time, the rollouts are cached
                found.append(core.roll_out_games(start, 5, range(2), 3000, 7))
    found += [outcome(Beam(position, nodes, Penalties(), selection)) for selection in Selection]
    for kind, is_visible in product([Proof, RelaxedProof], [True, False]):
        found.append(outcome(kind(position, nodes, stock_visible=is_visible)))
    return [*found, plans_within(view, 4, 20, 10**6), search.solve(position, nodes)]


@pytest.mark.parametrize("rules", [*GAMES.values(), *RULES_AT_THEIR_LIMITS], ids=str)
def test_the_native_build_gives_the_modules_answers(natively, rules, monkeypatch):
    monkeypatch.setattr(workspace, "_NODES_PER_CALL", 400)  # so that attempts are resumed
    rng = random.Random(str(rules))
    for position in tables(rules, rng):
        nodes = rng.choice([rng.randint(1, 70), rng.randint(300, 1000)])
        with natively():
            found = answers(position, nodes)
        assert found == answers(position, nodes)


def test_the_native_build_describes_the_models_and_counts_the_terms_alike(native):
    start, module = PackedPosition.of(after_draws(27, 20)), Workspace()
    assert native.describe_models() == module.describe_models()
    assert native.count_terms(start) == module.count_terms(start)


def test_a_step_past_the_end_of_an_array_is_caught(native):
    too_long = PackedPosition.of(ft.Position.from_deal(1), (*DECK, *DECK, "AS"))
    with pytest.raises(AssertionError, match="index 104 out of bounds"):
        native.find_worst_deadlock(too_long, 100)


def test_a_shuffle_holds_the_unseen_cards_in_any_order(native):
    view = after_draws(27, 60).view()
    start = PackedPosition.of(view)
    orders = Counter(tuple(native._begin("list_shuffle", start, it)[0]) for it in range(2400))
    assert {tuple(DECK[card] for card in sorted(order)) for order in orders} == {view.unseen}
    assert len(orders) == 24
    assert all(70 < count < 130 for count in orders.values())


# Every deadlock rests on the sum in core/proofs/crowding.h. Here it is compared with a plain count.

OTHER_SUITS = (1 << 52) - (1 << 13)  # all covered, so they add nothing
LOOSE, COVERED, TOP, FLOATING, UNSEEN = range(5)


def random_suit(seed, *kinds):
    """The height of the higher foundation, and the kinds of both twins of each rank.

    A card that is home counts as loose.
    """
    rng = random.Random(seed)
    home, choices = rng.choice([0, rng.randint(0, 13)]), [LOOSE] * rng.randint(3, 12) + [*kinds]
    twins = (rng.choices(choices, k=2) for _ in range(13))
    return home, [(LOOSE if rank < home else one, other) for rank, (one, other) in enumerate(twins)]


def counts(cards, *kinds):
    return [sum(kind in kinds for kind in twins) for twins in cards]


def as_sets(numbers):
    return tuple(sum(1 << rank for rank, it in enumerate(numbers) if it > n) for n in (0, 1))


def fewest_runs(home, cards):
    need, takers = counts(cards, LOOSE), [*counts(cards, LOOSE, TOP, FLOATING), 0]
    free, found = counts(cards, LOOSE, FLOATING), []
    for high, low in product(range(home, 14), range(14)):
        gone = [(rank < high) + (rank < low) for rank in range(14)]
        if low <= high and all(gone[rank] <= free[rank] for rank in range(13)):
            found.append(
                sum(max(0, need[r] - gone[r] - (takers[r + 1] - gone[r + 1])) for r in range(13))
            )
    return min(found)


def crowding(native, home, cards):
    fixed, covered, held = (
        [suit | OTHER_SUITS for suit in as_sets(counts(cards, *kinds))]
        for kinds in [(COVERED, TOP, FLOATING), (COVERED,), (COVERED, TOP)]
    )
    request = [*fixed, *covered, *held, *as_sets(counts(cards, UNSEEN)), (1 << home) - 1]
    return native._call("sum_crowding", pack(request))[0][0]


def test_crowding_is_the_least_over_all_heights_of_the_foundations(native):
    for seed in range(600):
        suit = random_suit(seed, COVERED, TOP, FLOATING)
        assert crowding(native, *suit) == fewest_runs(*suit), suit


def test_no_choice_of_unseen_cards_gives_less_crowding(native):
    def choices(twins):
        kinds = ((LOOSE, COVERED) if kind == UNSEEN else (kind,) for kind in twins)
        return {tuple(sorted(chosen)) for chosen in product(*kinds)}

    for seed in range(100):
        home, cards = random_suit(seed, COVERED, TOP, FLOATING, UNSEEN)
        least = min(crowding(native, home, drawn) for drawn in product(*map(choices, cards)))
        assert crowding(native, home, cards) <= least, (home, cards)
