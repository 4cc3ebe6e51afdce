"""The traits and messages between a board's state and its page."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from anywidget import AnyWidget
from ipywidgets import Layout
from traitlets import Dict, HasTraits, Int, Unicode

from ..play import BoardState, LessonState
from .bundle import SCRIPT, STYLE
from .derived_traits import HasDerivedTraits
from .pacer import Pacer
from .wire.encoding import NumberedGame, number_game
from .wire.frames import make_frame
from .wire.intents import receive
from .wire.panel_data import make_panel_data

_WITH_FRAME = ("step", "length", "_frame")  # paced with the frame, not sent at every change
_APART = ("_game_data", "_record", "_panel_data")  # sent before a frame, and only when they differ
_HALF_PAIR = re.compile("[\ud800-\udfff]")


class Bridge(HasDerivedTraits, AnyWidget):
    """A widget that sends frames and takes intents."""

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
        self._pacer = Pacer(self._send_frame, state.games.locked)
        self._on_page: dict[str, Any] = {}
        self._numbered: tuple[int, NumberedGame] | None = None
        self._answering = False
        self._owns_layout = not isinstance(traits.get("layout"), Layout)
        super().__init__(**traits)
        self.on_msg(self._receive)
        self._announcing = False
        state.listen(self._changed)

    def open(self) -> None:
        """The first frame travels with the widget itself, so no view is ever without one."""
        self._send_frame(more=False, asked=True)
        super().open()

    def _number_game(self) -> NumberedGame:
        """Kept until the game changes, since the page polls ten times a second."""
        changes = self._state.games.changes
        if self._numbered is None or self._numbered[0] != changes:
            games = self._state.games
            data, piles = number_game(games.shown, games.side.source if games.side else None)
            self._numbered = changes, NumberedGame(_sendable(data), piles)
        return self._numbered[1]

    def _changed(self) -> None:
        """The state calls this with the game's lock held."""
        # The frame goes first, so that no observer can hold it up or lose it.
        if self.comm and not self._answering:
            self._pacer.soon()
        self._announce()

    def _send_frame(self, more: bool, asked: bool) -> None:
        state, (data, piles) = self._state, self._number_game()
        serial = self._frame.get("serial", 0) + 1
        panel = make_panel_data(state, piles)
        more = more or ("games" in panel and panel["games"]["reading"])
        # A lesson's record spells out its stock.
        shows_record = state.settings.panel == "record" or not isinstance(state, LessonState)
        ours = {
            "_frame": _sendable(make_frame(state, piles, serial=serial, more=more)),
            "_game_data": data,
            "_record": state.game.to_text() if shows_record else "",
            "_panel_data": _sendable(panel),
        }
        values = ours | {"step": state.game.step, "length": state.game.length}
        changed = {name for name, value in values.items() if value != self._on_page.get(name)}
        self._trait_values.update(ours)  # in silence: observers of every trait have no use for it
        for names in (_APART, _WITH_FRAME):
            self.send_state([name for name in names if name in changed])
        # Colab may drop what a thread sends unasked, so then the next frame says it all again.
        is_sure = asked or threading.current_thread() is threading.main_thread()
        self._on_page = values if is_sure else values | dict.fromkeys(changed)

    def _receive(self, _: object, message: object, __: object) -> None:
        with self._reply():
            receive(self._state, self._number_game().piles, message)

    @contextmanager
    def _reply(self) -> Iterator[None]:
        """Answer the page with one frame, whatever happens in this block."""
        with self._state.games.locked():
            self._answering = True
            try:
                self._state.games.catch_up()
                yield
            except Exception as error:
                self._state.messages.complain(error)
            finally:
                with self._state.games.locked():  # the game may be a new one by now
                    self._answering = False
                    self._pacer.now()

    def set_state(self, sync_data: dict[str, Any]) -> None:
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
        with self._state.games.locked():
            self._state.close()
            self._pacer.stop()
            super().close()
        if self._owns_layout:
            self.layout.close()


def _sendable(data: object) -> Any:
    """Half of a surrogate pair, in any of users' texts, would stop the whole message."""
    text = json.dumps(data, ensure_ascii=False)
    return json.loads(_HALF_PAIR.sub("\ufffd", text)) if _HALF_PAIR.search(text) else data
