"""Conditions on which tiles a hand holds, however they are grouped."""

from collections.abc import Iterable

from engine.notation import read_tiles
from engine.scoring.patterns import Condition, means
from engine.scoring.reading import Reading
from engine.text import Text
from engine.tiles import DRAGONS, ORPHANS, SUITED, TERMINALS, WINDS, Tile, count_kinds

GREENS = frozenset(read_tiles("23468s6z"))
REVERSIBLES = frozenset(read_tiles("1234589p245689s5z"))


@means("One suit, and at least one honour")
def half_flush(hand: Reading) -> bool:
    return len(hand.suits) == 1 and hand.has_honours


@means("One suit, and no honours")
def full_flush(hand: Reading) -> bool:
    return len(hand.suits) == 1 and not hand.has_honours


@means("Exactly two suits, with or without honours")
def two_suits(hand: Reading) -> bool:
    return len(hand.suits) == 2


@means("Exactly two suits, and no honours")
def only_two_suits(hand: Reading) -> bool:
    return len(hand.suits) == 2 and not hand.has_honours


@means("All three suits, a wind and a dragon")
def all_types(hand: Reading) -> bool:
    return len(hand.suits) == 3 and not hand.kinds.isdisjoint(WINDS) and not hand.kinds.isdisjoint(DRAGONS)


@means("No winds or dragons")
def no_honours(hand: Reading) -> bool:
    return not hand.has_honours


@means("Honours only")
def all_honours(hand: Reading) -> bool:
    return not hand.suits


@means("Each tile of which all four copies are used, but not as a kan")
def tile_hogs(hand: Reading) -> int:
    # A hand that is valued by its waits may be waiting on a fifth copy.
    return sum(count >= 4 for count in count_kinds(hand.win.tiles)) - len(hand.kans)


def _only(kinds: Iterable[Tile], meaning: Text) -> Condition:
    allowed = frozenset(kinds)
    return Condition(lambda hand: hand.kinds <= allowed, meaning)


all_terminals = _only(TERMINALS, Text("1s and 9s only"))
all_orphans = _only(ORPHANS, Text("1s, 9s and honours only"))
all_simples = _only(set(SUITED) - TERMINALS, Text("2 to 8 only"))
upper_tiles = _only(read_tiles("789m789p789s"), Text("7, 8 and 9 only"))
middle_tiles = _only(read_tiles("456m456p456s"), Text("4, 5 and 6 only"))
lower_tiles = _only(read_tiles("123m123p123s"), Text("1, 2 and 3 only"))
upper_four = _only(read_tiles("6789m6789p6789s"), Text("6 to 9 only"))
lower_four = _only(read_tiles("1234m1234p1234s"), Text("1 to 4 only"))
all_green = _only(GREENS, Text("Only the 2, 3, 4, 6 and 8 of bamboo, and the green dragon"))
reversible_tiles = _only(
    REVERSIBLES,
    Text("Only tiles that look the same upside down: 1234589 of dots, 245689 of bamboo, the white dragon"),
)
