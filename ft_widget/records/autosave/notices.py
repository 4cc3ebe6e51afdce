"""What autosave has to tell the player."""

import errno
import os

from ...texts import Phrase, say
from .practice_log import NewerFormat

_CAUSES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), "autosave.full"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "autosave.denied"),
    **dict.fromkeys((errno.ENOTDIR, errno.EEXIST), "autosave.no_folder"),
    errno.EBUSY: "autosave.busy",
}


class Notices:
    """At most one notice on each topic.

    A notice goes away when it is no longer true. A dismissed one stays hidden until it changes.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder
        # A board reads this while another thread saves, so it is replaced and never changed.
        self._notices: dict[str, Phrase] = {}
        self._dismissed: dict[str, Phrase] = {}
        self._failing = False

    @property
    def current(self) -> list[Phrase]:
        # On the site a folder is in memory, and its page says if the browser refuses to keep it.
        refusal = self._folder and os.environ.get("FT_WIDGET_STORAGE")
        self._set("browser", say(f"autosave.browser_{refusal}") if refusal else None)
        return [it for topic, it in self._notices.items() if it != self._dismissed.get(topic)]

    def dismiss(self) -> None:
        self._dismissed = dict(self._notices)

    def saved(self) -> None:
        if self._failing:
            self._failing = False
            self._set("listing", None)
            self._set("saving", say("autosave.saved_again", folder=self._folder))

    def not_saved(self, error: Exception) -> None:
        self._failing = True
        self._set("saving", say("autosave.not_saved", folder=self._folder, cause=_cause(error)))

    def moved(self, old: str, new: str) -> None:
        self._set("moved", say("autosave.moved", old=old, new=new))

    def practice_saved(self, file: str, error: Exception | None) -> None:
        notice = None
        if isinstance(error, NewerFormat):
            notice = say("autosave.practice_newer", file=file, folder=self._folder)
        elif error:
            notice = say("autosave.practice_not_saved", folder=self._folder, cause=_cause(error))
        self._set("practice", notice)

    def practice_damaged(self, file: str, new: str) -> None:
        self._set("damaged", say("autosave.practice_damaged", file=file, new=new))

    def listed(self, error: OSError | None) -> None:
        cause = _cause(error) if error else ""
        notice = say("autosave.not_listed", folder=self._folder, cause=cause) if error else None
        self._set("listing", notice)

    def unreadable(self, files: dict[str, Exception]) -> None:
        name, others = min(files, default=""), len(files) - 1
        notice = say("autosave.unreadable", file=name, cause=_cause(files[name])) if files else None
        self._set("unreadable", notice)
        self._set("others", say("autosave.more_unreadable", count=others) if others > 0 else None)

    def _set(self, topic: str, notice: Phrase | None) -> None:
        if notice != self._notices.get(topic):
            self._dismissed.pop(topic, None)
            others = {key: it for key, it in self._notices.items() if key != topic}
            self._notices = others | {topic: notice} if notice else others


def _cause(error: Exception) -> object:
    if not isinstance(error, OSError):
        return error
    if isinstance(error, TimeoutError) and not error.errno:  # from the file lock
        return say("autosave.busy")
    return say(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or str(error)
