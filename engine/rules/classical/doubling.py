"""The classical arithmetic, value = fu × 2^doubles, and the house rules of the games that use it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from engine.options import Choice, Number, Switch
from engine.rules.classical import rows
from engine.rules.classical.core import FuGame
from engine.rules.classical.rows import Row, Unit
from engine.rules.classical.scoring import BASE_KEY, FU_NEEDED, Tally, fu_line, tile_fu
from engine.scoring import Condition, Line, Reading, Win, sum_of
from engine.scoring.conditions.waiting import had_one_wait
from engine.shapes import STANDARD
from engine.text import Refusal, Text

MOST_DOUBLES = 30  # well beyond what any tiles can bring
EVERY_GAME = (
    rows.SELF_DRAW,
    rows.CONCEALED_HAND,
    rows.FULL_FLUSH,
    rows.PAIRS,
    rows.HEAVENLY_HAND,
    rows.BIG_DRAGONS,
)
# The early games pay these in fu.
LATER_DOUBLES = (rows.ALL_TRIPLETS, rows.KAN_REPLACEMENT, rows.LAST_DRAW, rows.ROBBED_KAN)


def table_of_rows(*own: Row) -> tuple[Row, ...]:
    """A game's own rows and those of every game, from the least valuable to the most."""
    return tuple(sorted((*EVERY_GAME, *own), key=lambda row: (row.limit, row.unit.value, row.worth)))


class DoublingGame(FuGame):
    base_fu = Number(Text("The fu for winning (副底)."), 20, (10, 20))
    wait_fu = Choice(
        Text("A one-way wait is judged in the reading that is scored, or must be the only wait (pure)."),
        *("reading", "pure"),
    )
    concealed_discard = Choice(
        Text("門前清, a closed hand that wins on a discard, is 10 fu or 1 double."), "fu", "double", "off"
    )
    dealer_double = Switch(Text("The dealer pays and receives double (莊家幺二)."), True)
    discarder_pays_all = Switch(Text("The discarder pays all three shares of the win (全銃)."), False)
    rounding = Choice(Text("Whether the winner's fu go up to a multiple of 10."), "none", "up")

    common_options: ClassVar[tuple[str, ...]] = (
        "limit",
        "losers-settle",
        "dealer-double",
        "discarder-pays-all",
        "seven-pairs",
    )

    least_fu: ClassVar[int] = 0
    loser_patterns: ClassVar[tuple[Row, ...]] = (rows.DRAGON_TRIPLET, rows.SEAT_WIND)

    @property
    def goal(self) -> Text:
        return Text(
            "Make four sets and a pair; any such hand wins. Triplets bring fu, "
            "and dragons, your own wind or a flush double them, up to {limit} points.",
            limit=self.limit,
        )

    @property
    def discarder_covers_all(self) -> bool:
        return self.discarder_pays_all

    def dealer_stake(self, win: Win) -> Fraction:
        return Fraction(2 if self.dealer_double else 1)

    def played(self, row: Row) -> Row | None:
        if row is rows.CONCEALED_HAND:
            return {"fu": row, "double": row.in_doubles(1), "off": None}[self.concealed_discard]
        if row.narrow_wait and self.wait_fu == "pure":
            test, meaning = row.condition
            only = Condition(lambda hand: test(hand) and had_one_wait(hand.win, self.shapes), meaning)
            return replace(row, condition=only)
        return super().played(row)

    @property
    def winning_fu(self) -> int:
        return self.base_fu

    def multiplier(self, steps: int) -> int:
        if steps > MOST_DOUBLES:
            raise Refusal(Text("no hand has {count} doubles; give points without any fu", count=steps))
        return 1 << steps

    def multiply(self, hand: Reading, fu: int, steps: int) -> Tally:
        raised = max(fu, self.least_fu)
        raised += -raised % 10 if self.rounding == "up" else 0
        notes = [Text("{counted} fu are raised to {fu}.", counted=fu, fu=raised)] if raised > fu else []
        return replace(super().multiply(hand, raised, steps), notes=notes)

    def count(self, hand: Reading, lines: Sequence[Line], fu: int | None) -> Tally:
        """A row that is worth points outright is a floor: it stands only if fu and doubles come to less."""
        floors = self.among(lines, Unit.POINTS, Unit.HALF_LIMIT)
        floor = Tally(hand, sum_of(floors), floors)
        if hand.shape is not STANDARD:
            return floor
        in_fu, in_doubles = self.among(lines, Unit.FU), self.among(lines, Unit.DOUBLES)
        workings = []
        if hand.win.tiles:
            workings = [fu_line(Text("Base"), self.base_fu, BASE_KEY), *tile_fu(hand, self.has_round_wind)]
            fu = sum_of(workings) + sum_of(in_fu)
        if fu is None:
            if floors:
                return floor
            raise Refusal(FU_NEEDED)
        tally = self.multiply(hand, fu, sum_of(in_doubles))
        return (
            floor
            if tally.points < floor.points
            else replace(tally, lines=[*in_fu, *in_doubles], workings=workings)
        )

    def among(self, lines: Sequence[Line], *units: Unit) -> list[Line]:
        keys = {row.key for row in self.patterns if row.unit in units}
        return [line for line in lines if line.key in keys]
