"""The one way into the kernels, so that a runtime has one function to compile and load."""

from . import beam
from .choice import choose, merit, put_off
from .judges.evaluation import evaluate
from .judges.network import outlook
from .memory import HEIGHT, HERE, PEEKS, START
from .positions import copy_position, load
from .proofs.cut import cut
from .registry import Memory, kernel
from .rollouts import play, play_turn, roll_out, start_over
from .turn import ANY_MARGIN, begin, select

LOAD, EVALUATE, OUTLOOK, MERIT, CHOOSE, SELECT, PLAY, ROLL_OUT, SHUFFLE, PLAY_ON = range(10)
PUT_OFF, CUT, FIRST_LAYER, NEXT_LAYER, GROW_LAYER = range(10, 15)


@kernel
def run(m: Memory, job: int, a: int, b: int, c: int) -> int:
    """Do a job. Its arguments `a`, `b` and `c` are those of the kernels that it calls."""
    waits = not m[PEEKS]  # for the next card, if that is news
    if job in (LOAD, SHUFFLE):
        load(m)
        copy_position(m, START, HERE)
        if job == SHUFFLE:
            start_over(m, a)
        return 0
    if job == EVALUATE:
        return evaluate(m, a)
    if job == OUTLOOK:
        return outlook(m, a)
    if job == MERIT:
        return merit(m, a)
    if job == CHOOSE:
        return choose(m, a, waits)
    if job == PUT_OFF:
        return put_off(m, a)
    if job == SELECT:
        return select(m, a, ANY_MARGIN)
    if job == PLAY:
        play_turn(m, a, waits)
        return play(m, a, b, waits)
    if job == ROLL_OUT:
        return roll_out(m, a, b, c)
    if job == PLAY_ON:
        return play(m, a, b, waits)
    if job == CUT:
        begin(m, a)
        return m[cut(m, START, b) + HEIGHT]
    if job == FIRST_LAYER:
        return beam.first_layer(m, a)
    if job == NEXT_LAYER:
        return beam.next_layer(m, a, b)
    return beam.grow_layer(m, a)
