"""The core in wasmtime. Importing this compiles it to the machine's own code."""

import sys
from typing import Any

import wasmtime
from loky import cpu_count

from .instance import MODULE, Instance

CORES: int = cpu_count()  # that this process may use, also in a container


def _is_address_space_limited() -> bool:
    if sys.platform != "linux":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _config() -> wasmtime.Config:
    config = wasmtime.Config()
    # Neither the compiler's threads nor the thread that serves a Mach port outlives a fork.
    config.parallel_compilation = False
    config.macos_use_mach_ports = False
    # Each memory reserves 4 GB of addresses, which spares a check at every access.
    if _is_address_space_limited():
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 1 << 16
    return config


_engine = wasmtime.Engine(_config())
_module = wasmtime.Module(_engine, MODULE.read_bytes())


class Core(Instance):
    def __init__(self) -> None:
        self._store = store = wasmtime.Store(_engine)
        self._exports: Any = wasmtime.Instance(store, _module, []).exports(store)
        self._mailbox = self._exports["mailbox"].value(store)
        self._find_memory()

    @property
    def size(self) -> int:
        return len(self._memory)

    def _run(self, job: str) -> None:
        try:
            self._exports[job](self._store)
        finally:
            self._find_memory()

    def _find_memory(self) -> None:
        """It may move as it grows."""
        self._memory = memoryview(self._exports["memory"].get_buffer_ptr(self._store)).cast("B")

    def _read(self, address: int, size: int) -> bytes:
        return bytes(self._memory[address : address + size])

    def _write(self, address: int, data: bytes) -> None:
        self._memory[address : address + len(data)] = data
