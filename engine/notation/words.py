"""The words that follow a hand's tiles, such as `self-draw` and `seat=W`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine.notation.reader import read_tiles
from engine.text import Refusal, Term, Text
from engine.tiles import SEAT_LETTERS, WINDS, Seat, Tile, Tiles, write_tiles

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Word(Generic[T]):
    """A fact about a win that its tiles do not show."""

    name: str
    meaning: Text
    default: T
    parse: Callable[[str], T]  # raises ValueError or KeyError
    show: Callable[[T], str]
    example: str = ""
    sets_aside: Tile | None = None  # the tile whose copies it counts, which lie beside the hand

    @property
    def title(self) -> Term:
        return Term("word", self.name)

    def read(self, text: str) -> T:
        try:
            return self.parse(text)
        except (ValueError, KeyError, Refusal):
            given, wanted = self.spelt(text), self.spelt(self.example)
            raise Refusal(
                Text('"{given}" should be written like {wanted}', given=given, wanted=wanted)
            ) from None

    def spelt(self, value: str) -> str:
        return f"{self.name}={value}" if value else self.name


Words = dict[Word[Any], Any]  # each with its value


def flag(name: str, meaning: Text) -> Word[bool]:
    return Word(name, meaning, False, {"": True}.__getitem__, lambda _: "")


def read_seat(text: str) -> Seat:
    match read_tiles(text):
        case [wind] if wind in WINDS:
            return wind - WINDS[0]
    raise ValueError(text)


def seat_word(name: str, meaning: Text) -> Word[Seat | None]:
    return Word(name, meaning, None, read_seat, lambda seat: SEAT_LETTERS[seat or 0], "W")


def number_word(name: str, meaning: Text) -> Word[int]:
    return Word(name, meaning, 0, lambda text: range(100).index(int(text)), str, "2")


def tiles_word(name: str, meaning: Text) -> Word[Tiles]:
    return Word(name, meaning, (), read_tiles, write_tiles, "3m")
