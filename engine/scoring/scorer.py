"""What a win comes to, and what the game loop asks of a rule set to find out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from engine.scoring.patterns import Line
from engine.scoring.reading import Reading
from engine.scoring.win import Win
from engine.shapes import Shape
from engine.text import Text
from engine.tiles import Seat, Tile, Tiles

Payments = tuple[int, ...]  # each seat's net change

NO_SHAPE = Text("the tiles are not a complete hand")
NO_CHI = Text("under these rules no run can be called")


@dataclass(slots=True)  # a frozen one takes five times as long to make
class Score:
    value: int  # in the rule set's own unit
    headline: Text
    lines: Sequence[Line]
    payments: Payments
    reading: Reading | None = None
    notes: Sequence[Text] = ()  # whatever else explains the payments
    fu: int | None = None
    workings: Sequence[Line] = ()  # what the fu are made of, apart from any patterns
    transfers: Sequence[tuple[Seat, Seat, int]] = ()  # payer, payee and points, where several seats gain
    instant: int | None = None  # what the winner collected during play, in a game that says so
    wins: bool = True  # False for a losing hand, in a game that scores those too


def added_up(payments: Iterable[Payments]) -> Payments:
    return tuple(map(sum, zip(*payments, strict=True)))


def in_points(value: int) -> Text:
    return Text("1 point") if value == 1 else Text("{points} points", points=value)


class Scorer(Protocol):
    """As much of a rule set as the game loop needs. `RuleSet` makes hands, so they cannot import it."""

    seat_count: int
    hand_size: int
    flower_kinds: Sequence[Tile]
    has_chi: bool
    deposit: int

    @property
    def seats(self) -> range: ...
    @property
    def tile_set(self) -> Tiles: ...
    @property
    def kinds(self) -> frozenset[Tile]: ...
    @property
    def shapes(self) -> Sequence[Shape]: ...
    def seats_after(self, seat: Seat) -> list[Seat]: ...
    def paid_to(self, winner: Seat, owed: Mapping[Seat, int]) -> Payments: ...
    def score(self, win: Win) -> Score | Text: ...
    def __hash__(self) -> int: ...
