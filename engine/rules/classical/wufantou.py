"""Wufantou (五番頭): Ningbo's small patterns grow to 10 fu, and 平和 is one of them. Twenty-two follows."""

from dataclasses import replace

from engine.options import Choice
from engine.rules.classical import FuGame, guide, rows
from engine.rules.classical.guide import FU_EXAMPLES, WUFANTOU_EXAMPLES
from engine.rules.classical.play import FuHand
from engine.rules.classical.rows import LATER_DOUBLES, Row, has_plain_runs, no_fu_hand, table_of_rows
from engine.scoring import Reading, Wait, means
from engine.scoring.conditions.examples import examples_for
from engine.text import Text


@means("At most one suit, and at least one honour")
def half_flush_or_honours(hand: Reading) -> bool:
    return len(hand.suits) <= 1 and hand.has_honours


@means("Four runs and a pair worth no fu, won on another's tile")
def plain_runs(hand: Reading) -> bool:
    return has_plain_runs(hand, round_wind=False) and not hand.win.self_draw


def head(row: Row) -> Row:
    """One of the five patterns that give the game its name."""
    return row.in_fu(10).under("five-heads", "double", row.in_doubles(1))


FIVE_HEADS_ROWS = (
    rows.ONE_WAY_WAIT,
    *map(head, LATER_DOUBLES),
    *FuGame.loser_patterns,
    replace(rows.HALF_FLUSH, condition=half_flush_or_honours),
    rows.HALF_EARTHLY_HAND,
    rows.NINE_GATES,
    rows.FOUR_WINDS,
    rows.THIRTEEN_UNCONNECTED,
)


class Wufantou(FuGame):
    id = "wufantou"
    name = Text("Wufantou")
    example = "23m567p345s99s (678m) +4m"
    summary = (
        Text("A win starts with 10 fu."),
        guide.FU,
        Text(
            "Five patterns add 10 fu each: all triplets, a no-fu hand, the last draw, a kan's replacement "
            "and robbing a kan."
        ),
        guide.DOUBLES,
        guide.ALL_PAY,
        guide.LOSERS_SETTLE,
    )
    has_round_wind = False
    hand_type = FuHand

    liability = FuGame.liability.by_default("fresh")
    nine_terminals = FuGame.nine_terminals.by_default("on")
    five_heads = Choice(
        Text("Whether each 10-fu pattern, bar a concealed hand, is fu or 1 double."), "fu", "double"
    )
    base_fu = FuGame.base_fu.by_default("10")
    concealed_discard = FuGame.concealed_discard.by_default("off")

    declared_patterns = table_of_rows(*FIVE_HEADS_ROWS, head(no_fu_hand(plain_runs)))
    examples = examples_for(declared_patterns, WUFANTOU_EXAMPLES)


# Twenty-two (二十二): Wufantou with 20 base fu, a bonus for a closed hand, and a stricter 平和


@means("Four runs and a pair worth no fu, with nothing called, won on another's tile with a two-sided wait")
def closed_plain_runs(hand: Reading) -> bool:
    return hand.closed and hand.wait is Wait.SIDES and bool(plain_runs.test(hand))


class TwentyTwo(FuGame):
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
    has_round_wind = False
    hand_type = FuHand
    least_fu = 22

    liability, nine_terminals, five_heads = Wufantou.liability, Wufantou.nine_terminals, Wufantou.five_heads

    declared_patterns = table_of_rows(*FIVE_HEADS_ROWS, no_fu_hand(closed_plain_runs))
    examples = examples_for(declared_patterns, FU_EXAMPLES)
