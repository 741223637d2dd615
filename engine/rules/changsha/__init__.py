"""Changsha mahjong (长沙麻将)."""

from collections.abc import Sequence
from dataclasses import replace

from engine.options import Choice, Number, Switch
from engine.play.actions import Action
from engine.play.deal import Position
from engine.play.events import Won
from engine.play.hand import Hand
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.changsha.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY, plans
from engine.rules.changsha.patterns import (
    BIG,
    BIRDS,
    GROUPED_SHAPES,
    LOOSE_258,
    LUXURY_PAIRS,
    OPENING,
    OPENING_WINS,
    PATTERNS,
    WORDS,
    is_opening,
    named_lines,
    opening_lines,
    winning_lines,
)
from engine.rules.changsha.play import DECLARATIONS, DICE_KAN, TAKE_LAST, ChangshaHand, winning_draws
from engine.scoring import Line, Pattern, Reading, Score, Stated, Win, in_points, keep_lines, sum_of
from engine.shapes import Shape
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import EAST, SEAT_NAMES, SUITED, TWO_FIVE_EIGHT


class Changsha(RuleSet):
    id = "changsha"
    name = Text("Changsha")
    example = "456m678p34s88m (777s) +5s self-draw birds=2,6"
    tile_kinds = SUITED
    shapes = (*GROUPED_SHAPES, LOOSE_258)
    words = WORDS
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    summary = SUMMARY
    examples = EXAMPLES
    declarations = DECLARATIONS
    match_rounds = 2
    every_hand_counts = True
    has_round_wind = False
    most_dice = 4 * 4 + 16 * 2  # four birds for each seat's opening win, and sixteen dice kans
    hand_type = ChangshaHand

    bird_count = Number(Text("How many birds (扎鸟) follow a win."), 2, range(5))
    bird_effect = Choice(
        Text("Each bird that hits doubles a payment, or adds it once more."), "double", "add"
    )
    dealer_bonus = Switch(Text("The dealer pays and receives a point more for each small or big hand."), True)
    kong_tiles = Number(Text("How many tiles a dice kan turns up."), 1, (1, 2))
    birds_from = Choice(Text("The seat that a bird of 1, 5 or 9 points at."), "dealer", "winner")
    big_hand_stacking = Choice(
        Text("Each big hand after the first adds 6 points, or doubles the value."), "add", "double"
    )
    pair_258 = Switch(Text("A small hand needs a pair of 2s, 5s or 8s."), True)
    all_258_on_discard = Switch(Text("All 2-5-8 (将将胡) also counts on another player's tile."), False)
    last_tile_needs_ready = Switch(Text("Only ready hands are offered the last tile."), False)
    opening_ends_hand = Switch(
        Text("An opening win ends the hand, and its first declarer deals next."), False
    )

    @property
    def goal(self) -> Text:
        if not self.pair_258:
            return Text(
                "Make four sets and a pair, or seven pairs. Big hands, such as one suit, pay far more."
            )
        return Text(
            "Make four sets and a pair of 2s, 5s or 8s. "
            "Big hands, such as one suit, all triplets or seven pairs, take any pair."
        )

    def shapes_for(self, win: Win) -> Sequence[Shape]:
        may_be_loose = all(TWO_FIVE_EIGHT.issuperset(meld.tiles) for meld in win.melds)
        return self.shapes if may_be_loose else GROUPED_SHAPES

    def worth_in_words(self, pattern: Pattern) -> Text:
        return Text("12, 18 or 24") if pattern == LUXURY_PAIRS else super().worth_in_words(pattern)

    def plans(self, view: View) -> Sequence[Plan]:
        assert view.viewer is not None
        return list(plans(self.pair_258, view.seats[view.viewer].melds))

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        assert view.viewer is not None
        mine = view.seats[view.viewer]
        if TAKE_LAST in legal and winning_draws(self, mine.standing, mine.melds):
            return TAKE_LAST
        return next((action for action in legal if action.verb == DICE_KAN), planned)

    def needs_shape(self, win: Win) -> bool:
        return not win[OPENING]

    def impossibility(self, win: Win) -> Text | None:
        is_as_dealt = not win.melds and len(win.held) == 13 and (win.tile is not None) == (win.seat == EAST)
        if win[OPENING] and win.tiles and not is_as_dealt:
            return Text("opening takes the dealt tiles alone: 13 of them, or 14 with seat=E")
        return None

    def score(self, win: Win) -> Score | Text:
        if not win[OPENING]:
            return super().score(win)
        lines = opening_lines(win)
        return self.price(win, lines) if lines else Text("these tiles hold no opening win")

    def counts_258(self, win: Win) -> bool:
        return win.self_draw or self.all_258_on_discard

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        scored = [(winning_lines(each, self.counts_258(win), self.pair_258), each) for each in found]
        if scores := [self.price(win, lines, reading) for lines, reading in scored if lines]:
            return max(scores, key=lambda score: score.value)
        if found[0].shape is LOOSE_258:
            return Text("loose 2s, 5s and 8s win only by self-draw")
        return Text("a small hand needs a pair of 2s, 5s or 8s")

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if not self.is_possible(win, value):
            raise Refusal(
                Text(
                    "no win is worth {value}: a small hand is 1, big hands 6, 12 and up, "
                    "and opening wins 1 to 4 with the word opening",
                    value=value,
                )
            )
        return self.price_of_value(win, value)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        met = NAMING.met(self.patterns, win, stated)
        openings = [pattern in OPENING_WINS for pattern, _ in met]
        if all(openings):
            return self.price(replace(win, words={**win.words, OPENING: True}), keep_lines(met)[0])
        if any(openings) or win[OPENING]:
            raise Refusal(Text("opening wins are paid apart from the hand's win, so give one or the other"))
        lines = named_lines(dict(met), self.counts_258(win))
        return self.price(win, lines) if lines else Text("将将胡 wins only by self-draw")

    def next_position(self, hand: Hand) -> Position:
        position, wins = super().next_position(hand), hand.happened(Won)
        # Only a scorepad lists an opening win as a win, and the same hand then goes on.
        if wins and all(map(is_opening, wins)) and not self.opening_ends_hand:
            return replace(hand.position, scores=position.scores)
        return position

    def price(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score:
        value = sum_of(lines)
        if value >= BIG and self.big_hand_stacking == "double":
            value = BIG << value // BIG - 1
        return replace(self.price_of_value(win, value), lines=lines, reading=reading)

    def is_possible(self, win: Win, value: int) -> bool:
        if win[OPENING]:
            return 1 <= value <= len(OPENING_WINS)
        units, rest = divmod(value, BIG)
        return value == 1 or (
            units > 0 and not rest and (self.big_hand_stacking == "add" or units.bit_count() == 1)
        )

    def price_of_value(self, win: Win, value: int) -> Score:
        units = value // BIG or value
        first = EAST if self.birds_from == "dealer" else win.seat
        perches = [(first + rank - 1) % self.seat_count for rank in win[BIRDS]]
        payers = self.seats_after(win.seat) if win.source is None or win[OPENING] else [win.source]
        bonus = units if self.dealer_bonus else 0
        owed = {}
        for payer in payers:
            hits = perches.count(win.seat) + perches.count(payer)
            times = 1 << hits if self.bird_effect == "double" else 1 + hits
            owed[payer] = (value + bonus * (EAST in (payer, win.seat))) * times

        notes = []
        if bonus and EAST in (win.seat, *payers):
            notes.append(Text("A payment to or from the dealer is {bonus} more, before birds.", bonus=bonus))
        if perches:
            notes.append(Text("The birds point at {seats}.", seats=[SEAT_NAMES[seat] for seat in perches]))
        return Score(value, in_points(value), [], self.paid_to(win.seat, owed), notes=notes)
