"""Cantonese new style (廣東新章): Hong Kong play, with many more patterns and faan that add up to points."""

from collections.abc import Sequence
from math import ceil

from engine.options import Amount, Switch
from engine.play.deal import Wall
from engine.play.view import View
from engine.rules.cantonese import CantoneseHand, CantoneseRules, headline, plans, too_few
from engine.scoring import Pattern, Reading, Score, Stated, Wait, Win, conditions, means
from engine.scoring.conditions.examples import HANDS, examples_for
from engine.scoring.conditions.runs import FIVES
from engine.scoring.conditions.steps import count_twins, rise_in_one_suit
from engine.scoring.conditions.waiting import had_one_wait
from engine.scoring.naming import Naming
from engine.shapes import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS
from engine.strategy.plan import Plan
from engine.text import Text
from engine.tiles import EAST, ORPHANS, SUITED, TWO_FIVE_EIGHT, WINDS, Seat, Tiles, rank_of

# Patterns

SHAPES = (STANDARD, SEVEN_PAIRS, THIRTEEN_ORPHANS)


# Tiles


@means("No suited 5")
def no_fives(hand: Reading) -> bool:
    return hand.kinds.isdisjoint(FIVES)


@means("Each triplet whose fourth copy is in a run")
def four_in_two_sets(hand: Reading) -> int:
    return sum(hand.win.tiles.count(kind) == 4 for kind in hand.triplets if kind not in hand.kans)


@means("The pair's other two copies are in runs")
def four_with_the_pair(hand: Reading) -> bool:
    return hand.win.tiles.count(hand.pair) == 4


@means("One number is in each of four sets and the pair")
def one_number(hand: Reading) -> bool:
    if hand.shape is not STANDARD or hand.has_honours or hand.pair is None:
        return False
    number = rank_of(hand.pair)
    in_runs = all(0 <= number - rank_of(low) <= 2 for low in hand.runs)
    return in_runs and all(rank_of(kind) == number for kind in hand.triplets)


# Runs. Those of the split are the ones that were not called.


@means("Two identical runs, neither called")
def twin_runs(hand: Reading) -> bool:
    return count_twins(hand.split.runs) == 1


@means("Two pairs of identical runs, none called")
def double_twin_runs(hand: Reading) -> bool:
    return count_twins(hand.split.runs) == 2


@means("123, 456 and 789 of one suit, none called")
def straight(hand: Reading) -> bool:
    return rise_in_one_suit(hand.split.runs, 3, step=3)


@means("Each suit with 123 and 789, or with triplets of 1 and 9")
def old_and_young(hand: Reading) -> int:
    return sum(
        {one, one + 6} <= set(hand.runs) or {one, one + 8} <= set(hand.triplets) for one in SUITED[::9]
    )


# Four triplets


@means("Four triplets and a pair of 1s, 9s and honours, with both sorts")
def terminals_and_honours(hand: Reading) -> bool:
    return len(hand.triplets) == 4 and hand.kinds <= ORPHANS and hand.has_honours and bool(hand.suits)


@means("Four triplets and a pair, all of suited 2s, 5s or 8s")
def triplets_of_258(hand: Reading) -> bool:
    return len(hand.triplets) == 4 and hand.kinds <= TWO_FIVE_EIGHT


@means("Four triplets and a pair, of exactly three ranks")
def three_ranks(hand: Reading) -> bool:
    return len(hand.triplets) == 4 and _count_ranks(hand) == 3


@means("Four triplets and a pair, of exactly two ranks")
def two_ranks(hand: Reading) -> bool:
    return len(hand.triplets) == 4 and _count_ranks(hand) == 2


def _count_ranks(hand: Reading) -> int:
    return len({rank_of(k) if k in SUITED else "wind" if k in WINDS else "dragon" for k in hand.kinds})


# The winning tile


@means("Only one kind would have completed the hand, apart from any that it holds all four of")
def single_wait(hand: Reading) -> bool:
    return had_one_wait(hand.win, SHAPES)


@means("The winning tile is the 5 of a 456")
def middle_five(hand: Reading) -> bool:
    return hand.wait is Wait.MIDDLE and rank_of(hand.completed) == 4


@means("Four sets called by chi or pon, with no kan, and self-drawn")
def all_called_self_draw(hand: Reading) -> bool:
    return len(hand.win.melds) == 4 and not hand.kans and hand.win.self_draw


@means("Four sets called by chi or pon, with no kan, and won on another's tile")
def all_called(hand: Reading) -> int:
    return not hand.kans and conditions.all_called.test(hand)


CHICKEN = Pattern("雞和", Text("Chicken hand"), 0, conditions.no_other_pattern)
PATTERNS = (
    # Carried over from 清章
    CHICKEN,
    Pattern("自摸", Text("Self-draw"), 1, conditions.self_draw),
    Pattern("三元牌", Text("Dragon triplet"), 1, conditions.dragon_triplets),
    Pattern("門風", Text("Seat wind"), 1, conditions.seat_wind),
    Pattern("圈風", Text("Round wind"), 1, conditions.round_wind),
    Pattern("海底撈月", Text("Last draw"), 1, conditions.last_draw),
    Pattern("槓上開花", Text("Kan replacement"), 1, conditions.kan_replacement),
    Pattern("搶槓", Text("Robbing a kan"), 1, conditions.robbed_kan),
    Pattern("對對和", Text("All triplets"), 3, conditions.all_triplets),
    Pattern("混一色", Text("Half flush"), 3, conditions.half_flush),
    Pattern("小三元", Text("Small dragons"), 5, conditions.small_dragons, "三元牌"),
    Pattern("清一色", Text("Full flush"), 10, conditions.full_flush),
    Pattern("大三元", Text("Big dragons"), 10, conditions.big_dragons, "三元牌"),
    Pattern("地和", Text("Earthly hand"), 10, conditions.first_turn_win, "門前清"),
    Pattern("天和", Text("Heavenly hand"), 20, conditions.dealt_win, "不求人 門前清 自摸 獨聽 卡五"),
    Pattern("小四喜", Text("Small winds"), 20, conditions.small_winds, "混一色"),
    Pattern("四暗刻", Text("Concealed triplets"), 30, conditions.four_concealed_triplets, "對對和 門前清"),
    Pattern("大四喜", Text("Big winds"), 40, conditions.big_winds, "門風 圈風 對對和 混一色 兩數"),
    Pattern("字一色", Text("All honours"), 40, conditions.all_honours, "對對和 混帶么 缺五 兩數"),
    Pattern("清老頭", Text("All terminals"), 40, conditions.all_terminals, "對對和 清帶么 缺五 兩數 老少"),
    Pattern("十三么", Text("Thirteen orphans"), 40, conditions.thirteen_orphans, "門前清 五門齊 缺五"),
    Pattern("九蓮寶燈", Text("Nine gates"), 40, conditions.nine_gates, "清一色 門前清"),
    Pattern("四槓", Text("Four kans"), 40, conditions.four_kans, "對對和 獨聽"),
    # 六獨, the six singles
    Pattern("平和", Text("All runs"), 1, conditions.all_runs),
    Pattern("斷么", Text("All simples"), 1, conditions.all_simples),
    Pattern("門前清", Text("Concealed hand"), 1, conditions.closed),
    Pattern("缺一門", Text("Two suits"), 1, conditions.only_two_suits),
    Pattern("將眼", Text("2-5-8 pair"), 1, conditions.pair_of_258),
    Pattern("不求人", Text("Concealed self-draw"), 3, conditions.closed_self_draw, "門前清 自摸"),
    # 十八番, the eighteen
    Pattern("缺五", Text("No fives"), 1, no_fives),
    Pattern("獨聽", Text("Single wait"), 1, single_wait),
    Pattern("卡五", Text("Middle five"), 1, middle_five),
    Pattern("一般高", Text("Twin runs"), 1, twin_runs),
    Pattern("老少", Text("Old and young"), 1, old_and_young),
    Pattern("四歸一", Text("Four in two sets"), 1, four_in_two_sets),
    Pattern("二槓", Text("Two kans"), 1, conditions.two_kans),
    Pattern("四歸二", Text("Four with the pair"), 2, four_with_the_pair),
    Pattern("三暗刻", Text("Three concealed triplets"), 2, conditions.three_concealed_triplets),
    Pattern("三連刻", Text("Three stepped triplets"), 2, conditions.three_shifted_triplets),
    Pattern("混帶么", Text("Mixed outside hand"), 2, conditions.mixed_outside_hand, "缺五"),
    Pattern("半求人", Text("All called, self-drawn"), 2, all_called_self_draw, "自摸 獨聽"),
    Pattern("全求人", Text("All called"), 3, all_called, "獨聽"),
    Pattern("清帶么", Text("Pure outside hand"), 3, conditions.pure_outside_hand, "缺五"),
    Pattern("一條龍", Text("Straight"), 3, straight, "老少"),
    Pattern("三相逢", Text("Three-suit runs"), 3, conditions.mixed_triple_run),
    Pattern("五門齊", Text("Five kinds"), 5, conditions.all_types),
    Pattern("七對子", Text("Seven pairs"), 7, conditions.seven_pairs, "門前清"),
    # 無奇不有, the curiosities
    Pattern("三色同刻", Text("Three-suit triplets"), 5, conditions.triple_triplet),
    Pattern("雙龍抱", Text("Double twin runs"), 10, double_twin_runs, "一般高 平和 門前清"),
    Pattern("三槓", Text("Three kans"), 10, conditions.three_kans),
    Pattern("混老頭", Text("Terminals and honours"), 10, terminals_and_honours, "對對和 混帶么 缺五"),
    Pattern("全帶", Text("One number throughout"), 10, one_number),
    Pattern("三數", Text("Three ranks"), 10, three_ranks, "對對和"),
    Pattern("兩數", Text("Two ranks"), 20, two_ranks, "對對和"),
    Pattern("全將碰", Text("All 2-5-8"), 20, triplets_of_258, "對對和 斷么 將眼 三數"),
    Pattern("四連刻", Text("Four stepped triplets"), 40, conditions.four_shifted_triplets, "對對和 三連刻"),
    Pattern("綠一色", Text("All green"), 40, conditions.all_green, "缺五"),
)

# Names and examples

NAMING = Naming(
    by_words="自摸 海底撈月 槓上開花 搶槓 天和 地和 門前清 不求人",
    drawn="自摸 海底撈月 槓上開花 天和 不求人 半求人",
    given="搶槓 全求人",
    closed="門前清 七對子 十三么 九蓮寶燈 四暗刻 雙龍抱 地和",
    rivals=("混一色 清一色 字一色 缺一門 五門齊", "平和 對對和 七對子", "小三元 大三元", "二槓 三槓 四槓"),
    most={"三元牌": 3, "老少": 2, "四歸一": 3},
)
NICKNAMES = {
    "門前清": "門清",
    "獨聽": "獨獨",
    "缺五": "無五",
    "卡五": "卡五星",
    "老少": "老少副",
    "一條龍": "清龍",
    "雙龍抱": "二般高",
    "混老頭": "混么九",
    "全將碰": "將將和",
}

OWN_EXAMPLES = {
    "缺五": "23m234p99s (888p) (678s) +4m",
    "獨聽": "24m567p99s (888p) (345s) +3m",
    "卡五": "46m567p99s (888p) (345s) +5m",
    "一般高": HANDS[conditions.twin_runs],
    "老少": "23789m99s (888p) (345s) +1m",
    "四歸一": HANDS[conditions.tile_hogs],
    "四歸二": "23m567p44s (234s) (456s) +4m",
    "半求人": f"{HANDS[conditions.all_called]} self-draw",
    "全求人": HANDS[conditions.all_called],
    "一條龍": HANDS[conditions.straight],
    "雙龍抱": HANDS[conditions.double_twin_runs],
    "混老頭": HANDS[conditions.all_orphans],
    "全帶": "23m456p44s (444m) (345s) +4m",
    "三數": "33m333p99s (777m) (777s) +3m",
    "兩數": "33m333p77s (777m) (333s) +3m",
    "全將碰": "22m555p88s (888m) (222s) +2m",
}

# The rule set


class CantoneseNewHand(CantoneseHand):
    rules: "CantoneseNew"

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, dead=14 if self.rules.dead_wall else 0)


class CantoneseNew(CantoneseRules):
    id = "cantonese-new"
    name = Text("Cantonese new style")
    example = "345m123p67p678s99s +8p self-draw"
    shapes = SHAPES
    caveat = Text("A reconstruction: the historical faan table is lost, and this one is from a video game.")
    summary = (
        Text("It is played like Hong Kong mahjong, with no flowers and many more patterns."),
        Text("Small things are a faan each: four runs, a closed hand, all simples, a pair of 2s, 5s or 8s."),
        Text(
            "All triplets, a straight or one suit with honours is 3 faan, seven pairs 7, and one suit alone"
            " 10."
        ),
        Text("Faan add up and never double: a win is 30 points, and 10 more for each faan."),
        Text("The discarder pays it all. The three share a self-draw, which earns no more."),
    )
    declared_patterns = PATTERNS
    examples = examples_for(PATTERNS, OWN_EXAMPLES)
    nicknames = NICKNAMES
    naming = NAMING
    plain_win = CHICKEN
    historical = True
    hand_type = CantoneseNewHand

    base = Amount(Text("The points that any win is worth before its faan (底分)."), 0, 30, 0, 10, 100)
    per_faan = Amount(Text("The points for each faan."), 1, 10, 1, 5, 20)
    dealer_split = Switch(Text("The dealer pays half of another seat's self-draw, and not a third."), False)
    dead_wall = Switch(Text("The last 14 tiles are never drawn."), True)
    min_faan = Amount(Text("The fewest faan that win, counted before the limit."), 0, 0, 1, 3, 5)
    limit = Amount(Text("The most faan that count."), 1, None, 10, 20, 40)
    common_options = ("min-faan", "limit", "base", "per-faan", "dealer-split")

    @property
    def goal(self) -> Text:
        if self.min_faan:
            return Text("Make four sets and a pair, or seven pairs, worth {n} faan or more.", n=self.min_faan)
        return Text("Make four sets and a pair, or seven pairs. Any hand wins, and each faan adds points.")

    def plans(self, view: View) -> Sequence[Plan]:
        return plans(self, self.min_faan, view)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if value < self.min_faan:
            return too_few(value, self.min_faan)
        faan = min(value, self.limit or value)
        payments = self.paid_to(win.seat, self.shares(win, self.base + faan * self.per_faan))
        return Score(faan, headline(faan, value), [], payments)

    def shares(self, win: Win, points: int) -> dict[Seat, int]:
        if win.source is not None:
            return {win.source: points}
        if self.dealer_split and win.seat != EAST:
            return {seat: ceil(points / (2 if seat == EAST else 4)) for seat in self.seats_after(win.seat)}
        return dict.fromkeys(self.seats_after(win.seat), ceil(points / 3))
