"""The table as one viewer knows it, built from the events that they may see and nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Self

from engine.play.deal import Position
from engine.text import Text
from engine.tiles import EAST, HIDDEN, Meld, Seat, Tile, Tiles, count_kinds


@dataclass(frozen=True)
class Discard:
    tile: Tile
    called: bool = False  # it has left the river for someone's set
    sideways: bool = False  # it was made with a declaration
    just_drawn: bool = False


# Every view of every hand holds every discard, so equal ones are shared.
shared_discard = cache(Discard)


@dataclass
class SeatView:
    score: int
    standing: list[Tile] = field(default_factory=list)
    drawn: Tile | None = None  # the newest of the standing tiles, until its owner acts
    melds: list[Meld] = field(default_factory=list)
    flowers: list[Tile] = field(default_factory=list)
    aside: list[Tile] = field(default_factory=list)  # out of play: laid face down, or won on
    exposed: Tiles = ()  # standing tiles that the seat has shown to everyone
    river: list[Discard] = field(default_factory=list)
    marks: dict[str, Text] = field(default_factory=dict)  # what everyone knows of the seat: riichi
    secrets: dict[str, Text] = field(default_factory=dict)  # what only its owner is told: furiten
    note: Text | None = None  # for its owner alone, until their next discard

    def give_up(self, tiles: Iterable[Tile]) -> None:
        for tile in tiles:
            self.standing.remove(tile if tile in self.standing else HIDDEN)
        self.drawn = None

    def lose_last_discard(self) -> Tile:
        last = self.river.pop()
        self.river.append(shared_discard(last.tile, True, last.sideways, last.just_drawn))
        return last.tile


class Event:
    """A fact about a hand. The flow appends them, and every view follows from them."""

    def seen_by(self, viewer: Seat | None) -> "Event | None":
        """As much of this as a seat, or a spectator (None), may know."""
        return self

    def apply(self, view: "View") -> None:
        """Changes the view to match."""


class View:
    def __init__(self, position: Position, viewer: Seat | None = None) -> None:
        self.position = position
        self.viewer = viewer
        self.seats = [SeatView(position.scores[player]) for player in position.seating]
        self.turn: Seat = EAST
        self.left = 0  # tiles that can still be drawn
        self.last_discarder: Seat | None = None  # while that discard is the newest on the table
        self.deposits = position.deposits
        self.stage: Text | None = None  # what is going on, when it is not someone's turn
        self.dice: tuple[int, ...] = ()  # the latest throw
        self.wild: Tile | None = None
        self.displays: dict[Text, list[Tile]] = {}  # tiles turned up in the wall, under their labels
        self.events: list[Event] = []
        self._followed = 0

    def add(self, event: Event) -> None:
        self.events.append(event)
        event.apply(self)

    def follow(self, events: Sequence[Event]) -> Self:
        """Takes in what the viewer may see of a hand's unmasked events, from where it last left off."""
        for event in events[self._followed :]:
            if seen := event.seen_by(self.viewer):
                self.add(seen)
        self._followed = len(events)
        return self

    def unseen(self) -> list[int]:
        """For each kind, how many of its four copies the viewer has not seen."""
        seen = self.tiles_on_show()
        for seat, state in enumerate(self.seats):
            seen += state.standing if seat == self.viewer else state.exposed
        for tiles in self.displays.values():
            seen += tiles
        return [4 - count if count < 4 else 0 for count in count_kinds(seen)]

    def tiles_on_show(self) -> list[Tile]:
        """Those in rivers and laid-down sets, and put aside."""
        tiles = [discard.tile for seat in self.seats for discard in seat.river if not discard.called]
        for seat in self.seats:
            tiles += seat.aside
            for meld in seat.melds:
                tiles += meld.tiles
        return tiles
