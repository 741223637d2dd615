"""Sets and a pair, where every copy of one kind of tile is wild."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from engine.shapes.shape import Counts, Kinds, Shape, Split, as_bits
from engine.shapes.standard import SetsAndPair
from engine.tiles import KINDS, SUITED, Tile, Tiles

_Group = tuple[Tiles, Tiles]  # the kinds that it is read as, and the kinds that lie in it

_SETS = SetsAndPair(fifth_copies=True)
_SUITED = as_bits(SUITED)


@dataclass(frozen=True, slots=True)
class WildSets(Shape):
    wild: Tile
    honours: bool = True  # false in a game whose hands never hold any

    def splits(self, counts: Counts) -> list[Split]:
        """There can be hundreds, so just one for each pair, with a set of three wild tiles and without."""
        if not self.is_made(counts):
            return []
        plain = tuple(kind for kind in KINDS if kind != self.wild for _ in range(counts[kind]))
        return list(map(_as_split, _groupings(plain, self.wild, counts[self.wild], needs_pair=True)))

    def is_made(self, counts: Counts) -> bool:
        sets, pair = divmod(sum(counts), 3)
        return pair == 2 and not self.missing(counts, sets)

    def missing(self, counts: Counts, sets: int) -> int:
        return max(_SETS.missing(self._plain(counts), sets) - counts[self.wild], 0)

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        lacking, kinds = _SETS.helpful(self._plain(counts), sets)
        if lacking <= counts[self.wild]:
            return 0, 0
        return lacking - counts[self.wild], (kinds if self.honours else kinds & _SUITED) | 1 << self.wild

    def spare(self, counts: Counts, sets: int) -> Kinds:
        if any(counts[27:]) or not self.missing(counts, sets):
            return Shape.spare(self, counts, sets)
        return _SETS.spare(self._plain(counts), sets)

    def _plain(self, counts: Counts) -> Counts:
        plain = bytearray(counts if self.honours else counts[:27]).ljust(len(KINDS), b"\0")
        plain[self.wild] = 0
        return plain


@lru_cache(maxsize=1 << 12)
def _groupings(plain: Tiles, wild: Tile, wilds: int, needs_pair: bool) -> tuple[tuple[_Group, ...], ...]:
    """Of the ways to use up the sorted plain tiles and that many wild ones, the lowest of each sort."""
    if not plain:
        # A group of nothing but wild tiles is read as their own kind.
        sets, over = divmod(wilds - 2 * needs_pair, 3)
        groups = [(wild,) * 3] * sets + [(wild,) * 2] * needs_pair
        return () if over or sets < 0 else (tuple(zip(groups, groups, strict=True)),)
    found = set()
    for (kinds, faces), rest in _first_groups(plain, wild):
        if (spare := wilds - faces.count(wild)) >= 0 and (needs_pair or len(kinds) == 3):
            for others in _groupings(rest, wild, spare, needs_pair and len(kinds) == 3):
                found.add(tuple(sorted([(kinds, faces), *others])))
    sorts: dict[tuple[Tiles, ...], tuple[_Group, ...]] = {}
    for way in sorted(found):
        sort = sorted(faces for _, faces in way if len(faces) == 2 or faces == (wild,) * 3)
        sorts.setdefault(tuple(sort), way)
    return tuple(sorts.values())


@lru_cache(maxsize=1 << 12)
def _first_groups(plain: Tiles, wild: Tile) -> list[tuple[_Group, Tiles]]:
    """Each group that the lowest tile can lie in, with the plain tiles that it leaves."""
    found = []
    for kinds, faces in _groups_with(plain[0], wild):
        rest = list(plain)
        for face in faces:
            if face in rest:
                rest.remove(face)
            elif face != wild:
                break
        else:
            found.append(((kinds, faces), tuple(rest)))
    return found


def _groups_with(lowest: Tile, wild: Tile) -> Iterator[_Group]:
    for size in (3, 2):
        for held in range(1, size + 1):
            yield (lowest,) * size, (lowest,) * held + (wild,) * (size - held)
    for low in range(lowest - 2, lowest + 1) if lowest in SUITED else ():
        if low // 9 == (low + 2) // 9:
            run = (low, low + 1, low + 2)
            for faces in product(*({kind} if kind == lowest else {kind, wild} for kind in run)):
                yield run, faces


def _as_split(groups: tuple[_Group, ...]) -> Split:
    runs = [group for group in groups if group[0][0] != group[0][1]]
    triplets = [group for group in groups if group[0] == group[0][:1] * 3]
    pairs = [group for group in groups if len(group[0]) == 2]
    return Split(
        tuple(kinds[0] for kinds, _ in runs),
        tuple(kinds[0] for kinds, _ in triplets),
        tuple(kinds[0] for kinds, _ in pairs),
        faces=tuple(faces for _, faces in runs + triplets + pairs),
    )
