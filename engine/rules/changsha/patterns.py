"""Changsha's notation words, its opening wins, and its small and big hands."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from engine.notation import Word, flag
from engine.play.events import Won
from engine.scoring import Line, Pattern, Reading, Wait, Win, conditions, find_lines, keep_lines, means
from engine.scoring.words import AFTER_KAN, COMMON_WORDS, LAST_TILE, ROBBED_KAN
from engine.shapes import STANDARD, Counts, SevenPairs, Shape, Split
from engine.text import Text
from engine.tiles import TWO_FIVE_EIGHT, Tiles, in_order


def _read_ranks(text: str) -> tuple[int, ...]:
    return tuple(range(1, 10).index(int(rank)) + 1 for rank in text.split(","))


OPENING = flag("opening", Text("Score the dealt tiles for opening wins: 13 of them, or 14 with seat=E."))
BIRDS = Word[tuple[int, ...]](
    "birds",
    Text("The numbers on the birds, or on the dice of an opening win. None if not given."),
    (),
    _read_ranks,
    lambda ranks: ",".join(map(str, ranks)),
    "1,6",
)
PLAIN_KAN = flag("plain-kong", Text("With after-kong or robbed-kong: it was a plain kan, not a dice kan."))
KAN_WINS = Word(
    "kong-wins",
    Text("Both tiles that a dice kan turned up would win."),
    1,
    {"1": 1, "2": 2}.__getitem__,
    str,
    "2",
)
WORDS = (*COMMON_WORDS, OPENING, BIRDS, PLAIN_KAN, KAN_WINS)


@dataclass(frozen=True, slots=True)
class Loose258(Shape):
    """Any 2s, 5s and 8s at all, whether or not they make sets."""

    def splits(self, counts: Counts) -> list[Split]:
        return [] if self.missing(counts, sum(counts) // 3) else [Split()]

    def missing(self, counts: Counts, sets: int) -> int:
        return max(3 * sets + 2 - sum(counts[kind] for kind in TWO_FIVE_EIGHT), 0)


LOOSE_258 = Loose258()
ANY_SEVEN_PAIRS = SevenPairs(fours=True)
GROUPED_SHAPES = (STANDARD, ANY_SEVEN_PAIRS)


@means("Opening win: four identical tiles")
def four_alike(hand: Reading) -> bool:
    return 4 in hand.win.counts


@means("Opening win: no 2, 5 or 8")
def no_258(hand: Reading) -> bool:
    return hand.kinds.isdisjoint(TWO_FIVE_EIGHT)


@means("Opening win: a suit is absent")
def missing_suit(hand: Reading) -> bool:
    return len(hand.suits) < 3


@means("Opening win: three or more each of two tiles")
def two_triplets(hand: Reading) -> bool:
    return sum(count >= 3 for count in hand.win.counts) >= 2


FOUR_ALIKE = Pattern("四喜", Text("Four of a kind"), 1, four_alike)
TWO_TRIPLETS = Pattern("六六顺", Text("Two triplets"), 1, two_triplets)
OPENING_WINS = (
    FOUR_ALIKE,
    Pattern("板板胡", Text("No 2-5-8"), 1, no_258),
    Pattern("缺一色", Text("Missing suit"), 1, missing_suit),
    TWO_TRIPLETS,
)


def opening_lines(dealt: Win) -> list[Line]:
    ungrouped = Reading(dealt, LOOSE_258, Split(), Wait.SINGLE, dealt.standing[-1])
    return find_lines(OPENING_WINS, ungrouped)[0]


def is_opening(won: Won) -> bool:
    keys = {pattern.key for pattern in OPENING_WINS}
    return won.win[OPENING] or any(line.key in keys for line in won.score.lines)


def proof(dealt: Win) -> Tiles:
    """What the declarer must show. Only the whole hand proves that something is absent."""
    keys = {line.key for line in opening_lines(dealt)}
    if keys - {FOUR_ALIKE.key, TWO_TRIPLETS.key}:
        return in_order(dealt.standing)
    least = 3 if TWO_TRIPLETS.key in keys else 4
    copies = Counter(dealt.standing)
    return in_order(tile for tile in dealt.standing if copies[tile] >= least)


BIG = 6  # points for each big hand


@means("Four sets and a pair of 2s, 5s or 8s, with no big hand")
def pair_of_258(hand: Reading) -> int:
    return conditions.pair_of_258.test(hand)


@means("Only 2s, 5s and 8s, in any shape or none; self-draw only")
def all_258(hand: Reading) -> bool:
    return hand.kinds <= TWO_FIVE_EIGHT


@means("Seven pairs with one, two or three lots of four alike")
def luxury_pairs(hand: Reading) -> int:
    fours = hand.win.counts.count(4)
    return fours + 1 if fours and hand.shape is ANY_SEVEN_PAIRS else 0


@means("Four sets laid down, concealed kans included, and a pair")
def all_laid_down(hand: Reading) -> bool:
    return len(hand.win.melds) == 4


def _is_roaming_tile(win: Win) -> bool:
    return win[LAST_TILE] and not win[AFTER_KAN] and not win[ROBBED_KAN]


def _winning_dice_tiles(win: Win) -> int:
    return win[KAN_WINS] if win[AFTER_KAN] and not win[PLAIN_KAN] and not win[ROBBED_KAN] else 0


@means("Won on the roaming last tile by the player who took it")
def last_tile_drawn(hand: Reading) -> bool:
    return _is_roaming_tile(hand.win) and hand.win.self_draw


@means("Won on the roaming last tile that another player took")
def last_tile_given(hand: Reading) -> bool:
    return _is_roaming_tile(hand.win) and not hand.win.self_draw


@means("Each winning tile turned up by the winner's own dice kan")
def kan_bloom(hand: Reading) -> int:
    return _winning_dice_tiles(hand.win) if hand.win.self_draw else 0


@means("Each winning tile turned up by another player's dice kan")
def kan_tile_given(hand: Reading) -> int:
    return 0 if hand.win.self_draw else _winning_dice_tiles(hand.win)


@means("Won on a tile that was being added to a pon for a dice kan")
def robbed_dice_kan(hand: Reading) -> bool:
    return hand.win[ROBBED_KAN] and not hand.win[PLAIN_KAN]


SMALL_HAND = Pattern("平胡", Text("Plain hand"), 1, pair_of_258)
ALL_258 = Pattern("将将胡", Text("All 2-5-8"), BIG, all_258)
LUXURY_PAIRS = Pattern("豪华七小对", Text("Luxury seven pairs"), BIG, luxury_pairs, replaces="七小对")
BY_SHAPE = (
    Pattern("碰碰胡", Text("All triplets"), BIG, conditions.all_triplets),
    ALL_258,
    Pattern("清一色", Text("Full flush"), BIG, conditions.full_flush),
    Pattern("七小对", Text("Seven pairs"), BIG, conditions.seven_pairs),
    LUXURY_PAIRS,
    Pattern("全求人", Text("All melded"), BIG, all_laid_down),
)
BY_CIRCUMSTANCE = (
    Pattern("海底捞月", Text("Last tile drawn"), BIG, last_tile_drawn),
    Pattern("海底炮", Text("Last tile given"), BIG, last_tile_given),
    Pattern("杠上开花", Text("Kan bloom"), BIG, kan_bloom),
    Pattern("杠上炮", Text("Kan tile given"), BIG, kan_tile_given),
    Pattern("抢杠胡", Text("Robbing the kan"), BIG, robbed_dice_kan),
    Pattern("天胡", Text("Heavenly hand"), BIG, conditions.dealt_win),
    Pattern("地胡", Text("Earthly hand"), BIG, conditions.first_turn_win),
)
PATTERNS = (*OPENING_WINS, SMALL_HAND, *BY_SHAPE, *BY_CIRCUMSTANCE)


def winning_lines(hand: Reading, counts_258: bool, needs_258_pair: bool) -> list[Line]:
    """Empty if the reading does not win: circumstances alone never make it a win."""
    open_to = [ALL_258] if hand.shape is LOOSE_258 else list(BY_SHAPE)
    if not counts_258:
        open_to.remove(ALL_258)
    by_shape = find_lines(open_to, hand)[0]
    is_small = SMALL_HAND.condition.test(hand) if needs_258_pair else hand.shape is STANDARD
    if not (by_shape or is_small):
        return []
    big = by_shape + find_lines(BY_CIRCUMSTANCE, hand)[0]
    return big or [SMALL_HAND.line]


def named_lines(met: Mapping[Pattern, int], counts_258: bool) -> list[Line]:
    """Empty if all that was named is 将将胡, where it does not count."""
    counted = {
        pattern: times + (pattern is LUXURY_PAIRS)  # seven pairs is a big hand before any four alike
        for pattern, times in met.items()
        if pattern is not ALL_258 or counts_258
    }
    big = keep_lines([(pattern, times) for pattern, times in counted.items() if pattern is not SMALL_HAND])[0]
    return big or [SMALL_HAND.line] * (SMALL_HAND in met)
