"""The half of a rule set that says what its tiles are and what a hand is worth."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from engine.notation import Word
from engine.options import Option, Preset, declared_options, unknown_word
from engine.scoring.naming import Naming, Stated
from engine.scoring.patterns import Line, Pattern, find_lines, keep_lines, sum_of
from engine.scoring.reading import Reading, readings
from engine.scoring.win import Win
from engine.scoring.words import COMMON_WORDS
from engine.shapes import STANDARD, Shape
from engine.text import Refusal, Text
from engine.tiles import FLOWERS, KIND, KINDS, SUITS, Seat, Tile, Tiles, suit_kinds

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


class Scorer(ABC):
    """It has a value for every option that its class declares, and is never changed once it is made."""

    id: ClassVar[str]
    name: ClassVar[Text]
    seat_count: int = 4
    hand_size: ClassVar[int] = 13
    flower_kinds: ClassVar[Sequence[Tile]] = FLOWERS  # what is set aside and replaced
    has_chi: bool = True
    deposit: ClassVar[int] = 0  # what a stick is worth, in a game that has them
    has_round_wind: ClassVar[bool] = True
    words: ClassVar[Sequence[Word[Any]]] = COMMON_WORDS
    declared_patterns: ClassVar[Sequence[Pattern]]
    examples: ClassVar[Mapping[str, str]]  # for each pattern's key, a hand that scores it
    most_value: ClassVar[int] = 9999  # that a hand can be said to have; more is likely to be its points
    nicknames: ClassVar[Mapping[str, str]] = {}  # other names for patterns, each with its key
    naming: ClassVar[Naming] = Naming()
    counts_fu: ClassVar[bool] = False
    common_options: ClassVar[tuple[str, ...]] = ()  # menus list these first, and the rest as declared

    def __init__(self, house: Mapping[str, str] | None = None) -> None:
        options, house = self.options(), house or {}
        for name in house:
            if name not in options:
                raise Refusal(unknown_word(name, list(options)))
        house = {name: options[name].spelt(text) for name, text in house.items()}
        self.defaults = {name: option.default for name, option in options.items()}
        for name, option in options.items():
            if isinstance(option, Preset):
                self.defaults |= option.read(house.get(name, option.default))
        self.values = self.defaults | dict(house)
        self.house = {name: text for name, text in house.items() if text != self.defaults[name]}
        for name, option in options.items():
            setattr(self, option.attribute, option.read(self.values[name]))
        if contradiction := self.contradiction():
            raise Refusal(contradiction)

    # House rules

    @classmethod
    def options(cls) -> dict[str, Option[object]]:
        return declared_options(cls, cls.common_options)

    @property
    def is_standard(self) -> bool:
        """Whether these are the defaults, or a preset as it stands."""
        return all(isinstance(self.options()[name], Preset) for name in self.house)

    def contradiction(self) -> Text | None:
        """Why these values cannot be played together, if they cannot."""
        return None

    def with_house(self, house: Mapping[str, str]) -> Self:
        return type(self)({**self.house, **house}) if house else self

    # Seats

    @property
    def seats(self) -> range:
        return range(self.seat_count)

    def seats_after(self, seat: Seat) -> list[Seat]:
        """The other seats, in turn order."""
        return [*range(seat + 1, self.seat_count), *range(seat)]

    def paid_to(self, winner: Seat, owed: Mapping[Seat, int]) -> Payments:
        payments = [0] * self.seat_count
        for seat, points in owed.items():
            payments[seat] = -points
        payments[winner] = sum(owed.values())
        return tuple(payments)

    # Tiles and patterns

    @property
    def tile_set(self) -> Tiles:
        return (*KINDS,) * 4

    @cached_property
    def kinds(self) -> frozenset[Tile]:
        """Those that a hand can be made of."""
        return frozenset(KIND[tile] for tile in self.tile_set if tile not in self.flower_kinds)

    @cached_property
    def whole_suits(self) -> Sequence[int]:
        return [suit for suit in range(len(SUITS)) if self.kinds.issuperset(suit_kinds(suit))]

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

    # Scoring

    def needs_shape(self, win: Win) -> bool:
        """False for a win that holds whatever the standing tiles are."""
        return True

    def usual_source(self, seat: Seat, words: Mapping[Word[Any], Any]) -> Seat:
        """Who gave the winning tile, when a written hand does not say."""
        return self.seats_after(seat)[-1]

    def has_replaced(self, win: Win) -> bool:
        """Whether a written hand shows anything that `after-kong` could have been drawn for."""
        return any(meld.is_kan for meld in win.melds)

    def impossibility(self, win: Win) -> Text | None:
        """Why the rule set's own words cannot be true of this written hand, if they cannot."""
        return None

    def score(self, win: Win) -> Score | Text:
        """The best reading's score, or why the hand does not win."""
        if not self.has_chi and any(meld.is_run for meld in win.melds):
            return NO_CHI
        found = list(readings(win, self.shapes_for(win)))
        return self.score_readings(win, found) if found else NO_SHAPE

    def score_stated(self, win: Win, stated: Stated) -> Score | Text:
        """The payments for a win that has words but no tiles."""
        if stated.fu is not None and not self.counts_fu:
            raise Refusal(Text("these rules count no fu"))
        if impossible := self.impossibility(win):
            raise Refusal(impossible)
        if stated.value is None:
            return self.score_named(win, stated)
        return self.score_value(win, stated.value, stated)

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        lines, reading = max(
            ((find_lines(self.patterns, reading)[0], reading) for reading in found),
            key=lambda scored: sum_of(scored[0]),
        )
        return self.score_lines(win, lines, reading)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        return self.score_lines(win, keep_lines(self.naming.met(self.patterns, win, stated))[0])

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score | Text:
        """Unless a rule set says otherwise, a win is worth what its patterns add up to."""
        score = self.score_value(win, sum_of(lines), Stated())
        return replace(score, lines=lines, reading=reading) if isinstance(score, Score) else score

    @abstractmethod
    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        """Who pays what for a win of this value. `stated` has whatever else was said of it."""
