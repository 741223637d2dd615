"""How a pattern is declared, and how a list of them is applied to a reading."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.scoring.reading import Reading
from engine.text import Text


class Condition(NamedTuple):
    test: Callable[[Reading], int]  # how many times it is met; a bool for most
    meaning: Text


def means(meaning: str) -> Callable[[Callable[[Reading], int]], Condition]:
    """Puts a test together with the words that explain it."""
    return lambda test: Condition(test, Text(meaning))


@dataclass(frozen=True)
class Pattern:
    key: str  # the native name
    name: Text
    worth: int
    condition: Condition
    replaces: str = ""  # keys, with spaces between
    limit: bool = False  # shuts out every pattern that is not a limit hand too

    @cached_property
    def line(self) -> "Line":
        return Line(self.key, self.name, self.worth)


class Line(NamedTuple):
    """One row of a score."""

    key: str
    name: Text
    worth: int
    shown: Text | None = None  # the worth with its unit, where a score mixes units: `2 doubles`


def sum_of(lines: Iterable[Line]) -> int:
    return sum([line.worth for line in lines])


def find_lines(patterns: Iterable[Pattern], reading: Reading) -> tuple[list[Line], bool]:
    """The patterns that score, and whether they are limit hands."""
    met = [(pattern, times) for pattern in patterns if (times := pattern.condition.test(reading))]
    return keep_lines(met)


def keep_lines(met: Sequence[tuple[Pattern, int]]) -> tuple[list[Line], bool]:
    """The same, given each pattern that is met and how many times."""
    limits = [each for each in met if each[0].limit]
    lines, replaced = [], ""
    for pattern, times in limits or met:
        lines.append(pattern.line if times == 1 else Line(pattern.key, pattern.name, pattern.worth * times))
        replaced += pattern.replaces and f" {pattern.replaces}"
    if keys := replaced.split():
        lines = [line for line in lines if line.key not in keys]
    return lines, bool(limits)
