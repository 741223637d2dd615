"""The table of tai, and what is paid at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.notation import flag, seat_word, tiles_word
from engine.rules.flower_wins import AFTER_FLOWER, ALL_EIGHT, SEVEN_ROB_ONE
from engine.scoring import Condition, Pattern, Reading, conditions, means
from engine.scoring.conditions.flowers import SERIES, count_own_flowers, full_series
from engine.scoring.conditions.waiting import had_one_wait
from engine.scoring.words import ROBBED_KAN
from engine.shapes import ALL_RUNS
from engine.text import Text
from engine.tiles import ANIMALS, DRAGONS, EAST, WINDS, Meld, Seat, Tile, Tiles

DOUBLE_KAN = flag("double-kong", Text("With self-draw after-kong: the turn's second kan or later."))
DEALT = replace(tiles_word("dealt", Text("The flowers and animals that came with the deal.")), example="12a")
LIABLE = seat_word("liable", Text("Who pays for all (包). It is taken on trust."))
LATE_FRESH = flag(
    "late-fresh", Text("No copy of the discard was thrown before, with five or fewer tiles left.")
)


def count_animals(aside: Tiles) -> int:
    return sum(tile in ANIMALS for tile in aside)


def bonus_tai(aside: Tiles, seat: Seat) -> int:
    animals = count_animals(aside)
    return animals + (animals == 4) + count_own_flowers(aside, seat) + full_series(aside)


def valued_honours(seat: Seat, round_wind: Seat) -> list[Tile]:
    """A wind that is both the seat's and the round's is listed twice."""
    return [*DRAGONS, WINDS[seat], WINDS[round_wind]]


@means("Each animal, whatever the seat; all four make 5")
def animals(hand: Reading) -> int:
    return count_animals(hand.win.flowers)


def _plain_runs(hand: Reading) -> bool:
    win = hand.win
    if len(hand.runs) < 4 or len(win.melds) == 4 or hand.pair in valued_honours(win.seat, win.round):
        return False
    return win.self_draw or not had_one_wait(win, [ALL_RUNS])


@means("Four runs, not all called; a pair worth no tai; two waits or a self-draw; no flower or animal")
def ping_hu(hand: Reading) -> bool:
    return not hand.win.flowers and _plain_runs(hand)


@means("All runs (平胡), but with a flower or an animal")
def lesser_ping_hu(hand: Reading) -> bool:
    return bool(hand.win.flowers) and _plain_runs(hand)


# Shared conditions lend their names to other games, where 门清 and 杠上 mean something wider.
concealed_self_draw = Condition(conditions.closed_self_draw.test, Text("Self-drawn with no call"))
kan_replacement = Condition(conditions.kan_replacement.test, Text("Self-draw of the replacement for a kan"))


@means("Self-draw of the replacement for a flower or an animal")
def flower_replacement(hand: Reading) -> bool:
    return hand.win[AFTER_FLOWER]


@means("Self-draw of the last tile, unless it is a replacement")
def last_draw(hand: Reading) -> bool:
    return bool(conditions.last_wall_draw.test(hand)) and not hand.win[AFTER_FLOWER]


@means("Only the 2, 3, 4, 6 and 8 of bamboo, with some green dragons")
def all_green(hand: Reading) -> bool:
    return hand.has_honours and bool(conditions.all_green.test(hand))


@means("Four concealed triplets or kans, self-drawn")
def hidden_treasure(hand: Reading) -> bool:
    return len(hand.concealed_triplets) == 4 and hand.win.self_draw


@means("Self-draw of the replacement for a second kan in one turn")
def kan_on_kan(hand: Reading) -> bool:
    return hand.win[DOUBLE_KAN]


@means("Another seat wins on the dealer's first discard or its own first draw, before any call")
def earthly_hand(hand: Reading) -> bool:
    return bool(conditions.first_discard_win.test(hand) or conditions.first_draw_win.test(hand))


@means("Won on any later discard before the winner's first draw, and before any call")
def human_hand(hand: Reading) -> bool:
    is_later = hand.win.source not in (None, EAST) and not (hand.win[ROBBED_KAN] or hand.win.melds)
    return is_later and bool(conditions.first_turn_win.test(hand))


def _limit(key: str, name: Text, condition: Condition) -> Pattern:
    return Pattern(key, name, 5, condition, limit=True)


CHICKEN = Pattern("鸡胡", Text("Chicken hand"), 0, conditions.no_other_pattern)
PATTERNS = (
    CHICKEN,
    Pattern("动物", Text("Animal"), 1, animals),
    Pattern("正花", Text("Own flower"), 1, conditions.own_flowers),
    Pattern("一台花", Text("Flower series"), 1, conditions.flower_series),
    Pattern("三元牌", Text("Dragon triplet"), 1, conditions.dragon_triplets),
    Pattern("门风", Text("Seat wind"), 1, conditions.seat_wind),
    Pattern("圈风", Text("Round wind"), 1, conditions.round_wind),
    Pattern("门清", Text("Concealed self-draw"), 1, concealed_self_draw),
    Pattern("花上", Text("Flower replacement"), 1, flower_replacement),
    Pattern("杠上", Text("Kan replacement"), 1, kan_replacement),
    Pattern("抢杠", Text("Robbing a kan"), 1, conditions.robbed_kan),
    Pattern("海底捞月", Text("Last draw"), 1, last_draw),
    Pattern("臭平胡", Text("Lesser all runs"), 1, lesser_ping_hu),
    Pattern("对对胡", Text("All triplets"), 2, conditions.all_triplets),
    Pattern("混一色", Text("Half flush"), 2, conditions.half_flush),
    Pattern("混幺九", Text("Terminals and honours"), 2, conditions.all_orphans),
    Pattern("小四喜", Text("Small winds"), 2, conditions.small_winds),
    Pattern("小三元", Text("Small dragons"), 3, conditions.small_dragons, replaces="三元牌"),
    Pattern("平胡", Text("All runs"), 4, ping_hu),
    Pattern("清一色", Text("Full flush"), 4, conditions.full_flush),
    Pattern("绿一色", Text("All green"), 4, all_green, replaces="混一色"),
    _limit("大三元", Text("Big dragons"), conditions.big_dragons),
    _limit("大四喜", Text("Big winds"), conditions.big_winds),
    _limit("字一色", Text("All honours"), conditions.all_honours),
    _limit("清幺九", Text("All terminals"), conditions.all_terminals),
    _limit("坎坎胡", Text("Hidden treasure"), hidden_treasure),
    _limit("十八罗汉", Text("Four kans"), conditions.four_kans),
    _limit("杠上杠", Text("Kan on kan"), kan_on_kan),
    _limit("九莲宝灯", Text("Nine gates"), conditions.nine_gates),
    _limit("十三幺", Text("Thirteen wonders"), conditions.thirteen_orphans),
    _limit("天胡", Text("Heavenly hand"), conditions.dealt_win),
    _limit("地胡", Text("Earthly hand"), earthly_hand),
    _limit("人胡", Text("Human hand"), human_hand),
    _limit("八仙过海", Text("Eight flowers"), ALL_EIGHT),
    _limit("七抢一", Text("Seven rob one"), SEVEN_ROB_ONE),
)


# What is paid at once


class Earning(NamedTuple):
    reason: Text
    tiles: Sequence[Tile]  # that earn it, once all are set aside
    each: int  # what each other seat pays


def earnings(aside: Sequence[Tile], dealt: Sequence[Tile], seat: Seat) -> list[Earning]:
    pairs = [
        (Text("Cat bites rat"), ANIMALS[:2]),
        (Text("Rooster bites centipede"), ANIMALS[2:]),
        (Text("Both own flowers"), [series[seat] for series in SERIES]),
    ]
    possible = [
        *(Earning(reason, pair, 4 if set(pair) <= set(dealt) else 2) for reason, pair in pairs),
        *(Earning(Text("Flower series"), series, 4) for series in SERIES),
        Earning(Text("All four animals"), ANIMALS, 4),
    ]
    return [earning for earning in possible if set(earning.tiles) <= set(aside)]


def kan_price(kan: Meld) -> int:
    """For each other seat."""
    return 4 if kan.concealed else 2
