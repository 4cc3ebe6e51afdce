"""The traits and messages between a board's state and its page."""

import contextlib
import json
import re
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from ipywidgets import Layout
from traitlets import Dict, HasTraits, Int, Unicode

from .frames import make_frame
from .locking import locked
from .state import BoardState
from .traits import HasDerivedTraits

STATIC = Path(__file__).with_name("static")  # built from js/src by `make bundle`
SCRIPT = (STATIC / "board.js").read_text("utf-8")
STYLE = (STATIC / "board.css").read_text("utf-8")

_WITH_FRAME = ("step", "length", "_frame")  # paced with the frame, not sent at every change
_APART = ("_game_data", "_record", "_panel_data")  # sent before a frame, and only when they differ
_HALF_PAIR = re.compile("[\ud800-\udfff]")

_PAUSE = 0.05  # seconds between the frames of a long loop
_BURST = 1.0  # seconds of pauses that a short loop may skip
_SHARE = 0.2  # of a loop's time that its frames may take, however long the game


class Pacer:
    """Holds back the frames of a loop, since Jupyter drops messages past 1,000 a second.

    It calls `send(more, asked)`. With `more` the page polls again, so it gets the last frame too.
    """

    def __init__(self, send: Callable[[bool, bool], None]) -> None:
        self._send = send
        self._free_at = 0.0
        self._page_polls = False
        self._timer: threading.Timer | None = None

    @locked
    def soon(self) -> None:
        wait = self._free_at - time.monotonic()
        if wait <= 0 or not self._page_polls:
            self._frame(more=wait > -_BURST / 2)
        elif not self._timer:
            # The page's poll waits while a cell runs, so a timer is quicker where there is one.
            self._timer = threading.Timer(wait + _PAUSE, self._on_timer)
            self._timer.daemon = True
            _HOLDING.add(self)
            with contextlib.suppress(RuntimeError):  # Pyodide has no threads
                self._timer.start()

    @locked
    def finish(self) -> None:
        """Send the frame that was held back, if there is one."""
        if self._timer:
            self._frame(more=True)

    @locked
    def now(self) -> None:
        self._frame(more=False, asked=True)

    @locked
    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            _HOLDING.discard(self)
            self._timer = None

    @locked
    def _on_timer(self) -> None:
        if self._timer is threading.current_thread():
            self._frame(more=True)

    def _frame(self, *, more: bool, asked: bool = False) -> None:
        self.stop()
        start = time.monotonic()
        self._page_polls = more
        self._send(more, asked)
        pause = max(_PAUSE, (time.monotonic() - start) / _SHARE)
        self._free_at = max(min(self._free_at, start), start - _BURST) + pause


_HOLDING: set[Pacer] = set()  # those that hold back a frame


def _finish_frames() -> None:
    for pacer in list(_HOLDING):
        pacer.finish()


# nbconvert has no page that polls, and stores only what is sent before the cell ends.
if shell := get_ipython():
    shell.events.register("post_execute", _finish_frames)


class Bridge(HasDerivedTraits, AnyWidget):
    """A widget that sends frames and takes commands."""

    _esm = Unicode(SCRIPT).tag(sync=True)
    _css = Unicode(STYLE).tag(sync=True)
    _frame = Dict().tag(sync=True)
    _game_data = Dict().tag(sync=True)
    _record = Unicode().tag(sync=True)
    _panel_data = Dict().tag(sync=True)
    # The page writes this after a move, since only that makes marimo run its cells again.
    _seen = Int().tag(sync=True, echo_update=False)

    def __init__(self, state: BoardState, **traits: Any) -> None:
        self._state = state
        self._pacer = Pacer(self._send_frame)
        self._on_page: dict[str, Any] = {}  # the values that the page is known to have
        self._game_sent: tuple[object, Any] = (None, None)  # the game's data, before and as sent
        self._is_replying = False
        self._owns_layout = not isinstance(traits.get("layout"), Layout)
        super().__init__(**traits)
        self.on_msg(self._receive)
        self._announcing = False
        self._start_watching()
        state.listen(self._changed)

    def open(self) -> None:
        """The first frame travels with the widget itself, so no view is ever without one."""
        self._send_frame(more=False, asked=True)
        super().open()

    def close(self) -> None:
        """Take the board off the page, and end its work. Its game lives on."""
        if self.comm is None:
            return
        self._state.close()
        self._pacer.stop()
        super().close()
        if self._owns_layout:
            self.layout.close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the page's writes to settings, and to `step` from a linked slider."""
        ours = (*_APART, "_frame", "_seen", "length")
        if written := {name: value for name, value in sync_data.items() if name not in ours}:
            # Sending a step back to the slider that wrote it would drag it backwards.
            self._on_page |= {name: written[name] for name in written.keys() & {"step"}}
            self._reply(super().set_state, written)

    def notify_change(self, change: Any) -> None:
        paced = change["name"] in _WITH_FRAME
        (HasTraits if paced else AnyWidget).notify_change(self, change)

    def _receive(self, _: object, message: object, __: object) -> None:
        self._reply(self._state.receive, message)

    def _reply(self, handle: Callable[[Any], None], message: object) -> None:
        """Answer the page with exactly one frame, whatever happens while its message is handled."""
        self._is_replying = True
        try:
            handle(message)
        except Exception as error:
            self._state.messages.complain(error)
        finally:
            self._is_replying = False
            self._pacer.now()

    def _changed(self) -> None:
        # The frame goes first, so that no observer can hold it up or lose it.
        if self.comm and not self._is_replying:
            self._pacer.soon()
        self._announce()

    def _send_frame(self, more: bool, asked: bool) -> None:
        with self._state.game.lock:
            self._state.games.catch_up()  # a cell may have changed the game a moment ago
            ours = self._page_traits(more)
            values = ours | {"step": self._state.game.step, "length": self._state.game.length}
            changed = {name for name, value in values.items() if value != self._on_page.get(name)}
            self._trait_values.update(ours)  # silently, since observers of all traits do not care
            for names in (_APART, _WITH_FRAME):
                self.send_state([name for name in names if name in changed])
        # Colab may drop what a thread sends unasked, so then the next frame says it all again.
        is_sure = asked or threading.current_thread() is threading.main_thread()
        self._on_page = values if is_sure else values | dict.fromkeys(changed)

    def _page_traits(self, more: bool) -> dict[str, Any]:
        state, panel_data = self._state, {}
        if state.panel and (data := state.panels[state.panel].data()) is not None:
            panel_data, more = {state.panel: data}, more or state.panels[state.panel].has_more
        if (game_data := state.games.encoded.data) is not self._game_sent[0]:
            self._game_sent = game_data, _sendable(game_data)
        # A lesson's record spells out its stock, so it is sent only when the player asks for it.
        shows_record = state.panel == "record" or state.games.own_series is None
        serial = self._frame.get("serial", 0) + 1
        return {
            "_frame": _sendable(make_frame(state, serial=serial, more=more)),
            "_game_data": self._game_sent[1],
            "_record": state.game.to_text() if shows_record else "",
            "_panel_data": _sendable(panel_data),
        }


def _sendable(data: object) -> Any:
    """Half of a surrogate pair, in any of users' texts, would stop the whole message."""
    text = json.dumps(data, ensure_ascii=False)
    return json.loads(_HALF_PAIR.sub("\ufffd", text)) if _HALF_PAIR.search(text) else data
