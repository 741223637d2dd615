"""Where Fuzhou play differs: the gold, the wins that come with it, and how computers use it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from engine.notation import Words
from engine.play.actions import DISCARD, PASS, WIN, Action, Answers, Flow, Offer
from engine.play.events import Announced, Discarded, SetAside, Turned
from engine.play.hand import Hand
from engine.play.view import View
from engine.rules.fuzhou.patterns import (
    GOLD,
    GOLD_DISCARDED,
    GOLD_PAIR,
    GOLD_TRIPLET,
    ROBBED_GOLD,
    shape_with,
)
from engine.scoring import (
    Score,
    Scorer,
    Win,
)
from engine.shapes import STANDARD, Counts, Shape, Split
from engine.shapes.shape import Kinds
from engine.strategy.plan import Plan
from engine.strategy.tactics import Prize, Tactics
from engine.text import Text
from engine.tiles import EAST, HONOURS, SUITED, Seat, Tile


@dataclass(frozen=True)
class FlowerTurned(SetAside):
    """A flower that comes up in place of the gold goes to a seat without passing through its hand."""

    left: int

    def apply(self, view: View) -> None:
        view.seats[self.seat].flowers.append(self.tile)
        view.left = self.left


class House(Scorer, Protocol):
    """As much of the rule set as play reads."""

    base: int
    extra_hands: bool


class FuzhouHand(Hand):
    rules: House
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
    rules: House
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
