"""A board's logic with no widget."""

import time

from ft_widget.board.state import BoardState
from ft_widget.texts import translate


def state_of(game, series=None, **settings):
    state = BoardState(game, series=series)
    state.listen()
    change(state, **settings)
    return state


def change(state, **settings):
    for name, value in settings.items():
        if name == "panel":
            state.open_panel(value)
        else:
            state.change_setting(name, value)


def do(state, name, **fields):
    """Sends a command as a page that is up to date, and raises its refusal if there is one."""
    revisions = state.games.revisions
    number = revisions.answered.get("page", 0) + 1
    state.receive(
        {"do": name, "page": "page", "number": number, "revision": revisions.current, **fields}
    )
    if (refusal := state.messages.refusal) and refusal.number == number:
        raise refusal.error


def drop(state, source, target):
    cards = list(state.games.encoded.piles[source][-1:])
    do(state, "move", cards=cards, source=source, target=target)


def said(state):
    message = state.messages.current
    return message and translate(message.text, state.settings.language)


def join_jobs(state, seconds=0.05):
    for job in state.jobs:
        if job.running:
            job._ended.wait(seconds)


def wait(state):
    """Polls as a page does, until no job is left."""
    deadline = time.monotonic() + 200
    while any(job.active for job in state.jobs):
        assert time.monotonic() < deadline
        join_jobs(state)
        state.poll()
