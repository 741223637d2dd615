"""The 81 patterns, and how they are counted."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.rules.mcr.shapes import HONOURS_AND_KNIT, KNITTED_STRAIGHT, Link, beside_knit, link_choices
from engine.scoring import Condition, Line, Pattern, Reading, Wait, conditions, means, sum_of
from engine.scoring.words import ROBBED_KAN
from engine.shapes import STANDARD, SevenPairs, is_complete
from engine.text import Text
from engine.tiles import HONOURS, KIND, KINDS, TERMINALS, WINDS

PAIRS_OR_FOURS = SevenPairs(fours=True)


# Knits


@means("Fourteen different tiles, out of the honours and one knit")
def lesser_knit(hand: Reading) -> bool:
    return hand.shape is HONOURS_AND_KNIT


@means("All seven honours, and seven different tiles of one knit")
def greater_knit(hand: Reading) -> bool:
    return hand.shape is HONOURS_AND_KNIT and hand.kinds.issuperset(HONOURS)


@means("All nine tiles of a knit")
def knitted_straight(hand: Reading) -> bool:
    return hand.shape in (KNITTED_STRAIGHT, HONOURS_AND_KNIT) and beside_knit(hand.win.counts) is not None


# Sets


@means("Four runs and a suited pair; a whole knit stands for three runs")
def all_runs(hand: Reading) -> bool:
    return len(hand.runs) == (1 if hand.shape is KNITTED_STRAIGHT else 4) and not hand.has_honours


def linked(link: Link, meaning: Text) -> Condition:
    return Condition(lambda hand: link_choices(tuple(hand.runs))[0].count(link), meaning)


@means("Each triplet of 1s, 9s or a wind, but not a wind that scores otherwise, and one fewer in 九莲宝灯")
def orphan_triplets(hand: Reading) -> int:
    triplets = len(TERMINALS.intersection(hand.triplets))
    if hand.wind_triplets < 3:
        valued = (WINDS[hand.win.seat], WINDS[hand.win.round])
        triplets += sum(kind in WINDS and kind not in valued for kind in hand.triplets)
    return triplets - 1 if triplets and conditions.pure_nine_gates.test(hand) else triplets


def kans(meaning: Text, *counts: tuple[int, int]) -> Condition:
    """Met by a hand with any one of these counts of (open, concealed) kans."""

    def test(hand: Reading) -> bool:
        concealed = sum(meld.concealed for meld in hand.win.melds)
        return (len(hand.kans) - concealed, concealed) in counts

    return Condition(test, meaning)


# The winning tile


def sole_wait(wait: Wait, meaning: Text) -> Condition:
    return Condition(lambda hand: hand.wait is wait and _has_one_wait(hand), meaning)


def _has_one_wait(hand: Reading) -> bool:
    """Only the shape matters: a tile is a wait even if it would score too little, or be a fifth copy."""
    if hand.shape not in (STANDARD, KNITTED_STRAIGHT) or hand.win.tile is None:
        return False
    counts = hand.win.counts
    held = list(counts if hand.shape is STANDARD else beside_knit(counts) or ())
    held[KIND[hand.win.tile]] -= 1
    trials = ([*held[:kind], held[kind] + 1, *held[kind + 1 :]] for kind in KINDS)
    return sum(is_complete((STANDARD, PAIRS_OR_FOURS), trial) for trial in trials) == 1


@means("Won on a tile that was being added to a pon")
def robbed_kan(hand: Reading) -> bool:
    # The pon holds the other three, so a winner with a copy of their own has robbed nothing.
    return hand.win[ROBBED_KAN] and hand.win.tiles.count(hand.win.tile) <= 1


@means("Each flower set aside; these do not count towards the minimum")
def flowers(hand: Reading) -> int:
    return len(hand.win.flowers)


@means("No other fan, flowers aside")
def no_other_fan(hand: Reading) -> bool:
    """Never met by a reading alone: the count awards it."""
    return False


CHICKEN = Pattern("无番和", Text("Chicken hand"), 8, no_other_fan)
FLOWER = Pattern("花牌", Text("Flowers"), 1, flowers)
LINK_KEYS = dict(zip(Link, ("一般高", "喜相逢", "连六", "老少副"), strict=True))
PATTERNS = (
    Pattern("大四喜", Text("Big winds"), 88, conditions.big_winds, "三风刻 碰碰和 圈风刻 门风刻 幺九刻"),
    Pattern("大三元", Text("Big dragons"), 88, conditions.big_dragons, "双箭刻 箭刻"),
    Pattern("绿一色", Text("All green"), 88, conditions.all_green, "混一色"),
    Pattern("九莲宝灯", Text("Nine gates"), 88, conditions.pure_nine_gates, "清一色 无字 门前清 不求人"),
    Pattern("四杠", Text("Four kans"), 88, conditions.four_kans, "碰碰和 单钓将"),
    Pattern(
        "连七对",
        Text("Seven shifted pairs"),
        88,
        conditions.seven_shifted_pairs,
        "七对 清一色 无字 门前清 不求人",
    ),
    Pattern(
        "十三幺", Text("Thirteen orphans"), 88, conditions.thirteen_orphans, "混幺九 五门齐 门前清 不求人"
    ),
    Pattern(
        "清幺九",
        Text("All terminals"),
        64,
        conditions.all_terminals,
        "混幺九 碰碰和 全带幺 双同刻 幺九刻 无字",
    ),
    Pattern("小四喜", Text("Small winds"), 64, conditions.small_winds, "三风刻 幺九刻"),
    Pattern("小三元", Text("Small dragons"), 64, conditions.small_dragons, "双箭刻 箭刻"),
    Pattern("字一色", Text("All honours"), 64, conditions.all_honours, "混幺九 碰碰和 全带幺 幺九刻"),
    Pattern(
        "四暗刻",
        Text("Four concealed triplets"),
        64,
        conditions.four_concealed_triplets,
        "碰碰和 门前清 不求人",
    ),
    Pattern(
        "一色双龙会",
        Text("Pure terminal runs"),
        64,
        conditions.pure_terminal_runs,
        "清一色 平和 无字 一般高 老少副",
    ),
    Pattern("一色四同顺", Text("Quadruple run"), 48, conditions.quadruple_run, "一色三同顺 一般高 四归一"),
    Pattern(
        "一色四节高",
        Text("Four pure shifted triplets"),
        48,
        conditions.four_shifted_triplets,
        "一色三节高 碰碰和",
    ),
    Pattern(
        "一色四步高",
        Text("Four pure shifted runs"),
        32,
        conditions.four_shifted_runs,
        "一色三步高 连六 老少副",
    ),
    Pattern("三杠", Text("Three kans"), 32, conditions.three_kans),
    Pattern("混幺九", Text("Terminals and honours"), 32, conditions.all_orphans, "碰碰和 全带幺 幺九刻"),
    Pattern("七对", Text("Seven pairs"), 24, conditions.seven_pairs, "门前清 不求人"),
    Pattern(
        "七星不靠",
        Text("Greater honours and knitted tiles"),
        24,
        greater_knit,
        "全不靠 五门齐 门前清 不求人",
    ),
    Pattern("全双刻", Text("All even triplets"), 24, conditions.all_even_triplets, "碰碰和 断幺 无字"),
    Pattern("清一色", Text("Full flush"), 24, conditions.full_flush, "无字"),
    Pattern("一色三同顺", Text("Pure triple run"), 24, conditions.triple_run, "一般高"),
    Pattern("一色三节高", Text("Pure shifted triplets"), 24, conditions.three_shifted_triplets),
    Pattern("全大", Text("Upper tiles"), 24, conditions.upper_tiles, "大于五 无字"),
    Pattern("全中", Text("Middle tiles"), 24, conditions.middle_tiles, "断幺 无字"),
    Pattern("全小", Text("Lower tiles"), 24, conditions.lower_tiles, "小于五 无字"),
    Pattern("清龙", Text("Pure straight"), 16, conditions.straight),
    Pattern(
        "三色双龙会",
        Text("Three-suited terminal runs"),
        16,
        conditions.mixed_terminal_runs,
        "平和 无字 喜相逢 老少副",
    ),
    Pattern("一色三步高", Text("Pure shifted runs"), 16, conditions.three_shifted_runs),
    Pattern("全带五", Text("All fives"), 16, conditions.all_fives, "断幺 无字"),
    Pattern("三同刻", Text("Triple triplet"), 16, conditions.triple_triplet, "双同刻"),
    Pattern("三暗刻", Text("Three concealed triplets"), 16, conditions.three_concealed_triplets),
    Pattern("全不靠", Text("Lesser honours and knitted tiles"), 12, lesser_knit, "五门齐 门前清 不求人"),
    Pattern("组合龙", Text("Knitted straight"), 12, knitted_straight),
    Pattern("大于五", Text("Upper four"), 12, conditions.upper_four, "无字"),
    Pattern("小于五", Text("Lower four"), 12, conditions.lower_four, "无字"),
    Pattern("三风刻", Text("Big three winds"), 12, conditions.three_wind_triplets),
    Pattern("花龙", Text("Mixed straight"), 8, conditions.mixed_straight),
    Pattern("推不倒", Text("Reversible tiles"), 8, conditions.reversible_tiles, "缺一门"),
    Pattern("三色三同顺", Text("Mixed triple run"), 8, conditions.mixed_triple_run),
    Pattern("三色三节高", Text("Mixed shifted triplets"), 8, conditions.mixed_shifted_triplets),
    CHICKEN,
    Pattern("妙手回春", Text("Last tile draw"), 8, conditions.last_draw, "自摸"),
    Pattern("海底捞月", Text("Last tile claim"), 8, conditions.last_discard),
    Pattern("杠上开花", Text("Kan replacement"), 8, conditions.kan_replacement, "自摸"),
    Pattern("抢杠和", Text("Robbing a kan"), 8, robbed_kan, "和绝张"),
    Pattern("碰碰和", Text("All triplets"), 6, conditions.all_triplets),
    Pattern("混一色", Text("Half flush"), 6, conditions.half_flush),
    Pattern("三色三步高", Text("Mixed shifted runs"), 6, conditions.mixed_shifted_runs),
    Pattern("五门齐", Text("All types"), 6, conditions.all_types),
    Pattern("全求人", Text("All called"), 6, conditions.all_called, "单钓将"),
    Pattern("双暗杠", Text("Two concealed kans"), 6, conditions.two_concealed_kans, "双暗刻"),
    Pattern("双箭刻", Text("Two dragon triplets"), 6, conditions.two_dragon_triplets, "箭刻"),
    Pattern(
        "明暗杠",
        Text("Open and concealed kans"),
        5,
        kans(Text("Exactly two kans, one open and one concealed"), (1, 1)),
    ),
    Pattern("全带幺", Text("Outside hand"), 4, conditions.outside_hand),
    Pattern("不求人", Text("Fully concealed hand"), 4, conditions.closed_self_draw, "自摸"),
    Pattern("双明杠", Text("Two open kans"), 4, kans(Text("Exactly two kans, both open"), (2, 0))),
    Pattern("和绝张", Text("Last copy"), 4, conditions.last_copy),
    Pattern("箭刻", Text("Dragon triplet"), 2, conditions.dragon_triplets),
    Pattern("圈风刻", Text("Round wind"), 2, conditions.round_wind),
    Pattern("门风刻", Text("Seat wind"), 2, conditions.seat_wind),
    Pattern("门前清", Text("Concealed hand"), 2, conditions.closed_discard_win),
    Pattern("平和", Text("All runs"), 2, all_runs, "无字"),
    Pattern("四归一", Text("Tile hog"), 2, conditions.tile_hogs),
    Pattern("双同刻", Text("Double triplet"), 2, conditions.double_triplets),
    Pattern("双暗刻", Text("Two concealed triplets"), 2, conditions.two_concealed_triplets),
    Pattern("暗杠", Text("Concealed kan"), 2, kans(Text("Exactly one kan, concealed"), (0, 1))),
    Pattern("断幺", Text("All simples"), 2, conditions.all_simples, "无字"),
    Pattern("一般高", Text("Pure double run"), 1, linked(Link.TWIN, Text("The same run twice"))),
    Pattern(
        "喜相逢", Text("Mixed double run"), 1, linked(Link.MIXED_TWIN, Text("The same run in two suits"))
    ),
    Pattern(
        "连六",
        Text("Short straight"),
        1,
        linked(Link.SHORT_STRAIGHT, Text("Two runs that make six numbers in a row, in one suit")),
    ),
    Pattern(
        "老少副",
        Text("Two terminal runs"),
        1,
        linked(Link.TERMINAL_RUNS, Text("123 and 789 of one suit")),
    ),
    Pattern("幺九刻", Text("Terminal or wind triplet"), 1, orphan_triplets),
    Pattern("明杠", Text("Open kan"), 1, kans(Text("Exactly one kan, open"), (1, 0))),
    Pattern("缺一门", Text("One voided suit"), 1, conditions.two_suits),
    Pattern("无字", Text("No honours"), 1, conditions.no_honours),
    Pattern(
        "边张",
        Text("Edge wait"),
        1,
        sole_wait(Wait.EDGE, Text("The only wait was the 3 of 123 or the 7 of 789")),
        "嵌张 单钓将",
    ),
    Pattern(
        "嵌张",
        Text("Closed wait"),
        1,
        sole_wait(Wait.MIDDLE, Text("The only wait was the middle of a run")),
        "单钓将",
    ),
    Pattern(
        "单钓将",
        Text("Single wait"),
        1,
        sole_wait(Wait.PAIR, Text("The only wait was the pair beside four sets")),
    ),
    Pattern("自摸", Text("Self-draw"), 1, conditions.self_draw),
    FLOWER,
)
KANS_LISTED_APART = {
    "明杠": kans(Text("One open kan, alone or beside one concealed kan"), (1, 0), (1, 1)),
    "暗杠": kans(Text("One concealed kan, alone or beside one open kan"), (0, 1), (1, 1)),
}


_WAIT_RANKS = {Wait.EDGE: 2, Wait.MIDDLE: 1}  # 边张 excludes 嵌张, and both exclude 单钓将


class Count(NamedTuple):
    reading: Reading
    lines: list[Line]

    @property
    def fan(self) -> int:
        return sum_of(self.lines)


def best_counts(patterns: Sequence[Pattern], found: Iterable[Reading]) -> list[Count]:
    """The counts that share the highest total."""
    counts: list[Count] = []
    for _, placings in groupby(found, key=lambda reading: (reading.shape, reading.split)):
        # The winning tile goes where it scores most; it cannot be moved to make a chicken hand.
        placed = max(
            (_count(patterns, reading) for reading in placings),
            key=lambda count: (count.fan, _WAIT_RANKS.get(count.reading.wait, 0)),
        )
        counts.append(_or_chicken(placed))
    most = max(count.fan for count in counts)
    return [count for count in counts if count.fan == most]


def listings(count: Count) -> Iterator[Counter[str]]:
    """Each pattern's fan, for every choice of links that is as good as the one in the count."""
    shown = Counter({line.key: line.worth for line in count.lines})
    yield shown
    first, *others = (
        Counter(LINK_KEYS[link] for link in choice) for choice in link_choices(tuple(count.reading.runs))
    )
    if first <= shown:  # or else a pattern of all four runs has excluded them
        yield from (shown - first + other for other in others)


def counted_lines(patterns: Sequence[Pattern], times_met: Callable[[Pattern], int]) -> list[Line]:
    """An excluded pattern excludes nothing itself: that is how 七对 shuts out 不求人 and keeps 自摸."""
    lines = []
    excluded: set[str] = set()
    for pattern in patterns:
        if pattern.key not in excluded and (times := times_met(pattern)):
            lines.append(Line(pattern.key, pattern.name, pattern.worth * times))
            excluded.update(pattern.replaces.split())
    return lines


def _count(patterns: Sequence[Pattern], reading: Reading) -> Count:
    return Count(reading, counted_lines(patterns, lambda pattern: pattern.condition.test(reading)))


def _or_chicken(count: Count) -> Count:
    if count.fan > len(count.reading.win.flowers):
        return count
    return Count(count.reading, [CHICKEN.line, *count.lines])
