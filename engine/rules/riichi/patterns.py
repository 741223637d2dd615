"""The words that say how a hand was won, the yaku, the dora that add to them, and the fu."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from engine.notation import Word, flag, number_word, seat_word, tiles_word
from engine.scoring import Condition, Pattern, Reading, Wait, Win, conditions, means
from engine.scoring.fu import ONE_WAY_WAITS, pair_fu, set_fu
from engine.scoring.words import AFTER_KAN, FIRST_TURN, LAST_TILE, ROBBED_KAN
from engine.shapes import SEVEN_PAIRS
from engine.text import Text
from engine.tiles import (
    DRAGONS,
    KIND,
    KINDS,
    NORTH,
    ORPHANS,
    RED_FIVES,
    SUITED,
    WINDS,
    Tile,
    Tiles,
    kinds_of,
    suit_kinds,
    suit_of,
    tile_name,
)

RIICHI = flag("riichi", Text("The winner had declared riichi."))
DOUBLE_RIICHI = flag("double-riichi", Text("They declared it with their first discard, before any call."))
IPPATSU = flag("ippatsu", Text("Won before the next discard after riichi, with no call between."))
DORA = tiles_word("dora", Text("Every dora indicator that was turned."))
URA = tiles_word("ura", Text("The indicators under those, which count only after riichi."))
DORA_TILE = tiles_word("dora-tile", Text("The dora themselves, in place of their indicators."))
URA_TILE = tiles_word("ura-tile", Text("The ura dora themselves."))
DORA_COUNT = number_word("dora-count", Text("How many dora the hand has, red fives aside, if none is named."))
URA_COUNT = number_word("ura-count", Text("How many ura dora it has, if none is named."))
STICKS = number_word("sticks", Text("Every deposit on the table, the winner's own too."))
PAO = seat_word("pao", Text("Who fed the last set of big three dragons or big four winds."))
KAN_PAO = seat_word("kan-pao", Text("Who fed the kan whose replacement won, under rinshan-pao."))
OPEN = flag("open", Text("With no tiles written: the winner had called a chi, pon or open kan."))
NAGASHI = flag("nagashi", Text("With mangan and no tiles: a nagashi mangan, which has no honba or deposits."))
KITA = replace(number_word("kita", Text("How many Norths the winner set aside.")), sets_aside=WINDS[-1])

RIICHI_WORDS = (
    RIICHI,
    DOUBLE_RIICHI,
    IPPATSU,
    DORA,
    URA,
    STICKS,
    PAO,
    KAN_PAO,
    OPEN,
    NAGASHI,
    DORA_TILE,
    URA_TILE,
    DORA_COUNT,
    URA_COUNT,
)

YAKUMAN = 13
NORTH_TILE = WINDS[NORTH]

Met = Sequence[tuple[Pattern, int]]  # the patterns that a hand meets, and how many times


@dataclass(frozen=True, kw_only=True)
class Yaku(Pattern):
    open_worth: int  # after a call; 0 if only a closed hand has it


@lru_cache(maxsize=1 << 10)
def dora_kinds(indicators: Tiles, steps: tuple[int, ...], in_play: frozenset[Tile]) -> Tiles:
    kinds = []
    for kind in kinds_of(indicators):
        family = suit_kinds(suit_of(kind)) if kind in SUITED else WINDS if kind in WINDS else DRAGONS
        cycle = [each for each in family if each in in_play]
        kinds += [cycle[(cycle.index(kind) + step) % len(cycle)] for step in steps]
    return tuple(kinds)


@means("Declared with a closed, ready hand")
def riichi(hand: Reading) -> bool:
    return hand.win[RIICHI] or hand.win[DOUBLE_RIICHI]


@means("Riichi with the first discard, before any call")
def double_riichi(hand: Reading) -> bool:
    return hand.win[DOUBLE_RIICHI]


@means("Won before the next discard after riichi, with no call between")
def ippatsu(hand: Reading) -> bool:
    return hand.win[IPPATSU]


@means("Four runs, a pair worth no fu, and a two-sided wait")
def pinfu(hand: Reading) -> bool:
    return hand.closed and len(hand.runs) == 4 and hand.wait is Wait.SIDES and not pair_fu(hand, hand.pair)


@means("A 1, a 9 or an honour in every group, with a run and an honour")
def mixed_outside(hand: Reading) -> bool:
    return hand.has_honours and bool(hand.runs and conditions.outside_hand.test(hand))


@means("A 1 or a 9 in every group, with a run")
def pure_outside(hand: Reading) -> bool:
    return not hand.has_honours and bool(hand.runs and conditions.outside_hand.test(hand))


@means("Thirteen orphans, won on the pair")
def orphans_on_the_pair(hand: Reading) -> bool:
    return hand.wait is Wait.PAIR and bool(conditions.thirteen_orphans.test(hand))


@means("Four concealed triplets, won on the pair")
def triplets_on_the_pair(hand: Reading) -> bool:
    return hand.wait is Wait.PAIR and len(hand.concealed_triplets) == 4


@means("Won on a discard before the winner's first draw and any call; it adds to no lesser yaku")
def renhou(hand: Reading) -> bool:
    return not (hand.win.self_draw or hand.win.melds) and bool(conditions.first_turn_win.test(hand))


@means("Self-draw of a kan's replacement tile")
def rinshan(hand: Reading) -> bool:
    return bool(conditions.kan_replacement.test(hand)) or hand.win[KAN_PAO] is not None


@means("Won on the discard that follows a kan")
def kanburi(hand: Reading) -> bool:
    return hand.win[AFTER_KAN] and not (hand.win[ROBBED_KAN] or rinshan.test(hand))


@means("Won on the last discard, unless it follows a kan")
def last_plain_discard(hand: Reading) -> bool:
    return bool(conditions.last_discard.test(hand)) and not hand.win[AFTER_KAN]


def dora(steps: tuple[int, ...], kinds: frozenset[Tile] = frozenset(KINDS)) -> Condition:
    def count(hand: Reading) -> int:
        win = hand.win
        return _held(win, dora_kinds(win[DORA], steps, kinds) or win[DORA_TILE], DORA_COUNT)

    return Condition(count, Text("Each tile that {relation} an indicator", relation=_relation(steps)))


def ura_dora(steps: tuple[int, ...], kinds: frozenset[Tile] = frozenset(KINDS)) -> Condition:
    def count(hand: Reading) -> int:
        win = hand.win
        return riichi.test(hand) and _held(
            win, dora_kinds(win[URA], steps, kinds) or win[URA_TILE], URA_COUNT
        )

    return Condition(
        count,
        Text("After riichi, each tile that {relation} one under an indicator", relation=_relation(steps)),
    )


def _held(win: Win, dora: Tiles, stated: Word[int]) -> int:
    """How many of these dora the winner has or, if none is named, how many they were said to have."""
    count = 0
    for tile in dora:
        count += win.tile_kinds.count(KIND[tile]) + (tile == NORTH_TILE and win[KITA])
    return count if dora else win[stated]


def _relation(steps: Sequence[int]) -> Text:
    return Text("matches or follows") if len(steps) > 1 else Text("follows") if steps[0] else Text("matches")


@means("Each red five")
def red_fives(hand: Reading) -> int:
    return sum(map(hand.win.tiles.count, RED_FIVES))


@means("Each North set aside")
def norths_aside(hand: Reading) -> int:
    return hand.win[KITA]


def _triplet_of(kind: Tile) -> Condition:
    return Condition(lambda hand: kind in hand.triplets, Text("A triplet of {tile}", tile=tile_name(kind)))


def _yaku(key: str, name: Text, closed: int, called: int, condition: Condition, replaces: str = "") -> Yaku:
    return Yaku(key, name, closed, condition, replaces, limit=closed == YAKUMAN, open_worth=called)


FOUR_KANS = _yaku("四槓子", Text("Four kans"), 13, 13, conditions.four_kans)
BONUSES = (
    _yaku("ドラ", Text("Dora"), 1, 1, dora((1,))),
    _yaku("赤ドラ", Text("Red five"), 1, 1, red_fives),
    _yaku("裏ドラ", Text("Ura dora"), 1, 0, ura_dora((1,))),
)
NORTH_BONUS = _yaku("抜きドラ", Text("North bonus"), 1, 1, norths_aside)  # with three players
PATTERNS = (
    _yaku("立直", Text("Riichi"), 1, 0, riichi),
    _yaku("ダブル立直", Text("Double riichi"), 2, 0, double_riichi, replaces="立直"),
    _yaku("一発", Text("Ippatsu"), 1, 0, ippatsu),
    _yaku("門前清自摸和", Text("Closed self-draw"), 1, 0, conditions.closed_self_draw),
    _yaku("平和", Text("Pinfu"), 1, 0, pinfu),
    _yaku("一盃口", Text("Twin runs"), 1, 0, conditions.twin_runs),
    _yaku("断幺九", Text("All simples"), 1, 1, conditions.all_simples),
    _yaku("白", Text("White dragons"), 1, 1, _triplet_of(DRAGONS[0])),
    _yaku("發", Text("Green dragons"), 1, 1, _triplet_of(DRAGONS[1])),
    _yaku("中", Text("Red dragons"), 1, 1, _triplet_of(DRAGONS[2])),
    _yaku("自風", Text("Seat wind"), 1, 1, conditions.seat_wind),
    _yaku("場風", Text("Round wind"), 1, 1, conditions.round_wind),
    _yaku("嶺上開花", Text("After a kan"), 1, 1, rinshan),
    _yaku("槍槓", Text("Robbing a kan"), 1, 1, conditions.robbed_kan),
    _yaku("海底摸月", Text("Last draw"), 1, 1, conditions.last_wall_draw),
    _yaku("河底撈魚", Text("Last discard"), 1, 1, conditions.last_discard),
    _yaku("槓振り", Text("Discard after a kan"), 1, 1, kanburi),
    _yaku("七対子", Text("Seven pairs"), 2, 0, conditions.seven_pairs),
    _yaku("三色同順", Text("Mixed triple run"), 2, 1, conditions.mixed_triple_run),
    _yaku("一気通貫", Text("Straight"), 2, 1, conditions.straight),
    _yaku("混全帯幺九", Text("Outside hand"), 2, 1, mixed_outside),
    _yaku("対々和", Text("All triplets"), 2, 2, conditions.all_triplets),
    _yaku("三暗刻", Text("Three concealed triplets"), 2, 2, conditions.three_concealed_triplets),
    _yaku("三色同刻", Text("Triple triplet"), 2, 2, conditions.triple_triplet),
    _yaku("三槓子", Text("Three kans"), 2, 2, conditions.three_kans),
    _yaku("小三元", Text("Little three dragons"), 2, 2, conditions.small_dragons),
    _yaku("混老頭", Text("Terminals and honours"), 2, 2, conditions.all_orphans),
    _yaku("二盃口", Text("Double twin runs"), 3, 0, conditions.double_twin_runs, replaces="一盃口"),
    _yaku("純全帯幺九", Text("Pure outside hand"), 3, 2, pure_outside, replaces="混全帯幺九"),
    _yaku("混一色", Text("Half flush"), 3, 2, conditions.half_flush),
    _yaku("清一色", Text("Full flush"), 6, 5, conditions.full_flush, replaces="混一色"),
    _yaku("人和", Text("Hand of man"), 5, 0, renhou),
    _yaku("天和", Text("Heavenly hand"), 13, 0, conditions.dealt_win),
    _yaku("地和", Text("Earthly hand"), 13, 0, conditions.first_draw_win),
    _yaku("国士無双", Text("Thirteen orphans"), 13, 0, conditions.thirteen_orphans),
    _yaku("国士無双十三面", Text("Thirteen-sided orphans"), 13, 0, orphans_on_the_pair, replaces="国士無双"),
    _yaku("四暗刻", Text("Four concealed triplets"), 13, 0, conditions.four_concealed_triplets),
    _yaku(
        "四暗刻単騎",
        Text("Four concealed triplets, pair wait"),
        13,
        0,
        triplets_on_the_pair,
        replaces="四暗刻",
    ),
    _yaku("九蓮宝燈", Text("Nine gates"), 13, 0, conditions.nine_gates),
    _yaku("純正九蓮宝燈", Text("Pure nine gates"), 13, 0, conditions.pure_nine_gates, replaces="九蓮宝燈"),
    _yaku("大三元", Text("Big three dragons"), 13, 13, conditions.big_dragons),
    _yaku("小四喜", Text("Little four winds"), 13, 13, conditions.small_winds),
    _yaku("大四喜", Text("Big four winds"), 13, 13, conditions.big_winds, replaces="小四喜"),
    _yaku("字一色", Text("All honours"), 13, 13, conditions.all_honours),
    _yaku("清老頭", Text("All terminals"), 13, 13, conditions.all_terminals),
    _yaku("緑一色", Text("All green"), 13, 13, conditions.all_green),
    FOUR_KANS,
    *BONUSES,
)
BONUS_KEYS = frozenset(bonus.key for bonus in (*BONUSES, NORTH_BONUS))
# These depend on how the hand was won, and not on its tiles.
CIRCUMSTANCES = frozenset(
    {"立直", "ダブル立直", "一発", "門前清自摸和", "天和", "地和", "人和"}
    | {"嶺上開花", "槍槓", "槓振り", "海底摸月", "河底撈魚"}
)


class Sketch(NamedTuple):
    """A few facts about a reading, which rule out most yaku before any is tested."""

    closed: bool
    runs: int
    triplets: int
    suits: int
    has_dragons: bool
    has_winds: bool
    is_lucky: bool
    has_orphan_pair: bool
    has_twins: bool

    def rules_out(self) -> set[str]:
        needs = {
            "ダブル立直 一発 嶺上開花 槍槓 海底摸月 河底撈魚 槓振り 人和 天和 地和": self.is_lucky,
            "七対子 国士無双 国士無双十三面": not (self.runs or self.triplets),
            "平和": self.runs == 4,
            "一盃口 二盃口": self.has_twins,
            "混全帯幺九 純全帯幺九": self.has_orphan_pair,
            "三色同順 一気通貫": self.runs >= 3,
            "混老頭 字一色 清老頭": not self.runs,
            "三暗刻 三色同刻 三槓子": self.triplets >= 3,
            "対々和 四暗刻 四暗刻単騎 四槓子": self.triplets >= 4,
            "混一色 清一色 九蓮宝燈 純正九蓮宝燈 緑一色": self.suits <= 1,
            "白 發 中 小三元 大三元": self.has_dragons,
            "自風 場風 小四喜 大四喜": self.has_winds,
        }
        return {key for keys, is_met in needs.items() if not is_met for key in keys.split()}


_LUCK = (DOUBLE_RIICHI, IPPATSU, AFTER_KAN, ROBBED_KAN, LAST_TILE, FIRST_TURN)


def sketch(hand: Reading) -> tuple[Any, ...]:
    """The fields of a `Sketch`, which is slow to make."""
    words, runs = hand.win.words, hand.runs
    return (
        hand.closed,
        len(runs),
        len(hand.triplets),
        len(hand.suits),
        hand.dragon_triplets > 0,
        hand.wind_triplets > 0,
        any(map(words.get, _LUCK)) or KAN_PAO in words,
        hand.pair in ORPHANS,
        len(set(runs)) < len(runs),
    )


def count_fu(hand: Reading, double_wind_fu: int) -> int:
    """The small points for sets, the pair, the wait and the way of winning."""
    if hand.shape is SEVEN_PAIRS:
        return 25
    self_draw = hand.win.self_draw
    if self_draw and pinfu.test(hand):
        return 20
    fu = 20 + (2 if self_draw else 10 * hand.closed) + min(pair_fu(hand, hand.pair), double_wind_fu)
    fu += 2 * (hand.wait in ONE_WAY_WAITS)
    for kind in hand.triplets:
        fu += set_fu(hand, kind)
    return max(30, -(-fu // 10) * 10)
