"""The fu for sets and pairs, which riichi inherited unchanged from the classical games."""

from engine.scoring.reading import Reading, Wait
from engine.tiles import DRAGONS, ORPHANS, WINDS, Tile

ONE_WAY_WAITS = (Wait.PAIR, Wait.MIDDLE, Wait.EDGE)


def set_fu(hand: Reading, kind: Tile) -> int:
    """2 for a triplet: twice that for 1s, 9s or honours, twice if concealed, and four times for a kan."""
    return 2 << (kind in ORPHANS) + (kind in hand.concealed_triplets) + 2 * (kind in hand.kans)


def pair_fu(hand: Reading, kind: Tile | None, round_wind: bool = True) -> int:
    """2 for each reason that the pair's kind has to be valued."""
    if kind is None or kind < WINDS.start:
        return 0
    return 2 * [*DRAGONS, WINDS[hand.win.seat], *[WINDS[hand.win.round]] * round_wind].count(kind)
