"""Late Chinese classical (中國古典), and its Shanghai form: flowers, the original call, many limit hands."""

from collections.abc import Sequence
from itertools import takewhile

from engine.notation import Words, read_tiles
from engine.options import Switch
from engine.play.actions import DISCARD, Action, Flow, Offer, Verb
from engine.play.events import Discarded, Marked, Melded
from engine.play.hand import Turn
from engine.rules.classical import FuGame, guide, rows
from engine.rules.classical.guide import FU_EXAMPLES
from engine.rules.classical.play import FuHand
from engine.rules.classical.rows import (
    ANY_BUILT_SHAPE,
    KAN_ON_KAN,
    LATER_DOUBLES,
    ORIGINAL_CALL,
    doubles,
    fu,
    has_plain_runs,
    limit,
    no_fu_hand,
    table_of_rows,
)
from engine.scoring import Reading, Wait, conditions, means
from engine.scoring.conditions.examples import examples_for
from engine.scoring.conditions.whole_hands import NINE_GATES
from engine.scoring.words import STREAK
from engine.text import Text
from engine.tiles import BY_CODE, EAST, FLOWERS, ORPHANS, WINDS, Seat, Tile, Tiles, count_kinds


@means("Four runs and a pair worth no fu")
def plain_runs(hand: Reading) -> bool:
    return has_plain_runs(hand, round_wind=True)


@means("The winning tile completes the pair; twice for a 1, a 9 or an honour")
def fishing_the_eyes(hand: Reading) -> int:
    return (hand.wait is Wait.PAIR) * (1 + (hand.pair in ORPHANS))


@means("Declared ready with the first discard")
def original_call(hand: Reading) -> bool:
    return hand.win[ORIGINAL_CALL]


@means("Both flowers of one's seat")
def own_flowers(hand: Reading) -> bool:
    return conditions.own_flowers.test(hand) == 2


@means("One suit and no honours, with nothing called, and self-drawn")
def concealed_full_flush(hand: Reading) -> bool:
    return bool(conditions.full_flush.test(hand) and conditions.closed_self_draw.test(hand))


@means("1112345678999 of a suit and its 2, 5 or 8, with no kan")
def wriggling_snake(hand: Reading) -> bool:
    if hand.kans or not conditions.full_flush.test(hand):
        return False
    counts = count_kinds(hand.win.tiles)[min(hand.suits) * 9 :][:9]
    spare = [rank for rank, count in enumerate(counts, start=1) if count != NINE_GATES[rank - 1]]
    return spare in ([2], [5], [8])


@means("The last draw or the last discard, and it is the 1 of dots")
def moon_from_the_sea(hand: Reading) -> bool:
    is_last = conditions.last_wall_draw.test(hand) or conditions.last_discard.test(hand)
    return bool(is_last) and hand.win.tile == BY_CODE["1p"]


@means("Self-draw of a kan's replacement, and it is the 5 of dots")
def plum_blossom(hand: Reading) -> bool:
    return bool(conditions.kan_replacement.test(hand)) and hand.win.tile == BY_CODE["5p"]


@means("Robbing a kan of the 2 of bamboo")
def carrying_pole(hand: Reading) -> bool:
    return bool(conditions.robbed_kan.test(hand)) and hand.win.tile == BY_CODE["2s"]


@means("Self-draw of a kan's replacement, after two kans or more in one turn")
def kan_on_kan(hand: Reading) -> bool:
    return bool(conditions.kan_replacement.test(hand)) and hand.win[KAN_ON_KAN]


@means("The dealer's thirteenth win running; drawn hands do not break the run")
def thirteenth_win(hand: Reading) -> bool:
    return hand.win.seat == EAST and hand.win[STREAK] >= 12


_WIN_OR_LOSE = (
    *(rows.DRAGON_TRIPLET, rows.SEAT_WIND, rows.ROUND_WIND),
    *(rows.THREE_CONCEALED, rows.SMALL_DRAGONS, rows.SMALL_WINDS.in_doubles(1)),
    doubles("正花正季", Text("Own flower and season"), 1, own_flowers).under("flowers", "off", None),
    doubles("一台花", Text("Bouquet"), 1, conditions.flower_series).under("flowers", "off", None),
)
LOSER_ROWS = (*_WIN_OR_LOSE, rows.BIG_DRAGONS.in_doubles(2), rows.BIG_WINDS.in_doubles(2))
LATE_ROWS = (
    rows.ONE_WAY_WAIT.under("pinghu-any-wait", "on", rows.ONE_WAY_WAIT.instead_of("")),
    fu("釣眼", Text("Fishing the eyes"), 2, fishing_the_eyes).under("eyes-fu", "off", None),
    *_WIN_OR_LOSE,
    *LATER_DOUBLES,
    no_fu_hand(plain_runs),
    *(rows.HALF_FLUSH, rows.CLOSED_SELF_DRAW, rows.LAST_DISCARD, rows.ALL_ORPHANS),
    doubles("起叫", Text("Original call"), 1, original_call),
    *(rows.EARTHLY_HAND, rows.BIG_WINDS, rows.ALL_HONOURS, rows.ALL_TERMINALS),
    *(rows.FOUR_CONCEALED, rows.FOUR_KANS, rows.ORPHANS, rows.ALL_GREEN),
    rows.NINE_GATES.instead_of("長蛇"),
    limit("門清清一色", Text("Concealed full flush"), concealed_full_flush),
    limit("長蛇", Text("Wriggling snake"), wriggling_snake),
    limit("一筒撈月", Text("Moon from the sea"), moon_from_the_sea),
    limit("五筒開花", Text("Plum blossom"), plum_blossom),
    limit("二索搶槓", Text("Carrying pole"), carrying_pole),
    limit("槓上槓", Text("Kan on kan"), kan_on_kan),
    limit("十三連莊", Text("Thirteenth win"), thirteenth_win).only_in(*ANY_BUILT_SHAPE),
)

CALL = Verb("ready", Text("Original call"), Text("Calling now adds to a win, but fixes your hand."))


class ClassicalHand(FuHand):
    def possible_on_turn(self, seat: Seat) -> list[Action]:
        moves, mine = super().possible_on_turn(seat), self.seats[seat]
        if mine.river or not all(meld.concealed for meld in mine.melds):
            return moves
        discards = [move.tiles for move in moves if move.verb == DISCARD]
        return [*moves, *(Action(CALL, tiles) for tiles in discards if self.waits_without(seat, tiles))]

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if action.verb != CALL:
            return super().act(seat, action)
        self.emit(Marked(seat, CALL.key, CALL.label))
        self.locks[seat] = Text("after an original call your hand cannot change")
        return self.discard(Discarded(seat, action.tiles[0], sideways=True))

    def locked_hand_may_kan(self, seat: Seat, kan: Action, offer: Offer | None) -> bool:
        return False

    def other_choices(self, seat: Seat) -> list[Tile]:
        was_locked = seat in self.locks and not self.seats[seat].river[-1].sideways
        return [] if was_locked else super().other_choices(seat)

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        # Not `kans_running`, as a flower between two kans does not part them.
        turn = takewhile(lambda event: not isinstance(event, Discarded), reversed(self.full_view.events))
        return super().circumstances(seat, offer) | {
            ORIGINAL_CALL: seat in self.locks,
            KAN_ON_KAN: not offer and sum(isinstance(event, Melded) for event in turn) >= 2,
        }


class Classical(FuGame):
    id = "classical"
    name = Text("Chinese classical")
    example = "777m23s55s (111p) (333z) +4s seat=W"
    summary = (
        Text("A win starts with 20 fu, and each flower adds 4. Rare hands are worth the limit outright."),
        guide.FU,
        guide.DOUBLES,
        Text("Ready with your first discard? An original call locks your hand, for a double."),
        guide.ALL_PAY,
        guide.LOSERS_SETTLE,
        guide.LIABILITY,
    )
    declarations = eager = (*FuGame.declarations, CALL)
    hand_type = ClassicalHand

    limit = FuGame.limit.by_default("1000")
    draw_keeps_deal = FuGame.draw_keeps_deal.by_default("on")
    flowers = Switch(Text("Play with the eight flowers, at 4 fu each."), True)
    pinghu_any_wait = Switch(Text("A one-way wait does not spoil a no-fu hand (平和)."), False)
    eyes_fu = Switch(Text("Winning on the pair is 2 fu more, or 4 for 1s, 9s and honours (釣眼)."), False)
    common_options = ("flowers", *FuGame.common_options)

    declared_patterns = table_of_rows(*LATE_ROWS)
    loser_patterns = LOSER_ROWS
    examples = examples_for(declared_patterns, FU_EXAMPLES)

    @property
    def bonus_tiles(self) -> Sequence[Tile]:
        return FLOWERS if self.flowers else ()


# Shanghai classical (古典上海): the same game, with the few local touches that are recorded

_FLOWER_BIRD_MOON, _FLOWER_SNOW_MOON = read_tiles("15p1s"), read_tiles("15p5z")


def _with_a_valued_wind(hand: Reading, tiles: Tiles) -> bool:
    winds = WINDS[hand.win.seat], WINDS[hand.win.round]
    return any(hand.triplets == sorted([*tiles, wind]) for wind in winds)


@means("Triplets of the 5 and 1 of dots, the 1 of bamboo, and the seat's or the round's wind")
def flower_bird_wind_moon(hand: Reading) -> bool:
    return _with_a_valued_wind(hand, _FLOWER_BIRD_MOON)


@means("Triplets of the 5 and 1 of dots, the white dragon, and the seat's or the round's wind")
def wind_flower_snow_moon(hand: Reading) -> bool:
    return _with_a_valued_wind(hand, _FLOWER_SNOW_MOON)


class ShanghaiClassical(FuGame):
    id = "shanghai-classical"
    name = Text("Shanghai classical")
    example = "1133m5577p2288s1z +1z"
    caveat = Text(
        "A reconstruction: this game's details are lost, so it is Chinese classical "
        "with the few Shanghai patterns whose names survive."
    )
    summary = (
        Text("This is Chinese classical with a limit of 500, where seven different pairs win 100 points."),
        Text("A win starts with 20 fu, and each flower adds 4. Rare hands are worth the limit outright."),
        guide.FU,
        guide.DOUBLES,
        guide.ALL_PAY,
        guide.LOSERS_SETTLE,
    )
    declarations = eager = Classical.declarations
    hand_type = ClassicalHand

    limit = Classical.limit.by_default("500")
    seven_pairs = Classical.seven_pairs.by_default("on")
    draw_keeps_deal, flowers = Classical.draw_keeps_deal, Classical.flowers
    pinghu_any_wait, eyes_fu = Classical.pinghu_any_wait, Classical.eyes_fu
    common_options = Classical.common_options

    declared_patterns = table_of_rows(
        *LATE_ROWS,
        rows.limit("花鳥風月", Text("Flower, bird, wind, moon"), flower_bird_wind_moon),
        rows.limit("風花雪月", Text("Wind, flower, snow, moon"), wind_flower_snow_moon),
    )
    loser_patterns = LOSER_ROWS
    examples = examples_for(declared_patterns, FU_EXAMPLES)

    @property
    def bonus_tiles(self) -> Sequence[Tile]:
        return FLOWERS if self.flowers else ()
