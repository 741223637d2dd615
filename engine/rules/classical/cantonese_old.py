"""Old Cantonese (廣東老章): the classical fu, multiplied once by a long table of fan."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from engine.options import Amount, Choice, Number, Option
from engine.play.view import View
from engine.rules.classical import rows, teaching
from engine.rules.classical.cantonese_patterns import CANTONESE_ROWS, LOSER_ROWS
from engine.rules.classical.core import FuGame
from engine.rules.classical.examples import FU_EXAMPLES
from engine.rules.classical.hand import FuHand
from engine.rules.classical.names import CANTONESE_NAMING
from engine.rules.classical.tally import BASE_KEY, FU_NEEDED, Tally, fu_line, tile_fu, total
from engine.scoring import Line, Reading, Score, Win
from engine.scoring.conditions.examples import examples_for
from engine.scoring.words import STREAK
from engine.shapes import ALL_RUNS, ALL_TRIPLETS, STANDARD
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import HONOURS, suit_kinds

BASE_FU = 20
SPECIAL_FU = 25


class CantoneseOld(FuGame):
    id = "cantonese-old"
    name = Text("Old Cantonese")
    example = "123456m78m55p (234p) +9m self-draw"
    caveat = Text(
        "A reconstruction: the play and payments are recorded, but the table of fan is lost, "
        "and this one is pieced together from related games."
    )
    summary = (
        Text("A hand is worth its fu times its fan, up to 1000 points. A win starts with 20 fu."),
        teaching.FU,
        Text(
            "Fan add up: 3 for all triplets, a straight or one suit with honours, and 6 for one suit or "
            "seven pairs."
        ),
        Text("The discarder pays the value and the others half. On a self-draw all three pay it in full."),
        Text("The dealer pays and receives double, and half a share more for each deal in a row."),
        teaching.LOSERS_SETTLE,
    )
    bystander_share = Fraction(1, 2)

    limit = Number(FuGame.limit.meaning, 1000, (300, 500, 1000))
    liability = Choice(Text("Dealing into a plainly big hand pays for everyone (包)."), "on", "off")
    seven_pairs = FuGame.seven_pairs.by_default("on")
    draw_keeps_deal = FuGame.draw_keeps_deal.by_default("on")
    min_fan = Amount(Text("The fewest fan that win. At 0, a hand with none wins no points."), 0, 1, 0, 2, 3)
    special_fu = Choice(
        Text("The fu of a hand without sets: 25, or counted (30 on a discard, 22 self-drawn)."),
        "25",
        "counted",
    )
    streak_step = Option(
        Text("What each deal of a streak adds to the dealer's multiplier of 2."),
        {"0": Fraction(0), "0.5": Fraction(1, 2), "1": Fraction(1)},
        "0.5",
    )

    common_options = ("min-fan", "limit", "losers-settle", "streak-step")

    declared_patterns = CANTONESE_ROWS
    loser_patterns = LOSER_ROWS
    examples = examples_for(declared_patterns, FU_EXAMPLES)
    naming = CANTONESE_NAMING

    @property
    def goal(self) -> Text:
        return Text(
            "Make four sets and a pair with {least} fan or more; it is worth its fu times its fan. "
            "A closed hand, a self-draw, four runs or a pair of 2s, 5s or 8s each bring a fan.",
            least=self.min_fan,
        )

    @property
    def discarder_covers_all(self) -> bool:
        return False

    def dealer_stake(self, win: Win) -> Fraction:
        return 2 + self.streak_step * win[STREAK]

    def adds_to_streak(self, hand: FuHand) -> bool:
        return not hand.voided

    @property
    def winning_fu(self) -> int:
        return BASE_FU

    def multiplier(self, steps: int) -> int:
        return steps

    def count(self, hand: Reading, lines: Sequence[Line], fu: int | None) -> Tally:
        workings = []
        if hand.win.tiles or hand.shape is not STANDARD:  # a special shape's fu need no tiles
            workings = self.count_fu(hand)
            fu = total(workings)
        if fu is None:
            raise Refusal(FU_NEEDED)
        return replace(self.multiply(hand, fu, total(lines)), lines=lines, workings=workings)

    def count_fu(self, hand: Reading) -> list[Line]:
        if hand.shape is not STANDARD and self.special_fu == "25":
            return [fu_line(Text("Special shape"), SPECIAL_FU)]
        workings = [fu_line(Text("Base"), BASE_FU, BASE_KEY)]
        bonuses = [rows.SELF_DRAW, rows.CONCEALED_HAND]
        if hand.shape is STANDARD:
            workings += tile_fu(hand, self.has_round_wind)
            bonuses.append(rows.ONE_WAY_WAIT)
        return workings + [
            fu_line(row.name, row.worth, row.key) for row in bonuses if row.condition.test(hand)
        ]

    def score_best(self, tallies: Sequence[Tally]) -> Score | Text:
        if enough := [tally for tally in tallies if tally.is_limit or tally.times >= self.min_fan]:
            return super().score_best(enough)
        fan = max(tally.times for tally in tallies)
        return Text("{fan} fan; this table needs {least}", fan=fan, least=self.min_fan)

    def plans(self, view: View) -> Sequence[Plan]:
        """A plan that is short of the minimum counts as further off, since luck must supply the rest."""
        sure_fan = {Plan(): 0, Plan(closed=True): 1, Plan(ALL_RUNS): 1, Plan(ALL_RUNS, closed=True): 2}
        sure_fan[Plan(ALL_TRIPLETS, effort=0.8)] = 3
        for kinds in map(suit_kinds, range(3)):
            sure_fan |= {Plan(kinds=frozenset([*kinds, *HONOURS])): 3, Plan(kinds=frozenset(kinds)): 6}
        sure_fan |= {Plan(shape, effort=1): 6 for shape in self.shapes if shape is not STANDARD}
        return [
            replace(
                plan, effort=plan.effort + 0.7 * short, worth=1.35**fan * 0.4**short, needs_luck=short > 0
            )
            for plan, fan in sure_fan.items()
            for short in [max(self.min_fan - fan, 0)]
        ]
