"""The search's perft: how many positions a proof visits in a lost game, if it prunes none.

A test runs it on the desktop and in Pyodide, and has the engine count them too.
Its arguments are positions, as JSON.
"""

import json
import sys

from ft_widget import Position
from ft_widget.search.attempts import SolverAttempt
from ft_widget.search.messages import AttemptOptions

if __name__ == "__main__":
    for text in sys.argv[1:]:
        position = Position.from_dict(json.loads(text))
        proof = SolverAttempt(position, 3000, AttemptOptions(is_proof=True, prunes_deadlocks=False))
        print(proof.run(), proof.searched)
