"""The words and shapes of the fu-counting games, and the rows that several of their tables have."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from engine.notation import Word, flag
from engine.notation.words import read_seat
from engine.scoring import Condition, Pattern, Reading, conditions, means
from engine.scoring.fu import ONE_WAY_WAITS, pair_fu
from engine.shapes import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS, Counts, Shape, Split
from engine.shapes.shape import UNREACHABLE
from engine.text import Text
from engine.tiles import KINDS, SEAT_LETTERS, SUITED, WINDS, Seat, suit_of


def _read_values(text: str) -> Mapping[Seat, int]:
    entries = [entry.split(":") for entry in text.split(",")]
    values = {read_seat(seat): int(value) for seat, value in entries}
    if len(values) < len(entries) or min(values.values()) < 0:
        raise ValueError(text)
    return values


LOSERS: Word[Mapping[Seat, int]] = Word(
    "losers",
    Text("What each losing hand is worth, before the dealer's doubling. 0 if not given."),
    {},
    _read_values,
    lambda values: ",".join(f"{SEAT_LETTERS[seat]}:{value}" for seat, value in values.items()),
    "E:4,W:64,N:0",
)
LOSER = flag("loser", Text("Score these 13 tiles as a losing hand."))
DEALT = flag("dealt", Text("These are the 13 dealt tiles, before any draw."))
FRESH = flag("fresh", Text("No copy of the winning discard was on show (生張)."))
NO_CHOICE = flag("no-choice", Text("The discarder had only dangerous tiles, and so is not liable."))
ORIGINAL_CALL = flag("original-call", Text("The winner declared ready with their first discard (起叫)."))
KAN_ON_KAN = flag("kong-on-kong", Text("With self-draw after-kong: the turn had two kans or more."))

FU_WORDS = (LOSERS, LOSER, DEALT, FRESH, NO_CHOICE, ORIGINAL_CALL, KAN_ON_KAN)


def is_unconnected(counts: Counts) -> bool:
    """Thirteen kinds, with any two of one suit at least 3 apart."""
    kinds = [kind for kind in KINDS if counts[kind]]
    return len(kinds) == 13 and not any(
        high in SUITED and suit_of(low) == suit_of(high) and high - low <= 2 for low, high in pairwise(kinds)
    )


@dataclass(frozen=True, slots=True)
class Unconnected(Shape):
    """The form with a fourteenth tile, which pairs one of the others."""

    def splits(self, counts: Counts) -> list[Split]:
        return [Split(pairs=(counts.index(2),))] if sum(counts) == 14 and is_unconnected(counts) else []

    def missing(self, counts: Counts, sets: int) -> int:
        """It is dealt or it is not: nobody can build towards it."""
        return 0 if self.splits(counts) else UNREACHABLE


UNCONNECTED = Unconnected()

ANY_BUILT_SHAPE = (STANDARD, SEVEN_PAIRS, THIRTEEN_ORPHANS)


class Unit(Enum):
    FU = auto()
    DOUBLES = auto()
    FAN = auto()
    POINTS = auto()  # the whole value of a hand, unless its fu and doubles come to as much
    HALF_LIMIT = auto()  # likewise

    def spell(self, worth: int) -> Text:
        if self is Unit.FU:
            return Text("{worth} fu", worth=worth)
        if self is Unit.FAN:
            return Text("{worth} fan", worth=worth)
        if self is Unit.DOUBLES:
            return Text("1 double") if worth == 1 else Text("{worth} doubles", worth=worth)
        return Text("{worth} points", worth=worth)


@dataclass(frozen=True, kw_only=True)
class Row(Pattern):
    unit: Unit
    shapes: tuple[Shape, ...] = (STANDARD,)  # the shapes in which it can score
    narrow_wait: bool = False  # under `wait-fu=pure`, no other kind may have completed the hand
    variants: tuple[tuple[str, str, "Row | None"], ...] = ()

    def under(self, option: str, value: str, variant: "Row | None") -> "Row":
        """Where a house rule has that value, the variant takes its place, or nothing does."""
        return replace(self, variants=(*self.variants, (option, value, variant)))

    def only_in(self, *shapes: Shape) -> "Row":
        return replace(self, shapes=shapes)

    def instead_of(self, keys: str) -> "Row":
        return replace(self, replaces=keys)

    def in_fu(self, worth: int) -> "Row":
        return replace(self, worth=worth, unit=Unit.FU)

    def in_doubles(self, worth: int) -> "Row":
        return replace(self, worth=worth, unit=Unit.DOUBLES, limit=False)

    def in_fan(self, worth: int) -> "Row":
        return replace(self, worth=worth, unit=Unit.FAN, limit=False)


def fu(key: str, name: Text, worth: int, condition: Condition, narrow_wait: bool = False) -> Row:
    return Row(key, name, worth, condition, unit=Unit.FU, narrow_wait=narrow_wait)


def doubles(key: str, name: Text, worth: int, condition: Condition) -> Row:
    return Row(key, name, worth, condition, unit=Unit.DOUBLES)


def limit(key: str, name: Text, condition: Condition) -> Row:
    """Its worth is filled in from the house rules."""
    return Row(key, name, 0, condition, limit=True, unit=Unit.POINTS)


def has_plain_runs(hand: Reading, round_wind: bool) -> bool:
    return len(hand.runs) == 4 and not pair_fu(hand, hand.pair, round_wind)


def no_fu_hand(condition: Condition) -> Row:
    """Every game draws the line round 平和 in its own place."""
    return doubles("平和", Text("No-fu hand"), 1, condition)


@means("The winning tile is the pair's second, a run's middle, the 3 of 123 or the 7 of 789")
def one_way_wait(hand: Reading) -> bool:
    return hand.wait in ONE_WAY_WAITS


@means("Three or four triplets that were not called or completed by a discard")
def three_or_more_concealed(hand: Reading) -> bool:
    return len(hand.concealed_triplets) >= 3


@means("Four wind triplets, or three and a wind pair")
def four_winds(hand: Reading) -> bool:
    return bool(conditions.big_winds.test(hand) or conditions.small_winds.test(hand))


@means("Four wind triplets, or three and a wind pair that is not the winner's own wind")
def four_winds_with_own(hand: Reading) -> bool:
    return bool(four_winds.test(hand)) and WINDS[hand.win.seat] in hand.triplets


@means("On the first draw, before any call: one pair, and no two other tiles of a suit within 2")
def unconnected(hand: Reading) -> bool:
    return hand.shape is UNCONNECTED


SELF_DRAW = fu("自摸", Text("Self-draw"), 2, conditions.self_draw)
ONE_WAY_WAIT = fu("聽單扉", Text("One-way wait"), 2, one_way_wait, narrow_wait=True).instead_of("平和")
CONCEALED_HAND = fu("門前清", Text("Concealed hand"), 10, conditions.closed_discard_win)

DRAGON_TRIPLET = doubles("三元刻", Text("Dragon triplet"), 1, conditions.dragon_triplets)
SEAT_WIND = doubles("門風刻", Text("Seat wind"), 1, conditions.seat_wind)
ROUND_WIND = doubles("圈風刻", Text("Round wind"), 1, conditions.round_wind)
HALF_FLUSH = doubles("混一色", Text("Half flush"), 1, conditions.half_flush)
FULL_FLUSH = doubles("清一色", Text("Full flush"), 3, conditions.full_flush)
ALL_TRIPLETS = doubles("對對和", Text("All triplets"), 1, conditions.all_triplets)
KAN_REPLACEMENT = doubles("槓上開花", Text("Kan replacement"), 1, conditions.kan_replacement)
LAST_DRAW = doubles("海底撈月", Text("Last draw"), 1, conditions.last_wall_draw)
LAST_DISCARD = doubles("河底撈魚", Text("Last discard"), 1, conditions.last_discard)
ROBBED_KAN = doubles("搶槓", Text("Robbing a kan"), 1, conditions.robbed_kan)
CLOSED_SELF_DRAW = doubles("門前清自摸", Text("Concealed self-draw"), 1, conditions.closed_self_draw)
ALL_ORPHANS = doubles("混幺九", Text("Terminals and honours"), 1, conditions.all_orphans)
THREE_CONCEALED = doubles("三暗刻", Text("Three concealed triplets"), 1, three_or_more_concealed)
SMALL_DRAGONS = doubles("小三元", Text("Small dragons"), 1, conditions.small_dragons)

HEAVENLY_HAND = limit("天和", Text("Heavenly hand"), conditions.dealt_win).only_in(*ANY_BUILT_SHAPE)
EARTHLY_HAND = limit("地和", Text("Earthly hand"), conditions.first_discard_win).only_in(*ANY_BUILT_SHAPE)
BIG_DRAGONS = limit("大三元", Text("Big dragons"), conditions.big_dragons)
NINE_GATES = limit("九蓮寶燈", Text("Nine gates"), conditions.pure_nine_gates)
FOUR_WINDS = limit("四喜和", Text("Four winds"), four_winds_with_own)
SMALL_WINDS = limit("小四喜", Text("Small winds"), conditions.small_winds)
BIG_WINDS = limit("大四喜", Text("Big winds"), conditions.big_winds)
ALL_HONOURS = limit("字一色", Text("All honours"), conditions.all_honours)
ALL_TERMINALS = limit("清幺九", Text("All terminals"), conditions.all_terminals)
FOUR_CONCEALED = limit("四暗刻", Text("Four concealed triplets"), conditions.four_concealed_triplets)
FOUR_KANS = limit("四槓子", Text("Four kans"), conditions.four_kans)
ALL_GREEN = limit("綠一色", Text("All green"), conditions.all_green)
ORPHANS = limit("十三幺九", Text("Thirteen orphans"), conditions.thirteen_orphans).only_in(THIRTEEN_ORPHANS)
THIRTEEN_UNCONNECTED = limit("十三不搭", Text("Thirteen unconnected"), unconnected).only_in(UNCONNECTED)

PAIRS = Row(
    "七對子", Text("Seven pairs"), 100, conditions.seven_pairs, unit=Unit.POINTS, shapes=(SEVEN_PAIRS,)
)
HALF_EARTHLY_HAND = replace(EARTHLY_HAND, limit=False, unit=Unit.HALF_LIMIT, replaces="七對子")

EVERY_GAME = (
    SELF_DRAW,
    CONCEALED_HAND.under("concealed-discard", "double", CONCEALED_HAND.in_doubles(1)).under(
        "concealed-discard", "off", None
    ),
    FULL_FLUSH,
    PAIRS,
    HEAVENLY_HAND,
    BIG_DRAGONS,
)
# The early games pay these in fu.
LATER_DOUBLES = (ALL_TRIPLETS, KAN_REPLACEMENT, LAST_DRAW, ROBBED_KAN)


def table_of_rows(*own: Row) -> tuple[Row, ...]:
    """A game's own rows and those of every game, from the least valuable to the most."""
    return tuple(sorted((*EVERY_GAME, *own), key=lambda row: (row.limit, row.unit.value, row.worth)))
