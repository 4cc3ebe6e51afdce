"""What autosave has to tell a player. A notice goes when it is no longer true."""

import errno

from ...texts import Phrase, say

_CAUSES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), "autosave.full"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "autosave.denied"),
    **dict.fromkeys((errno.ENOTDIR, errno.EEXIST), "autosave.no_folder"),
    errno.EBUSY: "autosave.busy",
}


class Notices:
    """At most one for each topic. One that was dismissed is not told after every move."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._told: dict[str, Phrase] = {}
        self._dismissed: dict[str, Phrase] = {}
        self._failing = False

    @property
    def current(self) -> list[Phrase]:
        return [told for topic, told in self._told.items() if told != self._dismissed.get(topic)]

    def dismiss(self) -> None:
        self._dismissed = dict(self._told)

    def saved(self) -> None:
        if self._failing:
            self._failing = False
            self._tell("listing", None)
            self._tell("saving", say("autosave.saved_again", folder=self._folder))

    def not_saved(self, error: Exception) -> None:
        self._failing = True
        self._tell("saving", say("autosave.not_saved", folder=self._folder, cause=_cause(error)))

    def moved(self, old: str, new: str) -> None:
        self._tell("moved", say("autosave.moved", old=old, new=new))

    def listed(self, error: OSError | None) -> None:
        cause = _cause(error) if error else ""
        told = say("autosave.not_listed", folder=self._folder, cause=cause) if error else None
        self._tell("listing", told)

    def unreadable(self, files: dict[str, Exception]) -> None:
        first, others = min(files, default=""), len(files) - 1
        told = say("autosave.unreadable", file=first, cause=_cause(files[first])) if files else None
        self._tell("unreadable", told)
        self._tell("others", say("autosave.more_unreadable", count=others) if others > 0 else None)

    def _tell(self, topic: str, notice: Phrase | None) -> None:
        if notice != self._told.get(topic):
            self._dismissed.pop(topic, None)
            self._told.pop(topic, None)
            self._told |= {topic: notice} if notice else {}


def _cause(error: Exception) -> object:
    if not isinstance(error, OSError):
        return error
    if isinstance(error, TimeoutError) and not error.errno:  # the lock's
        return say("autosave.busy")
    return say(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or str(error)
