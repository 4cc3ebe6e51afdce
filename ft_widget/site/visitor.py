"""The first page's Python, which js/site/python/worker.ts runs in the visitor's browser."""

import base64
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import board
from ..book import guide
from ..engine import Game, GameError
from ..records import MyGames
from ..strategies import winnable_deal

_GAMES, _WORK, _SHARED = "my-games", "my-work", "shared-games"

Traits = dict[str, Any]


class Boards:
    """The boards of one tab. js/site/python/messages.ts has the requests and the news."""

    def __init__(self) -> None:
        self._boards: dict[str, board.Board] = {}
        self._news: list[object] = []

    def answer(self, request: str) -> str:
        """Takes a request, and gives the news since the last one, both as JSON."""
        match json.loads(request):
            case {"open": opening}:
                self.open(**opening)
            case {"board": name, "traits": traits}:
                self._send(name, method="update", state=traits)
            case {"board": name, "command": command}:
                self._send(name, method="custom", content=command)
            case {"refresh": True}:
                for name in self._boards:
                    self._send(name, method="custom", content="poll")
            case {"pack": folder}:
                self._news.append({"packed": folder, "archive": _pack(folder)})
        news, self._news = self._news, []
        return json.dumps(news)

    def open(
        self,
        name: str,
        *,
        site: str,
        tab: str,
        language: str,
        deal: str,
        course: str | None = None,
        lesson: str | None = None,
        link: str | None = None,
    ) -> None:
        os.environ["JPY_SESSION_NAME"] = tab  # autosave tells tabs apart as it does notebooks
        traits: Traits = {"language": language, "site": site}
        if name == "play":
            games = MyGames(_GAMES)
            games.come_back_to(games.resume() or Game(int(deal or winnable_deal("easy"))))
            opened = board.Board(autosave=_GAMES, **traits)
        elif link:
            try:
                opened = _play_on(Game.from_link(link, language=language), name, traits)
            except GameError as error:
                self._news.append({"unopened": name, "cause": str(error)})
                return
        elif lesson:
            opened = board.course(guide(), lesson=lesson, autosave=_WORK, **traits)
        else:
            opened = board.course(course, autosave=_WORK, **traits)
        self._boards[name] = opened
        opened.comm = _comm(lambda it: self._news.append({"board": name, "traits": it}))
        self._news += [{"board": name, "traits": traits_of(opened)}, {"opened": name}]

    def _send(self, name: str, **data: object) -> None:
        self._boards[name].comm.handle_msg({"content": {"data": data}, "buffers": []})


def _play_on(game: Game, name: str, traits: Traits) -> board.Board:
    """Each place in a link has a folder, so its address comes back to what was played there."""
    folder = f"{_SHARED}/{zlib.crc32(name.encode()):08x}"
    played = [it for it in MyGames(folder).games_of({game.deal}) if it.start == game.start]
    return board.Board(played[-1] if played else game, autosave=folder, **traits)


def traits_of(shown: board.Board) -> Traits:
    """All but its script and its style, which the page has."""
    return {name: it for name, it in shown.get_state().items() if name not in ("_esm", "_css")}


def _comm(changed: Callable[[Traits], None]) -> Any:
    """A widget's channel to its page, with no kernel."""
    from comm.base_comm import BaseComm

    class Comm(BaseComm):
        def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
            if data and data.get("method") == "update":
                changed(data["state"])

    return Comm(primary=False)


def _pack(folder: str) -> str:
    """As a zip file, since a teacher grades the whole of a folder."""
    Path(folder).mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        archive = shutil.make_archive(f"{scratch}/work", "zip", folder)
        return base64.b64encode(Path(archive).read_bytes()).decode()
