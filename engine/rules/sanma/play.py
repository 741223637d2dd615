"""Setting a North aside (北抜き), which is all that three-player play adds to riichi's."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from engine.notation import Word, Words
from engine.play.actions import Action, Flow, Offer, Origin, Verb
from engine.play.events import Announced, Discarded, PutAside
from engine.play.hand import Turn
from engine.rules.riichi.patterns import KITA, NORTH_TILE
from engine.rules.riichi.play import RiichiHand
from engine.rules.riichi.strategy import DORA_WORTH, RiichiTactics
from engine.scoring.words import AFTER_KAN
from engine.strategy.tactics import Threat
from engine.text import Text
from engine.tiles import Seat, tile_name

SET_NORTH_ASIDE = Action(
    Verb("kita", Text("Set aside"), Text("A North that you set aside adds a han, and you draw again.")),
    (NORTH_TILE,),
)


class SanmaHand(RiichiHand):
    replaced_north = False  # in the turn that is being played

    def possible_on_turn(self, seat: Seat) -> list[Action]:
        moves = super().possible_on_turn(seat)
        return [SET_NORTH_ASIDE, *moves] if NORTH_TILE in self.seats[seat].standing else moves

    def objection(self, seat: Seat, action: Action, offer: Offer | None) -> Text | None:
        if action != SET_NORTH_ASIDE:
            return super().objection(seat, action, offer)
        if (drawn := self.seats[seat].drawn) is None:
            return Text("after calling a set you must discard")
        if not (self.wall.left and self.wall.can_replace(1)):
            return Text("no tile is left to replace a North")
        return None if drawn == NORTH_TILE else self.locks.get(seat)

    def call_made(self) -> bool:
        return super().call_made() or any(seat.aside for seat in self.seats)

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if action != SET_NORTH_ASIDE:
            return (yield from super().act(seat, action))
        self.emit(PutAside(seat, NORTH_TILE))
        self.emit(Announced(Text("sets {tile} aside", tile=tile_name(NORTH_TILE)), seat))
        self.dora.turn_owed_indicator()
        self.kans_running = 0
        offer = Offer(seat, NORTH_TILE, Origin.SET_ASIDE)
        if robbers := (yield from self.hear_claims(offer)):
            return self.declare_wins(list(robbers), offer)
        self.end_ippatsu()
        self.replaced_north = True
        self.wall.extend_dead(self.rules.last_replacement != "never-last")
        self.take(seat, self.wall.replacement(seat))
        return Turn(seat, draws=False)

    def after_discard(self, discarded: Discarded) -> None:
        self.replaced_north = False
        super().after_discard(discarded)

    def circumstances(self, seat: Seat, offer: Offer | None) -> Words:
        words = super().circumstances(seat, offer)
        words[AFTER_KAN] |= self.replaced_north and not offer
        return words | {KITA: len(self.seats[seat].aside)}


class SanmaTactics(RiichiTactics):
    @cached_property
    def words(self) -> Mapping[Word[Any], Any]:
        return {**super().words, KITA: len(self.mine.aside)}

    def threat(self, seat: Seat) -> Threat:
        ready, cost = super().threat(seat)
        return Threat(ready, cost * DORA_WORTH ** (len(self.view.seats[seat].aside) - 1))  # one is usual
