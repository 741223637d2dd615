"""Sets and a pair, for a hand of any size.

Suits do not mix, so each is worked out alone and remembered; a hand is then four look-ups.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from operator import add

from engine.shapes.shape import Counts, Kinds, Shape, Split

MOST_SETS = 5
GOALS = range(2 * (MOST_SETS + 1))  # a goal is 2 * sets + pairs
_LANE = 32  # bits for each goal in `_reachable`: more than any hand can miss
_SHIFTS = [_LANE * goal for goal in GOALS]
_FROM_NOTHING = sum(1 << (2 * _LANE + 3) * sets for sets in range(MOST_SETS + 1))
_ALL_LANES = (1 << _LANE * len(GOALS)) - 1

Changes = tuple[bytes, tuple[Kinds, ...]]  # a suit's table and, for each goal, the kinds that matter to it


@dataclass(frozen=True, slots=True)
class SetsAndPair(Shape):
    runs: bool = True
    triplets: bool = True

    def splits(self, counts: Counts) -> list[Split]:
        row = bytes(counts)
        parts = []
        for start in (0, 9, 18, 27):
            if not (part := _splits(row[start : start + 9], start)):
                return []
            parts.append(part)
        return [
            Split(a.runs + b.runs + c.runs, a.triplets + b.triplets + c.triplets + d.triplets, pairs)
            for a, b, c, d in product(*parts)
            if len(pairs := a.pairs + b.pairs + c.pairs + d.pairs) == 1
            and (self.runs or not (a.runs or b.runs or c.runs))
            and (self.triplets or not (a.triplets or b.triplets or c.triplets or d.triplets))
        ]

    def missing(self, counts: Counts, sets: int) -> int:
        row, runs, triplets = bytes(counts), self.runs, self.triplets
        left = merge_tables(_table(row[:9], runs, triplets), _table(row[9:18], runs, triplets))
        right = merge_tables(_table(row[18:27], runs, triplets), _table(row[27:], False, triplets))
        fewest: int = min(map(add, left, right[2 * sets + 1 :: -1]))
        return fewest

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        return self._changed(bytes(counts), sets, 1)

    def spare(self, counts: Counts, sets: int) -> Kinds:
        return self._changed(bytes(counts), sets, -1)[1]

    def _changed(self, row: bytes, sets: int, step: int) -> tuple[int, Kinds]:
        runs, triplets = self.runs, self.triplets
        return combine_changes(
            _changes(row[:9], runs, triplets, step),
            _changes(row[9:18], runs, triplets, step),
            _changes(row[18:27], runs, triplets, step),
            _changes(row[27:], False, triplets, step),
            sets,
        )


STANDARD = SetsAndPair()
ALL_RUNS = SetsAndPair(triplets=False)
ALL_TRIPLETS = SetsAndPair(runs=False)


@lru_cache(maxsize=1 << 13)
def _splits(row: bytes, kind: int) -> tuple[Split, ...]:
    """Every way to use up a suit, from `kind` on, as sets and at most one pair."""
    if not any(row):
        return (Split(),)
    found = []
    for triplets, pairs in ((0, 0), (1, 0), (0, 1), (1, 1)):
        # Whatever is left of the lowest kind has to begin runs.
        runs = row[0] - 3 * triplets - 2 * pairs
        if runs < 0 or (runs and (kind >= 27 or len(row) < 3 or min(row[1:3]) < runs)):
            continue
        rest = bytes(count - runs for count in row[1:3]) + row[3:]
        found += [
            Split(
                (kind,) * runs + tail.runs, (kind,) * triplets + tail.triplets, (kind,) * pairs + tail.pairs
            )
            for tail in _splits(rest, kind + 1)
            if pairs + len(tail.pairs) <= 1
        ]
    return tuple(found)


@lru_cache(maxsize=1 << 16)
def _table(row: bytes, runs: bool, triplets: bool) -> bytes:
    """For each goal, the fewest tiles that this suit lacks."""
    # A suit reads the same backwards, and without runs in any order, so one answer serves many rows.
    if (simplest := max(row, row[::-1]) if runs else bytes(sorted(row, reverse=True))) != row:
        return _table(simplest, runs, triplets)
    plain, paired = _reachable(row, 0, 0, runs, triplets)
    lanes = plain | paired << _LANE
    return bytes([((bits := lanes >> shift) & -bits).bit_length() - 1 for shift in _SHIFTS])


@lru_cache(maxsize=1 << 16)
def _changes(row: bytes, runs: bool, triplets: bool, step: int) -> Changes:
    return suit_changes(lambda changed: _table(changed, runs, triplets), row, step)


def suit_changes(table_of: Callable[[bytes], bytes], row: bytes, step: int) -> Changes:
    """`step` is 1 for the kinds that would help, and -1 for those that can be spared."""
    table, found = table_of(row), [0] * len(GOALS)
    for kind, count in enumerate(row):
        if 0 <= count + step <= 4:
            changed = table_of(row[:kind] + bytes([count + step]) + row[kind + 1 :])
            for goal in GOALS:
                if changed[goal] < table[goal] + (step < 0):
                    found[goal] |= 1 << kind
    return table, tuple(found)


def combine_changes(a: Changes, b: Changes, c: Changes, d: Changes, sets: int) -> tuple[int, Kinds]:
    """A tile matters only through a goal that its suit has in some nearest hand."""
    fewest, shares = _best_shares(merge_tables(a[0], b[0]), merge_tables(c[0], d[0]), 2 * sets + 1)
    found = 0
    for left, right in shares:
        for first, second in _best_shares(a[0], b[0], left)[1]:
            found |= a[1][first] | b[1][second] << 9
        for first, second in _best_shares(c[0], d[0], right)[1]:
            found |= c[1][first] << 18 | d[1][second] << 27
    return fewest, found


@lru_cache(maxsize=1 << 16)
def _best_shares(left: bytes, right: bytes, goal: int) -> tuple[int, tuple[tuple[int, int], ...]]:
    """The fewest tiles that two tables lack for a goal, and each way of sharing it that lacks no more."""
    lacks = {(own, goal - own): left[own] + right[goal - own] for own in range(0, goal + 1, 2 - goal % 2)}
    fewest = min(lacks.values())
    return fewest, tuple([share for share in lacks if lacks[share] == fewest])


@lru_cache(maxsize=1 << 15)
def _reachable(row: bytes, ending: int, passing: int, runs: bool, triplets: bool) -> tuple[int, int]:
    """What can be built on the rest of a suit, without a pair and with one.

    Each answer is a set of (sets, tiles missing), held as bits: one more missing tile is a shift by
    one, one more set a shift by two lanes, and a choice is an `or`. `ending` runs need the first
    tile of `row`, and `passing` runs the second too. No kind is used more than four times.
    """
    if not (ending or passing or any(row)):
        return _FROM_NOTHING, _FROM_NOTHING << 2
    plain = paired = 0
    # A set that would use none of the tiles held is no better here than one made from nothing.
    most_runs = min(4 - ending - passing, max(row[:3]), 2 if triplets else 4) if runs and len(row) >= 3 else 0
    for begun in range(most_runs + 1):
        without, with_pair = _reachable(row[1:], passing, begun, runs, triplets)
        in_runs = ending + passing + begun
        spare, shift = row[0] - in_runs, 2 * _LANE * begun
        lacking = shift if spare >= 0 else shift - spare
        plain |= without << lacking
        paired |= with_pair << lacking
        if spare > 0 and in_runs <= 2:
            paired |= without << shift + (spare < 2)
        if spare > 0 and in_runs <= 1 and triplets:
            shift += 2 * _LANE + max(3 - spare, 0)
            plain |= without << shift
            paired |= with_pair << shift
    return plain & _ALL_LANES, paired & _ALL_LANES


@lru_cache(maxsize=1 << 16)
def merge_tables(left: bytes, right: bytes) -> bytes:
    """The table of two groups of suits together. Only one of them may hold the pair."""
    if left > right:
        return merge_tables(right, left)
    steps = (2 - goal % 2 for goal in GOALS)
    return bytes(min(map(add, left[::step], right[goal::-step])) for goal, step in enumerate(steps))
