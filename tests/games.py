"""Games for tests: the reference ones, and Hypothesis's, with all that a record can hold."""

import random

from hypothesis import strategies as st

from ft_widget import Game
from ft_widget.engine import AUTHORS, DECK, RESERVED_TAGS, TAG_NAME, Step
from tests.tables import deals, positions, reference, rules, set_up

WON = {case["number"]: case["moves"] for case in reference("games") if case["won"]}


def won_game():
    game = Game(27)
    game.play(WON[27])
    return game


def shuttle():
    """A game in which two kings can go back and forth for ever, as in "1-3 3-1"."""
    return Game(position=set_up("KS / KH"))


def nested(depth):
    """A game with so many variations inside each other."""
    game = shuttle()
    node = game.node
    for _ in range(depth):
        for move in node.position.legal_moves()[:2]:
            [last] = game.tree.grow(node, [Step(move, node.position.after(move), False)])
        node = last
    game.tree.finish_building()
    return game


def whole(game):
    """All that a game holds, read from its tree and not from its record."""
    nodes = [game.nodes[0]]
    for node in nodes:
        nodes += node.children
    tree = [(n.step, n.comment, n.marks, len(n.children)) for n in nodes]
    return game.deal, game.rules, game.step, game.moves, list(game.tags.items()), tree


def some_moves(position, rng):
    """A few legal actions. Early choices are favoured, so that lines often meet."""
    text = ""
    for _ in range(rng.randint(1, 5)):
        if moves := position.legal_moves():
            move = rng.choice(moves[: rng.choice([2, 100])])
            position, text = position.after(move), text + rng.choice("+ ") + move
    return text[1:]


def some_marks(position, rng):
    """A few rings and arrows, by every kind of name. Each arrow has a length."""
    columns = [str(number) for number in range(1, len(position.tableau) + 1)]
    places = [f"{it}:{n}" for it in (*columns, "w") for n in range(1, len(position.pile(it)) + 1)]
    loss_marks = [*columns, "w", "f", "f3", "stock", *places[::5], *DECK[::5]]
    tails = [*columns[:5], "w", *(it for it in places if it.startswith("2:"))]
    arrows = [f"{rng.choice(tails)}-{head}" for head in (*columns[5:], "f", "f8")]
    return " ".join(rng.sample([*loss_marks, *arrows, "draw"], rng.randint(0, 4)))


def as_by_hand(won: Game, seed: int, waste: float = 0.3) -> Game:
    """The same win as a person plays it: with moves back and forth, undone tries and some hints."""
    rng, game, by = random.Random(seed), won.unplayed(), "player"
    for move in won.moves:
        here, step = game.position, game.step
        if rng.random() < waste / 4:
            game.play(some_moves(here, rng))
            game.step = step
        if rng.random() < waste:
            there = rng.choice(here.legal_moves())
            for back in here.after(there).legal_moves():
                if here.after([there, back]) == here:
                    game.play([there, back])
        by = rng.choice(["player", "player", "hint"]) if rng.random() < 0.1 else by
        goes_along = move.target == "f" and rng.random() < 0.7  # as with `auto_home`
        game.branch(game.step, [Step(move, here.after(move), goes_along and step > 0, by)])
    return game


def change(game, kind, seed, text):
    rng = random.Random(seed)
    step = rng.randint(0, len(game.moves))
    match kind:
        case "play":
            game.play(some_moves(game.position, rng), by=rng.choice(["player", *AUTHORS]))
        case "step":
            game.step = step
        case "undo":
            game.undo()
        case "comment":
            game.comment = text
        case "marks":
            game.marks = some_marks(game.position, rng)
        case "variation":
            moves = some_moves(game.nodes[step].position, rng)
            game.add_variation(step, game.read_steps(step, moves, rng.choice(AUTHORS)), text)
        case "prune":
            game.prune()


_awkward = st.sampled_from([*'\\{}[]()"“”\n\r\t \xa0\0\ufeff\ud800\udc00\x1a;+n', "\\u0041", '"]'])
texts = st.text(max_size=12) | st.lists(_awkward, max_size=8).map("".join)
_names = st.from_regex(TAG_NAME.replace("*+", "{0,6}"), fullmatch=True)
tags = st.dictionaries(
    _names.filter(lambda name: name.casefold() not in RESERVED_TAGS), texts, max_size=3
)
_kinds = st.sampled_from(
    ["play"] * 6 + ["step", "undo", "comment", "marks", "variation"] * 2 + ["prune"]
)
changes = st.lists(st.tuples(_kinds, st.integers(0, 2**16), texts), min_size=4, max_size=30)
starts = st.builds(Game, deals, rules=rules) | positions.map(
    lambda position: Game(position=position)
)


@st.composite
def games(draw):
    game = draw(starts)
    game.tags.update(draw(tags))
    for each in draw(changes):
        change(game, *each)
    return game
