"""Moves as values, and the question that a hand asks when it needs some."""

from collections.abc import Callable, Generator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from engine.text import Text
from engine.tiles import Seat, Tile, Tiles, write_tiles


class Verb(NamedTuple):  # a hand compares ten thousand, which a dataclass is slow to do
    key: str
    label: Text
    purpose: Text | None = None  # of a rule set's own move, for a beginner
    bars: range = range(0)  # kinds that its maker can no longer win with

    def __hash__(self) -> int:
        return hash(self.key)


DISCARD = Verb("discard", Text("Discard"))
CHI = Verb("chi", Text("Chi"))
PON = Verb("pon", Text("Pon"))
KAN = Verb("kan", Text("Kan"))


class Action(NamedTuple):
    verb: Verb
    tiles: Tiles = ()  # those that leave the player's hand

    def __str__(self) -> str:
        """As records and buttons hold it: `chi 46m`."""
        return f"{self.verb.key} {write_tiles(self.tiles)}".strip()


WIN = Action(Verb("win", Text("Win")))
PASS = Action(Verb("pass", Text("Pass")))


class Origin(Enum):
    DISCARD = auto()
    ADDED_KAN = auto()
    CONCEALED_KAN = auto()
    SET_ASIDE = auto()


class Offer(NamedTuple):
    """A tile that other seats may claim."""

    source: Seat
    tile: Tile
    origin: Origin = Origin.DISCARD

    @property
    def is_of_kan(self) -> bool:
        return self.origin in (Origin.ADDED_KAN, Origin.CONCEALED_KAN)


Answers = Mapping[Seat, Action]


class Ask(NamedTuple):
    legal: Mapping[Seat, Sequence[Action]]
    resolve: Callable[[Answers], Answers] | None = None  # which answers prevail; None if all do
    offer: Offer | None = None  # set for a claim
    secret: bool = False  # even who is being asked must not show
    question: Text | None = None  # for anything but a plain turn or claim


T = TypeVar("T")
Flow = Generator[Ask, Answers, T]
