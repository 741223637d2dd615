"""Conditions on a hand's triplets and kans."""

from engine.scoring.conditions.steps import rise_across_suits, rise_in_one_suit
from engine.scoring.patterns import Condition, means
from engine.scoring.reading import Reading
from engine.text import Text
from engine.tiles import SUITED


@means("Four triplets or kans")
def all_triplets(hand: Reading) -> bool:
    return 0 < len(hand.triplets) == hand.sets


@means("Triplets of one number in all three suits")
def triple_triplet(hand: Reading) -> bool:
    return any(
        kind < 9 and kind + 9 in hand.triplets and kind + 18 in hand.triplets for kind in hand.triplets[:2]
    )


@means("Each number with triplets in two suits")
def double_triplets(hand: Reading) -> int:
    numbers = [kind % 9 for kind in hand.triplets if kind in SUITED]
    return sum(numbers.count(number) >= 2 for number in set(numbers))


@means("Triplets of three numbers in a row, in one suit")
def three_shifted_triplets(hand: Reading) -> bool:
    return rise_in_one_suit(hand.triplets, 3, step=1)


@means("Triplets of four numbers in a row, in one suit")
def four_shifted_triplets(hand: Reading) -> bool:
    return rise_in_one_suit(hand.triplets, 4, step=1)


@means("Triplets of three numbers in a row, each in a different suit")
def mixed_shifted_triplets(hand: Reading) -> bool:
    return rise_across_suits(hand.triplets, step=1)


@means("Four triplets and a pair, all of 2, 4, 6 or 8")
def all_even_triplets(hand: Reading) -> bool:
    return 0 < len(hand.triplets) == hand.sets and all(kind in SUITED and kind % 9 % 2 for kind in hand.kinds)


@means("Exactly two kans, both concealed")
def two_concealed_kans(hand: Reading) -> bool:
    return len(hand.kans) == 2 and all(kind in hand.concealed_triplets for kind in hand.kans)


@means("One number as triplets in two suits and as the pair in the third")
def small_triple_triplet(hand: Reading) -> bool:
    if hand.pair is None or hand.pair not in SUITED:
        return False
    return all(kind in hand.triplets for kind in SUITED[hand.pair % 9 :: 9] if kind != hand.pair)


def _concealed(count: int, meaning: Text) -> Condition:
    return Condition(lambda hand: len(hand.concealed_triplets) == count, meaning)


def _kans(count: int, meaning: Text) -> Condition:
    return Condition(lambda hand: len(hand.kans) == count, meaning)


two_concealed_triplets = _concealed(
    2, Text("Exactly two triplets that were not called or completed by a discard")
)
three_concealed_triplets = _concealed(
    3, Text("Exactly three triplets that were not called or completed by a discard")
)
four_concealed_triplets = _concealed(4, Text("Four triplets that were not called or completed by a discard"))
one_kan = _kans(1, Text("Exactly one kan"))
two_kans = _kans(2, Text("Exactly two kans"))
three_kans = _kans(3, Text("Exactly three kans"))
four_kans = _kans(4, Text("Four kans"))
