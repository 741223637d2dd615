"""What some suits lack for each number of sets, with a pair and without, and how such tables combine.

Many thousands of rows of tiles come to a few hundred tables. Each exists once, and remembers what it makes
with every other, so a hand's distance from a win is a chain of look-ups.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import add
from typing import TypeVar

from engine.shapes.shape import Kinds

MOST_SETS = 5
GOALS = range(2 * (MOST_SETS + 1))  # a goal is 2 * sets + pairs
MOST_REMEMBERED = 1 << 16
_SUIT = 9  # bits for each goal, where a suit's kinds are listed for them all

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A function's answers, by subscript. That takes a third of the time of a call through `lru_cache`."""

    __slots__ = ("function",)

    def __init__(self, function: Callable[[K], V]) -> None:
        self.function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        answer = self[key] = self.function(key)
        return answer


class Table:
    __slots__ = ("below", "lacks", "plus", "shares")

    def __init__(self, lacks: bytes) -> None:
        self.lacks = lacks  # for each goal, the fewest tiles
        self.plus = Memo(self._plus)
        self.below = Memo(self._below)
        self.shares = [Memo(partial(self._shares, goal)) for goal in GOALS]

    def _plus(self, other: "Table") -> "Table":
        """The table of both groups of suits. Only one of them may hold the pair."""
        own, theirs, steps = self.lacks, other.lacks, (2, 1) * (MOST_SETS + 1)
        return table(bytes([min(map(add, own[::by], theirs[goal::-by])) for goal, by in enumerate(steps)]))

    def _below(self, other: "Table") -> int:
        """A bit for each goal of which this lacks less."""
        return sum([(self.lacks[goal] < other.lacks[goal]) << _SUIT * goal for goal in GOALS])

    def _shares(self, goal: int, rest: "Table") -> tuple[int, ...]:
        """Where to find the goals that this suit has in some nearest hand, beside the rest."""
        fewest, owns = self.plus[rest].lacks[goal], range(0, goal + 1, 2 - goal % 2)
        return tuple([_SUIT * own for own in owns if self.lacks[own] + rest.lacks[goal - own] == fewest])


table = cache(Table)
Changes = tuple[Table, int]  # a suit's table and, for each goal, the kinds that matter to it
_EVERY_GOAL = sum(1 << _SUIT * goal for goal in GOALS)


class Suit:
    """For each row of one suit's counts: its table, the kinds that would help, and those it can spare."""

    def __init__(self, table_of: Callable[[bytes], Table]) -> None:
        self.tables = Memo(table_of)
        self.helpful = Memo[bytes, Changes](lambda row: self._changes(row, 1))
        self.spare = Memo[bytes, Changes](lambda row: self._changes(row, -1))
        _SUITS.append(self)

    def _changes(self, row: bytes, step: int) -> Changes:
        now, trial, found = self.tables[row], bytearray(row), 0
        for kind, count in enumerate(row):
            if 0 <= count + step <= 4:
                trial[kind] += step
                then = self.tables[bytes(trial)]
                found |= (then.below[now] if step > 0 else _EVERY_GOAL ^ now.below[then]) << kind
                trial[kind] = count
        return now, found


_SUITS: list[Suit] = []


def forget() -> None:
    """For measuring from cold."""
    for suit in _SUITS:
        for memo in (suit.tables, suit.helpful, suit.spare):
            memo.clear()
    table.cache_clear()


def combine(
    first: Changes, second: Changes, third: Changes, honours: Changes, sets: int
) -> tuple[int, Kinds]:
    """The tiles missing, and the kinds that matter to a goal which their suit has in some nearest hand."""
    (a, in_a), (b, in_b), (c, in_c), (d, in_d) = first, second, third, honours
    goal, left, right, found = 2 * sets + 1, a.plus[b], c.plus[d], 0
    for shift in a.shares[goal][right.plus[b]]:
        found |= in_a >> shift & 511
    for shift in b.shares[goal][right.plus[a]]:
        found |= (in_b >> shift & 511) << 9
    for shift in c.shares[goal][left.plus[d]]:
        found |= (in_c >> shift & 511) << 18
    for shift in d.shares[goal][suited := left.plus[c]]:
        found |= (in_d >> shift & 511) << 27
    return suited.plus[d].lacks[goal], found
