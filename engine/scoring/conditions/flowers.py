"""Conditions on the flowers that a seat has set aside."""

from engine.scoring.patterns import means
from engine.scoring.reading import Reading
from engine.tiles import FLOWERS, Seat, Tiles

SERIES = (FLOWERS[:4], FLOWERS[4:])


def full_series(flowers: Tiles) -> int:
    return sum(set(series) <= set(flowers) for series in SERIES)


def count_own_flowers(aside: Tiles, seat: Seat) -> int:
    return sum(series[seat] in aside for series in SERIES)


@means("Each flower of the winner's seat")
def own_flowers(hand: Reading) -> int:
    return count_own_flowers(hand.win.flowers, hand.win.seat)


@means("Each complete series of four flowers")
def flower_series(hand: Reading) -> int:
    return full_series(hand.win.flowers)
