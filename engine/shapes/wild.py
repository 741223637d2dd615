"""Sets and a pair, where every copy of one kind of tile is wild.

A wild tile may stand for a fifth copy, so these tables, unlike the standard ones, put no limit on a kind.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from engine.shapes.shape import Counts, Kinds, Shape, Split
from engine.shapes.tables import Changes, Memo, Suit, combine, unlimited
from engine.tiles import KINDS, SUITED, Tile, Tiles

_Group = tuple[Tiles, Tiles]  # the kinds that it is read as, and the kinds that lie in it

_SUITED = Suit(unlimited(runs=True, triplets=True))
_HONOURS = Suit(unlimited(runs=False, triplets=True))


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
        plain = bytearray(counts)
        plain[self.wild] = 0
        row = bytes(plain)
        honours = bytes(sorted(row[27:])) if self.honours else b""
        suited = _SUITED.tables
        suits = suited[row[:9]].plus[suited[row[9:18]]].plus[suited[row[18:27]]]
        fewest = suits.plus[_HONOURS.tables[honours]].lacks[2 * sets + 1]
        return max(fewest - counts[self.wild], 0)

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        missing, kinds = self._changed(counts, sets, _SUITED.helpful, _HONOURS.helpful)
        return (missing, kinds | 1 << self.wild) if missing > 0 else (0, 0)

    def spare(self, counts: Counts, sets: int) -> Kinds:
        missing, kinds = self._changed(counts, sets, _SUITED.spare, _HONOURS.spare)
        return kinds if missing > 0 and not any(counts[27:]) else Shape.spare(self, counts, sets)

    def _changed(
        self, counts: Counts, sets: int, suited: Memo[bytes, Changes], honours: Memo[bytes, Changes]
    ) -> tuple[int, Kinds]:
        plain = bytearray(counts)
        plain[self.wild] = 0
        row = bytes(plain)
        a, b, c = suited[row[:9]], suited[row[9:18]], suited[row[18:27]]
        fewest, kinds = combine(a, b, c, honours[row[27:] * self.honours], sets)
        return fewest - counts[self.wild], kinds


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
