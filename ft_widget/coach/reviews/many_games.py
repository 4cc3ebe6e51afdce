"""The reviews of many games: those that are stored, and those that are still to be made."""

import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...engine import Game, GameError, Rules, quote
from ...pictures import progress_bar
from ...records import MyGames, OwnRecord
from ...search import Slices, complete, scale_progress
from ...texts import say
from .cache import ReviewCache, key_of
from .findings import Findings
from .one_game import review_in_slices
from .summaries import ReviewSummary

GameSource = str | os.PathLike[str] | Game | Iterable[Game]

_MOST_REPLAYS = 3  # of new records, as a `MyReviews` is made


class MyReviews:
    """The reviews of the games that a player has played with no help, as they are stored now.

    A record is replayed only once, to learn which game it holds. Here that is done for the latest
    few that are new, as after a comment on a reviewed game. The others count as `unreviewed`.
    """

    def __init__(
        self,
        my_games: MyGames,
        rules: Rules | None = None,
        latest: int = 0,
        *,
        in_hand: bool = True,
    ) -> None:
        """Only games by these `rules`, the `latest` so many, and those `in_hand` if it is true."""
        self._my_games = my_games
        self._cache = ReviewCache(my_games.folder.path if my_games.folder else None)
        records = [it for it in my_games.own_records() if in_hand or not it.in_hand]
        self._records = [it for it in records if rules in (None, it.rules)][-latest:]
        # By record, the key of its game, which is "" if that has no moves or has had help.
        self._keys = {it: self._cache.key_in(it.fingerprint) for it in self._records}
        self._summaries = {key: self._cache.recall(key) for key in self._keys.values() if key}
        new = [it for it in self._records if self._keys[it] is None]
        for record in new:
            if not record.fingerprint or record in new[-_MOST_REPLAYS:]:
                self._load(record)

    @property
    def summaries(self) -> list[ReviewSummary]:
        """The oldest first."""
        keys = dict.fromkeys(filter(None, self._keys.values()))
        return list(filter(None, map(self._summaries.get, keys)))

    @property
    def unreviewed(self) -> list[OwnRecord]:
        """The oldest first. One of them may yet turn out to need no review."""
        keys = self._keys.items()
        return [it for it, key in keys if key is None or (key and not self._summaries[key])]

    def review(self, record: OwnRecord) -> Slices[ReviewSummary | None]:
        """None if the record is gone, or is not the player's own game after all."""
        if (game := self._load(record)) is None:
            return None
        return self._summaries[key_of(game)] or self.keep((yield from review_in_slices(game)))

    def review_each(self, records: Sequence[OwnRecord]) -> Slices[None]:
        for done, record in enumerate(records):
            shares = done / len(records), (done + 1) / len(records)
            yield from scale_progress(self.review(record), *shares)
            yield shares[1]

    def keep(self, findings: Findings) -> ReviewSummary:
        summary = self._summaries[key_of(findings.game)] = self._cache.keep(findings)
        return summary

    def _load(self, record: OwnRecord) -> Game | None:
        game, fingerprint = self._my_games.own_game(record)
        key = self._keys[record] = key_of(game) if game else ""
        if fingerprint and self._cache.key_in(fingerprint) != key:
            self._cache.note_key(fingerprint, key)
        if key:
            self._summaries[key] = self._cache.recall(key)
        return game


def reviews_of(games: GameSource, language: str, *, show: bool) -> list[ReviewSummary]:
    """The reviews of the games that have moves. A folder's games come oldest first."""
    if not isinstance(games, str | os.PathLike):
        work = _review_games(_checked(games))
    elif (path := Path(games).expanduser()).is_file():
        work = _review_games(list(Game.load_all(path)))
    elif path.is_dir():
        work = _review_folder(MyGames(path))
    else:
        raise GameError(f"There is no folder {quote(os.fspath(games))}")
    with progress_bar(say("review.reviewing"), language, show=show) as advance:
        return complete(work, advance)


def _review_folder(my_games: MyGames) -> Slices[list[ReviewSummary]]:
    reviews = MyReviews(my_games)
    yield from reviews.review_each(reviews.unreviewed)
    for notice in my_games.notices.current:
        warnings.warn(notice, stacklevel=5)
    return reviews.summaries


def _review_games(games: Sequence[Game]) -> Slices[list[ReviewSummary]]:
    cache, keys = ReviewCache(), {game: key_of(game) for game in games if game.moves}
    new = {key: game for game, key in keys.items() if cache.recall(key) is None}
    for done, game in enumerate(new.values()):
        shares = done / len(new), (done + 1) / len(new)
        cache.keep((yield from scale_progress(review_in_slices(game), *shares)))
    return list(filter(None, map(cache.recall, keys.values())))


def _checked(games: Game | Iterable[Game]) -> list[Game]:
    given = list(games) if isinstance(games, Iterable) else [games]
    if strange := [it for it in given if not isinstance(it, Game)]:
        raise TypeError(f"Give a folder of records, or Games, not {quote(strange[0])}")
    return [game.copy() for game in given]
