"""The public surface as data: each name, with its parameters or what can be done with it."""

import inspect

import anywidget

import ft_widget as ft

# Only the queen of hearts, drawn at once, frees the aces.
COLUMNS = " ".join(
    f"{n}: {two}" for n, two in enumerate(["3S 2S", "5S 4S", "7S 6S", "9S 8S", "JS TS"] * 2, 1)
)
LUCKY = f'[Position "{COLUMNS} w: AS AS KH stock: QH KS KS QS QS f: rest"] draw'


def examples():
    """One of each thing that a user can hold, by the name that its lines go under."""
    game = ft.puzzle(1).game
    lost = ft.play_out(game, "greedy")
    review = ft.review(lost, progress=False)
    comparison = ft.compare(["random", "greedy"], [1], progress=False)
    return {
        "ft": ft,
        "card": ft.Card("AS"),
        "move": ft.Move("draw"),
        "position": game.position,
        "view": game.view(),
        "game": game,
        "board": ft.Board(1),
        "lesson": ft.puzzle(1),
        "hint": ft.Hint("draw"),
        "solution": ft.solve(1, nodes=1),
        "odds": ft.odds(ft.Game(1), samples=1),
        "comparison": comparison,
        "difference": comparison.difference("random", "greedy"),
        "review": review,
        "note": review.notes[0],
        "hindsight": review.hindsight,
        "swing": ft.review(ft.Game.from_text(LUCKY), progress=False).luck[0],
        "error": ft.InvalidRecord("", 1),
    }


def later_examples(folder):
    """The things that came with the second release. `folder` is an empty one, for a student."""
    game = ft.Game.from_text(LUCKY)
    game.step = 0
    lost = ft.play_out(ft.puzzle(1).game, "greedy")
    (folder / "student").mkdir()
    comparison = ft.compare(["cautious"], [219], max_moves=19, progress=False)  # wastes a space
    mistakes = comparison.mistakes("cautious", games=1, progress=False)
    plans = ft.plans(game, odds=False)
    review = ft.review(lost, progress=False)
    return {
        "rules": ft.Rules(),
        "course": ft.course(),
        "plans": plans,
        "plan": plans[0],
        "verdict": ft.why(game, "draw"),
        "split": review.split,
        "fall": review.falls[0],
        "report": ft.progress(lost, progress=False),
        "grades": ft.grade(folder, progress=False),
        "mistakes": mistakes,
        "mistake": mistakes[0],
    }


def surface(things):
    """A new release's surface.json: {"game.view": ["*", "seed=0"], "game.deal": ["readable"]}."""
    return {
        f"{owner}.{name}": describe(thing, name)
        for owner, thing in things.items()
        for name in members(thing)
    }


def members(thing):
    bases = (
        kind()
        for kind in (str, tuple, list, Exception, anywidget.AnyWidget)
        if isinstance(thing, kind)
    )
    inherited = set(dir(next(bases, None))) - {"close"}
    return [name for name in dir(thing) if not name.startswith("_") and name not in inherited]


def describe(thing, name):
    member, declared = getattr(thing, name), getattr(type(thing), name, None)
    if isinstance(member, type) and issubclass(member, Exception):
        return [base.__name__ for base in member.__mro__[1:-3]]
    if callable(member) and not isinstance(member, int):
        given = inspect.signature(member).parameters.values()
        words = [str(each.replace(annotation=each.empty)) for each in given]
        named = [index for index, each in enumerate(given) if each.kind is each.KEYWORD_ONLY]
        return [*words[: named[0]], "*", *words[named[0] :]] if named else words
    if isinstance(thing, anywidget.AnyWidget) and thing.has_trait(name):
        return ["trait"] if declared.read_only else ["trait", "writable"]
    return ["readable", "writable"] if getattr(declared, "fset", None) else ["readable"]
