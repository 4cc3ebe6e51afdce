"""The first page's Python, which js/site/python/worker.ts runs in the visitor's browser."""

import base64
import io
import json
import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from .. import board
from ..book import guide
from ..engine import Game, GameError
from ..records import MyGames
from ..strategies import winnable_deal

_GAMES, _WORK = "my-games", "my-work"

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
                _send(self._boards[name], method="update", state=traits)
            case {"board": name, "command": command}:
                # No other tab can write meanwhile, so a game that is open in two stays one game.
                self._boards[name].follow_folder()
                _send(self._boards[name], method="custom", content=command)
                self._boards[name].follow_folder()  # that may have closed a side game
            case {"follow": name}:
                self._boards[name].follow_folder(thorough=True)
                _send(self._boards[name], method="custom", content="poll")
            case {"refresh": True}:
                for each in self._boards.values():
                    _send(each, method="custom", content="poll")
            case {"pack": True}:
                self._news.append({"packed": _pack()})
        news, self._news = self._news, []
        return json.dumps(news)

    def open(
        self,
        name: str,
        *,
        folder: str,
        site: str,
        tab: str,
        language: str,
        deal: str,
        course: str | None = None,
        lesson: str | None = None,
        link: str | None = None,
        seen: dict[str, Any] | None = None,
        command: dict[str, str] | None = None,
    ) -> None:
        # Autosave tells boards apart as it does notebooks. The first two have a folder each.
        os.environ["JPY_SESSION_NAME"] = tab if name in ("play", "course") else f"{tab} {name}"
        games = MyGames(folder)
        traits: Traits = {"autosave": folder, "language": language, "site": site}
        if name == "play":
            games.come_back_to(games.resume() or Game(int(deal or winnable_deal("easy"))))
            opened = board.Board(**traits)
        elif link:
            try:
                opened = board.Board(games.bookmarked() or _shared(link, language, games), **traits)
            except GameError as error:
                self._news.append({"unopened": name, "cause": str(error)})
                return
        else:
            opened = board.course(guide() if name == "lessons" else course, lesson=lesson, **traits)
        games.come_back_to(opened.game)

        def record() -> dict[str, str] | None:
            """The game's file, by which the page can tell whether what it remembers still holds."""
            entry = games.entry(opened.game)
            if entry.name and entry.file_bytes:
                return {"path": f"{folder}/{entry.name}", "text": entry.file_bytes.decode()}
            return {"path": "", "text": ""} if name == "play" and not entry.name else None

        def tell(traits: Traits) -> None:
            self._news.append({"board": name, "traits": traits | {"record": record()}})

        if seen and seen["record"] == record():  # no file has the cursor of a game only looked at
            opened.step = min(seen["step"], opened.length)
        if command:
            envelope = {"page": "opening", "number": 1, "revision": 0}
            _send(opened, method="custom", content=command | envelope)
        _send(opened, method="custom", content="poll")
        self._boards[name], opened.comm = opened, _comm(tell)
        tell(traits_of(opened))
        self._news.append({"opened": name})


def _send(to: board.Board, **data: object) -> None:
    to.comm.handle_msg({"content": {"data": data}, "buffers": []})


def _shared(link: str, language: str, games: MyGames) -> Game:
    games.set_apart(game := Game.from_link(link, language=language))
    return game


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


def _pack() -> str:
    """All that the visitor has made, as a zip file in base64."""
    # `ft.grade` would take a classmate's solution for the student's.
    others = {Path(_GAMES, name) for name in MyGames(_GAMES).shared_records()}
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for folder in _GAMES, _WORK:  # by which `ft.grade` knows one student's work from a class's
            archive.mkdir(folder)
        for path in sorted(Path().rglob("*")):
            is_own = path not in others and "__pycache__" not in path.parts
            # A published file has no time until the visitor changes it.
            if is_own and path.is_file() and path.stat().st_mtime and not _is_collection(path):
                archive.write(path)
    return base64.b64encode(data.getvalue()).decode()


def _is_collection(path: Path) -> bool:
    """Of games, as a comparison saves them. `ft.grade` would report it as work it cannot read."""
    if path.suffix == ".ft" and path.parts[0] not in (_GAMES, _WORK):
        with suppress(GameError):
            return len(list(islice(Game.load_all(path), 2))) > 1
    return False
