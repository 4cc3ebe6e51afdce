"""Runs the core in Pyodide, on the browser's own engine. Importing this compiles the core."""

from importlib import import_module
from typing import Any

from pyodide.ffi import to_js

from .messages import MODULE, Instance

_js = import_module("js")
_module = _js.WebAssembly.Module.new(to_js(MODULE.read_bytes()))


class BrowserInstance(Instance):
    def __init__(self) -> None:
        self._exports = _js.WebAssembly.Instance.new(_module).exports
        self._memory, self._mailbox = self._exports.memory, self._exports.mailbox.value

    @property
    def size(self) -> int:
        return int(self._memory.buffer.byteLength)

    def _run(self, job: str) -> None:
        getattr(self._exports, job)()

    def _read(self, address: int, size: int) -> bytes:
        return bytes(self._view(address, size).to_bytes())

    def _write(self, address: int, data: bytes) -> None:
        self._view(address, len(data)).assign(data)

    def _view(self, address: int, size: int) -> Any:
        return _js.Uint8Array.new(self._memory.buffer, address, size)
