"""What `.practice.json` holds: how each try at an exercise went, and the latest rounds."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple, TypeVar, get_args

_FORMAT = 1

T = TypeVar("T")
Result = Literal["solved", "failed", "helped", "skipped"]
_RESULTS = get_args(Result)
OTHER_PLAN = "other plan"  # solved in a round, though not by the answer
UNTIL_SOLVED = "until solved"  # missed in a course, so practice waits until it is solved


class NewerFormat(Exception):
    """A later release wrote the file."""


class Try(NamedTuple):
    day: date  # by the player's clock
    exercise: str
    result: Result
    in_round: bool
    detail: str = ""  # the principle that a miss in a round broke, or one of the two above


class RoundPlan(NamedTuple):
    day: date
    start: int  # how many tries there were before it
    exercises: tuple[str, ...]


@dataclass(frozen=True)
class PracticeLog:
    """Tries are only ever added, so the logs of two boards merge by putting one after the other."""

    tries: tuple[Try, ...] = ()
    records: dict[str, str] = field(default_factory=dict)  # of exercises that are not built in
    rounds: dict[str, RoundPlan] = field(default_factory=dict)  # the latest, by principle or ""

    def __add__(self, later: PracticeLog) -> PracticeLog:
        records, rounds = self.records | later.records, self.rounds | later.rounds
        return PracticeLog(self.tries + later.tries, records, rounds)

    @property
    def solved(self) -> set[str]:
        return {it.exercise for it in self.tries if it.result == "solved"}

    def has_finished_round(self, day: date) -> bool:
        """Has each exercise of one of that day's rounds been solved or skipped?"""
        return any(
            {it.exercise for it in self.tries[plan.start :] if it.result in ("solved", "skipped")}
            >= {*plan.exercises}
            for plan in self.rounds.values()
            if plan.day == day
        )

    @classmethod
    def from_json(cls, data: bytes) -> PracticeLog:
        """Raises ValueError if any of it is damaged."""
        try:
            saved = json.loads(data)
            if (number := _checked(saved["format"], int)) > _FORMAT:
                raise NewerFormat
            if number != _FORMAT:
                raise ValueError(number)
            return cls(
                tuple(_read_try(*it) for it in _checked(saved["tries"], list)),
                {name: _checked(it, str) for name, it in saved["records"].items()},
                {name: _read_round(*it) for name, it in saved["rounds"].items()},
            )
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(error) from None

    def to_json(self) -> str:
        """In ASCII, with a line for each try."""
        lines = (json.dumps(it if it.detail else it[:-1], default=str) for it in self.tries)
        tries = ",".join(f"\n  {line}" for line in lines)
        rounds = json.dumps(self.rounds, default=str)
        return (
            f'{{"format": {_FORMAT},\n"tries": [{tries}\n],\n"rounds": {rounds},\n'
            f'"records": {json.dumps(self.records, indent=2)}}}\n'
        )


def _read_try(day: str, exercise: str, result: Result, in_round: bool, detail: str = "") -> Try:
    if result not in _RESULTS:
        raise ValueError(result)
    rest = _checked(exercise, str), result, _checked(in_round, bool), _checked(detail, str)
    return Try(date.fromisoformat(day), *rest)


def _read_round(day: str, start: int, exercises: list[str]) -> RoundPlan:
    names = tuple(_checked(it, str) for it in _checked(exercises, list))
    return RoundPlan(date.fromisoformat(day), _checked(start, int), names)


def _checked(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise ValueError(value)
    return value
