"""An interrupt at each line in turn."""

import sys
from itertools import count
from pathlib import Path

import ft_widget

PACKAGE = str(Path(ft_widget.__file__).parent)


def interrupted_everywhere(make, change):
    """Yields a new `make()` for each of our lines that `change` runs, interrupted at that line."""
    for last in count():
        thing, lines = make(), count()

        def trace(frame, event, _, last=last, lines=lines):
            if event == "line" and next(lines) == last:
                raise KeyboardInterrupt
            return trace if frame.f_code.co_filename.startswith(PACKAGE) else None

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            change(thing)
        except KeyboardInterrupt:
            pass
        else:
            if next(lines) <= last:  # else it landed in a generator's clean-up, and was ignored
                assert last > 3
                return
        finally:
            sys.settrace(before)
        yield thing
