"""Zung Jung (中庸), version 3.3, by Alan Kwan."""

from collections.abc import Sequence
from dataclasses import replace

from engine.notation import Word, Words
from engine.notation.words import read_seat
from engine.options import Choice, Number, Switch
from engine.play.actions import Offer
from engine.play.events import Discarded
from engine.play.hand import Hand
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.scoring import (
    Line,
    Pattern,
    Reading,
    Score,
    Stated,
    Win,
    conditions,
    find_lines,
    in_points,
    keep_lines,
    means,
    sum_of,
)
from engine.scoring.conditions.examples import CLOSED, HANDS, PLAIN, examples_for
from engine.scoring.naming import Naming
from engine.scoring.words import COMMON_WORDS, FIRST_TURN
from engine.shapes import ALL_RUNS, ALL_TRIPLETS, STANDARD, THIRTEEN_ORPHANS, SevenPairs
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import FLOWERS, KINDS, ORPHANS, SEAT_LETTERS, SEAT_NAMES, Seat, Tile

# Patterns


@means("Four sets and a pair with nothing called; concealed kans and a discard win are fine")
def concealed(hand: Reading) -> bool:
    return hand.closed and hand.shape is STANDARD


@means("Each triplet of a dragon or the winner's own wind")
def value_honours(hand: Reading) -> int:
    return hand.dragon_triplets + conditions.seat_wind.test(hand)


@means("1s, 9s and honours only, as triplets or seven pairs")
def orphan_sets(hand: Reading) -> int:
    return hand.shape is not THIRTEEN_ORPHANS and conditions.all_orphans.test(hand)


@means("Each flower of another seat")
def other_flowers(hand: Reading) -> int:
    return len(hand.win.flowers) - conditions.own_flowers.test(hand)


@means("Spring, summer, autumn and winter, on top of their own points")
def all_seasons(hand: Reading) -> bool:
    return set(FLOWERS[:4]) <= set(hand.win.flowers)


@means("Plum, orchid, chrysanthemum and bamboo, on top of their own points")
def all_plants(hand: Reading) -> bool:
    return set(FLOWERS[4:]) <= set(hand.win.flowers)


CHICKEN = Pattern("雞和", Text("Chicken hand"), 1, conditions.no_other_pattern)
PATTERNS = (
    Pattern("平和", Text("All runs"), 5, conditions.all_runs),
    Pattern("門前清", Text("Concealed hand"), 5, concealed),
    Pattern("斷么九", Text("All simples"), 5, conditions.all_simples),
    Pattern("混一色", Text("Half flush"), 40, conditions.half_flush),
    Pattern("清一色", Text("Full flush"), 80, conditions.full_flush),
    Pattern("九蓮寶燈", Text("Nine gates"), 480, conditions.pure_nine_gates),
    Pattern("番牌", Text("Value honour"), 10, value_honours),
    Pattern("小三元", Text("Small dragons"), 40, conditions.small_dragons),
    Pattern("大三元", Text("Big dragons"), 130, conditions.big_dragons),
    Pattern("小三風", Text("Small three winds"), 30, conditions.small_three_winds),
    Pattern("大三風", Text("Big three winds"), 120, conditions.three_wind_triplets),
    Pattern("小四喜", Text("Small four winds"), 320, conditions.small_winds),
    Pattern("大四喜", Text("Big four winds"), 400, conditions.big_winds),
    Pattern("字一色", Text("All honours"), 320, conditions.all_honours),
    Pattern("對對和", Text("All triplets"), 30, conditions.all_triplets),
    Pattern("二暗刻", Text("Two concealed triplets"), 5, conditions.two_concealed_triplets),
    Pattern("三暗刻", Text("Three concealed triplets"), 30, conditions.three_concealed_triplets),
    Pattern("四暗刻", Text("Four concealed triplets"), 125, conditions.four_concealed_triplets),
    Pattern("一槓", Text("One kan"), 5, conditions.one_kan),
    Pattern("二槓", Text("Two kans"), 20, conditions.two_kans),
    Pattern("三槓", Text("Three kans"), 120, conditions.three_kans),
    Pattern("四槓", Text("Four kans"), 480, conditions.four_kans),
    Pattern("一般高", Text("Twin runs"), 10, conditions.twin_runs),
    Pattern("兩般高", Text("Double twin runs"), 60, conditions.double_twin_runs),
    Pattern("一色三同順", Text("Three identical runs"), 120, conditions.triple_run, replaces="一般高"),
    Pattern("一色四同順", Text("Four identical runs"), 480, conditions.quadruple_run),
    Pattern("三色同順", Text("Three-suit runs"), 35, conditions.mixed_triple_run),
    Pattern("三色小同刻", Text("Small three-suit triplets"), 30, conditions.small_triple_triplet),
    Pattern("三色同刻", Text("Three-suit triplets"), 120, conditions.triple_triplet),
    Pattern("一氣通貫", Text("Straight"), 40, conditions.straight),
    Pattern("三連刻", Text("Three stepped triplets"), 100, conditions.three_shifted_triplets),
    Pattern("四連刻", Text("Four stepped triplets"), 200, conditions.four_shifted_triplets, "三連刻"),
    Pattern("混全帶么", Text("Mixed outside hand"), 40, conditions.mixed_outside_hand),
    Pattern("純全帶么", Text("Pure outside hand"), 50, conditions.pure_outside_hand),
    Pattern("混么九", Text("Terminals and honours"), 100, orphan_sets, replaces="混全帶么"),
    Pattern("清么九", Text("All terminals"), 400, conditions.all_terminals),
    Pattern("海底撈月", Text("Last draw"), 10, conditions.last_draw),
    Pattern("河底撈魚", Text("Last discard"), 10, conditions.last_discard),
    Pattern("嶺上開花", Text("Kan replacement"), 10, conditions.kan_replacement),
    Pattern("搶槓", Text("Robbing a kan"), 10, conditions.robbed_kan),
    Pattern("天和", Text("Heavenly hand"), 155, conditions.dealt_win),
    Pattern("地和", Text("Earthly hand"), 155, conditions.first_discard_win),
    Pattern("十三么九", Text("Thirteen orphans"), 160, conditions.thirteen_orphans, "門前清 混么九"),
    Pattern("七對子", Text("Seven pairs"), 30, conditions.seven_pairs, replaces="門前清"),
)
FLOWER_PATTERNS = (
    Pattern("正花", Text("Own flower"), 4, conditions.own_flowers),
    Pattern("偏花", Text("Other flower"), 2, other_flowers),
    Pattern("齊四季", Text("Four seasons"), 10, all_seasons),
    Pattern("齊四花", Text("Four plants"), 10, all_plants),
)

# Names and examples

NAMING = Naming(
    by_words="海底撈月 河底撈魚 嶺上開花 搶槓 天和 地和",
    drawn="海底撈月 嶺上開花 天和",
    given="河底撈魚 搶槓 地和",
    rivals=(
        "混一色 清一色",
        "小三元 大三元",
        "小三風 大三風",
        "二暗刻 三暗刻 四暗刻",
        "一槓 二槓 三槓 四槓",
        "一般高 兩般高",
        "三色小同刻 三色同刻",
        "混全帶么 純全帶么",
        "平和 對對和 七對子 十三么九",
    ),
    most={"番牌": 4, "正花": 2, "偏花": 6},
)
# The English ones are Kwan's own.
NICKNAMES = {
    "平和": "all sequences",
    "門前清": "門清",
    "斷么九": "no terminals",
    "混一色": "mixed one-suit",
    "清一色": "pure one-suit",
    "番牌": "value honor,yakuhai",
    "小三元": "small three dragons",
    "大三元": "big three dragons",
    "字一色": "all honors",
    "一般高": "two identical sequences",
    "兩般高": "two identical sequences twice",
    "一色三同順": "three identical sequences",
    "一色四同順": "four identical sequences",
    "三色同順": "three similar sequences",
    "三色小同刻": "small three similar triplets",
    "三色同刻": "three similar triplets",
    "一氣通貫": "nine-tile straight",
    "三連刻": "three consecutive triplets",
    "四連刻": "four consecutive triplets",
    "混全帶么": "mixed lesser terminals",
    "純全帶么": "pure lesser terminals",
    "混么九": "mixed greater terminals",
    "清么九": "pure greater terminals",
    "十三么九": "thirteen terminals",
}


def _with_flowers(flowers: str) -> str:
    return f"{PLAIN.replace('+', f'{flowers} +')} seat=S flowers=on"


OWN_EXAMPLES = {
    "門前清": CLOSED,
    "番牌": HANDS[conditions.dragon_triplets],
    "混么九": HANDS[conditions.all_orphans],
    "正花": _with_flowers("2f"),
    "偏花": _with_flowers("3f"),
    "齊四季": _with_flowers("1234f"),
    "齊四花": _with_flowers("5678f"),
}

# Play

NOBODY = -1

LIABLE: Word[Seat | None] = Word(
    "liable",
    Text("The seat responsible for a discard win, or none. The discarder if not given."),
    default=None,
    parse=lambda text: NOBODY if text == "none" else read_seat(text),
    show=lambda seat: "none" if seat == NOBODY else SEAT_LETTERS[seat or 0],
    example="W",
)


class ZungJungHand(Hand):
    dead_tiles = 14

    def dealer_stays(self) -> bool:
        return False

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        words = super().circumstances(seat, offer)
        if offer:
            # Even a concealed kan by the dealer rules out 地和.
            words[FIRST_TURN] &= not self.seats[offer.source].melds
            if (responsible := self.responsible(seat, offer)) != offer.source:
                words[LIABLE] = responsible
        return words

    def responsible(self, winner: Seat, offer: Offer) -> Seat:
        """Same-turn immunity: whoever first let the tile go, from the winner's latest discard on."""
        first = offer.source
        for discard in reversed(self.happened(Discarded)):
            if discard.tile == offer.tile:
                first = discard.seat
            if discard.seat == winner:
                break
        return NOBODY if first == winner else first


# The rule set

LIMIT = 320
BYSTANDER = 25  # the most that a seat pays when another is responsible
TOO_FEW = Text("no pattern; this table needs 5 points")


class ZungJung(RuleSet):
    id = "zung-jung"
    name = Text("Zung Jung")
    example = "112233m55667p99s +7p"
    shapes = (STANDARD, SevenPairs(fours=True), THIRTEEN_ORPHANS)
    words = (*COMMON_WORDS, LIABLE)
    declared_patterns = (CHICKEN, *PATTERNS, *FLOWER_PATTERNS)
    has_round_wind = False
    examples = examples_for(declared_patterns, OWN_EXAMPLES)
    nicknames = NICKNAMES
    hand_type = ZungJungHand
    summary = (
        Text("There are 44 patterns, whose points simply add up, to 320. A hand with none is worth 1."),
        Text(
            "Four runs, a closed hand or all simples is 5; all triplets 30; one suit with honours 40, or "
            "alone 80."
        ),
        Text("Calling costs a hand nothing but the 5 for being closed, and a self-draw earns no extra."),
        Text(
            "The winner gains three times the points. On a discard the other two pay 25 at most, and the "
            "discarder the rest."
        ),
        Text(
            "Follow a tile that was discarded since the winner's last turn, and you are not the one to blame."
        ),
        Text("The deal passes after every hand, and the dealer has no bonus."),
    )

    min_points = Number(Text("At 5, a hand needs a pattern to win; flowers are not one."), 0, (0, 5))
    payoff = Choice(
        Text("The discarder pays most of a big hand (formal), or all three pay alike (uniform)."),
        "formal",
        "uniform",
    )
    flowers = Switch(Text("Play with the eight flowers, which add points after the limit."), False)

    @property
    def goal(self) -> Text:
        if self.min_points:
            return Text("Make four sets and a pair with at least one pattern, or seven pairs.")
        return Text("Make four sets and a pair, or seven pairs. Any hand wins, but patterns pay far more.")

    @property
    def bonus_tiles(self) -> Sequence[Tile]:
        return FLOWERS if self.flowers else ()

    @property
    def patterns(self) -> Sequence[Pattern]:
        return self.declared_patterns if self.flowers else (CHICKEN, *PATTERNS)

    def plans(self, view: View) -> Sequence[Plan]:
        if not self.min_points:
            return super().plans(view)
        closed = [Plan(shape, closed=True, effort=0.5) for shape in self.shapes]
        return [*closed, Plan(ALL_RUNS), Plan(ALL_TRIPLETS), Plan(kinds=frozenset(KINDS) - ORPHANS)]

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        tallies = [(_best(find_lines(PATTERNS, reading)[0]), reading) for reading in found]
        lines, reading = max(tallies, key=lambda tally: _points(tally[0]))
        return self.add_up(win, lines, find_lines(FLOWER_PATTERNS, reading)[0], reading)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        lines, flowers = (keep_lines(NAMING.met(t, win, stated))[0] for t in (PATTERNS, FLOWER_PATTERNS))
        return self.add_up(win, _best(lines), flowers)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if not value:
            raise Refusal(Text("even a hand with no pattern is worth 1 point"))
        if value < self.min_points:
            return TOO_FEW
        # Past the limit are only the few patterns that stand alone, and flowers.
        stands = self.flowers or any(pattern.worth == value for pattern in PATTERNS)
        return self.pay(win, value if stands else min(value, LIMIT))

    def add_up(
        self, win: Win, lines: Sequence[Line], flowers: Sequence[Line], reading: Reading | None = None
    ) -> Score | Text:
        points, total = _points(lines)
        if points < self.min_points:
            return TOO_FEW
        score = self.pay(win, points + sum_of(flowers) or CHICKEN.worth)
        capped = [Text("The patterns' {total} points count as {limit}.", total=total, limit=LIMIT)]
        lines = [*lines, *flowers] or [CHICKEN.line]
        return replace(score, lines=lines, reading=reading, notes=[*score.notes, *capped * (total > points)])

    def pay(self, win: Win, value: int) -> Score:
        owed, notes = self.shares(win, value)
        return Score(value, in_points(value), (), self.paid_to(win.seat, owed), notes=notes)

    def shares(self, win: Win, value: int) -> tuple[dict[Seat, int], list[Text]]:
        """What each seat owes, and a note if immunity moved it. The sum is always three times the value."""
        evenly = dict.fromkeys(self.seats_after(win.seat), value)
        if win.source is None or value <= BYSTANDER or self.payoff == "uniform":
            return evenly, []
        liable = win.source if (named := win[LIABLE]) is None else named
        if liable in (NOBODY, win.seat):
            return evenly, [Text("Same-turn immunity: the winner discarded this tile, so all share.")]
        owed = dict.fromkeys(evenly, BYSTANDER) | {liable: 3 * value - 2 * BYSTANDER}
        if liable == win.source:
            return owed, []
        return owed, [Text("Same-turn immunity: {seat} discarded this tile first.", seat=SEAT_NAMES[liable])]


def _best(lines: Sequence[Line]) -> Sequence[Line]:
    """A pattern that reaches the limit stands alone."""
    limits = [line for line in lines if line.worth >= LIMIT]
    return [max(limits, key=lambda line: line.worth)] if limits else lines


def _points(lines: Sequence[Line]) -> tuple[int, int]:
    """After the limit, and before it. Only a single pattern can pass it."""
    total = sum_of(lines)
    return total if len(lines) == 1 else min(total, LIMIT), total
