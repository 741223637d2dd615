"""Where Zung Jung play differs from the common flow: who is responsible for a discard."""

from typing import Any

from engine.notation import Word
from engine.notation.words import read_seat
from engine.play.actions import Offer
from engine.play.deal import Wall
from engine.play.events import Discarded
from engine.play.hand import Hand
from engine.scoring.words import FIRST_TURN
from engine.text import Text
from engine.tiles import SEAT_LETTERS, Seat, Tiles

NOBODY = -1

LIABLE: Word[Seat | None] = Word(
    "liable",
    Text("The seat responsible for a discard win, or none. The discarder if not given."),
    default=None,
    parse=lambda text: NOBODY if text == "none" else read_seat(text),
    show=lambda seat: "none" if seat == NOBODY else SEAT_LETTERS[seat or 0],
    example="W",
)


class ZungJungHand(Hand):
    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, dead=14)

    def dealer_stays(self) -> bool:
        return False

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        words = super().circumstances(seat, offer)
        if offer:
            # Even a concealed kan by the dealer rules out 地和.
            words[FIRST_TURN] &= not self.seats[offer.source].melds
            if (responsible := self.responsible(seat, offer)) != offer.source:
                words[LIABLE] = responsible
        return words

    def responsible(self, winner: Seat, offer: Offer) -> Seat:
        """Same-turn immunity: whoever first let the tile go, from the winner's latest discard on."""
        first = offer.source
        for discard in reversed(self.happened(Discarded)):
            if discard.tile == offer.tile:
                first = discard.seat
            if discard.seat == winner:
                break
        return NOBODY if first == winner else first
