"""Late Chinese classical (中國古典): flowers, the round's wind, the original call and many limit hands."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, ClassVar

from engine.notation import Word
from engine.options import Switch
from engine.play.actions import DISCARD, Action, Flow, Offer, Verb
from engine.play.deal import Deal
from engine.play.events import Discarded, Marked, Melded
from engine.play.hand import Turn
from engine.play.view import View
from engine.rules.classical import rows, teaching
from engine.rules.classical.doubling import DoublingGame, table_of_rows
from engine.rules.classical.examples import FU_EXAMPLES
from engine.rules.classical.hand import FuHand
from engine.rules.classical.late_patterns import EYES, FLOWER_ROWS, LATE_ROWS, LOSER_ROWS
from engine.rules.classical.rows import Row
from engine.rules.classical.words import KAN_ON_KAN, ORIGINAL_CALL
from engine.scoring.conditions.examples import examples_for
from engine.text import Text
from engine.tiles import FLOWERS, Seat, Tile, Tiles

CALL = Verb("ready", Text("Original call"), Text("Calling now adds to a win, but fixes your hand."))


class ClassicalHand(FuHand):
    def possible_on_turn(self, seat: Seat) -> list[Action]:
        moves, mine = super().possible_on_turn(seat), self.seats[seat]
        if mine.river or not all(meld.concealed for meld in mine.melds):
            return moves
        discards = [move.tiles for move in moves if move.verb == DISCARD]
        return [*moves, *(Action(CALL, tiles) for tiles in discards if self.waits_without(seat, tiles))]

    def act(self, seat: Seat, action: Action) -> Flow[Turn]:
        if action.verb != CALL:
            return super().act(seat, action)
        self.emit(Marked(seat, CALL.key, CALL.label))
        self.locks[seat] = Text("after an original call your hand cannot change")
        return self.discard(Discarded(seat, action.tiles[0], sideways=True))

    def locked_hand_may_kan(self, seat: Seat, kan: Action, offer: Offer | None) -> bool:
        return False

    def other_choices(self, seat: Seat) -> list[Tile]:
        was_locked = seat in self.locks and not self.seats[seat].river[-1].sideways
        return [] if was_locked else super().other_choices(seat)

    def circumstances(self, seat: Seat, offer: Offer | None) -> dict[Word[Any], Any]:
        # Not `kans_running`, as a flower between two kans does not part them.
        turn = takewhile(lambda event: not isinstance(event, Discarded), reversed(self.full_view.events))
        return super().circumstances(seat, offer) | {
            ORIGINAL_CALL: seat in self.locks,
            KAN_ON_KAN: not offer and sum(isinstance(event, Melded) for event in turn) >= 2,
        }


class Classical(DoublingGame):
    id = "classical"
    name = Text("Chinese classical")
    example = "777m23s55s (111p) (333z) +4s seat=W"
    summary: ClassVar[Sequence[Text]] = (
        Text("A win starts with 20 fu, and each flower adds 4. Rare hands are worth the limit outright."),
        teaching.FU,
        teaching.DOUBLES,
        Text("Ready with your first discard? An original call locks your hand, for a double."),
        teaching.ALL_PAY,
        teaching.LOSERS_SETTLE,
        teaching.LIABILITY,
    )
    declarations = (*DoublingGame.declarations, CALL)

    limit = DoublingGame.limit.by_default("1000")
    draw_keeps_deal = DoublingGame.draw_keeps_deal.by_default("on")
    flowers = Switch(Text("Play with the eight flowers, at 4 fu each."), True)
    pinghu_any_wait = Switch(Text("A one-way wait does not spoil a no-fu hand (平和)."), False)
    eyes_fu = Switch(Text("Winning on the pair is 2 fu more, or 4 for 1s, 9s and honours (釣眼)."), False)
    common_options = ("flowers", *DoublingGame.common_options)

    declared_patterns = table_of_rows(*LATE_ROWS)
    loser_patterns = LOSER_ROWS
    examples = examples_for(declared_patterns, FU_EXAMPLES)

    @property
    def tile_set(self) -> Tiles:
        return (*super().tile_set, *(FLOWERS if self.flowers else ()))

    def played(self, row: Row) -> Row | None:
        if (row is EYES and not self.eyes_fu) or (row in FLOWER_ROWS and not self.flowers):
            return None
        return super().played(
            row.instead_of("") if row is rows.ONE_WAY_WAIT and self.pinghu_any_wait else row
        )

    def hand(self, deal: Deal) -> ClassicalHand:
        return ClassicalHand(self, deal)

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        if planned.verb == DISCARD and (call := Action(CALL, planned.tiles)) in legal:
            return call
        return super().prefer(view, legal, planned)
