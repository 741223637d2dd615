"""Conditions on a hand's runs."""

from engine.scoring.conditions.steps import count_twins, rise_across_suits, rise_in_one_suit
from engine.scoring.patterns import means
from engine.scoring.reading import Reading

FIVES = (4, 13, 22)


@means("Four runs")
def all_runs(hand: Reading) -> bool:
    return 0 < len(hand.runs) == hand.sets


@means("123, 456 and 789 of one suit")
def straight(hand: Reading) -> bool:
    return any(low % 9 == 0 and low + 3 in hand.runs and low + 6 in hand.runs for low in hand.runs[:2])


@means("The same run in all three suits")
def mixed_triple_run(hand: Reading) -> bool:
    return any(low + 9 in hand.runs and low + 18 in hand.runs for low in hand.runs[:2])


@means("123, 456 and 789, each in a different suit")
def mixed_straight(hand: Reading) -> bool:
    return rise_across_suits(hand.runs, step=3)


@means("The same run three times")
def triple_run(hand: Reading) -> bool:
    return any(hand.runs.count(low) >= 3 for low in hand.runs[:2])


@means("The same run four times")
def quadruple_run(hand: Reading) -> bool:
    return len(hand.runs) == 4 and len(set(hand.runs)) == 1


@means("Three runs of one suit, each 1 above the last or each 2 above")
def three_shifted_runs(hand: Reading) -> bool:
    return any(rise_in_one_suit(hand.runs, 3, step) for step in (1, 2))


@means("Four runs of one suit, each 1 above the last or each 2 above")
def four_shifted_runs(hand: Reading) -> bool:
    return any(rise_in_one_suit(hand.runs, 4, step) for step in (1, 2))


@means("A run in each suit, each 1 above the last")
def mixed_shifted_runs(hand: Reading) -> bool:
    return rise_across_suits(hand.runs, step=1)


@means("123 twice, 789 twice and a pair of 5s, all of one suit")
def pure_terminal_runs(hand: Reading) -> bool:
    five = hand.pair
    return five is not None and five in FIVES and hand.runs == [five - 4, five - 4, five + 2, five + 2]


@means("123 and 789 in each of two suits, and a pair of 5s in the third")
def mixed_terminal_runs(hand: Reading) -> bool:
    other_fives = [five for five in FIVES if five != hand.pair]
    return hand.runs == [low for five in other_fives for low in (five - 4, five + 2)]


@means("Two identical runs")
def twin_runs(hand: Reading) -> bool:
    return count_twins(hand.runs) == 1


@means("Two pairs of identical runs")
def double_twin_runs(hand: Reading) -> bool:
    return count_twins(hand.runs) == 2
