"""Japanese riichi."""

from collections.abc import Sequence
from dataclasses import replace

from engine.play.actions import Action
from engine.play.deal import Conclusion, Deal, Position
from engine.play.hand import Hand
from engine.play.view import View
from engine.rules.riichi.dora import REFUSE_URA, TAKE_URA
from engine.rules.riichi.draws import HIDE_READY, SHOW_READY
from engine.rules.riichi.examples import EXAMPLES
from engine.rules.riichi.hand import RiichiHand
from engine.rules.riichi.kans import ABORT_ON_KANS, PLAY_ON
from engine.rules.riichi.legality import DECLARE_RIICHI, NINE_TERMINALS
from engine.rules.riichi.match import conclusion, is_over
from engine.rules.riichi.plans import RiichiTactics, plans, prefer
from engine.rules.riichi.scoring import RiichiScoring
from engine.rules.riichi.state import Draw
from engine.strategy.plan import Plan
from engine.text import Text

_CHOICES = (TAKE_URA, REFUSE_URA, PLAY_ON, ABORT_ON_KANS, SHOW_READY, HIDE_READY)


class Riichi(RiichiScoring):
    id = "riichi"
    name = Text("Riichi")
    example = "234m067p34588s67s +8s riichi dora=1m"
    examples = EXAMPLES
    summary = (
        Text("A hand needs a **yaku** to win. Easy ones are riichi, only 2s to 8s, or a triplet of dragons."),
        Text("A chi, pon or open kan **opens** your hand. Some yaku are then lost, or worth less."),
        Text("Closed and one tile from winning? Declare **riichi**: stake 1,000, and your hand is fixed."),
        Text("**Furiten:** if you have discarded any tile that you wait on, only a self-draw can win."),
        Text("**Dora** follow the turned indicator. Each adds a han, as does a red five, but is no yaku."),
        Text("Each han about doubles the payment, up to 8,000 at 5 han. A dealer wins half as much again."),
        Text("The discarder pays alone, and all share a self-draw. At a draw, the unready pay the ready."),
    )
    match_rounds = 2
    pays_for_ready = True
    declarations = (DECLARE_RIICHI, NINE_TERMINALS.verb, *(choice.verb for choice in _CHOICES))

    @property
    def goal(self) -> Text:
        return Text(
            "Make four sets and a pair, with at least one yaku. "
            "The simplest: make no calls, and declare riichi when one tile from winning."
        )

    def hand(self, deal: Deal) -> RiichiHand:
        return RiichiHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        return list(plans(self, view))

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        return prefer(self, view, legal, planned)

    def tactics(self, view: View) -> RiichiTactics:
        return RiichiTactics(self, view)

    def first_position(self) -> Position:
        return Position(scores=(self.start_points,) * 4)

    def next_position(self, hand: Hand) -> Position:
        assert isinstance(hand, RiichiHand)
        position = super().next_position(hand)
        if hand.drawn_by is Draw.FOUL:
            return replace(position, streak=hand.position.streak)
        return position if hand.winners else replace(position, streak=hand.position.streak + 1)

    def ends_match(self, hand: Hand, rounds: int | None) -> bool:
        assert isinstance(hand, RiichiHand)
        return is_over(self, hand, self.next_position(hand), rounds)

    def conclude(self, position: Position) -> Conclusion:
        return conclusion(self, position)
