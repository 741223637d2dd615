"""Shapes that are not made of sets. Each needs all 14 tiles standing."""

from dataclasses import dataclass

from engine.shapes.shape import EVERY_KIND, UNREACHABLE, Counts, Kinds, Shape, Split, as_bits, at_least
from engine.tiles import KINDS, ORPHANS

_as_number = int.from_bytes
# For a row of counts as one number. Adding 7 to any count but 0 carries into 8, and 6 masks 2, 3 or 4.
_SIXES, _SEVENS, _EIGHTS = (int.from_bytes(n * (kind in ORPHANS) for kind in KINDS) for n in (6, 7, 8))
_ORPHANS = as_bits(ORPHANS)


@dataclass(frozen=True, slots=True)
class SevenPairs(Shape):
    fours: bool = False  # four alike may stand as two pairs

    def splits(self, counts: Counts) -> list[Split]:
        if 1 in counts or counts.count(2) + 2 * self.fours * counts.count(4) != 7 or sum(counts) != 14:
            return []
        return [Split(pairs=tuple(kind for kind, count in enumerate(counts) for _ in range(count // 2)))]

    def missing(self, counts: Counts, sets: int) -> int:
        if sets != 4:
            return UNREACHABLE
        singles = counts.count(1)
        pairs = 34 - counts.count(0) - singles
        if self.fours:
            singles += counts.count(3)
            pairs += counts.count(4)
        return 7 - pairs if singles + pairs >= 7 else 14 - 2 * pairs - singles

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        if sets != 4:
            return UNREACHABLE, 0
        singles, pairs, fresh = self._parts(counts)
        is_short = singles.bit_count() + pairs < 7  # of tiles to pair, so a fresh one helps too
        return self.missing(counts, sets), singles | fresh * is_short if pairs < 7 else 0

    def spare(self, counts: Counts, sets: int) -> Kinds:
        if sets != 4:
            return at_least(counts, 1)
        singles, pairs, _ = self._parts(counts)
        surplus = 0 if self.fours else at_least(counts, 3)
        return surplus | singles * (singles.bit_count() + pairs > 7)

    def _parts(self, counts: Counts) -> tuple[Kinds, int, Kinds]:
        """The kinds with half a pair, the number of pairs, and the kinds that could begin another."""
        row = bytes(counts)
        one, two = at_least(row, 1), at_least(row, 2)
        if not self.fours:
            return one ^ two, two.bit_count(), EVERY_KIND ^ one
        three, four = at_least(row, 3), at_least(row, 4)
        return one ^ two ^ three ^ four, two.bit_count() + four.bit_count(), EVERY_KIND ^ one | two ^ three


@dataclass(frozen=True, slots=True)
class ThirteenOrphans(Shape):
    def splits(self, counts: Counts) -> list[Split]:
        if not (counts[0] and counts[8] and counts[9]) or sum(counts) != 14 or self.missing(counts, 4):
            return []
        return [Split(pairs=(counts.index(2),))]

    def missing(self, counts: Counts, sets: int) -> int:
        if sets != 4:
            return UNREACHABLE
        row = _as_number(counts)
        return 14 - (row + _SEVENS & _EIGHTS).bit_count() - (row & _SIXES > 0)

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        if sets != 4:
            return UNREACHABLE, 0
        has_pair = at_least(counts, 2) & _ORPHANS
        return self.missing(counts, sets), _ORPHANS & ~at_least(counts, 1) if has_pair else _ORPHANS


SEVEN_PAIRS = SevenPairs()
THIRTEEN_ORPHANS = ThirteenOrphans()
