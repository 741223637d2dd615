"""A hand that is put forward as a win, with everything that scoring may ask about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from engine.notation import Word
from engine.tiles import (
    EAST,
    SEAT_LETTERS,
    SOUTH,
    Meld,
    Seat,
    Tile,
    Tiles,
    count_kinds,
    in_order,
    kinds_of,
    write_tiles,
)

T = TypeVar("T")


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one is slow to make
class Win:
    held: Tiles  # the standing tiles, without the winning one
    tile: Tile | None  # None when no tile completes the hand, as in a win by flowers
    melds: tuple[Meld, ...] = ()
    flowers: Tiles = ()
    seat: Seat = SOUTH
    round: Seat = EAST
    source: Seat | None = None  # who gave the tile; None for a self-draw
    words: Mapping[Word[Any], Any] = field(default_factory=dict, hash=False)

    # These follow from the rest.
    self_draw: bool = field(init=False, compare=False)
    standing: Tiles = field(init=False, compare=False)
    counts: list[int] = field(init=False, compare=False)  # the standing tiles, by kind
    tiles: Tiles = field(init=False, compare=False)  # every tile but the flowers
    tile_kinds: bytes = field(init=False, compare=False)  # the kind of each of those
    kinds: frozenset[Tile] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        self.self_draw = self.source is None
        self.tiles = self.standing = self.held if self.tile is None else (*self.held, self.tile)
        self.counts = count_kinds(self.standing)
        for meld in self.melds:
            self.tiles += meld.tiles
        self.tile_kinds = kinds_of(self.tiles)
        self.kinds = frozenset(self.tile_kinds)

    def __getitem__(self, word: Word[T]) -> T:
        value: T = self.words.get(word, word.default)
        return value

    def __str__(self) -> str:
        """The canonical notation."""
        parts = [
            write_tiles(in_order(self.held)),
            *map(str, self.melds),
            write_tiles(in_order(self.flowers)),
            "" if self.tile is None else f"+{write_tiles([self.tile])}",
            "self-draw" if self.source is None else f"from={SEAT_LETTERS[self.source]}",
            f"seat={SEAT_LETTERS[self.seat]} round={SEAT_LETTERS[self.round]}",
            *(word.spelt(word.show(value)) for word, value in self.words.items() if value != word.default),
        ]
        return " ".join(filter(None, parts))
