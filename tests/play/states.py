"""A board's logic with no widget."""

import time

from ft_widget.play import BoardState
from ft_widget.texts import translate


def state_of(game, **settings):
    state = BoardState(game)
    state.listen()
    change(state, **settings)
    return state


def change(state, **settings):
    for name, value in settings.items():
        setattr(state.settings, name, value)
        state.setting_changed(name)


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
