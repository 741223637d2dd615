"""What some suits lack for each number of sets, with a pair and without, and how such tables combine.

Many thousands of rows of tiles come to a few hundred tables. Each exists once, and remembers what it makes
with every other, so a hand's distance from a win is a chain of look-ups.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from engine.shapes.shape import Kinds

MOST_SETS = 5
GOALS = range(2 * (MOST_SETS + 1))  # a goal is 2 * sets + pairs
MOST_REMEMBERED = 1 << 16
_SUIT = 9  # bits for each goal, where a suit's kinds are listed for them all

# What can be built from some tiles, as a bit for each goal and number of tiles missing from it. One more
# missing tile is a shift by one, one more pair or set a shift by `_PAIR` or `_SET`, and a choice is an `or`.
Builds = int
_PAIR = 3 * MOST_SETS + 3  # more than any hand can miss
_SET = 2 * _PAIR
_NONE_MISSING = sum(1 << _PAIR * goal for goal in GOALS)
_UNPAIRED = sum((1 << _PAIR) - 1 << _PAIR * goal for goal in GOALS[::2])
_ANY_GOAL = _UNPAIRED | _UNPAIRED << _PAIR
_FROM_NOTHING = sum(1 << _PAIR * goal + 3 * (goal // 2) + 2 * (goal % 2) for goal in GOALS)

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
        self.lacks = [(builds >> _PAIR * goal & (1 << _PAIR) - 1).bit_length() - 1 for goal in GOALS]
        # A goal that is a smaller one and a set made from nothing adds no choice to another table.
        useful = [goal for goal in GOALS if goal < 2 or self.lacks[goal] < self.lacks[goal - 2] + 3]
        self.shifts = [(_PAIR * goal + self.lacks[goal], goal % 2) for goal in useful]
        self.packed = sum([lack << _SUIT * goal for goal, lack in enumerate(self.lacks)])
        self.plus = Memo(self._plus)
        self.shares: Memo[int, Memo[Table, tuple[int, ...]]] = Memo(
            lambda goal: Memo(partial(self._shares, goal))
        )

    def _plus(self, other: "Table") -> "Table":
        """The table of both groups of suits. Only one of them may hold the pair."""
        builds, unpaired, both = self.builds, self.builds & _UNPAIRED, 0
        for shift, has_pair in other.shifts:
            both |= (unpaired if has_pair else builds) << shift
        return table(both & _ANY_GOAL)

    def _shares(self, goal: int, rest: "Table") -> tuple[int, ...]:
        """Where to find the goals that this suit has in some nearest hand, beside the rest."""
        fewest, owns = self.plus[rest].lacks[goal], range(0, goal + 1, 2 - goal % 2)
        return tuple([_SUIT * own for own in owns if self.lacks[own] + rest.lacks[goal - own] == fewest])


_TABLES = Memo(Table)
_MEMOS: list[Memo[Any, Any]] = [_TABLES]


def table(builds: Builds) -> Table:
    return _TABLES[builds ^ (builds & builds - _NONE_MISSING)]  # the lowest bit of each goal


Changes = tuple[Table, int]  # a suit's table and, for each goal, the kinds that matter to it
_EVERY_GOAL = sum(1 << _SUIT * goal for goal in GOALS)


class Suit:
    """For each row of one suit's counts: its table, the kinds that would help, and those it can spare."""

    def __init__(self, runs: bool, triplets: bool, fifth_copies: bool) -> None:
        self.runs, self.triplets = runs, triplets
        # No row that holds only these counts is ever the better for a fifth copy.
        self._few = bytes(range(256 if fifth_copies else 4 if triplets else 3))
        self._known = Memo(self._builds)
        self.tables = Memo(self._table)
        self.helpful = Memo(partial(self._changes, 1))
        self.spare = Memo(partial(self._changes, -1))
        _MEMOS.extend([self._known, self.tables, self.helpful, self.spare])

    def _table(self, row: bytes) -> Table:
        if row.strip(self._few):
            return table(_within_four(row, 0, 0, self.runs, self.triplets))
        # Tiles may slide along a suit, and without runs come in any order. No set reaches across a gap.
        low, gap, high = (row if self.runs else bytes(sorted(row))).strip(b"\0").partition(b"\0\0")
        return self.tables[low].plus[self.tables[high]] if gap else table(self._known[int.from_bytes(low)])

    def _builds(self, row: int) -> Builds:
        """With no limit on copies. The row has a byte a kind; its last tile joins one group, or none."""
        known, runs, triplets = self._known, self.runs, self.triplets
        if not (count := row & 0xFF):
            return known[row >> 8] if row else _FROM_NOTHING
        rest = known[row - 1]
        found = rest | (rest & _UNPAIRED) << _PAIR + 1
        if runs or triplets:
            found |= rest << _SET + 2
        if count >= 2:
            found |= (known[row - 2] & _UNPAIRED) << _PAIR
        if count >= 2 and triplets:
            found |= known[row - 3] << _SET if count >= 3 else known[row - 2] << _SET + 1
        if runs and row & 0xFF00:
            found |= known[row - 0x0101] << _SET + 1
        if runs and row & 0xFF0000:
            found |= known[row - 0x010001] << _SET + 1
        if runs and row & 0xFF00 and row & 0xFF0000:
            found |= known[row - 0x010101] << _SET
        return found & _ANY_GOAL

    def _changes(self, step: int, row: bytes) -> Changes:
        now, trial, found = self.tables[row], bytearray(row), 0
        for kind, count in enumerate(row):
            if 0 <= count + step <= 4:
                trial[kind] += step
                gains = now.packed - self.tables[bytes(trial)].packed  # one tile moves a goal by at most 1
                found |= (gains if step > 0 else _EVERY_GOAL + gains) << kind
                trial[kind] = count
        return now, found


suit = cache(Suit)


@lru_cache(maxsize=1 << 15)
def _within_four(row: bytes, ending: int, passing: int, runs: bool, triplets: bool) -> Builds:
    """What can be built on the rest of a suit, using no kind more than four times.

    `ending` runs need the first tile of `row`, and `passing` runs the second too.
    """
    if not (ending or passing or any(row)):
        return _FROM_NOTHING
    found = 0
    # A set that would use none of the tiles held is no better here than one made from nothing.
    most_runs = min(4 - ending - passing, max(row[:3]), 2 if triplets else 4) if runs and len(row) >= 3 else 0
    for begun in range(most_runs + 1):
        rest = _within_four(row[1:], passing, begun, runs, triplets) << _SET * begun
        in_runs = ending + passing + begun
        spare = row[0] - in_runs
        found |= rest if spare >= 0 else rest << -spare
        if spare > 0 and in_runs <= 2:
            found |= (rest & _UNPAIRED) << _PAIR + (spare < 2)
        if spare > 0 and in_runs <= 1 and triplets:
            found |= rest << _SET + max(3 - spare, 0)
    return found & _ANY_GOAL


def forget() -> None:
    """For measuring from cold."""
    for memo in _MEMOS:
        memo.clear()
    _within_four.cache_clear()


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
    for shift in d.shares[goal][left.plus[c]]:
        found |= (in_d >> shift & 511) << 27
    return left.plus[right].lacks[goal], found
