"""What is kept of a tournament. It is stored as JSON, so a new field needs a default.

It holds who sat where, and no scores: those are in the ledger, so that a correction reaches the standings.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto

from cogs.table.state import Setup
from engine.rule_set import RuleSet
from engine.rules import rule_set

MOST_ENTRANTS = 256
MOST_ROUNDS = 50


class Draw(StrEnum):
    NO_REPEATS = auto()
    SWISS = auto()
    FINAL = auto()


@dataclass
class Entrant:
    user_id: int  # negative for a guest
    has_left: bool = False


@dataclass
class Seating:
    """One table of one round."""

    id: int  # unique in its tournament, even when a round is drawn again
    players: list[int | None]  # entrants by their place in the list, from East; None is a computer
    thread_id: int | None = None
    table_id: int | None = None  # online
    game_id: int | None = None  # with real tiles


@dataclass
class Round:
    draw: Draw
    tables: list[Seating]
    byes: list[int]
    drawn_at: int
    minutes: int = 0  # its time limit

    @property
    def time_up_at(self) -> int:
        """0 if it has no limit."""
        return self.minutes and self.drawn_at + 60 * self.minutes


@dataclass
class Penalty:
    entrant: int
    points: int  # taken off


@dataclass
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    parent_id: int | None  # in a public thread, the channel whose readers can see it
    name: str
    locale: str
    setup: Setup  # it is ranked if it counts toward the season
    is_online: bool
    seed: int
    has_fillers: bool = False  # computers make up the numbers, and nobody has a bye
    minutes: int = 0
    wait: int = 0  # minutes, for those who have not come to their table
    entrants: list[Entrant] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    penalties: list[Penalty] = field(default_factory=list)
    tables_drawn: int = 0
    ended_at: int | None = None

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.setup.rules, self.setup.house)

    @property
    def present(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if not entrant.has_left]

    @property
    def drawn(self) -> set[int]:
        return {player for table in self.tables for player in table.players if player is not None}

    @property
    def taking_part(self) -> list[int]:
        """Someone who signed up, and left before they were drawn, took no part."""
        return sorted(self.drawn.union(self.present))

    @property
    def latest_tables(self) -> list[Seating]:
        return self.rounds[-1].tables if self.rounds else []

    @property
    def tables(self) -> Iterator[Seating]:
        return (table for each in self.rounds for table in each.tables)

    def table(self, seating_id: int) -> Seating | None:
        return next((table for table in self.tables if table.id == seating_id), None)

    def forget(self, user_id: int, stand_in: int) -> None:
        self.entrants = [
            Entrant(stand_in, True) if each.user_id == user_id else each for each in self.entrants
        ]
