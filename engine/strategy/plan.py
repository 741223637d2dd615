"""A kind of hand worth building. Rule sets offer plans, and computer players choose among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.shapes import STANDARD, Counts, Shape
from engine.shapes.shape import EVERY_KIND, UNREACHABLE, Kinds, as_bits, at_least, lowering, not_raising
from engine.text import Text
from engine.tiles import KIND, KINDS, Meld, Tile, Tiles, count_kinds


class Needs(NamedTuple):
    missing: int
    helpful: Kinds  # each would bring the plan one tile nearer
    vital: Kinds = 0  # the plan cannot do without these


@dataclass(frozen=True)
class Plan:
    shape: Shape = STANDARD
    kinds: frozenset[Tile] = frozenset(KINDS)  # the only kinds that it may use
    sets: tuple[Tiles, ...] = ()  # sets that it must hold
    closed: bool = False
    effort: float = 0  # how many tiles further off it is than it looks, for a player who only counts tiles
    worth: float = 1  # beside a usual win, and less if it needs luck to count, for one who weighs chances
    needs_luck: bool = False  # it is short of the minimum, which a self-draw or the like must make up
    name: Text | None = field(default=None, compare=False)  # where the fields above do not describe it

    def __hash__(self) -> int:
        return hash((self.kinds, self.sets, self.effort, self.worth))  # a shape is slow to hash

    @cached_property
    def bits(self) -> Kinds:
        return _as_bits(self.kinds)

    @cached_property
    def _mask(self) -> int:
        """With a byte for each kind, to blank the others out of a row of counts. It is 0 if all may stay."""
        return _byte_mask(self.kinds) if self.bits != EVERY_KIND else 0

    @cached_property
    def _helpful(self) -> Callable[[bytes, int], tuple[int, Kinds]]:
        return _remembering(self.shape)

    def allows(self, meld: Meld) -> bool:
        if self.closed and not meld.concealed:
            return False
        kinds = _kinds(meld)
        return self.kinds.issuperset(kinds) and (kinds in self.sets or _has_room_for(self.shape, kinds))

    def missing(self, counts: Counts, melds: Sequence[Meld]) -> int:
        """How many tiles the plan still lacks, given laid-down sets that it allows."""
        row, room, lacking, _ = self._beyond_sets(counts, melds)
        return UNREACHABLE if room < 0 else lacking + self.shape.missing(row, room)

    def needs(self, counts: Counts, melds: Sequence[Meld]) -> Needs:
        row, room, lacking, vital = self._beyond_sets(counts, melds)
        if room < 0:
            return Needs(UNREACHABLE, 0)
        missing, helpful = self._helpful(bytes(row), room)
        return Needs(lacking + missing, vital | helpful & self.bits, vital)

    def spare(self, counts: Counts, melds: Sequence[Meld]) -> Kinds:
        """The kinds of which one could be discarded without setting the plan back."""
        row, room, _, _ = self._beyond_sets(counts, melds)
        if room < 0:
            return at_least(counts, 1)
        return self.shape.spare(row, room) | (at_least(counts, 1) & ~self.bits if self._mask else 0)

    def _beyond_sets(self, counts: Counts, melds: Sequence[Meld]) -> tuple[Counts, int, int, Kinds]:
        """The usable tiles and the room that its own sets leave, and how many tiles and which those lack."""
        room, lacking, vital = sum(counts) // 3, 0, 0
        if self._mask:
            counts = (int.from_bytes(counts) & self._mask).to_bytes(len(KINDS))
        if not self.sets:
            return counts, room, 0, 0
        row, laid = bytearray(counts), list(map(_kinds, melds))
        for wanted in self.sets:
            if wanted in laid:
                laid.remove(wanted)
                continue
            room -= 1
            for kind in wanted:
                if row[kind]:
                    row[kind] -= 1
                else:
                    lacking += 1
                    vital |= 1 << kind
        return row, room, lacking, vital


class IrregularPlan(Plan):
    """For a plan with a `missing` of its own, from which the rest is found by trying each tile."""

    def needs(self, counts: Counts, melds: Sequence[Meld]) -> Needs:
        return Needs(*lowering(lambda row: self.missing(row, melds), counts, self.kinds))

    def spare(self, counts: Counts, melds: Sequence[Meld]) -> Kinds:
        return not_raising(lambda row: self.missing(row, melds), counts)


def allowing(plans: Sequence[Plan], melds: Sequence[Meld]) -> list[Plan]:
    for meld in melds:
        plans = [plan for plan in plans if plan.allows(meld)]
    return list(plans)


def _kinds(meld: Meld) -> Tiles:
    tiles = meld.tiles
    return KIND[tiles[0]], KIND[tiles[1]], KIND[tiles[2]]


@lru_cache(maxsize=1 << 6)
def _remembering(shape: Shape) -> Callable[[bytes, int], tuple[int, Kinds]]:
    """Many discards leave a plan the same tiles to use, and so do the next few turns."""
    return lru_cache(maxsize=1 << 10)(shape.helpful)


_as_bits = lru_cache(maxsize=1 << 8)(as_bits)


@lru_cache(maxsize=1 << 8)
def _byte_mask(kinds: frozenset[Tile]) -> int:
    return int.from_bytes(bytes(255 * (kind in kinds) for kind in KINDS))


@lru_cache(maxsize=1 << 12)
def _has_room_for(shape: Shape, kinds: Tiles) -> bool:
    """Whether the set and some pair make the shape. The pair is of another suit, so that they cannot mix."""
    return any(
        shape.splits(count_kinds([*kinds, pair, pair])) for pair in KINDS if pair // 9 != kinds[0] // 9
    )
