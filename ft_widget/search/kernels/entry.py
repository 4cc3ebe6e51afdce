"""The one way into the kernels, so that a runtime has one function to compile and load."""

from . import beam
from .evaluation import evaluate
from .memory import HERE, START
from .positions import copy_position, load
from .registry import Memory, kernel
from .rollouts import play, roll_out, start_over
from .turn import search_turn, select

LOAD, JUDGE, PLAN, PLAY, ROLL_OUT, SHUFFLE, PLAY_ON, FIRST_LAYER, NEXT_LAYER, GROW_LAYER = range(10)


@kernel
def run(m: Memory, job: int, a: int, b: int, c: int) -> int:
    """Do a job. Its arguments `a`, `b` and `c` are those of the kernels that it calls."""
    if job == LOAD:
        load(m)
        copy_position(m, START, HERE)
        return 0
    if job == JUDGE:
        return evaluate(m, a, b)
    if job == PLAN:
        search_turn(m, a)
        return select(m, b)
    if job == PLAY:
        copy_position(m, search_turn(m, a), HERE)
        return play(m, a, b)
    if job == ROLL_OUT:
        return roll_out(m, a, b, c)
    if job == SHUFFLE:
        load(m)
        start_over(m, a)
        return 0
    if job == PLAY_ON:
        return play(m, a, b)
    if job == FIRST_LAYER:
        return beam.first_layer(m, a)
    if job == NEXT_LAYER:
        return beam.next_layer(m, a, b)
    return beam.grow_layer(m, a)
