"""Sets and a pair, for a hand of any size.

Suits do not mix, so each is worked out alone and remembered; a hand is then four look-ups.
"""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import product
from struct import Struct

from engine.shapes.shape import Counts, Kinds, Shape, Split
from engine.shapes.tables import (
    ANY_GOAL,
    FROM_NOTHING,
    PAIR,
    SET,
    UNPAIRED,
    Builds,
    Suit,
    Table,
    combine,
    table,
    unlimited,
)

_by_suit = Struct("9s9s9s7s").unpack


@cache
def _suit(runs: bool, triplets: bool) -> Suit:
    quickly, few = unlimited(runs, triplets), bytes(range(4 if triplets else 3))

    def table_of(row: bytes) -> Table:
        # That there are only four of each kind matters only to a row which holds more than a few of one.
        return table(_within_four(row, 0, 0, runs, triplets)) if row.strip(few) else quickly(row)

    return Suit(table_of)


@dataclass(frozen=True, slots=True)
class SetsAndPair(Shape):
    runs: bool = True
    triplets: bool = True
    _suited: Suit = field(init=False, compare=False, repr=False)
    _honours: Suit = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_suited", _suit(self.runs, self.triplets))
        object.__setattr__(self, "_honours", _suit(False, self.triplets))

    def __reduce__(self) -> tuple[type, tuple[bool, bool]]:
        """Its tables stay behind when it is copied, or sent to another process."""
        return SetsAndPair, (self.runs, self.triplets)

    def is_made(self, counts: Counts) -> bool:
        row = bytes(counts)
        return bool(_splits(row[27:], 27) and _splits(row[:9], 0) and self.splits(row))

    def splits(self, counts: Counts) -> list[Split]:
        parts = map(_splits, _by_suit(bytes(counts)), (0, 9, 18, 27))
        return [
            Split(a.runs + b.runs + c.runs, a.triplets + b.triplets + c.triplets + d.triplets, pairs)
            for a, b, c, d in product(*parts)
            if len(pairs := a.pairs + b.pairs + c.pairs + d.pairs) == 1
            and (self.runs or not (a.runs or b.runs or c.runs))
            and (self.triplets or not (a.triplets or b.triplets or c.triplets or d.triplets))
        ]

    def missing(self, counts: Counts, sets: int) -> int:
        (a, b, c, d), suited = _by_suit(bytes(counts)), self._suited.tables
        return suited[a].plus[suited[b]].plus[suited[c]].plus[self._honours.tables[d]].lacks[2 * sets + 1]

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        (a, b, c, d), suited = _by_suit(bytes(counts)), self._suited.helpful
        return combine(suited[a], suited[b], suited[c], self._honours.helpful[d], sets)

    def spare(self, counts: Counts, sets: int) -> Kinds:
        (a, b, c, d), suited = _by_suit(bytes(counts)), self._suited.spare
        return combine(suited[a], suited[b], suited[c], self._honours.spare[d], sets)[1]


STANDARD = SetsAndPair()
ALL_RUNS = SetsAndPair(triplets=False)
ALL_TRIPLETS = SetsAndPair(runs=False)


@lru_cache(maxsize=1 << 13)
def _splits(row: bytes, kind: int) -> tuple[Split, ...]:
    """Every way to use up a suit, from `kind` on, as sets and at most one pair."""
    if not (held := row.lstrip(b"\0")):
        return (Split(),)
    kind += len(row) - len(held)
    count, second, third = held[:3].ljust(3, b"\0")
    found = []
    for pairs, triplets in product((0, 1) if sum(held) % 3 == 2 else (0,), (0, 1)):
        # Whatever is left of the lowest kind has to begin runs.
        runs = count - 3 * triplets - 2 * pairs
        if 0 <= runs <= min(second, third) * (kind < 27):
            own = (kind,) * runs, (kind,) * triplets, (kind,) * pairs
            for tail in _splits(bytes([second - runs, third - runs]) + held[3:], kind + 1):
                found.append(Split(own[0] + tail.runs, own[1] + tail.triplets, own[2] + tail.pairs))
    return tuple(found)


@lru_cache(maxsize=1 << 15)
def _within_four(row: bytes, ending: int, passing: int, runs: bool, triplets: bool) -> Builds:
    """What can be built on the rest of a suit, using no kind more than four times.

    `ending` runs need the first tile of `row`, and `passing` runs the second too.
    """
    if not (ending or passing or any(row)):
        return FROM_NOTHING
    found = 0
    # A set that would use none of the tiles held is no better here than one made from nothing.
    most_runs = min(4 - ending - passing, max(row[:3]), 2 if triplets else 4) if runs and len(row) >= 3 else 0
    for begun in range(most_runs + 1):
        rest = _within_four(row[1:], passing, begun, runs, triplets) << SET * begun
        in_runs = ending + passing + begun
        spare = row[0] - in_runs
        found |= rest if spare >= 0 else rest << -spare
        if spare > 0 and in_runs <= 2:
            found |= (rest & UNPAIRED) << PAIR + (spare < 2)
        if spare > 0 and in_runs <= 1 and triplets:
            found |= rest << SET + max(3 - spare, 0)
    return found & ANY_GOAL
