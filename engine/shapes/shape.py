"""What every winning shape can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.tiles import KINDS, Tile, Tiles

Counts = Sequence[int]  # standing tiles, by kind
Kinds = int  # a set of kinds, with a bit for each

UNREACHABLE = 99
EVERY_KIND: Kinds = (1 << len(KINDS)) - 1
_DIGITS = [bytes(b"01"[count >= least] for count in range(256)) for least in range(5)]


class Split(NamedTuple):
    """One way to read standing tiles. A run is named by its lowest tile."""

    runs: tuple[Tile, ...] = ()
    triplets: tuple[Tile, ...] = ()
    pairs: tuple[Tile, ...] = ()
    faces: tuple[Tiles, ...] = ()  # only with wild tiles: what lies in each run, then triplet, then pair

    def groups(self) -> list[tuple[Tiles, Tiles]]:
        """For each set and pair, the kinds that it is read as and the kinds that lie in it."""
        kinds: list[Tiles] = [(low, low + 1, low + 2) for low in self.runs]
        kinds += [(kind,) * 3 for kind in self.triplets] + [(kind,) * 2 for kind in self.pairs]
        return list(zip(kinds, self.faces or kinds, strict=True))


class Shape(ABC):
    @abstractmethod
    def splits(self, counts: Counts) -> list[Split]:
        """Every way in which the tiles make this shape, or with wild tiles one of each sort."""

    def is_made(self, counts: Counts) -> bool:
        return bool(self.splits(counts))

    @abstractmethod
    def missing(self, counts: Counts, sets: int) -> int:
        """The fewest tiles that must still be drawn, in a hand with room for `sets` more sets."""

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        """`missing`, and the kinds that would lower it."""
        return lowering(lambda row: self.missing(row, sets), counts, KINDS)

    def spare(self, counts: Counts, sets: int) -> Kinds:
        """The kinds of which one could go without raising `missing`."""
        return not_raising(lambda row: self.missing(row, sets), counts)


def as_bits(kinds: Iterable[Tile]) -> Kinds:
    bits = 0
    for kind in kinds:
        bits |= 1 << kind
    return bits


def at_least(counts: Counts, least: int) -> Kinds:
    return int(bytes(counts).translate(_DIGITS[least])[::-1], 2)


@lru_cache(maxsize=1 << 14)
def kinds_in(bits: Kinds) -> Tiles:
    return tuple([kind for kind in range(bits.bit_length()) if bits >> kind & 1])


def lowering(missing: Callable[[Counts], int], counts: Counts, kinds: Iterable[Tile]) -> tuple[int, Kinds]:
    row, now, found = bytearray(counts), missing(counts), 0
    for kind in kinds:
        row[kind] += 1
        found |= (row[kind] <= 4 and missing(row) < now) << kind
        row[kind] -= 1
    return now, found


def not_raising(missing: Callable[[Counts], int], counts: Counts) -> Kinds:
    row, now, found = bytearray(counts), missing(counts), 0
    for kind in KINDS:
        if row[kind]:
            row[kind] -= 1
            found |= (missing(row) <= now) << kind
            row[kind] += 1
    return found


def distance(shapes: Iterable[Shape], counts: Counts) -> int:
    """Changes of tile until the hand is ready (shanten): 0 is ready, and -1 is complete."""
    row = bytes(bytearray(counts))  # from a list, quicker than `bytes` alone
    sets, fewest = sum(row) // 3, UNREACHABLE
    for shape in shapes:
        if (missing := shape.missing(row, sets)) < fewest:
            fewest = missing
    return fewest - 1


def is_complete(shapes: Iterable[Shape], counts: Counts) -> bool:
    row = bytes(counts)
    return any(shape.is_made(row) for shape in shapes)


def waits(shapes: Sequence[Shape], counts: Counts) -> list[Tile]:
    """The kinds that would complete the hand, but for any of which it already holds all four."""
    trial, found, sets, useful = bytearray(counts), [], sum(counts) // 3, 0
    for shape in shapes:
        if (missing := shape.missing(trial, sets)) <= 1:
            useful |= shape.helpful(trial, sets)[1] if missing else EVERY_KIND
    for kind in kinds_in(useful):
        trial[kind] += 1
        if trial[kind] <= 4 and is_complete(shapes, trial):
            found.append(kind)
        trial[kind] -= 1
    return found
