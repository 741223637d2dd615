"""Old Cantonese (廣東老章): the classical fu, multiplied once by a long table of fan."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from engine.options import Amount, Choice, Number, Option
from engine.play.hand import Hand
from engine.play.view import View
from engine.rules.cantonese import LABELS
from engine.rules.classical import FuGame, guide, rows
from engine.rules.classical.guide import CANTONESE_NAMING, FU_EXAMPLES
from engine.rules.classical.play import FuHand
from engine.rules.classical.rows import Row, Unit, limit
from engine.rules.classical.scoring import BASE_KEY, FU_NEEDED, Tally, fu_line, tile_fu
from engine.scoring import Condition, Line, Reading, Score, Win, conditions, means, sum_of
from engine.scoring.conditions.examples import examples_for
from engine.scoring.words import STREAK
from engine.shapes import ALL_RUNS, ALL_TRIPLETS, SEVEN_PAIRS, STANDARD
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import HONOURS, suit_kinds


def fan(key: str, name: Text, worth: int, condition: Condition) -> Row:
    return Row(key, name, worth, condition, unit=Unit.FAN)


def series(*ranked: Row, then: tuple[Row, ...] = ()) -> tuple[Row, ...]:
    """Only the first of the ranked rows that fits is scored. If none does, all of `then` may be."""
    keys = [row.key for row in (*ranked, *then)]
    return (*(row.instead_of(" ".join(keys[place:])) for place, row in enumerate(ranked, start=1)), *then)


def with_pairs(*table: Row) -> tuple[Row, ...]:
    """Rows that seven pairs can score too."""
    return tuple(row.only_in(STANDARD, SEVEN_PAIRS) for row in table)


@means("The same run in two suits")
def mixed_twin_runs(hand: Reading) -> bool:
    return any(low + 9 in hand.runs or low + 18 in hand.runs for low in hand.runs)


@means("Two runs that make six numbers in a row, in one suit")
def short_straight(hand: Reading) -> bool:
    return any(low % 9 <= 3 and low + 3 in hand.runs for low in hand.runs)


@means("123 and 789 of one suit")
def terminal_runs(hand: Reading) -> bool:
    return any(low % 9 == 0 and low + 6 in hand.runs for low in hand.runs)


@means("Triplets of one number in two suits; scored once")
def double_triplet(hand: Reading) -> bool:
    return bool(conditions.double_triplets.test(hand))


@means("A pair of each honour")
def seven_honour_pairs(hand: Reading) -> bool:
    return hand.split.pairs == tuple(HONOURS)


DRAGON_TRIPLET = fan("箭刻", Text("Dragon triplet"), 1, conditions.dragon_triplets)
OWN_WINDS = (rows.SEAT_WIND.in_fan(1), rows.ROUND_WIND.in_fan(1))

_OF_SETS = (
    *series(
        fan("一色四同順", Text("Quadruple run"), 16, conditions.quadruple_run),
        fan("一色四步高", Text("Four shifted runs"), 10, conditions.four_shifted_runs),
        fan("一色三同順", Text("Triple run"), 6, conditions.triple_run),
        fan("二般高", Text("Double twin runs"), 6, conditions.double_twin_runs),
        fan("三色雙龍會", Text("Mixed terminal runs"), 4, conditions.mixed_terminal_runs),
        fan("一色三步高", Text("Three shifted runs"), 4, conditions.three_shifted_runs),
        fan("清龍", Text("Straight"), 3, conditions.straight),
        fan("三色三同順", Text("Mixed triple run"), 3, conditions.mixed_triple_run),
        fan("三色三步高", Text("Mixed shifted runs"), 3, conditions.mixed_shifted_runs),
        fan("花龍", Text("Mixed straight"), 1, conditions.mixed_straight),
        then=(
            fan("一般高", Text("Twin runs"), 1, conditions.twin_runs),
            fan("喜相逢", Text("Mixed twin runs"), 1, mixed_twin_runs),
            fan("連六", Text("Short straight"), 1, short_straight),
            fan("老少副", Text("Two terminal runs"), 1, terminal_runs),
        ),
    ),
    *series(
        fan("一色四節高", Text("Four shifted triplets"), 16, conditions.four_shifted_triplets),
        fan("一色三節高", Text("Three shifted triplets"), 6, conditions.three_shifted_triplets),
        fan("三同刻", Text("Triple triplet"), 4, conditions.triple_triplet),
        fan("三色三節高", Text("Mixed shifted triplets"), 3, conditions.mixed_shifted_triplets),
        fan("雙同刻", Text("Double triplet"), 1, double_triplet),
    ),
    rows.THREE_CONCEALED.in_fan(4),
    fan("雙暗刻", Text("Two concealed triplets"), 1, conditions.two_concealed_triplets),
    *series(
        fan("三槓子", Text("Three kans"), 10, conditions.three_kans),
        fan("雙暗槓", Text("Two concealed kans"), 3, conditions.two_concealed_kans),
        fan("雙明槓", Text("Two kans"), 2, conditions.two_kans),
    ),
    *series(
        rows.SMALL_DRAGONS.in_fan(10),
        fan("雙箭刻", Text("Two dragon triplets"), 3, conditions.two_dragon_triplets),
        DRAGON_TRIPLET,
    ),
    fan("三風刻", Text("Three wind triplets"), 4, conditions.three_wind_triplets),
    *OWN_WINDS,
    rows.ALL_TRIPLETS.in_fan(3),
    fan("平和", Text("All runs"), 1, conditions.all_runs),
    fan("將", Text("General's pair"), 1, conditions.pair_of_258),
    fan("四歸一", Text("Tile hog"), 1, conditions.tile_hogs),
)

# The conditions that speak of sets are never met by seven pairs.
_OF_TILES = with_pairs(
    *series(
        rows.FULL_FLUSH.in_fan(6),
        rows.HALF_FLUSH.in_fan(3),
        fan("五門齊", Text("All types"), 3, conditions.all_types),
        fan("推不倒", Text("Reversible tiles"), 3, conditions.reversible_tiles),
        fan("缺一門", Text("One voided suit"), 1, conditions.only_two_suits),
    ),
    *series(
        rows.ALL_ORPHANS.in_fan(10),
        fan("全大", Text("Upper tiles"), 6, conditions.upper_tiles),
        fan("全中", Text("Middle tiles"), 6, conditions.middle_tiles),
        fan("全小", Text("Lower tiles"), 6, conditions.lower_tiles),
        fan("大於五", Text("Upper four"), 4, conditions.upper_four),
        fan("小於五", Text("Lower four"), 4, conditions.lower_four),
        fan("全帶五", Text("All fives"), 4, conditions.all_fives),
        fan("純全帶幺", Text("Pure outside hand"), 3, conditions.pure_outside_hand),
        fan("全帶幺", Text("Outside hand"), 2, conditions.outside_hand),
        fan("斷幺", Text("All simples"), 1, conditions.all_simples),
    ),
    *series(
        fan("全求人", Text("All called"), 3, conditions.all_called),
        fan("不求人", Text("Concealed self-draw"), 2, conditions.closed_self_draw),
        rows.CONCEALED_HAND.in_fan(1),
        rows.SELF_DRAW.in_fan(1),
    ),
    *series(rows.LAST_DRAW.in_fan(2), rows.LAST_DISCARD.in_fan(2), rows.KAN_REPLACEMENT.in_fan(1)),
    *series(rows.ROBBED_KAN.in_fan(3), fan("和絕張", Text("Last copy"), 2, conditions.last_copy)),
)

_SEVEN_HONOURS = fan("大七星", Text("Seven honour pairs"), 40, seven_honour_pairs).only_in(SEVEN_PAIRS)

LOSER_ROWS = (DRAGON_TRIPLET, *OWN_WINDS)
CANTONESE_ROWS = (
    *_OF_SETS,
    *_OF_TILES,
    rows.PAIRS.in_fan(6),
    _SEVEN_HONOURS.instead_of(" ".join(row.key for row in (rows.PAIRS, *_OF_TILES))),
    rows.ORPHANS.in_fan(40),
    rows.THIRTEEN_UNCONNECTED.in_fan(6),
    *(rows.HEAVENLY_HAND, rows.EARTHLY_HAND, rows.BIG_DRAGONS, rows.NINE_GATES),
    *(rows.BIG_WINDS, rows.SMALL_WINDS, rows.ALL_HONOURS, rows.ALL_TERMINALS),
    *(rows.FOUR_CONCEALED, rows.FOUR_KANS, rows.ALL_GREEN),
    limit("連七對", Text("Seven shifted pairs"), conditions.seven_shifted_pairs).only_in(SEVEN_PAIRS),
    limit("一色雙龍會", Text("Pure terminal runs"), conditions.pure_terminal_runs),
)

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
        guide.FU,
        Text(
            "Fan add up: 3 for all triplets, a straight or one suit with honours, and 6 for one suit or "
            "seven pairs."
        ),
        Text("The discarder pays the value and the others half. On a self-draw all three pay it in full."),
        Text("The dealer pays and receives double, and half a share more for each deal in a row."),
        guide.LOSERS_SETTLE,
    )
    labels = LABELS
    hand_type = FuHand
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
    fixed_options = (
        "base-fu",
        "wait-fu",
        "concealed-discard",
        "dealer-double",
        "discarder-pays-all",
        "rounding",
    )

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

    def dealer_stake(self, win: Win) -> Fraction:
        return 2 + self.streak_step * win[STREAK]

    def adds_to_streak(self, hand: Hand) -> bool:
        assert isinstance(hand, FuHand)
        return not hand.voided

    def multiplier(self, steps: int) -> int:
        return steps

    def count(self, hand: Reading, lines: Sequence[Line], fu: int | None) -> Tally:
        workings = []
        if hand.win.tiles or hand.shape is not STANDARD:  # a special shape's fu need no tiles
            workings = self.count_fu(hand)
            fu = sum_of(workings)
        if fu is None:
            raise Refusal(FU_NEEDED)
        return replace(self.multiply(hand, fu, sum_of(lines)), lines=lines, workings=workings)

    def count_fu(self, hand: Reading) -> list[Line]:
        if hand.shape is not STANDARD and self.special_fu == "25":
            return [fu_line(Text("Special shape"), SPECIAL_FU)]
        workings = [fu_line(Text("Base"), self.base_fu, BASE_KEY)]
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
