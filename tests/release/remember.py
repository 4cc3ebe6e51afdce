"""Makes a kernel remember its costly calls, since each release's manual repeats most of them.

test_manual.py runs this file in its kernel. The functions below give the same result for the
same arguments, so only the first such call does the work.
"""

import functools
import io
import pickle
import types

import cloudpickle

import ft_widget as ft

CACHED_FUNCTION = type(functools.cache(int))


class KeyPickler(cloudpickle.Pickler):
    """Tells strategies apart by their code, and by all the code and data that it uses."""

    def reducer_override(self, thing):
        if isinstance(thing, CACHED_FUNCTION):  # pickle would keep only its name
            return tuple, ([thing.__wrapped__],)
        if isinstance(thing, types.CodeType):  # the same, whichever cell and line it is from
            return tuple, ([thing.co_qualname, thing.co_code, thing.co_consts, thing.co_names],)
        if isinstance(thing, ft.Game):
            return str, (thing.to_text(),)
        return super().reducer_override(thing)


def remembering(function):
    results = {}

    @functools.wraps(function)
    def call(*args, **keywords):
        KeyPickler(file := io.BytesIO()).dump((args, keywords))
        if (key := file.getvalue()) in results:
            return pickle.loads(results[key])  # a copy, since a page may change what it gets
        result = function(*args, **keywords)
        results[key] = cloudpickle.dumps(result)
        return result

    return call


for name in "compare", "review":
    setattr(ft, name, remembering(getattr(ft, name)))
