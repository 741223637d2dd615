"""How a hand's tiles lie together, as sets of kinds, so that a count of them is one operation."""

from collections.abc import Callable, Sequence

from engine.shapes.shape import Kinds, as_bits, at_least
from engine.tiles import HONOURS, KINDS, SUITED


def _numbered(least: int, most: int) -> Kinds:
    return as_bits(kind for kind in SUITED if least <= kind % 9 + 1 <= most)


HONOUR_KINDS, MIDDLES, ENDS = as_bits(HONOURS), _numbered(3, 7), _numbered(1, 1) | _numbered(9, 9)
_TO_7, _TO_8, _FROM_2, _FROM_3 = _numbered(1, 7), _numbered(1, 8), _numbered(2, 9), _numbered(3, 9)
_TO_6 = _numbered(1, 6)
_FOUR_TIMES = sum(1 << len(KINDS) * copy for copy in range(4))


def counter(counts: Sequence[int]) -> Callable[[Kinds], int]:
    """A function that adds up the counts of some kinds."""
    copies = sum(at_least(counts, copy + 1) << len(KINDS) * copy for copy in range(4))
    return lambda kinds: (kinds * _FOUR_TIMES & copies).bit_count()


def two_sided_waits(kinds: Kinds) -> int:
    """How many have both their tiles among these kinds."""
    return (kinds & kinds >> 3 & _TO_6).bit_count()


def three_apart(kinds: Kinds) -> Kinds:
    """The kinds for which each two-sided wait has its other tile among these: suji."""
    above, below = (kinds & _TO_6) << 3, kinds >> 3 & _TO_6
    return above & below | above & ~_TO_6 | below & ~(_TO_6 << 3)


class Layout:
    """Two or three neighbours are named by the lowest."""

    def __init__(self, counts: bytes) -> None:
        self.held = held = at_least(counts, 1)
        self.pairs, self.triplets = at_least(counts, 2), at_least(counts, 3)
        self.adjacent, gapped = held & held >> 1 & _TO_8, held & held >> 2 & _TO_7
        self.runs = self.adjacent & gapped
        self.two_sided = self.adjacent & _FROM_2 & _TO_7 & ~(self.runs | self.runs << 1)
        self.fills_run = (self.adjacent & _FROM_2) >> 1 | (self.adjacent & _TO_7) << 2 | gapped << 1
        self.beside = (held & _TO_8) << 1 | (held & _FROM_2) >> 1
        self.near = self.beside | (held & _TO_7) << 2 | (held & _FROM_3) >> 2
        self.lone = held & ~(self.pairs | self.near)
