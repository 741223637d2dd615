"""Conditions on the shape of the whole hand."""

from engine.scoring.conditions.runs import FIVES
from engine.scoring.patterns import means
from engine.scoring.reading import Reading
from engine.shapes import THIRTEEN_ORPHANS, SevenPairs
from engine.tiles import ORPHANS, TWO_FIVE_EIGHT, count_kinds

NINE_GATES = (3, 1, 1, 1, 1, 1, 1, 1, 3)


@means("A 1, a 9 or an honour in each set and the pair")
def outside_hand(hand: Reading) -> bool:
    if hand.pair not in ORPHANS or len(hand.runs) + len(hand.triplets) != hand.sets:
        return False
    return ORPHANS.issuperset(hand.triplets) and all(low % 9 in (0, 6) for low in hand.runs)


@means("A suited 5 in each set and the pair")
def all_fives(hand: Reading) -> bool:
    if hand.pair not in FIVES or len(hand.runs) + len(hand.triplets) != hand.sets:
        return False
    return all(kind in FIVES for kind in hand.triplets) and all(2 <= low % 9 <= 4 for low in hand.runs)


@means("Seven pairs")
def seven_pairs(hand: Reading) -> bool:
    return isinstance(hand.shape, SevenPairs)


@means("Pairs of seven numbers in a row, in one suit")
def seven_shifted_pairs(hand: Reading) -> bool:
    if len(hand.split.pairs) != 7 or len(hand.suits) != 1 or hand.has_honours:
        return False
    return len(hand.kinds) == 7 and max(hand.kinds) - min(hand.kinds) == 6


@means("One of each 1, 9 and honour, and a second of any")
def thirteen_orphans(hand: Reading) -> bool:
    return hand.shape is THIRTEEN_ORPHANS


@means("1112345678999 of a suit and any tile of it, with nothing laid down")
def nine_gates(hand: Reading) -> bool:
    if len(hand.suits) != 1 or hand.has_honours or hand.win.melds:
        return False
    return all(
        count >= least
        for count, least in zip(hand.win.counts[min(hand.suits) * 9 :], NINE_GATES, strict=False)
    )


@means("1112345678999 of a suit standing before the winning tile, which is of that suit")
def pure_nine_gates(hand: Reading) -> bool:
    return (
        bool(nine_gates.test(hand))
        and tuple(count_kinds(hand.win.held)[min(hand.suits) * 9 :][:9]) == NINE_GATES
    )


@means("A 1, a 9 or an honour in each set and the pair, with at least one honour")
def mixed_outside_hand(hand: Reading) -> bool:
    return hand.has_honours and bool(outside_hand.test(hand))


@means("A 1 or a 9 in each set and the pair")
def pure_outside_hand(hand: Reading) -> bool:
    return not hand.has_honours and bool(outside_hand.test(hand))


@means("Four sets, and a pair of suited 2s, 5s or 8s")
def pair_of_258(hand: Reading) -> bool:
    return hand.pair in TWO_FIVE_EIGHT


@means("No other pattern")
def no_other_pattern(hand: Reading) -> bool:
    """Never met by a reading alone: the scorer awards it."""
    return False
