"""What only a replay can tell of a game. None of it depends on the cursor."""

from typing import NamedTuple

from ...engine import Game, finish
from .stamps import SaveMetadata


class Summary(NamedTuple):
    result: str
    title: str
    length: int
    home: int
    line: int  # a hash of the start and the current line, to know the same game again
    lines: frozenset[int]  # those of every line, variations included


def summary_of(game: Game) -> Summary:
    start, end = game.nodes[0], game.nodes[-1]
    hashes = {start: hash(game.start)}
    for node in start.descendants():
        assert node.parent
        hashes[node] = hash((hashes[node.parent], node.move))
    return Summary(
        result=result_of(game),
        title=game.tags.get("Title", "")[:100],
        length=game.length,
        home=end.position.home,
        line=hashes[end],
        lines=frozenset(line for node, line in hashes.items() if not node.children),
    )


def result_of(game: Game) -> str:
    """How the current line ends."""
    end = game.nodes[-1].position
    if not game.length:
        return "new"
    if end.status == "playing":
        return "finish" if finish(end) else "playing"
    return "won" if end.status == "won" else "lost"


def with_result(metadata: SaveMetadata, result: str) -> SaveMetadata:
    """Nothing takes a win back."""
    return metadata if metadata.result == "won" else metadata._replace(result=result)
