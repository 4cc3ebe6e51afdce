"""A range coder: it turns a series of choices into letters and digits, the likely ones into few."""

import string
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import accumulate

DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
BASE = len(DIGITS)
VALUES = {digit: value for value, digit in enumerate(DIGITS)}

_WIDTH = 7  # digits in use at a time, so that JavaScript's numbers hold them exactly
_NARROWEST = BASE ** (_WIDTH - 1)


class _Coder:
    def __init__(self) -> None:
        self._range: int = BASE**_WIDTH
        self._habits: defaultdict[Hashable, list[int]] = defaultdict(list)

    def _weights(self, question: Hashable, answers: int) -> list[int]:
        """An answer grows likelier each time that it is given."""
        weights = self._habits[question]
        weights += [1] * (answers - len(weights))
        return weights


class Encoder(_Coder):
    def __init__(self) -> None:
        super().__init__()
        self._low = 0
        self._digits: list[int] = []  # one may pass BASE, until `finish` carries it

    def number(self, value: int, count: int) -> None:
        """One of so many that are equally likely."""
        self._narrow(value, 1, count)

    def choice(self, index: int, weights: Sequence[int]) -> None:
        self._narrow(sum(weights[:index]), weights[index], sum(weights))

    def answer(self, index: int, question: Hashable, answers: int = 2) -> None:
        self.choice(index, weights := self._weights(question, answers))
        weights[index] += 2

    def finish(self) -> str:
        """A reader takes the digits past the end for zeros, so one more is enough."""
        digits = [*self._digits, -(-self._low // _NARROWEST)]
        for at in range(len(digits) - 1, 0, -1):
            carry, digits[at] = divmod(digits[at], BASE)
            digits[at - 1] += carry
        return "".join(DIGITS[digit] for digit in digits)

    def _narrow(self, start: int, size: int, total: int) -> None:
        unit = self._range // total
        self._low, self._range = self._low + unit * start, unit * size
        while self._range < _NARROWEST:
            digit, rest = divmod(self._low, _NARROWEST)
            self._digits.append(digit)
            self._low, self._range = rest * BASE, self._range * BASE


class Decoder(_Coder):
    """The reverse of an Encoder. It raises ValueError for digits that none can have written."""

    def __init__(self, digits: str) -> None:
        super().__init__()
        self._digits = iter(digits + "0" * (_WIDTH - 1))
        self._offset, self._range = 0, 1
        for _ in range(_WIDTH):
            self._shift()

    def number(self, count: int) -> int:
        self._narrow(value := self._point(count), 1)
        return value

    def choice(self, weights: Sequence[int]) -> int:
        ends = list(accumulate(weights))
        index = bisect_right(ends, self._point(sum(weights)))
        self._narrow(ends[index] - weights[index], weights[index])
        return index

    def answer(self, question: Hashable, answers: int = 2) -> int:
        index = self.choice(weights := self._weights(question, answers))
        weights[index] += 2
        return index

    def _point(self, total: int) -> int:
        self._range //= max(total, 1)
        if (point := self._offset // self._range) >= total:
            raise ValueError("The digits stand for no choice")
        return point

    def _narrow(self, start: int, size: int) -> None:
        self._offset -= self._range * start
        self._range *= size
        while self._range < _NARROWEST:
            self._shift()

    def _shift(self) -> None:
        if (digit := next(self._digits, None)) is None:
            raise ValueError("The digits end too soon")
        self._offset, self._range = self._offset * BASE + VALUES[digit], self._range * BASE
