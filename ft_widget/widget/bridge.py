"""The traits and messages between a dealer and its page."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from anywidget import AnyWidget
from ipywidgets import Layout
from traitlets import Dict, HasTraits, Int, Unicode

from ..engine.errors import GameError
from ..texts import say
from . import wire
from .bundle import SCRIPT, STYLE
from .dealer import Dealer
from .jobs import AnyJob
from .live import HasLiveTraits
from .pacer import Pacer

_WITH_FRAME = ("step", "length", "_frame")  # paced with the frame, not sent at every change
_APART = ("_script", "_record", "_insight")  # sent before a frame, and only when they differ


class Bridge(HasLiveTraits, AnyWidget):
    """A widget that sends frames and takes intents. Board says what is in them."""

    _esm = Unicode(SCRIPT).tag(sync=True)
    _css = Unicode(STYLE).tag(sync=True)
    _frame = Dict().tag(sync=True)
    _script = Dict().tag(sync=True)
    _record = Unicode().tag(sync=True)
    _insight = Dict().tag(sync=True)
    # The page writes this after a move, since only that makes marimo run its cells again.
    _seen = Int().tag(sync=True, echo_update=False)

    def __init__(self, dealer: Dealer, **traits: Any) -> None:
        self._dealer = dealer
        self._pacer = Pacer(self._send_frame, dealer.locked)
        self._on_page: wire.Json = {}
        self._answering = False
        self._owns_layout = not isinstance(traits.get("layout"), Layout)
        super().__init__(**traits)
        self.on_msg(self._receive)
        self._announcing = False
        dealer.listen()

    def open(self) -> None:
        """The first frame travels with the widget itself, so no view is ever without one."""
        self._send_frame(more=False)
        super().open()

    def _state(self) -> wire.Json:
        """The values of the traits that travel with a frame, or apart from it."""
        raise NotImplementedError

    def _carry_out(self, intent: wire.Json, revision: int) -> None:
        raise NotImplementedError

    def _jobs(self) -> list[AnyJob]:
        raise NotImplementedError

    def _changed(self) -> None:
        # The frame goes first, so that no observer can hold it up or lose it.
        with self._dealer.locked():
            self._redraw()
            self._announce()

    def _redraw(self) -> None:
        with self._dealer.locked():
            if self.comm and not self._answering:
                self._pacer.soon()

    def _send_frame(self, more: bool) -> None:
        state = self._state()
        more = more or any(job.active for job in self._jobs())
        state["_frame"] |= {"more": more, "serial": self._frame.get("serial", 0) + 1}
        changed = {name for name, value in state.items() if value != self._on_page.get(name)}
        # Stored in silence: observers of every trait have no use for the wire.
        self._trait_values.update({name: state[name] for name in (*_APART, "_frame")})
        for names in (_APART, _WITH_FRAME):
            self.send_state([name for name in names if name in changed])
        self._on_page = state

    def _receive(self, _: object, message: Any, __: object) -> None:
        with self._reply():
            match message:
                case "poll":
                    for job in self._jobs():
                        job.poll()
                case {"page": str(page), "number": int(n), "revision": int(revision)}:
                    if not self._dealer.ledger.is_repeat(page, n):
                        with self._dealer.ledger.answering(page, n):
                            self._carry_out(message, revision)
                case _:
                    raise GameError(say("dealer.malformed"))

    @contextmanager
    def _reply(self) -> Iterator[None]:
        """Answer the page with one frame, whatever happens in this block."""
        with self._dealer.locked():
            self._answering = True
            try:
                self._dealer.catch_up()
                yield
            except Exception as error:
                self._dealer.complain(error)
            finally:
                with self._dealer.locked():  # the game may be a new one by now
                    self._answering = False
                    self._pacer.now()

    def set_state(self, sync_data: wire.Json) -> None:
        """Take the page's writes to settings, and to `step` from a linked slider."""
        ours = (*_APART, "_frame", "_seen", "length")
        if written := {name: value for name, value in sync_data.items() if name not in ours}:
            with self._reply():
                # Sending a step back to the slider that wrote it would drag it backwards.
                self._on_page |= {name: written[name] for name in written.keys() & {"step"}}
                super().set_state(written)

    def notify_change(self, change: Any) -> None:
        paced = change["name"] in _WITH_FRAME
        (HasTraits if paced else AnyWidget).notify_change(self, change)

    def close(self) -> None:
        """Take the board off the page, and end its work. Its game lives on."""
        if self.comm is None:
            return
        with self._dealer.locked():
            self._dealer.close()
            self._pacer.stop()
            for job in self._jobs():
                job.cancel()
            super().close()
        if self._owns_layout:
            self.layout.close()
