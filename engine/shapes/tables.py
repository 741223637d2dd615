"""What some suits lack for each number of sets, with a pair and without, and how such tables combine.

Many thousands of rows of tiles come to a few hundred tables. Each exists once, and remembers what it makes
with every other, so a hand's distance from a win is a chain of look-ups.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from engine.shapes.shape import Kinds

MOST_SETS = 5
GOALS = range(2 * (MOST_SETS + 1))  # a goal is 2 * sets + pairs
MOST_REMEMBERED = 1 << 16
_SUIT = 9  # bits for each goal, where a suit's kinds are listed for them all

# What can be built from some tiles, as a bit for each goal and number of tiles missing from it. One more
# missing tile is a shift by one, one more pair or set a shift by PAIR or SET, and a choice is an `or`.
Builds = int
PAIR = 3 * MOST_SETS + 3  # more than any hand can miss
SET = 2 * PAIR
_NONE_MISSING = sum(1 << PAIR * goal for goal in GOALS)
UNPAIRED = sum((1 << PAIR) - 1 << PAIR * goal for goal in GOALS[::2])
ANY_GOAL = UNPAIRED | UNPAIRED << PAIR
FROM_NOTHING = sum(1 << PAIR * goal + 3 * (goal // 2) + 2 * (goal % 2) for goal in GOALS)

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
    __slots__ = ("builds", "lacks", "packed", "plus", "shares", "shifts")

    def __init__(self, builds: Builds) -> None:
        self.builds = builds  # only the best for each goal
        self.lacks = [(builds >> PAIR * goal & (1 << PAIR) - 1).bit_length() - 1 for goal in GOALS]
        # A goal that is a smaller one and a set made from nothing adds no choice to another table.
        useful = [goal for goal in GOALS if goal < 2 or self.lacks[goal] < self.lacks[goal - 2] + 3]
        self.shifts = [(PAIR * goal + self.lacks[goal], goal % 2) for goal in useful]
        self.packed = sum([lack << _SUIT * goal for goal, lack in enumerate(self.lacks)])
        self.plus = Memo(self._plus)
        self.shares = Memo[int, Memo[Table, tuple[int, ...]]](lambda goal: Memo(partial(self._shares, goal)))

    def _plus(self, other: "Table") -> "Table":
        """The table of both groups of suits. Only one of them may hold the pair."""
        builds, unpaired, both = self.builds, self.builds & UNPAIRED, 0
        for shift, has_pair in other.shifts:
            both |= (unpaired if has_pair else builds) << shift
        return table(both)

    def _shares(self, goal: int, rest: "Table") -> tuple[int, ...]:
        """Where to find the goals that this suit has in some nearest hand, beside the rest."""
        fewest, owns = self.plus[rest].lacks[goal], range(0, goal + 1, 2 - goal % 2)
        return tuple([_SUIT * own for own in owns if self.lacks[own] + rest.lacks[goal - own] == fewest])


_TABLES = Memo(Table)
_MEMOS: list[Memo[Any, Any]] = [_TABLES]


def table(builds: Builds) -> Table:
    return _TABLES[builds & ~(builds - _NONE_MISSING) & ANY_GOAL]  # the lowest bit of each goal


def unlimited(runs: bool, triplets: bool) -> Callable[[bytes], Table]:
    """Finds a row's table, as if there were any number of each kind to draw."""

    def builds(row: int) -> Builds:
        """The row has a byte for each kind. Its last tile lies in one of a few groups, or in none."""
        if not (count := row & 0xFF):
            return known[row >> 8] if row else FROM_NOTHING
        rest = known[row - 1]
        found = rest | (rest & UNPAIRED) << PAIR + 1 | ((runs or triplets) and rest << SET + 2)
        if count >= 2:
            found |= (known[row - 2] & UNPAIRED) << PAIR
        if count >= 2 and triplets:
            found |= known[row - 2] << SET + 1 | (count >= 3 and known[row - 3] << SET)
        if runs and row & 0xFF00:
            found |= known[row - 0x0101] << SET + 1 | (row & 0xFF0000 and known[row - 0x010101] << SET)
        if runs and row & 0xFF0000:
            found |= known[row - 0x010001] << SET + 1
        return found & ANY_GOAL

    def table_of(row: bytes) -> Table:
        # Tiles may slide along a suit, and without runs come in any order.
        return table(known[int.from_bytes(row.rstrip(b"\0") if runs else sorted(row))])

    known: Memo[int, Builds] = Memo(builds)
    _MEMOS.append(known)
    return table_of


Changes = tuple[Table, int]  # a suit's table and, for each goal, the kinds that matter to it
_EVERY_GOAL = sum(1 << _SUIT * goal for goal in GOALS)


class Suit:
    """For each row of one suit's counts: its table, the kinds that would help, and those it can spare."""

    def __init__(self, table_of: Callable[[bytes], Table]) -> None:
        self.tables = Memo(table_of)
        self.helpful = Memo[bytes, Changes](lambda row: self._changes(row, 1))
        self.spare = Memo[bytes, Changes](lambda row: self._changes(row, -1))
        _MEMOS.extend([self.tables, self.helpful, self.spare])

    def _changes(self, row: bytes, step: int) -> Changes:
        now, trial, found = self.tables[row], bytearray(row), 0
        for kind, count in enumerate(row):
            if 0 <= count + step <= 4:
                trial[kind] += step
                gains = now.packed - self.tables[bytes(trial)].packed  # one tile moves a goal by at most 1
                found |= (gains if step > 0 else _EVERY_GOAL + gains) << kind
                trial[kind] = count
        return now, found


def forget() -> None:
    """For measuring from cold."""
    for memo in _MEMOS:
        memo.clear()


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
