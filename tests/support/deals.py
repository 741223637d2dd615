"""Stacked Hong Kong deals that several tests play."""

from dataclasses import replace

from engine.play.deal import Position
from engine.tiles import COMPASS

# Nobody can claim anything that East holds, or any of the draws.
QUIET = {
    "E": "147m147p147s1234z",
    "S": "258m258p258s1234z",
    "W": "369m369p369s1234z",
    "N": "159m159p159s1234z",
    "draws": "5z6z7z5z6z7z",
}

# South self-draws three faan after East discards 7z.
SELF_DRAW = {**QUIET, "S": "123m456p789s23s88m", "draws": "7z4s"}

# On East's 3m, South may chi, West pon, and North win.
THREE_CLAIMS = {
    "E": "37m147p147s12345z",
    "S": "45m258p258s12345z",
    "W": "33m369p369s12345z",
    "N": "12456789m66677z",
    "draws": "9p",
}

EVERY_CALL = {
    "E": "3m5p7s7m147p1234z9m4s",
    "S": "12456789m1s5666z",
    "W": "55p9m39p258s12334z",
    "N": "777s2222p1s1m1277z",
    "draws": "9s8p8p8p8p6p6p6p5p5z",
    "back": "9s9s9s",
}
EVERY_CALL_MOVES = (
    "Ann discard 3m, Bo chi 12m, Bo discard 1s, Cy discard 8p, Di kan 2222p, Di discard 9s,"
    " Ann discard 5p, Cy pon 55p, Cy discard 1z, Di discard 8p, Ann discard 7s, Di kan 777s, Di discard 9s,"
    " Ann discard 6p, Bo discard 6p, Cy kan 5p, Cy discard 9s, Di discard 5z, Bo win"
)


def position_at(**changes):
    """The start of a match for four, but for these."""
    return replace(Position(COMPASS, (0, 0, 0, 0)), **changes)
