"""The table of tai."""

from dataclasses import dataclass

from engine.notation import flag
from engine.rules.flower_wins import AFTER_FLOWER, ALL_EIGHT, SEVEN_ROB_ONE
from engine.scoring import Condition, Pattern, Reading, Wait, conditions, means
from engine.scoring.conditions.waiting import had_one_wait
from engine.scoring.fu import ONE_WAY_WAITS
from engine.shapes import STANDARD, Counts, Shape, Split
from engine.shapes.shape import UNREACHABLE
from engine.text import Text

READY = flag("ready", Text("The winner declared an early ready. Ignored without migi=on."))


@dataclass(frozen=True, slots=True)
class EightPairs(Shape):
    """Seven pairs and a triplet. Four alike are two pairs."""

    def splits(self, counts: Counts) -> list[Split]:
        if sum(counts) != 17 or counts.count(3) != 1 or 1 in counts:
            return []
        pairs = tuple(kind for kind, count in enumerate(counts) if count != 3 for _ in range(count // 2))
        return [Split(triplets=(counts.index(3),), pairs=pairs)]

    def missing(self, counts: Counts, sets: int) -> int:
        if sets != 5:
            return UNREACHABLE
        pairs, singles = sum(count // 2 for count in counts), sum(count % 2 for count in counts)

        def with_triplet_from(count: int) -> int:
            lacking = max(7 - pairs + count // 2, 0)
            return max(3 - count, 0) + 2 * lacking - min(singles - count % 2, lacking)

        return min(map(with_triplet_from, set(counts)))


EIGHT_PAIRS = EightPairs()


def _called(hand: Reading) -> int:
    return sum(not meld.concealed for meld in hand.win.melds)


def single_wait(*shapes: Shape) -> Condition:
    def test(hand: Reading) -> bool:
        is_narrow = hand.shape is STANDARD and hand.wait in ONE_WAY_WAITS and _called(hand) < 5
        return is_narrow and had_one_wait(hand.win, shapes)

    return Condition(test, Text("Only one tile would do: for the pair, or a run's middle or edge"))


def _runs_won_on_a_side(hand: Reading) -> bool:
    return len(hand.runs) == 5 and hand.wait is Wait.SIDES and not hand.win.self_draw


@means("Five runs with no honour or flower, won on another's tile with a two-sided wait")
def ping_hu(hand: Reading) -> bool:
    return _runs_won_on_a_side(hand) and not (hand.has_honours or hand.win.flowers)


@means("Five runs, not all concealed, won on another's tile with a two-sided wait")
def league_ping_hu(hand: Reading) -> bool:
    return _runs_won_on_a_side(hand) and not hand.closed


@means("Self-draw of the replacement for a kan or a flower")
def replacement(hand: Reading) -> bool:
    return bool(conditions.kan_replacement.test(hand)) or hand.win[AFTER_FLOWER]


@means("Each flower")
def each_flower(hand: Reading) -> int:
    return len(hand.win.flowers)


@means("Each triplet of a wind")
def wind_triplets(hand: Reading) -> int:
    return hand.wind_triplets


@means("Each kan that is not concealed")
def open_kans(hand: Reading) -> int:
    return sum(meld.is_kan and not meld.concealed for meld in hand.win.melds)


@means("Each concealed kan")
def concealed_kans(hand: Reading) -> int:
    return sum(meld.concealed for meld in hand.win.melds)


@means("Five called sets, and won on another's tile")
def all_called(hand: Reading) -> bool:
    return _called(hand) == 5 and not hand.win.self_draw


@means("Five called sets, and self-drawn")
def all_called_and_drawn(hand: Reading) -> bool:
    return _called(hand) == 5 and hand.win.self_draw


@means("Five triplets or kans")
def five_triplets(hand: Reading) -> bool:
    return len(hand.triplets) == 5


@means("Five triplets that were not called or completed by a discard")
def five_concealed_triplets(hand: Reading) -> bool:
    return len(hand.concealed_triplets) == 5


@means("Seven pairs and a triplet, with nothing laid down")
def eight_pairs(hand: Reading) -> bool:
    return hand.shape is EIGHT_PAIRS


@means("Declared ready with one of the table's first eight discards, before any call")
def early_ready(hand: Reading) -> bool:
    return hand.win[READY]


@means("Won on a discard before the winner's first draw, and before any call")
def human_hand(hand: Reading) -> bool:
    return bool(conditions.first_turn_win.test(hand)) and not (hand.win.self_draw or hand.win.melds)


PLAIN_WIN = Pattern("屁胡", Text("Plain win"), 0, conditions.no_other_pattern)
PATTERNS = (
    PLAIN_WIN,
    Pattern("門清", Text("Concealed hand"), 1, conditions.closed),
    Pattern("自摸", Text("Self-draw"), 1, conditions.self_draw),
    Pattern("不求人", Text("All by oneself"), 1, conditions.closed_self_draw),
    Pattern("門風", Text("Seat wind"), 1, conditions.seat_wind),
    Pattern("圈風", Text("Round wind"), 1, conditions.round_wind),
    Pattern("風牌", Text("Any wind"), 1, wind_triplets),
    Pattern("三元牌", Text("Dragon triplet"), 1, conditions.dragon_triplets),
    Pattern("正花", Text("Own flower"), 1, conditions.own_flowers),
    Pattern("花槓", Text("Flower series"), 1, conditions.flower_series),
    Pattern("花牌", Text("Any flower"), 1, each_flower),
    Pattern("獨聽", Text("Single wait"), 1, single_wait(STANDARD)),
    Pattern("搶槓", Text("Robbing a kan"), 1, conditions.robbed_kan),
    Pattern("槓上開花", Text("Replacement win"), 1, replacement),
    Pattern("海底撈月", Text("Last draw"), 1, conditions.last_draw),
    Pattern("河底撈魚", Text("Last discard"), 1, conditions.last_discard),
    Pattern("半求人", Text("Half from others"), 1, all_called_and_drawn),
    Pattern("明槓", Text("Open kan"), 1, open_kans),
    Pattern("暗槓", Text("Concealed kan"), 2, concealed_kans),
    Pattern("平胡", Text("All runs"), 2, ping_hu),
    Pattern("全求人", Text("All from others"), 2, all_called),
    Pattern("三暗刻", Text("Three concealed triplets"), 2, conditions.three_concealed_triplets),
    Pattern("碰碰胡", Text("All triplets"), 4, five_triplets),
    Pattern("混一色", Text("Half flush"), 4, conditions.half_flush),
    Pattern("小三元", Text("Small dragons"), 4, conditions.small_dragons, replaces="三元牌"),
    Pattern(
        "四暗刻", Text("Four concealed triplets"), 5, conditions.four_concealed_triplets, replaces="三暗刻"
    ),
    Pattern("五暗刻", Text("Five concealed triplets"), 8, five_concealed_triplets, replaces="三暗刻 四暗刻"),
    Pattern("清一色", Text("Full flush"), 8, conditions.full_flush),
    Pattern("大三元", Text("Big dragons"), 8, conditions.big_dragons, replaces="三元牌"),
    Pattern("小四喜", Text("Small winds"), 8, conditions.small_winds, replaces="門風 圈風 風牌"),
    Pattern("嚦咕嚦咕", Text("Eight and a half pairs"), 8, eight_pairs),
    Pattern("地聽", Text("Early ready"), 8, early_ready),
    Pattern("八仙過海", Text("Eight flowers"), 8, ALL_EIGHT),
    Pattern("七搶一", Text("Seven rob one"), 8, SEVEN_ROB_ONE),
    Pattern("大四喜", Text("Big winds"), 16, conditions.big_winds, replaces="門風 圈風 風牌"),
    Pattern("字一色", Text("All honours"), 16, conditions.all_honours),
    Pattern("人胡", Text("Human hand"), 16, human_hand, replaces="門清 地聽"),
    Pattern("地胡", Text("Earthly hand"), 16, conditions.first_draw_win, replaces="門清 不求人 地聽"),
    Pattern(
        "天胡", Text("Heavenly hand"), 24, conditions.dealt_win, replaces="門清 不求人 獨聽 槓上開花 地聽"
    ),
)
