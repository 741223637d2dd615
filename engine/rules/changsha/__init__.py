"""Changsha mahjong (长沙麻将)."""

from collections.abc import Sequence
from dataclasses import replace

from engine.play.actions import Action
from engine.play.deal import Deal, Position
from engine.play.events import Won
from engine.play.hand import Hand
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.changsha.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY, plans
from engine.rules.changsha.play import (
    DECLARE_OPENING,
    DICE_KAN,
    OFFER,
    TAKE_LAST,
    ChangshaHand,
    winning_draws,
)
from engine.rules.changsha.scoring import (
    BIRDS,
    BY_CIRCUMSTANCE,
    BY_SHAPE,
    GROUPED_SHAPES,
    KAN_WINS,
    LOOSE_258,
    LUXURY_PAIRS,
    OPENING,
    OPENING_WINS,
    PLAIN_KAN,
    SMALL_HAND,
    ChangshaHouse,
    is_opening,
    is_possible,
    named_lines,
    opening_lines,
    price,
    price_of_value,
    winning_lines,
)
from engine.scoring import Pattern, Reading, Score, Stated, Win, keep_lines
from engine.scoring.words import COMMON_WORDS
from engine.shapes import Shape
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import EAST, SUITED, TWO_FIVE_EIGHT, Tiles


class Changsha(ChangshaHouse, RuleSet):
    id = "changsha"
    name = Text("Changsha")
    example = "456m678p34s88m (777s) +5s self-draw birds=2,6"
    words = (*COMMON_WORDS, OPENING, BIRDS, PLAIN_KAN, KAN_WINS)
    declared_patterns = (*OPENING_WINS, SMALL_HAND, *BY_SHAPE, *BY_CIRCUMSTANCE)
    nicknames = NICKNAMES
    summary = SUMMARY
    examples = EXAMPLES
    declarations = (DECLARE_OPENING.verb, DICE_KAN, OFFER, TAKE_LAST.verb)
    match_rounds = 2
    every_hand_counts = True
    has_round_wind = False
    most_dice = 4 * 4 + 16 * 2  # four birds for each seat's opening win, and sixteen dice kans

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

    @property
    def tile_set(self) -> Tiles:
        return (*SUITED,) * 4

    @property
    def shapes(self) -> Sequence[Shape]:
        return (*GROUPED_SHAPES, LOOSE_258)

    def shapes_for(self, win: Win) -> Sequence[Shape]:
        may_be_loose = all(TWO_FIVE_EIGHT.issuperset(meld.tiles) for meld in win.melds)
        return self.shapes if may_be_loose else GROUPED_SHAPES

    def worth_in_words(self, pattern: Pattern) -> Text:
        return Text("12, 18 or 24") if pattern == LUXURY_PAIRS else super().worth_in_words(pattern)

    def hand(self, deal: Deal) -> ChangshaHand:
        return ChangshaHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        assert view.viewer is not None
        return list(plans(self, view.seats[view.viewer].melds))

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        assert view.viewer is not None
        mine = view.seats[view.viewer]
        if TAKE_LAST in legal and winning_draws(self, mine.standing, mine.melds):
            return TAKE_LAST
        return next((action for action in legal if action.verb == DICE_KAN), planned)

    def needs_shape(self, win: Win) -> bool:
        return not win[OPENING]

    def impossibility(self, win: Win) -> Text | None:
        if (
            win[OPENING]
            and win.tiles
            and (win.melds or len(win.held) != 13 or len(win.standing) != 13 + (win.seat == EAST))
        ):
            return Text("opening takes the dealt tiles alone: 13 of them, or 14 with seat=E")
        return None

    def score(self, win: Win) -> Score | Text:
        if not win[OPENING]:
            return super().score(win)
        lines = opening_lines(win)
        return price(self, win, lines) if lines else Text("these tiles hold no opening win")

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        scores = [price(self, win, lines, each) for each in found if (lines := winning_lines(self, each))]
        if scores:
            return max(scores, key=lambda score: score.value)
        if found[0].shape is LOOSE_258:
            return Text("loose 2s, 5s and 8s win only by self-draw")
        return Text("a small hand needs a pair of 2s, 5s or 8s")

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if not is_possible(self, win, value):
            raise Refusal(
                Text(
                    "no win is worth {value}: a small hand is 1, big hands 6, 12 and up, "
                    "and opening wins 1 to 4 with the word opening",
                    value=value,
                )
            )
        return price_of_value(self, win, value)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        met = NAMING.met(self.patterns, win, stated)
        openings = [pattern in OPENING_WINS for pattern, _ in met]
        if all(openings):
            return price(self, replace(win, words={**win.words, OPENING: True}), keep_lines(met)[0])
        if any(openings) or win[OPENING]:
            raise Refusal(Text("opening wins are paid apart from the hand's win, so give one or the other"))
        lines = named_lines(self, win, dict(met))
        return price(self, win, lines) if lines else Text("将将胡 wins only by self-draw")

    def next_position(self, hand: Hand) -> Position:
        position, wins = super().next_position(hand), hand.happened(Won)
        # Only a scorepad lists an opening win as a win, and the same hand then goes on.
        if wins and all(map(is_opening, wins)) and not self.opening_ends_hand:
            return replace(hand.position, scores=position.scores)
        return position
