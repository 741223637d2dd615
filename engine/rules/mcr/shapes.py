"""The knitted shapes, and the links between sets that patterns may use only once."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import combinations, permutations

from engine.shapes.shape import UNREACHABLE, Counts, Kinds, Shape, Split, as_bits, at_least
from engine.shapes.standard import STANDARD
from engine.tiles import HONOURS, Tile, Tiles

KNITS: tuple[Tiles, ...] = tuple(
    tuple(9 * suit + start + step for suit, start in enumerate(starts) for step in (0, 3, 6))
    for starts in permutations(range(3))
)
_KNIT_KINDS = list(map(as_bits, KNITS))
_WITH_HONOURS = [as_bits([*knit, *HONOURS]) for knit in KNITS]


def beside_knit(counts: Counts) -> list[int] | None:
    """What is left when a whole knit is set aside, if there is one. Two would take 15 tiles."""
    absences = _absences(counts)
    return _without(counts, KNITS[absences.index(0)]) if 0 in absences else None


def _absences(counts: Counts) -> list[int]:
    """How many tiles each knit lacks."""
    absent = ~at_least(counts, 1)
    return [(knit & absent).bit_count() for knit in _KNIT_KINDS]


def _without(counts: Counts, knit: Tiles) -> list[int]:
    rest = list(counts)
    for kind in knit:
        rest[kind] -= rest[kind] > 0
    return rest


@dataclass(frozen=True, slots=True)
class KnittedStraight(Shape):
    """A whole knit, a set and a pair. Its splits name only the set and the pair."""

    def splits(self, counts: Counts) -> list[Split]:
        rest = beside_knit(counts)
        return STANDARD.splits(rest) if rest else []

    def missing(self, counts: Counts, sets: int) -> int:
        if sets < 3:
            return UNREACHABLE
        fewest = UNREACHABLE
        for absent, knit in sorted(zip(_absences(counts), KNITS, strict=True)):
            if absent < fewest:
                fewest = min(fewest, absent + STANDARD.missing(_without(counts, knit), sets - 3))
        return fewest


@dataclass(frozen=True, slots=True)
class HonoursAndKnit(Shape):
    """Fourteen different tiles, out of the honours and one knit."""

    def splits(self, counts: Counts) -> list[Split]:
        return [Split()] if counts.count(1) == 14 == sum(counts) and not self.missing(counts, 4) else []

    def missing(self, counts: Counts, sets: int) -> int:
        if sets != 4:
            return UNREACHABLE
        absent = min(_absences(counts)) + counts[27:].count(0)
        return max(absent - 2, 0)  # any two of the sixteen may be left out

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        missing, absent, found = self.missing(counts, sets), ~at_least(counts, 1), 0
        for kinds in _WITH_HONOURS if missing else ():
            if (kinds & absent).bit_count() - 2 == missing:
                found |= kinds & absent
        return missing, found


KNITTED_STRAIGHT = KnittedStraight()
HONOURS_AND_KNIT = HonoursAndKnit()


class Link(IntEnum):
    """In order of preference, where only some can count."""

    TWIN = 0
    MIXED_TWIN = 1
    SHORT_STRAIGHT = 2
    TERMINAL_RUNS = 3


Links = tuple[Link, ...]
_Couple = tuple[int, int]  # two places among the runs

_BY_GAP = {0: Link.TWIN, 3: Link.SHORT_STRAIGHT, 6: Link.TERMINAL_RUNS}


@cache  # there are only some 12,000 choices of up to four runs
def link_choices(runs: Tiles) -> list[Links]:
    """Every way to count as many links as the sorted runs allow. The first is the one that is shown."""
    places = range(len(runs))
    links = {
        (a, b): link for a, b in combinations(places, 2) if (link := _link(runs[a], runs[b])) is not None
    }
    trios = [trio for trio in combinations(places, 3) if _is_pattern([runs[place] for place in trio])]
    if trios:
        # The three are used up, and the fourth run may combine with just one of them.
        found: set[Links] = {
            (link,) for trio in trios for couple, link in links.items() if not set(couple) <= set(trio)
        }
    else:
        found = {
            tuple(sorted(links[couple] for couple in couples))
            for size in places
            for couples in combinations(links, size)
            if not _has_loop(couples)
        }
    most = max(map(len, found), default=0)
    best = [choice for choice in found if len(choice) == most]
    return sorted(best, key=lambda choice: (-len(set(choice)), choice)) or [()]


def _link(low: Tile, high: Tile) -> Link | None:
    if low // 9 == high // 9:
        return _BY_GAP.get(high - low)
    return Link.MIXED_TWIN if low % 9 == high % 9 else None


def _is_pattern(trio: list[Tile]) -> bool:
    """Whether three runs are a triple, a shifted run or a straight, pure or mixed."""
    low, middle, high = sorted(run % 9 for run in trio)
    steps = {1: (0, 1, 2, 3), 2: (), 3: (0, 1, 3)}[len({run // 9 for run in trio})]
    return middle - low == high - middle and middle - low in steps


def _has_loop(couples: tuple[_Couple, ...]) -> bool:
    """True of up to three links only if they are a triangle."""
    return len(couples) == 3 and len({place for couple in couples for place in couple}) == 3
