"""Where Fuzhou play differs from the common flow: the gold, and the wins that come with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.notation import Word
from engine.play.actions import DISCARD, PASS, WIN, Action, Answers, Flow, Offer
from engine.play.deal import Wall
from engine.play.events import Announced, Discarded, SetAside, Turned
from engine.play.hand import Hand
from engine.play.view import View
from engine.rules.fuzhou.scoring import (
    GOLD,
    GOLD_DISCARDED,
    GOLD_PAIR,
    GOLD_TRIPLET,
    ROBBED_GOLD,
    FuzhouScoring,
    shape_with,
)
from engine.scoring import Score, Win
from engine.shapes import Shape
from engine.text import Text
from engine.tiles import EAST, Seat, Tile, Tiles

NEVER_PLAYED = 18  # the turned gold is one of them


@dataclass(frozen=True)
class FlowerTurned(SetAside):
    """A flower that comes up in place of the gold goes to a seat without passing through its hand."""

    left: int

    def apply(self, view: View) -> None:
        view.seats[self.seat].flowers.append(self.tile)
        view.left = self.left


class FuzhouHand(Hand):
    rules: FuzhouScoring
    bans_end_with = Discarded
    gold_offered = False

    @property
    def gold(self) -> Tile | None:
        return self.full_view.wild

    @property
    def shapes(self) -> Sequence[Shape]:
        return (shape_with(self.gold),)

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, dead=NEVER_PLAYED)

    def dealer_stays(self) -> bool:
        return EAST in self.winners or not self.winners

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

    def bars(self, passed: Win, win: Win) -> bool:
        return passed.tile == win.tile

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        keeping_gold = [action for action in legal if self.gold not in action.tiles]
        return super().fallback(seat, keeping_gold or legal, offer)

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        discarded = any(discard.tile == self.gold for discard in self.seats[seat].river)
        return super().circumstances(seat, offer) | {GOLD: self.gold, GOLD_DISCARDED: discarded}
