"""A running copy of the core. core/host/messages.h describes its mailbox."""

import struct
from abc import ABC, abstractmethod
from pathlib import Path

MODULE = Path(__file__).with_name("core.wasm")

_HEAD = struct.Struct("<Ii")  # the reply's address and length; the request comes after them
_OUT_OF_MEMORY = -1


class Instance(ABC):
    """It has a memory of its own, and does one job at a time."""

    _mailbox: int

    def call(self, job: str, request: bytes) -> bytes:
        self._write(self._mailbox + _HEAD.size, request)
        try:
            self._run(job)
        finally:
            address, length = _HEAD.unpack(self._read(self._mailbox, _HEAD.size))
            if length == _OUT_OF_MEMORY:
                raise MemoryError("The search has run out of memory") from None
        return self._read(address, 4 * length)

    @property
    @abstractmethod
    def size(self) -> int:
        """Its memory in bytes, which never shrinks."""

    @abstractmethod
    def _run(self, job: str) -> None: ...

    @abstractmethod
    def _read(self, address: int, size: int) -> bytes: ...

    @abstractmethod
    def _write(self, address: int, data: bytes) -> None: ...
