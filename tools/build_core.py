"""Compiles core/ to the WebAssembly module that the package ships: `make core`"""

import argparse
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULE = ROOT / "ft_widget" / "search" / "core" / "core.wasm"
SOURCES = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("core/*/*.c"))
FLAGS = (ROOT / "core" / "compile_flags.txt").read_text().split()  # which clang-tidy reads too
LINKING = "-Wl,--no-entry,--export-dynamic,--export=mailbox,-z,stack-size=65536"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", type=Path, default=MODULE)
    parser.add_argument("--names", action="store_true", help="keep them, for a profiler")
    arguments = parser.parse_args()
    target, names = arguments.target.resolve(), "-g" if arguments.names else "-s"
    options = [*FLAGS, "-Icore", "-O3", "-flto", "-nostdlib", LINKING, names, "-o", target]
    subprocess.run(
        [sys.executable, "-m", "ziglang", "cc", *options, *SOURCES], cwd=ROOT, check=True
    )
    target.chmod(0o644)


if __name__ == "__main__":
    main()
