"""Twenty-two (二十二): Wufantou with 20 base fu, a bonus for a closed hand, and a stricter 平和."""

from engine.rules.classical import guide
from engine.rules.classical.doubling import table_of_rows
from engine.rules.classical.guide import FU_EXAMPLES
from engine.rules.classical.rows import no_fu_hand
from engine.rules.classical.wufantou import FIVE_HEADS_ROWS, FiveHeadsGame, plain_runs
from engine.scoring import Reading, Wait, means
from engine.scoring.conditions.examples import examples_for
from engine.text import Text


@means("Four runs and a pair worth no fu, with nothing called, won on another's tile with a two-sided wait")
def closed_plain_runs(hand: Reading) -> bool:
    return hand.closed and hand.wait is Wait.SIDES and bool(plain_runs.test(hand))


class TwentyTwo(FiveHeadsGame):
    id = "twenty-two"
    name = Text("Twenty-two")
    example = "23m567p345s99s678m +4m"
    summary = (
        Text("A win starts with 20 fu, and is never worth less than 22."),
        guide.FU,
        Text(
            "A closed hand that wins on a discard adds 10 fu. With four plain runs and a two-sided wait it "
            "doubles too."
        ),
        guide.DOUBLES,
        guide.ALL_PAY,
        guide.LOSERS_SETTLE,
    )
    least_fu = 22
    declared_patterns = table_of_rows(*FIVE_HEADS_ROWS, no_fu_hand(closed_plain_runs))
    examples = examples_for(declared_patterns, FU_EXAMPLES)
