"""What is kept of a table between moves. It is stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from engine.play.deal import Position
from engine.rule_set import RuleSet
from engine.rules import with_seats

RANKED_LEVEL = "strong"  # weaker computers are free points
NO_POSITION = Position((), ())  # before the first deal


class Length(StrEnum):
    HAND = auto()
    ROUND = auto()
    MATCH = auto()
    HOUR = auto()


class Pace(StrEnum):
    QUICK = auto()
    NORMAL = auto()
    RELAXED = auto()


class Phase(StrEnum):
    LOBBY = auto()
    PLAY = auto()
    RESULT = auto()
    CLOSED = auto()


class Ending(StrEnum):
    FINISHED = auto()
    REQUESTED = auto()
    VOIDED = auto()
    ABANDONED = auto()
    BROKEN = auto()


class Motion(StrEnum):
    START = auto()
    PAUSE = auto()
    RESUME = auto()
    END = auto()
    READY = auto()


@dataclass(frozen=True)
class Setup:
    rules: str
    house: dict[str, str]
    length: Length
    pace: Pace
    ranked: bool = True  # as its opener asked
    computers: str = RANKED_LEVEL  # their level


class Unranked(StrEnum):
    """Why a table is."""

    BY_CHOICE = auto()
    WEAK_COMPUTERS = auto()
    OTHER_RULES = auto()


class Preference(StrEnum):
    """A person's own way of being asked."""

    SKIP_CALLS = auto()
    HIDE_WAITS = auto()
    CONFIRM_DISCARDS = auto()


class Habit(StrEnum):
    """What a person has asked, from their panel, to have done for them."""

    AUTO_WIN = auto()
    NO_CALLS = auto()  # until the next deal


@dataclass
class Person:
    id: int
    name: str
    locale: str
    arrival: int = 0  # the order in which people joined
    timeouts: int = 0  # in a row
    away: bool = False
    left: bool = False
    hints: bool = False
    comforts: list[Preference] = field(default_factory=list)
    pauses: int = 0  # that they have called without a vote
    pictured_as: str = ""  # their username, if a picture cannot show their name
    habits: list[Habit] = field(default_factory=list)


@dataclass
class TableState:
    id: int
    guild_id: int | None  # None for a practice table
    channel_id: int
    locale: str
    setup: Setup
    opened_at: float
    active_at: float  # when a person last moved play on
    started_at: float = 0
    rematch_of: int | None = None
    phase: Phase = Phase.LOBBY
    paused: bool = False
    ending: Ending | None = None  # why it has closed, or will after this hand
    players: list[Person | None] = field(default_factory=list)  # this hand's; None is a computer
    queue: list[Person] = field(default_factory=list)  # seated at the next deal
    starters: list[int | None] = field(default_factory=list)  # user ids at the first deal
    votes: dict[Motion, list[int]] = field(default_factory=dict)
    position: Position = NO_POSITION  # of the hand in play, or else the next one
    hand_number: int = 0
    ranked_house: dict[str, str] | None = None  # the server's own rules, if it has any: no others are ranked
    people_only: bool = False  # the server's leaderboard leaves out tables with computers
    redealt: bool = False  # this hand replaces one that a fault spoiled
    ranked: bool = False  # fixed at the first deal
    places_withheld: bool = False  # its places are paid among the people alone
    parent_id: int | None = None  # in a public thread, the channel whose readers can see it
    paused_at: float = 0
    votes_lapse_at: dict[Motion, int] = field(default_factory=dict)
    closing_at: int | None = None  # once its people have been warned that it is idle
    role_id: int | None = None  # that its lobby can call on for players
    reserved: list[int | None] = field(default_factory=list)  # at a tournament: who is to be each player
    starts_by: float = 0  # then computers take the reserved seats that are still empty
    time_limit: int = 0  # seconds from the first deal, after which the hand in play is the last
    computers_finish: bool = False  # the hand in play, and nobody can take their seat back

    @property
    def awaited(self) -> list[int]:
        return [user_id for user_id in self.reserved if user_id and not self.person(user_id)]

    @property
    def is_practice(self) -> bool:
        return self.guild_id is None

    @property
    def owners(self) -> list[Person]:
        """Those whose points this hand is for, even if they have left."""
        return [player for player in self.players if player]

    @property
    def people(self) -> list[Person]:
        """Those at the table. The first is its host."""
        present = [person for person in self.owners + self.queue if not person.left]
        return sorted(present, key=lambda person: person.arrival)

    @property
    def places_count(self) -> bool:
        """Whether the rules' awards for finishing place apply: not to a single hand, or a voided match."""
        return self.ending not in (Ending.VOIDED, Ending.BROKEN) and self.setup.length is not Length.HAND

    def why_unranked(self, rules: RuleSet) -> Unranked | None:
        if not self.setup.ranked:
            return Unranked.BY_CHOICE
        if self.setup.computers != RANKED_LEVEL:
            return Unranked.WEAK_COMPUTERS
        usual = with_seats(type(rules)(self.ranked_house), rules.seat_count)
        is_servers = (usual and usual.house == rules.house) or (
            self.ranked_house is None and rules.is_standard
        )
        return None if is_servers else Unranked.OTHER_RULES

    def speak(self, language: str) -> None:
        """With none chosen for its server, a table speaks its host's."""
        self.locale = language or next((person.locale for person in self.people), self.locale)

    def involves(self, user_id: int) -> bool:
        return user_id in (
            *self.starters,
            *self.reserved,
            *(person.id for person in self.owners + self.queue),
        )

    def forget(self, user_id: int, stand_in: int) -> None:
        self.players = [
            Person(stand_in, "", "", left=True) if each and each.id == user_id else each
            for each in self.players
        ]
        self.starters = [stand_in if each == user_id else each for each in self.starters]
        self.reserved = [stand_in if each == user_id else each for each in self.reserved]
        self.queue = [person for person in self.queue if person.id != user_id]
        self.votes = {motion: [v for v in voters if v != user_id] for motion, voters in self.votes.items()}

    def person(self, user_id: int) -> Person | None:
        return next((person for person in self.people if person.id == user_id), None)

    def player_number(self, user_id: int) -> int | None:
        return next((n for n, player in enumerate(self.players) if player and player.id == user_id), None)
