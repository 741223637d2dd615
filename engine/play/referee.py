"""Drives a hand: takes answers in any order, refuses illegal ones, and gives out views."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Protocol

from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action, Answers, Ask, Offer, Verb
from engine.play.deal import Deal
from engine.play.hand import Hand
from engine.play.outlook import WaitOutlook, wait_outlooks
from engine.play.view import View
from engine.scoring.scorer import NO_SHAPE
from engine.text import Refusal, Text
from engine.tiles import KIND, Seat, Tiles, in_order, tile_name, write_tiles


@dataclass(frozen=True)
class Decision:
    """All that a seat is given in order to choose."""

    view: View
    legal: Sequence[Action]
    fallback: Action  # what running out of time would do
    offer: Offer | None
    question: Text | None
    rounds: int | None = None  # that the match runs to, if the one who asks knows it


class Playable(Protocol):
    def hand(self, deal: Deal) -> Hand: ...

    def label(self, verb: Verb) -> Text: ...


class Referee:
    def __init__(self, rules: Playable, deal: Deal) -> None:
        self.deal = deal
        self._label = rules.label
        self.hand = rules.hand(deal)
        self.moves: list[tuple[Seat, Action]] = []
        self.by_proxy: list[int] = []  # which of those were made for a person, as by a clock or a stand-in
        # Counted for each seat, as a shared count would leak claims.
        self.prompts = [0 for _ in self.hand.rules.seats]
        self._views = {viewer: View(deal.position, viewer) for viewer in (*self.hand.rules.seats, None)}
        self._flow = self.hand.play()
        self._put(next(self._flow, None))

    def _put(self, ask: Ask | None) -> None:
        self.over = ask is None
        self.ask = ask or Ask({})
        self._answers: dict[Seat, Action] = {}
        self._waits: dict[Seat, list[WaitOutlook]] = {}
        for seat in self.ask.legal:
            self.prompts[seat] += 1
        self._take_stock()

    def _take_stock(self) -> None:
        silent = [seat for seat in self.ask.legal if seat not in self._answers]
        self._outcome = self._prevailing(silent)
        self.settled = not self.over and self._outcome is not None  # the hand is waiting to `resume`
        self.waiting = [] if self.settled else silent  # the seats whose answer is still needed

    def _prevailing(self, silent: Sequence[Seat]) -> Answers | None:
        """What prevails, once no outstanding answer could change it."""
        if self.ask.resolve is None or not self.ask.legal:
            return None if silent else self._answers
        first, *others = (
            self.ask.resolve({**self._answers, **dict(zip(silent, rest, strict=True))})
            for rest in product(*(self.ask.legal[seat] for seat in silent))
        )
        return first if all(other == first for other in others) else None

    def resume(self) -> None:
        assert self._outcome is not None
        try:
            ask = self._flow.send(self._outcome)
        except StopIteration:
            self._put(None)
        else:
            self._put(ask)

    def run_on(self) -> None:
        """Resumes until someone must decide, or the hand is over."""
        while self.settled:
            self.resume()

    def legal(self, seat: Seat) -> Sequence[Action]:
        return self.ask.legal[seat] if seat in self.waiting else ()

    def answer(self, seat: Seat, action: Action, by_proxy: bool = False) -> None:
        if action not in self.legal(seat):
            raise Refusal(self._why_not(seat, action.verb, action.tiles))
        self._answers[seat] = action
        if by_proxy:
            self.by_proxy.append(len(self.moves))
        self.moves.append((seat, action))
        self._take_stock()

    def answered(self, seat: Seat) -> Action | None:
        return self._answers.get(seat)

    def decision(self, seat: Seat) -> Decision:
        legal, offer = list(self.legal(seat)), self.ask.offer
        return Decision(
            self.view(seat), legal, self.hand.fallback(seat, legal, offer), offer, self.ask.question
        )

    def view(self, viewer: Seat | None) -> View:
        """What a seat, or a spectator (None), knows."""
        return self._views[viewer].follow(self.hand.full_view.events)

    def waits(self, seat: Seat) -> list[WaitOutlook]:
        """Empty unless the seat's hand is ready and between turns."""
        if seat not in self._waits:
            self._waits[seat] = [] if self.over else wait_outlooks(self.hand, self.view(seat))
        return self._waits[seat]

    def find(self, seat: Seat, verb: Verb, tiles: Tiles = ()) -> Action:
        """The one legal move that a player can mean by a verb and some or all of its tiles."""
        offer = self.ask.offer
        meant = _meant(self.legal(seat), verb, tiles, offer)
        if len(meant) > 14:
            raise Refusal(self.ask.question or Text("name the tiles too"))
        if len(meant) > 1:
            choices = [write_tiles(action.tiles) for action in meant]
            raise Refusal(
                Text("there is more than one way to do that; choose from {choices}", choices=choices)
            )
        if not meant:
            raise Refusal(self._why_not(seat, verb, tiles))
        return meant[0]

    def _why_not(self, seat: Seat, verb: Verb, tiles: Tiles) -> Text:
        """A reason that rests only on what the seat can see, and never shows whether others may claim."""
        note, offer = self.view(seat).seats[seat].note, self.ask.offer
        if seat not in self.waiting:
            if answer := self.answered(seat):
                return Text("you have already chosen {move}", move=self._label(answer.verb))
            return note if note and verb == WIN.verb else Text("there is nothing for you to decide right now")
        verbs = list(dict.fromkeys(action.verb for action in self.legal(seat)))
        if self.ask.question and verb in verbs and verb != DISCARD:
            return Text("those tiles will not do. {question}", question=self.ask.question)
        if offer or DISCARD in verbs:
            for action in _meant(self.hand.possible(seat, offer), verb, tiles, offer):
                if objection := self.hand.objection(seat, action, offer):
                    return objection
            if verb == WIN.verb:
                return note if note and not offer else NO_SHAPE
            if offer and verb in (CHI, PON, KAN):
                return Text(
                    "those tiles make no {move} with {tile}",
                    move=self._label(verb),
                    tile=tile_name(offer.tile),
                )
            if not offer and verb == DISCARD and len(tiles) == 1:
                return Text("you do not hold {tile}", tile=tile_name(tiles[0]))
            if not offer and verb == DISCARD:
                return Text("name one tile to discard")
            if not offer and verb == KAN:
                return Text("a kan needs four alike, or the fourth tile of your own pon")
        choices = list(map(self._label, verbs))
        if verb == PASS.verb:
            return Text("you cannot pass now; your choices are: {choices}", choices=choices)
        return Text("you cannot do that now; your choices are: {choices}", choices=choices)


def _meant(actions: Sequence[Action], verb: Verb, tiles: Tiles, offer: Offer | None) -> list[Action]:
    """Exact tiles come first. Then a plain five may mean the red one, and one tile a whole set."""
    actions = [action for action in actions if action.verb == verb]
    if exact := [action for action in actions if action.tiles == in_order(tiles)]:
        return exact

    def fits(action: Action) -> bool:
        whole = [*action.tiles, offer.tile] if offer else list(action.tiles)
        for tile in sorted(tiles, reverse=True):
            if not (matches := [held for held in sorted(whole) if tile in (held, KIND[held])]):
                return False
            whole.remove(matches[0])
        return True

    return list(filter(fits, actions))
