"""Runs the core in wasmtime. Importing this compiles the core to machine code."""

import sys
from collections.abc import Callable
from typing import Any

import wasmtime

from .messages import MODULE, Instance


class _QuietAtExit:
    """wasmtime's objects print errors if they are freed while Python shuts down."""

    def __del__(self: Any, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            self.close()


class _Engine(_QuietAtExit, wasmtime.Engine): ...


class _Module(_QuietAtExit, wasmtime.Module): ...


class _Store(_QuietAtExit, wasmtime.Store): ...


class _FuncType(_QuietAtExit, wasmtime.FuncType): ...


def _is_address_space_limited() -> bool:
    if sys.platform != "linux":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _config() -> wasmtime.Config:
    config = wasmtime.Config()
    # Both of these features start threads, which a forked child would lack.
    config.parallel_compilation = False
    config.macos_use_mach_ports = False
    # By default each memory reserves 4 GB of addresses, to save a bounds check at every access.
    if _is_address_space_limited():
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 1 << 16
    return config


_engine = _Engine(_config())
_module = _Module(_engine, MODULE.read_bytes())
_job_type = _FuncType([], [])


class DesktopInstance(Instance):
    def __init__(self) -> None:
        self._store = store = _Store(_engine)
        exports: Any = wasmtime.Instance(store, _module, []).exports(store)
        self._exports, self._mailbox = exports, exports["mailbox"].value(store)
        self._find_memory()

    @property
    def size(self) -> int:
        return len(self._memory)

    def _run(self, job: str) -> None:
        function = self._exports[job]
        # wasmtime would make a type object for each call, and Python loses an interrupt that comes
        # while such an object is being freed.
        function.type = lambda _: _job_type
        try:
            function(self._store)
        finally:
            self._find_memory()

    def _find_memory(self) -> None:
        """The memory may move when it grows, so this follows every job."""
        self._memory = memoryview(self._exports["memory"].get_buffer_ptr(self._store)).cast("B")

    def _read(self, address: int, size: int) -> bytes:
        return bytes(self._memory[address : address + size])

    def _write(self, address: int, data: bytes) -> None:
        self._memory[address : address + len(data)] = data
