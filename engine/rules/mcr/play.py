"""Where Chinese Official play differs from the common flow, and a match's seats and table points."""

from collections.abc import Sequence

from engine.play.actions import Action, Flow, Offer, Verb
from engine.play.events import Paid, Won
from engine.play.hand import Hand
from engine.play.view import Event
from engine.text import Refusal, Text
from engine.tiles import Seat

REPLACE = Verb(
    "replace",
    Text("Replace flower"),
    Text("A flower is a free point, and you draw another tile in its place."),
)
FALSE_WINS = {
    "few-fan": Text("Too few fan: 10 to each player"),
    "no-shape": Text("Not a complete hand: 20 to each player"),
}


class McrHand(Hand):
    face_down_kans = True
    offenders: tuple[Seat, ...] = ()  # who declared a false win

    def dealer_stays(self) -> bool:
        return False

    # A drawn flower is replaced or discarded, as its owner chooses

    def decide(self, seat: Seat) -> Flow[Action]:
        while self.flowers_held(seat):
            action = yield from self.ask(seat, self.legal(seat), Text("Replace your flower, or discard it?"))
            if action.verb != REPLACE:
                return action
            yield from self.replace_flower(seat, action.tiles[0])
        return (yield from super().decide(seat))

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        return [*self.replacements(seat), *super().possible_on_turn(seat)]

    def replacements(self, seat: Seat) -> list[Action]:
        return [Action(REPLACE, (flower,)) for flower in self.flowers_held(seat)]

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if (flowers := self.flowers_held(seat)) and list(action.tiles) != flowers:
            return Text("replace or discard your flower first")
        return super().objection(seat, action, offer)

    def fallback(self, seat: Seat, legal: list[Action], offer: Offer | None) -> Action:
        return next(iter(self.replacements(seat)), None) or super().fallback(seat, legal, offer)

    # A false win, which only real tiles allow: play goes on, but its maker cannot win

    def record_false_win(self, seat: Seat, reason: str) -> None:
        if reason not in FALSE_WINS:
            raise Refusal(Text("say whether the hand had too few fan or was not complete"))
        self.offenders += (seat,)
        fine = 10 if reason == "few-fan" else 20
        self.emit(
            Paid(
                self.rules.paid_to(seat, dict.fromkeys(self.rules.seats_after(seat), -fine)),
                Text("False win"),
            )
        )

    def emit(self, event: Event) -> None:
        if isinstance(event, Won) and event.win.seat in self.offenders:
            raise Refusal(Text("a player who has declared a false win cannot win that hand"))
        super().emit(event)


SEATINGS = ("ABCD", "BADC", "CDBA", "DCAB")  # as each round begins, from East
TABLE_POINTS = (4, 2, 1, 0)


def reseat(seating: Sequence[int], new_round: Seat) -> tuple[int, ...]:
    """Four passes of the deal have brought everyone back to where the last round began."""
    players = dict(zip(SEATINGS[new_round - 1], seating, strict=True))
    return tuple(players[letter] for letter in SEATINGS[new_round])


def table_points(places: Sequence[int]) -> list[Text]:
    """By player. Those who tie share the points of the places that they cover."""
    shares = [TABLE_POINTS[place - 1 :][: places.count(place)] for place in places]
    return [Text("table points: {points}", points=f"{sum(share) / len(share):.3g}") for share in shares]
