"""How ft.compare scales with workers and with deals: python benchmarks/compare.py"""

import pickle
import resource
import subprocess
import sys
import time
from statistics import median

import ft_widget as ft

WORKER_DEALS = range(1, 2001)


def seconds_with(workers: int, timeout: float | None = None) -> float:
    start = time.perf_counter()
    ft.compare(["greedy"], WORKER_DEALS, workers=workers, timeout=timeout, progress=False)
    return time.perf_counter() - start


def measure(deals: int) -> None:
    """Print the CPU time and the growth of this process's peak memory."""

    def peak() -> float:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

    ft.compare(["greedy"], range(1, 21), progress=False)
    start, before = time.process_time(), peak()
    result = ft.compare(["greedy"], range(1, deals + 1), progress=False)
    repr(result)
    seconds, kept = time.process_time() - start, len(pickle.dumps(result)) / 2**20
    print(f"{deals:,} deals: {seconds:.1f} s, peak +{peak() - before:.1f} MB, result {kept:.2f} MB")


def main() -> None:
    runs = [(seconds_with(1), seconds_with(2), seconds_with(2, 60)) for _ in range(5)]
    one, two, timed = map(median, zip(*runs, strict=True))
    print(f"One worker {one:.1f} s, two {two:.1f} s, two with a timeout {timed:.1f} s")
    print(f"Two workers are {one / two:.2f} times as fast (target 1.7)", flush=True)
    for deals in (1_000, 10_000):
        subprocess.run([sys.executable, __file__, str(deals)], check=True)


if __name__ == "__main__":
    measure(int(sys.argv[1])) if sys.argv[1:] else main()
