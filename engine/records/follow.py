"""Plays another program's record through the real game loop. Such records leave out the passes."""

from engine.play.actions import PASS, Action
from engine.play.deal import Deal
from engine.play.referee import Referee
from engine.rule_set import RuleSet
from engine.text import Refusal, Text
from engine.tiles import Seat


class Mismatch(Refusal):
    """The record can be read, and disagrees with the rules. Any other Refusal means that it cannot."""

    def __init__(self, place: Text, why: Text) -> None:
        super().__init__(Text("{place}: {why}", place=place, why=why))


def line_number(number: int) -> Text:
    return Text("line {number}", number=number)


def expect(place: Text, what: str, recorded: object, played: object) -> None:
    if recorded != played:
        why = Text(
            "{what} is {recorded} in the record, but {played} in play",
            what=what,
            recorded=str(recorded),
            played=str(played),
        )
        raise Mismatch(place, why)


class Follower:
    def __init__(self, rules: RuleSet, deal: Deal) -> None:
        self.rules = rules
        self.referee = Referee(rules, deal)
        self.hand = self.referee.hand

    def move(self, place: Text, seat: Seat, action: Action) -> None:
        """A move on the seat's own turn."""
        self.close_claims()
        self._answer(place, seat, action)
        if self.referee.settled:
            self.referee.resume()

    def claim(self, place: Text, seat: Seat, action: Action) -> None:
        """A claim on the tile now on offer, whether or not it prevails. `close_claims` follows the last."""
        if not self.referee.ask.offer:
            raise Mismatch(place, Text("{move} claims a tile, but none is on offer", move=str(action)))
        if not (self.referee.settled and action in self.referee.ask.legal.get(seat, ())):
            self._answer(place, seat, action)

    def close_claims(self) -> None:
        """Whoever has not claimed the tile on offer lets it pass."""
        if self.referee.ask.offer:
            while waiting := self.referee.waiting:
                self.referee.answer(waiting[0], PASS)
            self.referee.resume()

    def _answer(self, place: Text, seat: Seat, action: Action) -> None:
        try:
            self.referee.answer(seat, action)
        except Refusal as refusal:
            raise Mismatch(
                place, Text("{move} is not legal: {why}", move=str(action), why=refusal.reason)
            ) from None
