"""What a computer player should know of declaring ready, and of tile points."""

from collections.abc import Sequence

from engine.rules.shanxi_traditional.hand import READY
from engine.rules.shanxi_traditional.patterns import LEAST_TO_CLAIM, points
from engine.strategy.tactics import Prize, Tactics, Threat
from engine.tiles import KINDS, Meld, Seat, Tile, Tiles


class ShanxiTactics(Tactics):
    has_chi = False
    caution = 1.0
    kan_liking = 1.4

    def prizes(self, held: Tiles, melds: tuple[Meld, ...], waits: Sequence[Tile]) -> list[Prize]:
        may_declare = any(points(kind) >= LEAST_TO_CLAIM for kind in waits)
        return super().prizes(held, melds, waits) if may_declare else [Prize(0, 0)] * len(waits)

    def has_declared(self, seat: Seat) -> bool:
        return READY.key in self.view.seats[seat].marks

    def threat(self, seat: Seat) -> Threat:
        return super().threat(seat) if self.has_declared(seat) else Threat(0, 0)

    def safe_against(self, seat: Seat) -> set[Tile]:
        return super().safe_against(seat) | {kind for kind in KINDS if points(kind) < LEAST_TO_CLAIM}
