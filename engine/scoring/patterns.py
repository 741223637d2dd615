"""How a pattern is declared, and how a list of them is applied to a reading."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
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


class Line(NamedTuple):
    """One row of a score."""

    key: str
    name: Text
    worth: int
    shown: Text | None = None  # the worth with its unit, where a score mixes units: `2 doubles`


def sum_of(lines: Iterable[Line]) -> int:
    return sum(line.worth for line in lines)


def find_lines(patterns: Iterable[Pattern], reading: Reading) -> tuple[list[Line], bool]:
    """The patterns that score, and whether they are limit hands."""
    met = [(pattern, times) for pattern in patterns if (times := pattern.condition.test(reading))]
    return keep_lines(met)


def keep_lines(met: Sequence[tuple[Pattern, int]]) -> tuple[list[Line], bool]:
    """The same, given each pattern that is met and how many times."""
    limits = [(pattern, times) for pattern, times in met if pattern.limit]
    met = limits or met
    replaced = {key for pattern, _ in met for key in pattern.replaces.split()}
    return [Line(p.key, p.name, p.worth * times) for p, times in met if p.key not in replaced], bool(limits)
