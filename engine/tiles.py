"""Tiles, seats and laid-down sets.

A tile is a small integer, so that a hand can be a row of counts: 0-26 are the three suits, 27-33
the honours and 34-41 the flowers. The red fives follow; `KIND` maps them to their plain fives.
Last come a tile seen from the back, and the four animals.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from engine.text import Named, Text

Tile = int
Tiles = tuple[Tile, ...]
Seat = int

COMPASS = EAST, SOUTH, WEST, NORTH = 0, 1, 2, 3  # a round's wind is one of these, as is a seat
SEAT_LETTERS = "ESWN"
SEAT_NAMES = (Text("East"), Text("South"), Text("West"), Text("North"))

SUITS = "mps"
CODES = (
    *(f"{number}{suit}" for suit in SUITS for number in range(1, 10)),
    *(f"{number}z" for number in range(1, 8)),
    *(f"{number}f" for number in range(1, 9)),
    *(f"0{suit}" for suit in SUITS),
    "?x",
    *(f"{number}a" for number in range(1, 5)),
)
BY_CODE = {code: tile for tile, code in enumerate(CODES) if code != "?x"}

KINDS = range(34)
SUITED = range(27)
HONOURS = range(27, 34)
WINDS = range(27, 31)
DRAGONS = range(31, 34)
FLOWERS = range(34, 42)
RED_FIVES = range(42, 45)
HIDDEN = 45  # a tile seen from the back
ANIMALS = range(46, 50)
BONUS_TILES = (*FLOWERS, *ANIMALS)  # never part of a set
TERMINALS = frozenset({0, 8, 9, 17, 18, 26})
ORPHANS = TERMINALS | frozenset(HONOURS)
TWO_FIVE_EIGHT = frozenset(SUITED[1::3])
NO_MIDDLE_CHARACTERS = (0, *KINDS[8:])  # the kinds of a game for three that leaves out 2m to 8m
KIND = (*range(42), 4, 13, 22, HIDDEN, *ANIMALS)
_KIND_TABLE = bytes(KIND).ljust(256)
_PLACE = [2 * kind + (tile == kind) for tile, kind in enumerate(KIND)]

SUIT_NAMES = (Text("Characters"), Text("Dots"), Text("Bamboo"))
_OTHER_NAMES = (
    *(Text("East Wind"), Text("South Wind"), Text("West Wind"), Text("North Wind")),
    *(Text("White Dragon"), Text("Green Dragon"), Text("Red Dragon")),
    *(Text("Spring"), Text("Summer"), Text("Autumn"), Text("Winter")),
    *(Text("Plum"), Text("Orchid"), Text("Chrysanthemum"), Text("Bamboo Flower")),
)
_ANIMAL_NAMES = (Text("Cat"), Text("Rat"), Text("Rooster"), Text("Centipede"))


def suit_of(tile: Tile) -> int:
    """0, 1 or 2 for a suited tile, and 3 or more for any other."""
    return KIND[tile] // 9


def rank_of(tile: Tile) -> int:
    """The number on a suited tile."""
    return KIND[tile] % 9 + 1


def suit_kinds(suit: int) -> range:
    return range(9 * suit, 9 * suit + 9)


def in_order(tiles: Iterable[Tile]) -> Tiles:
    """Sorted as players sort them, with a red five ahead of the plain ones."""
    return tuple(sorted(tiles, key=_PLACE.__getitem__))


def kinds_of(tiles: Iterable[Tile]) -> bytes:
    return bytes(tiles).translate(_KIND_TABLE)


def count_kinds(tiles: Iterable[Tile]) -> list[int]:
    """How many of each of the 34 kinds there are. Flowers and hidden tiles are not counted."""
    counts = [0] * len(KIND)
    for tile in tiles:
        counts[KIND[tile]] += 1
    return counts[:34]


def write_tiles(tiles: Iterable[Tile]) -> str:
    """`123m55z`, in the order given."""
    return _written(tuple(tiles))


@lru_cache(maxsize=4096)
def _written(tiles: Tiles) -> str:
    runs = groupby((CODES[tile] for tile in tiles), key=lambda code: code[1])
    return "".join("".join(code[0] for code in codes) + letter for letter, codes in runs)


@cache
def tile_name(tile: Tile) -> Text:
    return Named(tile, _name_of(tile))


def _name_of(tile: Tile) -> Text:
    if tile == HIDDEN:
        return Text("a face-down tile")
    if tile in RED_FIVES:
        return Text("Red 5 of {suit}", suit=SUIT_NAMES[suit_of(tile)])
    if tile in SUITED:
        return Text("{number} of {suit}", number=rank_of(tile), suit=SUIT_NAMES[suit_of(tile)])
    if tile in ANIMALS:
        return _ANIMAL_NAMES[tile - ANIMALS[0]]
    return _OTHER_NAMES[tile - len(SUITED)]


@dataclass(frozen=True, slots=True)
class Meld:
    """A laid-down set: a called chi or pon, or a kan of any sort."""

    tiles: Tiles
    concealed: bool = False  # a kan made from the hand alone
    feeder: Seat | None = None  # whose discard was called, where that is known
    called: Tile | None = None
    added: Tile | None = None  # the tile that turned a pon into this kan

    @property
    def kind(self) -> Tile:
        """The kind of its lowest tile."""
        return KIND[self.tiles[0]]

    @property
    def is_run(self) -> bool:
        return KIND[self.tiles[0]] != KIND[self.tiles[1]]

    @property
    def is_kan(self) -> bool:
        return len(self.tiles) == 4

    def __str__(self) -> str:
        return ("[{}]" if self.concealed else "({})").format(write_tiles(self.tiles))
