"""Sets and a pair, for a hand of any size.

Suits do not mix, so each is worked out alone and remembered; a hand is then four look-ups.
"""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import product

from engine.shapes.shape import Counts, Kinds, Shape, Split
from engine.shapes.tables import GOALS, MOST_SETS, Suit, Table, combine, table

_LANE = 32  # bits for each goal in `_reachable`: more than any hand can miss
_SHIFTS = [_LANE * goal for goal in GOALS]
_FROM_NOTHING = sum(1 << (2 * _LANE + 3) * sets for sets in range(MOST_SETS + 1))
_ALL_LANES = (1 << _LANE * len(GOALS)) - 1

_GAP = bytes(2)  # no set reaches across this


@cache
def _suit(runs: bool, triplets: bool) -> Suit:
    def table_of(row: bytes) -> Table:
        # One answer serves many rows. A suit reads the same backwards, and without runs in any order.
        # Tiles may also slide along it, unless all four of a kind are held, when an end can be in the way.
        slides = runs and triplets and 4 not in row
        held = row.strip(b"\0") if slides else row
        if slides and _GAP in held:
            low, _, high = held.partition(_GAP)
            return suit.tables[low].plus[suit.tables[high]]
        if (simplest := max(held, held[::-1]) if runs else bytes(sorted(row, reverse=True))) != row:
            return suit.tables[simplest]
        roomy = row.center(min(len(row) + 4, 9), b"\0") if slides else row
        plain, paired = _reachable(roomy, 0, 0, runs, triplets)
        lanes = plain | paired << _LANE
        return table(bytes([((bits := lanes >> shift) & -bits).bit_length() - 1 for shift in _SHIFTS]))

    suit = Suit(table_of)
    return suit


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
        row = bytes(counts)
        parts = _splits(row[:9], 0), _splits(row[9:18], 9), _splits(row[18:27], 18), _splits(row[27:], 27)
        return [
            Split(a.runs + b.runs + c.runs, a.triplets + b.triplets + c.triplets + d.triplets, pairs)
            for a, b, c, d in product(*parts)
            if len(pairs := a.pairs + b.pairs + c.pairs + d.pairs) == 1
            and (self.runs or not (a.runs or b.runs or c.runs))
            and (self.triplets or not (a.triplets or b.triplets or c.triplets or d.triplets))
        ]

    def missing(self, counts: Counts, sets: int) -> int:
        row, suited = bytes(counts), self._suited.tables
        suits = suited[row[:9]].plus[suited[row[9:18]]].plus[suited[row[18:27]]]
        return suits.plus[self._honours.tables[row[27:]]].lacks[2 * sets + 1]

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        row, suited, honours = bytes(counts), self._suited.helpful, self._honours.helpful
        return combine(suited[row[:9]], suited[row[9:18]], suited[row[18:27]], honours[row[27:]], sets)

    def spare(self, counts: Counts, sets: int) -> Kinds:
        row, suited, honours = bytes(counts), self._suited.spare, self._honours.spare
        return combine(suited[row[:9]], suited[row[9:18]], suited[row[18:27]], honours[row[27:]], sets)[1]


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
