"""Wufantou (五番頭): Ningbo's small patterns grow to 10 fu, and 平和 is one of them."""

from dataclasses import replace

from engine.options import Choice
from engine.rules.classical import guide, rows
from engine.rules.classical.doubling import LATER_DOUBLES, DoublingGame, table_of_rows
from engine.rules.classical.guide import WUFANTOU_EXAMPLES
from engine.rules.classical.rows import Row, Unit, has_plain_runs, no_fu_hand
from engine.scoring import Reading, means
from engine.scoring.conditions.examples import examples_for
from engine.text import Text


@means("At most one suit, and at least one honour")
def half_flush_or_honours(hand: Reading) -> bool:
    return len(hand.suits) <= 1 and hand.has_honours


@means("Four runs and a pair worth no fu, won on another's tile")
def plain_runs(hand: Reading) -> bool:
    return has_plain_runs(hand, round_wind=False) and not hand.win.self_draw


FIVE_HEADS_ROWS = (
    rows.ONE_WAY_WAIT,
    *(row.in_fu(10) for row in LATER_DOUBLES),
    *DoublingGame.loser_patterns,
    replace(rows.HALF_FLUSH, condition=half_flush_or_honours),
    rows.HALF_EARTHLY_HAND,
    rows.NINE_GATES,
    rows.FOUR_WINDS,
    rows.THIRTEEN_UNCONNECTED,
)


class FiveHeadsGame(DoublingGame):
    """What Wufantou shares with Twenty-two."""

    has_round_wind = False

    liability = DoublingGame.liability.by_default("fresh")
    nine_terminals = DoublingGame.nine_terminals.by_default("on")
    five_heads = Choice(
        Text("Whether each 10-fu pattern, bar a concealed hand, is fu or 1 double."), "fu", "double"
    )

    def played(self, row: Row) -> Row | None:
        is_head = (row.unit, row.worth) == (Unit.FU, 10) and row is not rows.CONCEALED_HAND
        return row.in_doubles(1) if is_head and self.five_heads == "double" else super().played(row)


class Wufantou(FiveHeadsGame):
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

    base_fu = DoublingGame.base_fu.by_default("10")
    concealed_discard = DoublingGame.concealed_discard.by_default("off")

    declared_patterns = table_of_rows(*FIVE_HEADS_ROWS, no_fu_hand(plain_runs).in_fu(10))
    examples = examples_for(declared_patterns, WUFANTOU_EXAMPLES)
