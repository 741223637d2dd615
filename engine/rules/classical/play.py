"""Where the fu-counting games' play differs from the common flow: the opening, and scoring the losers."""

from dataclasses import dataclass, replace
from typing import NoReturn

from engine.notation import Words
from engine.play.actions import PASS, WIN, Action, Flow, Offer
from engine.play.deal import Deal
from engine.play.events import Won
from engine.play.hand import Hand
from engine.play.view import Event, View
from engine.rules.classical import REDEAL, FuGame
from engine.rules.classical.rows import DEALT, FRESH, LOSERS, NO_CHOICE, UNCONNECTED
from engine.rules.classical.scoring import threatened
from engine.scoring import Score, Win
from engine.text import Text
from engine.tiles import EAST, ORPHANS, SEAT_NAMES, Seat, Tile, count_kinds


@dataclass(frozen=True)
class WallOpened(Event):
    """Says how long the wall is, as there are decisions to make before the first draw would."""

    left: int

    def apply(self, view: View) -> None:
        view.left = self.left


class FuHand(Hand):
    rules: FuGame
    dead_tiles = 14
    deals_first_draw = False
    replaces_flowers_from_back = False
    wins_on_the_deal = False
    voided = False

    def __init__(self, rules: FuGame, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.draw_keeps_deal = rules.draw_keeps_deal

    # The opening

    def deal(self) -> Flow[None]:
        self.throw_dice()
        yield from super().deal()
        self.emit(WallOpened(self.wall.left))

    def throw_dice(self) -> None:
        """The dealer's throw picks who throws next. Both are for show: the wall is already shuffled."""
        self.roll((sum(self.roll(EAST, 2)) - 1) % len(self.seats), 2)

    def before_play(self) -> Flow[None]:
        if not (self.wins_on_the_deal or self.rules.nine_terminals):
            return
        answers = yield from self.ask_together(
            {seat: [*claims, PASS] for seat in self.rules.seats if (claims := self.opening_claims(seat))},
            Text("Checking the deal"),
            Text("Your dealt tiles can end this hand at once. Show them, or pass and play on?"),
            secret=True,
        )
        if winners := [seat for seat in self.rules.seats if answers.get(seat) == WIN]:
            self.win([self.dealt_hand(winners[0])])
        if voiders := [seat for seat in self.rules.seats if answers.get(seat) == REDEAL]:
            self.void(voiders[0])

    def opening_claims(self, seat: Seat) -> list[Action]:
        dealt = self.dealt_hand(seat)
        claims = [WIN] if self.wins_on_the_deal and isinstance(self.rules.score(dealt), Score) else []
        if self.rules.nine_terminals and sum(dealt.counts[kind] == 1 for kind in ORPHANS) >= 9:
            claims.append(REDEAL)
        return claims

    def dealt_hand(self, seat: Seat) -> Win:
        return replace(self.win_for(seat, None), words={DEALT: True})

    def void(self, seat: Seat) -> NoReturn:
        self.voided = self.draw_keeps_deal = True
        self.show(seat, Text("Nine terminals"))
        self.end(Text("{seat} was dealt nine lone terminals and honours: a redeal.", seat=SEAT_NAMES[seat]))

    def possible(self, seat: Seat, offer: Offer | None) -> list[Action]:
        moves, mine = super().possible(seat, offer), self.seats[seat]
        # Thirteen unconnected is a shape only on a first draw, so it is not among those that hands build.
        if offer or mine.river or WIN in moves or not UNCONNECTED.splits(count_kinds(mine.standing)):
            return moves
        return [WIN, *moves] if UNCONNECTED in self.rules.shapes_for(self.win_for(seat, None)) else moves

    # The settlement

    def pay_for(self, win: Win) -> None:
        words: Words = dict(win.words)
        if win.source is not None and win.tile is not None and threatened(win.melds, win.tile):
            words[FRESH] = list(self.full_view.tiles_on_show()).count(win.tile) == 1
            words[NO_CHOICE] = self.had_no_choice(win.source, win.tile)
        if self.rules.losers_settle:
            words[LOSERS] = {seat: self.losing_score(seat).value for seat in self.rules.seats_after(win.seat)}
        super().pay_for(replace(win, words=words))

    def had_no_choice(self, seat: Seat, tile: Tile) -> bool:
        return all(
            any(threatened(self.seats[other].melds, choice) for other in self.rules.seats_after(seat))
            for choice in [tile, *self.other_choices(seat)]
        )

    def other_choices(self, seat: Seat) -> list[Tile]:
        """What the seat could have discarded in place of its latest tile."""
        return self.seats[seat].standing

    def losing_score(self, seat: Seat) -> Score:
        return self.rules.score_loser(self.win_for(seat, None))

    def settle(self) -> None:
        for won in self.happened(Won):
            if self.rules.losers_settle and not (
                won.score.reading and self.rules.is_liable(won.score.reading)
            ):
                for seat in self.rules.seats_after(won.win.seat):
                    score = self.losing_score(seat)
                    self.show(seat, score.headline, score)
