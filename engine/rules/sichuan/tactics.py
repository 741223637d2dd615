"""What a computer player should know of seats that have already won."""

from engine.rules.sichuan.house import SichuanHouse
from engine.rules.void_suit import VoidSuitTactics
from engine.strategy.tactics import Threat
from engine.tiles import Seat


class SichuanTactics(VoidSuitTactics):
    rules: SichuanHouse

    def threat(self, seat: Seat) -> Threat:
        """A winner either plays on with a ready hand, or is out."""
        threat = super().threat(seat)
        return (
            threat._replace(ready=self.rules.blood_river) if "won" in self.view.seats[seat].marks else threat
        )
