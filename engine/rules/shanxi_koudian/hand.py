"""Where play differs from the common flow: the face-down tile, and the secret void suit that it sets."""

from engine.play.actions import DISCARD, KAN, Action, Flow, Offer, Verb
from engine.play.deal import Deal
from engine.play.events import PutAside, Won
from engine.rules.shanxi_koudian.house import KoudianHouse
from engine.rules.void_suit import (
    VOID_CHOICES,
    VOID_LABELS,
    VoidSuitHand,
    of_suit,
)
from engine.text import Text
from engine.tiles import EAST, SEATS, SOUTH, Meld, Seat, in_order, seats_after, suit_of, tile_name

LAY = Verb(
    "lay",
    Text("Lay face down"),
    Text("You cannot win with this tile's suit, so lay an edge tile of your shortest."),
)


def kan_shares(seat: Seat, kan: Meld) -> dict[Seat, int]:
    return dict.fromkeys(seats_after(seat), 2 if kan.concealed else 1)


class KoudianHand(VoidSuitHand):
    rules: KoudianHouse
    hides_forced_moves = True

    def __init__(self, rules: KoudianHouse, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.several_winners = rules.multiple_winners

    def before_play(self) -> Flow[None]:
        answers = yield from self.ask_together(
            {seat: self.void_choices(seat) for seat in SEATS},
            Text("Everyone is laying a tile face down"),
            Text("Lay a tile face down. Its suit is your secret void suit, which you cannot win with."),
        )
        for seat in SEATS:
            if laid := answers[seat].tiles:
                self.emit(PutAside(seat, laid[0], face_down=True))
                self.draw(seat)
            self.set_void(seat, suit_of(laid[0]) if laid else VOID_CHOICES.index(answers[seat]), secret=True)

    def void_choices(self, seat: Seat) -> list[Action]:
        held = in_order(self.seats[seat].standing)
        lengths = [len(of_suit(held, suit)) for suit in range(3)]
        fewest = min(filter(None, lengths))
        tiles = [tile for tile in held if self.rules.free_void or lengths[suit_of(tile)] == fewest]
        absent = [VOID_CHOICES[suit] for suit in range(3) if self.rules.absent_void and not lengths[suit]]
        return [*(Action(LAY, (tile,)) for tile in dict.fromkeys(tiles)), *absent]

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        mine = self.seats[seat]
        # The dealer's refill belongs to the deal: that first turn has no draw.
        has_drawn = not offer and (seat != EAST or mine.river or mine.melds)
        must_go = has_drawn and mine.drawn in self.void_tiles(seat)
        if must_go and action.verb in (DISCARD, KAN) and action.tiles != (mine.drawn,):
            return Text("you drew a tile of your void suit, and must discard it")
        return super().objection(seat, action, offer)

    def owed_for_kan(self, seat: Seat, kan: Meld) -> dict[Seat, int]:
        return kan_shares(seat, kan)

    def settle(self) -> None:
        for seat, suit in self.voids.items():
            void, laid = VOID_LABELS[suit], self.seats[seat].aside
            self.set_void(seat, suit)
            self.show(seat, Text("{void}, laid {tile}", void=void, tile=tile_name(laid[0])) if laid else void)

    def next_dealer(self) -> Seat:
        wins = [won.win for won in self.happened(Won)]  # a scorepad has them in any order
        return min(wins, key=lambda win: (win.seat - (win.source or 0)) % 4).seat if wins else SOUTH
