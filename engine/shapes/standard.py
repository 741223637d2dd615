"""Sets and a pair, for a hand of any size.

Suits do not mix, so each is worked out alone and remembered; a hand is then four look-ups.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from struct import Struct

from engine.shapes.shape import Counts, Kinds, Shape, Split
from engine.shapes.tables import Suit, combine, suit

_by_suit = Struct("9s9s9s7s").unpack


@dataclass(frozen=True, slots=True)
class SetsAndPair(Shape):
    runs: bool = True
    triplets: bool = True
    fifth_copies: bool = False  # it may use a kind more than four times, as wild tiles allow
    _suited: Suit = field(init=False, compare=False, repr=False)
    _honours: Suit = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_suited", suit(self.runs, self.triplets, self.fifth_copies))
        object.__setattr__(self, "_honours", suit(False, self.triplets, self.fifth_copies))

    def __reduce__(self) -> tuple[type, tuple[bool, ...]]:
        """Its tables stay behind when it is copied, or sent to another process."""
        return SetsAndPair, (self.runs, self.triplets, self.fifth_copies)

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
        a, b, c, d = _by_suit(counts if type(counts) is bytes else bytes(counts))
        suited, honours = self._suited.tables, self._honours.tables
        return suited[a].plus[suited[b]].plus[suited[c].plus[honours[d]]].lacks[2 * sets + 1]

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
