"""The half of a rule set that says what its tiles are and what a hand is worth."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from engine.notation import Word
from engine.options import HouseRules
from engine.scoring.patterns import Line, Pattern
from engine.scoring.reading import Reading, readings
from engine.scoring.win import Win
from engine.scoring.words import COMMON_WORDS
from engine.shapes import STANDARD, Shape
from engine.text import Text
from engine.tiles import FLOWERS, KINDS, SEATS, Seat, Tile, Tiles

Payments = tuple[int, ...]  # each seat's net change

NO_SHAPE = Text("the tiles are not a complete hand")


@dataclass(frozen=True)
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
    wins: bool = True  # False for a losing hand, in a game that scores those too


class Stated(NamedTuple):
    """What a win is said to be worth, with no tiles to show for it: a value, or patterns to add up."""

    patterns: Sequence[tuple[Pattern, int]]  # each with how many times
    value: int | None
    fu: int | None
    named: str = ""  # if the value was given by a name, such as mangan


def paid_to(winner: Seat, owed: Mapping[Seat, int]) -> Payments:
    return tuple(sum(owed.values()) if seat == winner else -owed.get(seat, 0) for seat in SEATS)


def added_up(payments: Iterable[Payments]) -> Payments:
    return tuple(map(sum, zip(*payments, strict=True)))


def in_points(value: int) -> Text:
    return Text("1 point") if value == 1 else Text("{points} points", points=value)


class Scorer(HouseRules, ABC):
    id: ClassVar[str]
    name: ClassVar[Text]
    hand_size: ClassVar[int] = 13
    flower_kinds: ClassVar[range] = FLOWERS  # what is set aside and replaced
    deposit: ClassVar[int] = 0  # what a stick is worth, in a game that has them
    has_round_wind: ClassVar[bool] = True
    words: ClassVar[Sequence[Word[Any]]] = COMMON_WORDS
    declared_patterns: ClassVar[Sequence[Pattern]]
    most_value: ClassVar[int] = 9999  # that a hand can be said to have; more is likely to be its points
    nicknames: ClassVar[Mapping[str, str]] = {}  # other names for patterns, each with its key

    @property
    def tile_set(self) -> Tiles:
        return (*KINDS,) * 4

    @property
    def shapes(self) -> Sequence[Shape]:
        return (STANDARD,)

    def shapes_for(self, win: Win) -> Sequence[Shape]:
        """Differs from `shapes` where a hand's own words change them, as a wild tile does."""
        return self.shapes

    def wild_tile(self, win: Win) -> Tile | None:
        """The kind that is wild in this hand, if any is."""
        return None

    @property
    def patterns(self) -> Sequence[Pattern]:
        """The declared patterns that these house rules play, each at its worth under them."""
        return self.declared_patterns

    @property
    def named_values(self) -> Mapping[str, int]:
        """Values that players know by a name."""
        return {}

    def worth_in_words(self, pattern: Pattern) -> Text:
        """For a table of the patterns."""
        return Text("limit") if pattern.limit else Text("{worth}", worth=pattern.worth)

    def needs_shape(self, win: Win) -> bool:
        """False for a win that holds whatever the standing tiles are."""
        return True

    def usual_source(self, seat: Seat, words: Mapping[Word[Any], Any]) -> Seat:
        """Who gave the winning tile, when a written hand does not say."""
        return (seat - 1) % 4

    def impossibility(self, win: Win) -> Text | None:
        """Why the rule set's own words cannot be true of this written hand, if they cannot."""
        return None

    def score(self, win: Win) -> Score | Text:
        """The best reading's score, or why the hand does not win."""
        found = list(readings(win, self.shapes_for(win)))
        return self.score_readings(win, found) if found else NO_SHAPE

    @abstractmethod
    def score_stated(self, win: Win, stated: Stated) -> Score | Text:
        """The payments for a win that has words but no tiles."""

    @abstractmethod
    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text: ...
