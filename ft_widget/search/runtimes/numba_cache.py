"""Numba's files of one build, with a checksum: it would run damaged machine code unawares."""

import hashlib
from contextlib import suppress
from pathlib import Path


class Cache:
    def __init__(self, folder: str | None, build: str) -> None:
        self.folder, self._build = Path(folder) if folder else None, build

    def is_sound(self) -> bool:
        with suppress(OSError):
            return bool(self.folder and (self.folder / self._seal_name()).exists())
        return False

    def seal(self) -> None:
        if self.folder:
            (self.folder / self._seal_name()).touch()

    def discard(self) -> None:
        for file in self._files("*"):
            with suppress(OSError):
                file.unlink()

    def _seal_name(self) -> str:
        content = b"".join(map(Path.read_bytes, self._files("*.nb[ci]")))
        return f"{self._build}-{hashlib.sha256(content).hexdigest()[:16]}.seal"

    def _files(self, ending: str) -> list[Path]:
        return sorted(self.folder.glob(f"*{self._build}{ending}")) if self.folder else []
