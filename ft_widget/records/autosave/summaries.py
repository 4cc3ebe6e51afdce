"""What only a replay can tell of a game. None of it depends on the cursor."""

from typing import NamedTuple

from ...engine import Game, descendants, finish, history_of, table_of
from .stamps import Facts


class Summary(NamedTuple):
    result: str
    title: str
    length: int
    home: int
    line: int  # a hash of the start and the current line, to know the same game again
    lines: frozenset[int]  # those of every line, variations included


def summary_of(game: Game) -> Summary:
    history = history_of(game)
    start, end = history.line[0], history.line[-1]
    hashes = {start: hash(game.start)}
    for node in descendants(start):
        assert node.parent
        hashes[node] = hash((hashes[node.parent], node.move))
    return Summary(
        result=result_of(game),
        title=game.tags.get("Title", "")[:100],
        length=history.length,
        home=end.position.home,
        line=hashes[end],
        lines=frozenset(line for node, line in hashes.items() if not node.children),
    )


def result_of(game: Game) -> str:
    """How the current line ends."""
    history = history_of(game)
    end = history.line[-1].position
    if not history.length:
        return "new"
    if end.status == "playing":
        return "finish" if finish(table_of(end)) else "playing"
    return "won" if end.status == "won" else "lost"


def with_result(facts: Facts, result: str) -> Facts:
    """Nothing takes a win back."""
    return facts if facts.result == "won" else facts._replace(result=result)
