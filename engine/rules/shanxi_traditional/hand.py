"""Where play differs from the common flow: declaring ready, wins that must be taken, the end of the wall."""

from typing import Any

from engine.notation import Word
from engine.play.actions import CHI, DISCARD, KAN, WIN, Action, Answers, Flow, Offer, Verb
from engine.play.deal import Wall
from engine.play.events import Discarded, Marked
from engine.play.hand import Hand, Turn
from engine.rules.shanxi_traditional.patterns import high_waits
from engine.rules.shanxi_traditional.words import CLOSED_KANS, DISCARDER_READY, OPEN_KANS
from engine.shapes import distance
from engine.text import Text
from engine.tiles import EAST, SEATS, Seat, Tile, Tiles, count_kinds, seats_after

READY = Verb(
    "ready", Text("Declare ready"), Text("You cannot win until you declare. Your hand is then fixed.")
)
NO_CHI = Text("these rules have no chi")
NO_HIGH_WAIT = Text("that would leave no wait of 6 or more points with a copy still to come")
KEPT = 14


class WholeStacks(Wall):
    """Seven stacks of two are kept, and so is the odd tile that a replacement leaves behind them."""

    replacements = 0

    def replacement(self, seat: Seat) -> Tile:
        tile = super().replacement(seat)
        self.replacements += 1
        self.dead = min(KEPT + self.replacements % 2, len(self.tiles))
        return tile


class ShanxiHand(Hand):
    bans_passed_pons = True

    def build_wall(self, tiles: Tiles) -> Wall:
        return WholeStacks(tiles, KEPT)

    def dealer_stays(self) -> bool:
        if self.winners:
            return EAST in self.winners
        return not any(meld.is_kan for seat in self.seats for meld in seat.melds)

    # Declaring ready

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        moves = super().possible_on_turn(seat)
        if distance(self.shapes, count_kinds(self.seats[seat].standing)) > 0:
            return moves
        return moves + [
            Action(READY, move.tiles)
            for move in moves
            if move.verb == DISCARD and distance(self.shapes, self.counts_without(seat, move.tiles)) == 0
        ]

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action.verb == CHI:
            return NO_CHI
        if objection := super().objection(seat, action, offer):
            return objection
        must_be_ready = action.verb == READY or (action.verb == KAN and seat in self.locks)
        return NO_HIGH_WAIT if must_be_ready and not self.is_ready_without(seat, action.tiles) else None

    def keeps_lock(self, seat: Seat, action: Action, offer: Offer | None) -> bool:
        return action.verb == KAN or super().keeps_lock(seat, action, offer)

    def is_ready_without(self, seat: Seat, tiles: Tiles) -> bool:
        """Whether the hand could be declared once these tiles have been laid down or discarded."""
        gone = [*self.full_view.tiles_on_show(), *tiles]
        for discarded in self.happened(Discarded):
            if discarded.face_down and discarded.seat != seat:
                gone.remove(discarded.tile)
        waits = high_waits(self.counts_without(seat, tiles), self.seats[seat].melds)
        return any(gone.count(kind) < 4 for kind in waits)

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if action.verb != READY:
            return (yield from super().act(seat, action))
        self.locks[seat] = Text("after declaring ready your hand cannot change")
        self.emit(Marked(seat, READY.key, Text("Declared")))
        return (yield from self.discard(Discarded(seat, action.tiles[0], face_down=True)))

    # Winning

    def win_objection(self, seat: Seat, offer: Offer | None) -> Text | None:
        return (
            super().win_objection(seat, offer) if seat in self.locks else Text("you have not declared ready")
        )

    def must_win(self, seat: Seat, offer: Offer | None) -> bool:
        return seat in self.locks and WIN in self.legal(seat, offer)

    def decide(self, seat: Seat) -> Flow[Action]:
        return WIN if self.must_win(seat, None) else (yield from super().decide(seat))

    def hear_claims(self, offer: Offer) -> Flow[Answers]:
        for seat in seats_after(offer.source):
            if self.must_win(seat, offer):
                return {seat: WIN}
        return (yield from super().hear_claims(offer))

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        kans = [
            (other, meld)
            for other in SEATS
            if other != seat
            for meld in self.seats[other].melds
            if meld.is_kan
        ]
        return super().circumstances(seat, offer) | {
            DISCARDER_READY: offer is not None and offer.source in self.locks,
            OPEN_KANS: tuple((owner, kan.kind) for owner, kan in kans if not kan.concealed),
            CLOSED_KANS: tuple((owner, kan.kind) for owner, kan in kans if kan.concealed),
        }
