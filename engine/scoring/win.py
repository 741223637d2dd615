"""A hand that is put forward as a win, with everything that scoring may ask about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from engine.notation import Word
from engine.tiles import (
    EAST,
    KIND,
    SEAT_LETTERS,
    SOUTH,
    Meld,
    Seat,
    Tile,
    Tiles,
    count_kinds,
    in_order,
    write_tiles,
)

T = TypeVar("T")
_KIND = bytes(KIND).ljust(256)


class _Once(Generic[T]):
    """A `cached_property` with no lock, which before Python 3.12 costs more than these take to work out."""

    def __init__(self, function: Callable[["Win"], T]) -> None:
        self.function = function

    def __get__(self, win: "Win", owner: type) -> T:
        value = win.__dict__[self.function.__name__] = self.function(win)
        return value


@dataclass(frozen=True)
class Win:
    held: Tiles  # the standing tiles, without the winning one
    tile: Tile | None  # None when no tile completes the hand, as in a win by flowers
    melds: tuple[Meld, ...] = ()
    flowers: Tiles = ()
    seat: Seat = SOUTH
    round: Seat = EAST
    source: Seat | None = None  # who gave the tile; None for a self-draw
    words: Mapping[Word[Any], Any] = field(default_factory=dict, hash=False)

    def __getitem__(self, word: Word[T]) -> T:
        value: T = self.words.get(word, word.default)
        return value

    @property
    def self_draw(self) -> bool:
        return self.source is None

    @property
    def standing(self) -> Tiles:
        return self.held if self.tile is None else (*self.held, self.tile)

    @_Once
    def counts(self) -> list[int]:
        """The standing tiles, by kind."""
        return count_kinds(self.standing)

    @_Once
    def tiles(self) -> Tiles:
        """Every tile but the flowers."""
        tiles = self.standing
        for meld in self.melds:
            tiles += meld.tiles
        return tiles

    @_Once
    def tile_kinds(self) -> bytes:
        """The kind of each of those."""
        return bytes(self.tiles).translate(_KIND)

    @_Once
    def kinds(self) -> frozenset[Tile]:
        return frozenset(self.tile_kinds)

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
