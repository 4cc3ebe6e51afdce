"""Compiles core/ to the WebAssembly module that the package ships: `make core`"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULE = ROOT / "ft_widget" / "search" / "core.wasm"
SOURCES = sorted(f"{path.parent.name}/{path.name}" for path in ROOT.glob("core/*/*.c"))
FLAGS = (ROOT / "core" / "compile_flags.txt").read_text().split()  # which clang-tidy reads too
# Automatic vectorising makes this code slower. Where SIMD helps, the source uses it explicitly.
OPTIMISING = ["-O3", "-fno-vectorize", "-fno-slp-vectorize"]
LINKING = "-Wl,--no-entry,--export-dynamic,--export=mailbox,-z,stack-size=65536"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", type=Path, default=MODULE)
    parser.add_argument("--names", action="store_true", help="keep function names, for a profiler")
    arguments = parser.parse_args()
    target, names = arguments.target.resolve(), "-g" if arguments.names else "-s"
    options = [*FLAGS, "-Icore", *OPTIMISING, "-nostdlib", LINKING, names, "-o", target]
    with tempfile.TemporaryDirectory() as folder:
        whole = Path(folder, "core.c")  # one unit, so that calls between the files are inlined
        whole.write_text("".join(f'#include "{source}"\n' for source in SOURCES))
        subprocess.run(
            [sys.executable, "-m", "ziglang", "cc", *options, whole], cwd=ROOT, check=True
        )
    target.chmod(0o644)


if __name__ == "__main__":
    main()
