"""Fuzhou's notation words, what counts as a flower, and its special hands."""

from engine.notation import Word, flag
from engine.scoring import (
    Pattern,
    Reading,
    Win,
    conditions,
    means,
)
from engine.scoring.words import FIRST_TURN
from engine.shapes import STANDARD, Shape
from engine.shapes.wild import WildSets
from engine.text import Text
from engine.tiles import BY_CODE, CODES, EAST, FLOWERS, HONOURS, SUITED, Tile

GOLD = Word[Tile | None](
    "gold",
    Text("The turned tile, whose other three copies are wild. Without it, nothing is wild."),
    None,
    lambda code: SUITED.index(BY_CODE[code]),
    lambda tile: CODES[tile or 0],
    "5m",
)
ROBBED_GOLD = flag("robbed-gold", Text("The winning tile is the turned gold itself. Paid as a self-draw."))
GOLD_DISCARDED = flag("gold-discarded", Text("The winner has discarded a gold in this hand."))

FULL_SETS = (*([kind] * 4 for kind in HONOURS), list(FLOWERS[:4]), list(FLOWERS[4:]))


def golds_held(win: Win) -> int:
    """A robbed gold is not one of them."""
    return win.tiles.count(win[GOLD]) - (win[ROBBED_GOLD] and win.tile == win[GOLD])


def wins_by_three_golds(win: Win) -> bool:
    dealt_or_drawn = win.tile is not None or (win[FIRST_TURN] and win.seat != EAST)
    return golds_held(win) == 3 and win.self_draw and dealt_or_drawn and not win[ROBBED_GOLD]


@means("Each flower or honour")
def flowers(hand: Reading) -> int:
    return len(hand.win.flowers)


@means("Each four of one honour, all four seasons, or all four plants")
def flower_kans(hand: Reading) -> int:
    return sum(sorted(tile for tile in hand.win.flowers if tile in full) == full for full in FULL_SETS)


@means("Each kan that was called, or added to a pon")
def open_kans(hand: Reading) -> int:
    return sum(meld.is_kan and not meld.concealed for meld in hand.win.melds)


@means("Each concealed kan")
def concealed_kans(hand: Reading) -> int:
    return sum(meld.concealed for meld in hand.win.melds)


@means("Each gold, a robbed one too")
def golds(hand: Reading) -> int:
    return hand.win.standing.count(hand.win[GOLD])


@means("The pair is two golds")
def gold_pair(hand: Reading) -> bool:
    return (hand.win[GOLD],) * 2 in hand.split.faces


@means("One of the sets is three golds")
def gold_triplet(hand: Reading) -> bool:
    return (hand.win[GOLD],) * 3 in hand.split.faces


@means("Three golds dealt or drawn, whatever the other tiles")
def three_golds(hand: Reading) -> bool:
    return wins_by_three_golds(hand.win)


@means("Won with the turned gold, or on the dealer's dealt tiles")
def robbed_gold(hand: Reading) -> bool:
    return hand.win[ROBBED_GOLD] or bool(conditions.dealt_win.test(hand))


@means("No flower and no kan")
def bare(hand: Reading) -> bool:
    return not hand.win.flowers and not hand.kans


@means("Exactly one flower, and no kan")
def one_flower(hand: Reading) -> bool:
    return len(hand.win.flowers) == 1 and not hand.kans


@means("No flower and no kan, on top of 金雀, 三金倒, 抢金 or 金龙")
def bare_as_well(hand: Reading) -> int:
    return bare.test(hand)


FLOWER = Pattern("花", Text("Flowers"), 1, flowers)
GOLDS = Pattern("金", Text("Golds"), 1, golds)
COUNTED_AS_FLOWERS = (
    FLOWER,
    Pattern("花杠", Text("Flower kan"), 2, flower_kans),
    Pattern("明杠", Text("Open kan"), 1, open_kans),
    Pattern("暗杠", Text("Concealed kan"), 2, concealed_kans),
    GOLDS,
)

GOLD_TRIPLET = Pattern("金龙", Text("Gold triplet"), 120, gold_triplet)
GOLD_PAIR = Pattern("金雀", Text("Gold pair"), 60, gold_pair)
ROBBING = Pattern("抢金", Text("Robbing the gold"), 30, robbed_gold)
BARE_HAND = Pattern("平胡", Text("Bare hand"), 30, bare)
ONE_FLOWER = Pattern("一张花", Text("One flower"), 15, one_flower)
SPECIAL_HANDS = (  # the first that fits is the one that counts
    GOLD_TRIPLET,
    GOLD_PAIR,
    Pattern("三金倒", Text("Three golds"), 40, three_golds),
    ROBBING,
    BARE_HAND,
    ONE_FLOWER,
)
BARE_BONUS = Pattern("无花无杠", Text("No flower, no kan"), 10, bare_as_well)


def shape_with(gold: Tile | None) -> Shape:
    return STANDARD if gold is None else WildSets(gold, honours=False)
