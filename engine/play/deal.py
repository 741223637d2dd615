"""Everything that a hand starts from. Chance is settled here, before play."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from engine.text import Text
from engine.tiles import CODES, WINDS, Seat, Tile, Tiles


@dataclass(frozen=True)
class Position:
    """Where a match stands. Players are numbered from 0 for the whole match; their seats move."""

    seating: tuple[int, ...]  # the player at each seat, from East
    scores: tuple[int, ...]  # by player
    passes: int = 0  # how often the deal has moved on
    streak: int = 0
    deposits: int = 0  # sticks on the table, waiting for a winner

    @property
    def round(self) -> Seat:
        return self.passes // len(self.seating) % len(WINDS)

    def seat_of(self, player: int) -> Seat:
        return self.seating.index(player)


class Conclusion(NamedTuple):
    """How a match came out, by player."""

    scores: Sequence[int]
    places: Sequence[int]  # 1 is first
    points: Sequence[int]  # what the whole match is worth on a leaderboard
    remarks: Sequence[Text] = ()


@dataclass(frozen=True)
class Deal:
    position: Position
    wall: Tiles
    dice: tuple[int, ...] = ()  # every throw that the hand may need, in order
    salt: str = ""

    @cached_property
    def seal(self) -> str:
        """Shown at the deal. With the salt, which is revealed later, it proves that nothing was changed."""
        dealt = " ".join([self.salt, *(CODES[tile] for tile in self.wall), *map(str, self.dice)])
        return sha256(dealt.encode()).hexdigest()[:32]


class Wall:
    """Turns draw from the front and replacements from the back; `dead` tiles are never drawn."""

    def __init__(self, tiles: Tiles, dead: int = 0) -> None:
        self.tiles = deque(tiles)
        self.dead = dead
        self.apart: list[Tile] = []  # taken out of the wall, and nobody's: a turned wild tile

    @property
    def left(self) -> int:
        return len(self.tiles) - self.dead

    def draw(self, seat: Seat) -> Tile:
        return self.tiles.popleft()

    def replacement(self, seat: Seat) -> Tile:
        return self.tiles.pop()
