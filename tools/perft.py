"""The search's perft: how many positions a proof meets in lost games, with no cut to spare it any.

A test runs it on the desktop and in Pyodide, and has the engine count them too.
Its arguments are positions, as JSON.
"""

import json
import sys

from ft_widget import Position
from ft_widget.search.core.workspace import Method
from ft_widget.search.solver.attempts import Attempt

if __name__ == "__main__":
    for text in sys.argv[1:]:
        position = Position.from_dict(json.loads(text))
        proof = Attempt(position, 3000, Method(is_proof=True, uses_cuts=False))
        list(proof.slices())
        print(proof.verdict, proof.searched)
