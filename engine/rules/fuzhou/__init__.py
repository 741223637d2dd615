"""Fuzhou mahjong (福州麻将)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from engine.notation import Word, Words, flag
from engine.options import Choice, Number, Switch
from engine.play.actions import DISCARD, PASS, WIN, Action, Answers, Flow, Offer
from engine.play.events import Announced, Discarded, SetAside, Turned
from engine.play.hand import Hand
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.fuzhou.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY
from engine.scoring import (
    Line,
    Pattern,
    Reading,
    Score,
    Stated,
    Wait,
    Win,
    conditions,
    find_lines,
    in_points,
    keep_lines,
    means,
    sum_of,
)
from engine.scoring.words import COMMON_WORDS, FIRST_TURN, STREAK
from engine.shapes import STANDARD, Counts, Shape, Split
from engine.shapes.shape import Kinds
from engine.shapes.wild import WildSets
from engine.strategy.plan import Plan
from engine.strategy.tactics import Prize, Tactics
from engine.text import Refusal, Text
from engine.tiles import BY_CODE, CODES, EAST, FLOWERS, HONOURS, SUITED, Seat, Tile

# Notation and patterns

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


# Play: the gold, and the wins that come with it


@dataclass(frozen=True)
class FlowerTurned(SetAside):
    """A flower that comes up in place of the gold goes to a seat without passing through its hand."""

    left: int

    def apply(self, view: View) -> None:
        view.seats[self.seat].flowers.append(self.tile)
        view.left = self.left


class FuzhouHand(Hand):
    rules: "Fuzhou"
    dead_tiles = 18  # the turned gold is one of them
    draw_keeps_deal = True
    bans_passed_wins = True
    bans_end_with = Discarded
    gold_offered = False

    @property
    def gold(self) -> Tile | None:
        return self.full_view.wild

    @cached_property
    def shapes(self) -> Sequence[Shape]:
        return (shape_with(self.gold),)

    # The opening

    def before_play(self) -> Flow[None]:
        self.turn_gold()
        # The dealer's own three golds are dealt with on the first turn.
        holders = list(filter(self.has_three_golds, self.rules.seats_after(EAST)))
        if self.rules.extra_hands:
            question = Text("Win with your three golds now, or pass and keep them?")
            holders = yield from self.ask_who_wins(holders, Text("Checking for three golds"), question)
        if holders:
            self.declare_wins(holders, None)

    def turn_gold(self) -> None:
        while (tile := self.wall.replacement(EAST)) in self.rules.flower_kinds:
            self.emit(FlowerTurned(EAST, tile, self.wall.left))
        self.wall.apart.append(tile)
        self.wall.dead -= 1
        self.emit(Turned(Text("Gold"), tile, wild=True))

    def hear_claims(self, offer: Offer) -> Flow[Answers]:
        if not self.gold_offered:  # the first tile that anyone could claim is the dealer's first discard
            self.gold_offered = True
            yield from self.offer_gold()
        return (yield from super().hear_claims(offer))

    def offer_gold(self) -> Flow[None]:
        wins = {seat: self.win_with_gold(seat) for seat in (*self.rules.seats_after(EAST), EAST)}
        able = [seat for seat, win in wins.items() if isinstance(self.rules.score(win), Score)]
        question = Text("The turned gold completes your hand. Rob it and win?")
        if robbers := (yield from self.ask_who_wins(able, Text("The gold may be robbed"), question)):
            self.emit(Announced(Text("robbed the gold"), robbers[0]))
            self.win([wins[robbers[0]]])

    def win_with_gold(self, seat: Seat) -> Win:
        win = self.win_for(seat, None)
        return replace(win, tile=self.gold, words={**win.words, ROBBED_GOLD: True})

    def ask_who_wins(self, seats: Sequence[Seat], stage: Text, question: Text) -> Flow[list[Seat]]:
        answers = yield from self.ask_together(
            dict.fromkeys(seats, (WIN, PASS)), stage, question, secret=True
        )
        return [seat for seat in seats if answers[seat] == WIN]

    # Turns and claims

    def has_three_golds(self, seat: Seat) -> bool:
        return sum(tile == self.gold for tile in self.seats[seat].standing) == 3

    def ask(self, seat: Seat, legal: Sequence[Action], question: Text | None = None) -> Flow[Action]:
        if self.has_three_golds(seat) and not self.rules.extra_hands:
            return WIN
        return (yield from super().ask(seat, legal, question))

    def possible(self, seat: Seat, offer: Offer | None) -> list[Action]:
        moves = super().possible(seat, offer)
        return [WIN, *moves] if not offer and WIN not in moves and self.has_three_golds(seat) else moves

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action != WIN and action.verb != DISCARD:
            if self.gold in action.tiles or (offer and offer.tile == self.gold):
                return Text("a gold cannot be part of a chi, pon or kan")
            if not self.seats[EAST].river:
                return Text("there is no kan before the dealer's first discard")
        return super().objection(seat, action, offer)

    def priority(self, seat: Seat, action: Action, offer: Offer) -> int:
        score = self.rules.score(self.win_for(seat, offer)) if action == WIN else None
        # Three golds that make a set could always make the pair instead.
        has_gold_pair = isinstance(score, Score) and any(
            line.key in (GOLD_PAIR.key, GOLD_TRIPLET.key) for line in score.lines
        )
        return super().priority(seat, action, offer) + has_gold_pair

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        keeping_gold = [action for action in legal if self.gold not in action.tiles]
        return super().fallback(seat, keeping_gold or legal, offer)

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        discarded = any(discard.tile == self.gold for discard in self.seats[seat].river)
        return super().circumstances(seat, offer) | {GOLD: self.gold, GOLD_DISCARDED: discarded}


# For computer players

USUAL_WIN = 30
GOLD_PAIR_WORTH = 5  # usual wins


@dataclass(frozen=True, slots=True)
class SetsBesideGolds(Shape):
    """No hand holds an honour, so a pair of those can stand in for the golds."""

    gold: Tile

    def _plain(self, counts: Counts) -> bytearray:
        row = bytearray(counts)
        row[self.gold], row[HONOURS.start] = 0, 2
        return row

    def splits(self, counts: Counts) -> list[Split]:
        return STANDARD.splits(counts)

    def missing(self, counts: Counts, sets: int) -> int:
        return STANDARD.missing(self._plain(counts), sets)

    def helpful(self, counts: Counts, sets: int) -> tuple[int, Kinds]:
        return STANDARD.helpful(self._plain(counts), sets)

    def spare(self, counts: Counts, sets: int) -> Kinds:
        return STANDARD.spare(self._plain(counts), sets) & ~(1 << HONOURS.start)


class FuzhouTactics(Tactics):
    rules: "Fuzhou"
    greed = 0.9

    def finer_plans(self) -> Sequence[Plan]:
        if (gold := self.view.wild) is None or self.mine.standing.count(gold) != 2:
            return ()
        name = Text("five sets, with your two golds as the pair")
        return [Plan(SetsBesideGolds(gold), frozenset(SUITED), worth=GOLD_PAIR_WORTH, name=name)]

    @cached_property
    def words(self) -> Words:
        gold = self.view.wild
        return {GOLD: gold, GOLD_DISCARDED: any(discard.tile == gold for discard in self.mine.river)}

    @cached_property
    def bonuses(self) -> Mapping[Tile, float]:
        return {} if self.view.wild is None else {self.view.wild: 1.3}

    def prize(self, win: Win) -> Prize:
        """Some tiles win only if drawn, and a self-draw doubles the flowers alone, so both are scored."""
        usual = USUAL_WIN * (self.rules.base or 1)
        return Prize(*[(self.gain(each) / usual) ** self.greed for each in (win, replace(win, source=None))])


# The rule set

GOLD_WAS_DISCARDED = Text("after discarding a gold, only a self-draw can win")


class Fuzhou(RuleSet):
    id = "fuzhou"
    name = Text("Fuzhou")
    example = "1234569m23479p4588s 5z2f +6s gold=9m"
    goal = Text("Make five sets and a pair. The gold, marked with a star, stands for any tile in your hand.")
    summary = SUMMARY
    examples = EXAMPLES
    match_rounds = 1
    has_round_wind = False
    hand_type = FuzhouHand
    tactics_type = FuzhouTactics
    hand_size = 16
    bonus_tiles = FLOWERS
    flower_kinds = range(HONOURS.start, FLOWERS.stop)
    words = (*COMMON_WORDS, GOLD, ROBBED_GOLD, GOLD_DISCARDED)
    declared_patterns = (*COUNTED_AS_FLOWERS, *SPECIAL_HANDS, BARE_BONUS)
    nicknames = NICKNAMES

    discard_pays = Choice(
        Text("Who pays for a win on a discard: all three, or the discarder alone, once or twice over."),
        *("all", "discarder", "discarder-double"),
    )
    gold_flowers = Switch(Text("Each gold counts as a flower."), False)
    extra_hands = Switch(
        Text("Gold triplet (金龙) and one flower (一张花) score, and three golds may be kept."), False
    )
    base = Number(Text("Every payment is multiplied by this."), 1, range(1001))
    idle_gold_self_draw = Switch(Text("Another player's tile cannot win by pairing with a gold."), True)

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        return self.amended({"金": self.gold_flowers, "金龙": self.extra_hands, "一张花": self.extra_hands})

    def plans(self, view: View) -> Sequence[Plan]:
        return [Plan(shape_with(view.wild), frozenset(SUITED), name=Text("five sets and a pair"))]

    def wild_tile(self, win: Win) -> Tile | None:
        return win[GOLD]

    def shapes_for(self, win: Win) -> Sequence[Shape]:
        return (shape_with(win[GOLD]),)

    def impossibility(self, win: Win) -> Text | None:
        if any(meld.kind in HONOURS for meld in win.melds):
            return Text("honours are flowers here, and make no sets; write them without brackets")
        if win[ROBBED_GOLD] and win.tiles and (win.tile is None or win.tile != win[GOLD]):
            return Text("robbed-gold needs the gold as the winning tile, such as +5m gold=5m")
        if (gold := win[GOLD]) is not None and golds_held(win) > 3:
            return Text("four copies of {code}, but one of them is the turned gold", code=CODES[gold])
        return None

    def score(self, win: Win) -> Score | Text:
        if any(win[GOLD] in meld.tiles for meld in win.melds):
            return Text("a gold cannot be part of a chi, pon or kan")
        if _giver(win) is not None and win.tile is not None and win.tile == win[GOLD]:
            return Text("nobody can claim a gold")
        if _is_barred_by_a_discarded_gold(win) and win[ROBBED_GOLD]:
            return GOLD_WAS_DISCARDED
        outcome = super().score(win)
        if isinstance(outcome, Text) and wins_by_three_golds(win):
            ungrouped = Reading(win, shape_with(win[GOLD]), Split(), Wait.SINGLE, win.standing[-1])
            return self.score_reading(ungrouped)
        return outcome

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        if _is_barred_by_a_discarded_gold(win):
            return GOLD_WAS_DISCARDED
        needs_more = _giver(win) is not None and self.idle_gold_self_draw
        if needs_more and not (found := [r for r in found if not _pairs_with_a_gold(r)]):
            return Text("a tile that only pairs with a gold has to be self-drawn")
        # No other pattern asks how the tiles are grouped, so one reading of each sort is enough.
        sorts: dict[tuple[int, int], Reading] = {}
        for reading in found:
            sorts.setdefault((gold_pair.test(reading), gold_triplet.test(reading)), reading)
        return max(map(self.score_reading, sorts.values()), key=lambda score: score.value)

    def score_reading(self, reading: Reading) -> Score:
        return self.score_lines(reading.win, find_lines(self.patterns, reading)[0], reading)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        met = dict(NAMING.met(self.patterns, win, stated))
        if ROBBING in met and not win.self_draw:
            win = replace(win, words={**win.words, ROBBED_GOLD: True})
        if _is_barred_by_a_discarded_gold(win):
            return GOLD_WAS_DISCARDED
        if {p: met[p] for p in COUNTED_AS_FLOWERS if p in met and p is not GOLDS} == {FLOWER: 1}:
            met[ONE_FLOWER] = 1
        return self.score_lines(win, keep_lines([(p, met[p]) for p in self.patterns if p in met])[0])

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if _is_barred_by_a_discarded_gold(win):
            return GOLD_WAS_DISCARDED
        if not value:
            raise Refusal(Text("no win is worth 0: with no flower and no kan it is 平胡, for 30"))
        # Flowers alone hardly ever reach the worth of a special hand.
        is_special = value >= min(p.worth for p in SPECIAL_HANDS if p in self.patterns)
        return self._price(win, value, _times(win, is_special))

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score:
        flowers, special = _among(lines, COUNTED_AS_FLOWERS), _among(lines, SPECIAL_HANDS)[:1]
        if special and special[0].key != BARE_HAND.key:
            special += _among(lines, [BARE_BONUS])
        times = _times(win, bool(special))
        value = times * sum_of(flowers) + sum_of(special)
        score = self._price(win, value, times)
        notes = [Text("Flowers and kans count twice.")] if flowers and times == 2 else []
        return replace(score, lines=flowers + special, reading=reading, notes=[*notes, *score.notes])

    def _price(self, win: Win, value: int, times: int) -> Score:
        streak = times * win[STREAK]
        owed = {
            seat: share * self.base * (value + streak * (EAST in (seat, win.seat)))
            for seat, share in self._shares(win).items()
        }
        notes = []
        if streak and (win.seat == EAST or EAST in owed):
            notes.append(Text("The dealer's streak adds {points} to a share.", points=self.base * streak))
        return Score(value, in_points(value), [], self.paid_to(win.seat, owed), notes=notes)

    def _shares(self, win: Win) -> dict[Seat, int]:
        if (giver := _giver(win)) is None or self.discard_pays == "all":
            return dict.fromkeys(self.seats_after(win.seat), 1)
        return {giver: 2 if self.discard_pays == "discarder-double" else 1}


def _among(lines: Sequence[Line], patterns: Sequence[Pattern]) -> list[Line]:
    return [line for line in lines if any(line.key == pattern.key for pattern in patterns)]


def _times(win: Win, is_special: bool) -> int:
    """How often the flowers and the streak count."""
    return 2 if is_special or _giver(win) is None else 1


def _is_barred_by_a_discarded_gold(win: Win) -> bool:
    """It leaves only a win by a draw, and the turned gold is not drawn."""
    return win[GOLD_DISCARDED] and (_giver(win) is not None or win[ROBBED_GOLD])


def _giver(win: Win) -> Seat | None:
    return None if win[ROBBED_GOLD] else win.source


def _pairs_with_a_gold(reading: Reading) -> bool:
    return reading.wait is Wait.PAIR and (reading.pair, reading.win[GOLD]) in reading.split.faces
