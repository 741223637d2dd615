"""The patterns: some add to the base point, and the rest multiply it."""

from collections.abc import Sequence

from engine.rules.void_suit import (
    given_after_kan,
)
from engine.scoring import (
    Line,
    Pattern,
    Reading,
    conditions,
    means,
)
from engine.text import Text


@means("Every win")
def any_win(hand: Reading) -> bool:
    return True


@means("Four sets and a pair, with at least one run")
def has_run(hand: Reading) -> bool:
    return bool(hand.runs)


ADDED = (
    Pattern("扣点", Text("Face-down tile"), 1, any_win),
    Pattern("杠上开花", Text("Kan replacement"), 1, conditions.kan_replacement),
    Pattern("海底捞月", Text("Last draw"), 1, conditions.last_draw),
)
TRIPLETS = Pattern("碰碰胡", Text("All triplets"), 1, conditions.all_triplets)
MULTIPLIED = (
    Pattern("平胡", Text("Plain hand"), 1, has_run),
    TRIPLETS,
    Pattern("七对", Text("Seven pairs"), 2, conditions.seven_pairs),
    Pattern("清一色", Text("Full flush"), 2, conditions.full_flush),
    Pattern("自摸", Text("Self-draw"), 2, conditions.self_draw),
    Pattern("抢杠", Text("Robbing a kan"), 2, conditions.robbed_kan, replaces="杠上炮"),
    Pattern("杠上炮", Text("Discard after a kan"), 2, given_after_kan),
)
ADDED_KEYS = {pattern.key for pattern in ADDED}


def factors(lines: Sequence[Line]) -> list[int]:
    """The base point with all that is added to it, and then each multiplier."""
    base = 1 + sum(line.worth for line in lines if line.key in ADDED_KEYS)
    return [base, *(line.worth for line in lines if line.key not in ADDED_KEYS)]
