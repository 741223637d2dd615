"""A way of playing mahjong: a stateless object that scores, deals, and moves a match along."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self

from engine.notation import Word, Words
from engine.options import Option, Preset, declared_options, unknown_word
from engine.play.actions import DISCARD, Action, Verb
from engine.play.deal import Conclusion, Deal, Position
from engine.play.hand import Hand
from engine.play.view import View
from engine.scoring import (
    Line,
    Pattern,
    Payments,
    Reading,
    Score,
    Stated,
    Win,
    find_lines,
    keep_lines,
    readings,
    sum_of,
)
from engine.scoring.naming import Naming
from engine.scoring.scorer import NO_CHI, NO_SHAPE
from engine.scoring.words import COMMON_WORDS
from engine.shapes import STANDARD, Shape
from engine.strategy.plan import Plan
from engine.strategy.tactics import Tactics
from engine.text import Refusal, Text
from engine.tiles import EAST, FLOWERS, KIND, KINDS, SUITS, Seat, Tile, Tiles, suit_kinds


class RuleSet(ABC):
    """It has a value for every option that its class declares, and is never changed once it is made."""

    # What people are told of it
    id: ClassVar[str]
    name: ClassVar[Text]
    summary: Sequence[Text]  # what a newcomer needs to know, in a few points
    example: str  # a winning hand, in notation
    caveat: ClassVar[Text | None] = None  # what players must be told of how sure these rules are
    historical: ClassVar[bool] = False  # of interest for its past, so menus keep it with its like
    four_seat_id: ClassVar[str | None] = None  # the game of which this is a form for fewer players
    common_options: ClassVar[tuple[str, ...]] = ()  # menus list these first, and the rest as declared
    fixed_options: ClassVar[tuple[str, ...]] = ()  # inherited, but not offered: they keep their defaults

    # Tiles
    seat_count = 4
    hand_size = 13
    tile_kinds: Sequence[Tile] = KINDS  # there are four of each
    flower_kinds: Sequence[Tile] = FLOWERS  # what is set aside and replaced

    # Patterns
    declared_patterns: ClassVar[Sequence[Pattern]]
    plain_win: ClassVar[Pattern | None] = None  # listed for a win that nothing else gives any worth
    examples: ClassVar[Mapping[str, str]]  # for each pattern's key, a hand that scores it
    nicknames: ClassVar[Mapping[str, str]] = {}  # for a pattern's key, its other names, with commas between
    naming: ClassVar[Naming] = Naming()
    words: ClassVar[Sequence[Word[Any]]] = COMMON_WORDS
    most_value: ClassVar[int] = 9999  # that a hand can be said to have; more is likely to be its points
    counts_fu: ClassVar[bool] = False
    has_round_wind: ClassVar[bool] = True

    # Play
    hand_type: ClassVar[type[Hand]] = Hand
    tactics_type: ClassVar[type[Tactics]] = Tactics
    has_chi = True
    most_dice = 0  # that one hand can throw
    deposit = 0  # what a stick is worth, in a game that has them
    declarations: ClassVar[Sequence[Verb]] = ()  # its own moves, beyond the common ones
    eager: ClassVar[Sequence[Verb]] = ()  # those of them that computer players make whenever they can
    labels: ClassVar[Mapping[Verb, Text]] = {}  # where its players have their own word for a common move
    pays_for_ready: ClassVar[bool] = False  # at a draw
    allows_false_wins = False  # then players count for themselves, and are not told whether a hand would win
    false_win_reasons: ClassVar[Mapping[str, Text]] = {}  # where the penalty depends on what was wrong

    # Matches
    match_rounds = 4
    every_hand_counts: ClassVar[bool] = False  # a round is as many hands as seats, whoever deals them
    start_score = 0
    fine = 0  # what a false win costs once the places are settled, if that is how it is paid
    table_points: ClassVar[Sequence[int]] = ()  # for each place, if a tournament ranks by those first
    forfeit: ClassVar[int] = 0  # what missing a tournament's game costs; if 0, that table's worst result
    tournament_house: ClassVar[Mapping[str, str]] = {}  # how a tournament differs from a casual game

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

    @property
    @abstractmethod
    def goal(self) -> Text:
        """What it takes to win a hand, in a sentence."""

    # House rules

    @classmethod
    def options(cls) -> dict[str, Option[object]]:
        return declared_options(cls, cls.common_options, cls.fixed_options)

    @classmethod
    def known_names(cls) -> set[str]:
        """Those of its house rules and notation words, which may be written beside a hand."""
        return {*cls.options(), *(word.name for word in cls.words)}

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

    @cached_property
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
    def bonus_tiles(self) -> Sequence[Tile]:
        """Those of which there is only one."""
        return ()

    @cached_property
    def tile_set(self) -> Tiles:
        return (*(*self.tile_kinds,) * 4, *self.bonus_tiles)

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

    def amended(self, played: Mapping[str, bool], **fields: Mapping[str, Any]) -> list[Pattern]:
        """The declared patterns, bar any not `played`, with changes by key, as in `worth={"天胡": 16}`."""
        patterns = [each for each in self.declared_patterns if played.get(each.key, True)]
        for name, by_key in fields.items():
            patterns = [replace(p, **{name: by_key[p.key]}) if p.key in by_key else p for p in patterns]
        return patterns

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

    def usual_source(self, seat: Seat, words: Words) -> Seat:
        """Who gave the winning tile, when a written hand does not say."""
        return self.seats_after(seat)[-1]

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
        """The best is a limit hand if any is, and otherwise the one with the greatest sum."""
        lines, _, reading = max(
            ((*find_lines(self.patterns, reading), reading) for reading in found),
            key=lambda scored: (scored[1], sum_of(scored[0])),
        )
        return self.score_lines(win, lines, reading)

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        return self.score_lines(win, keep_lines(self.naming.met(self.patterns, win, stated))[0])

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score | Text:
        """Unless a rule set says otherwise, a win is worth what its patterns add up to."""
        if self.plain_win:
            lines = [line for line in lines if line.worth] or [self.plain_win.line]
        score = self.score_value(win, sum_of(lines), Stated())
        return replace(score, lines=lines, reading=reading) if isinstance(score, Score) else score

    @abstractmethod
    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        """Who pays what for a win of this value. `stated` has whatever else was said of it."""

    # Play

    def label(self, verb: Verb) -> Text:
        return self.labels.get(verb, verb.label)

    def hand(self, deal: Deal) -> Hand:
        return self.hand_type(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        """The hands that would be allowed to win, for the seat whose view this is."""
        return [Plan(shape) for shape in self.shapes]

    def tactics(self, view: View) -> Tactics:
        """What a careful player knows of these rules, beyond the plans."""
        return self.tactics_type(self, view)

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        """Lets a computer player make this rule set's own moves, in place of the one that it planned."""
        tiles = planned.tiles if planned.verb == DISCARD else ()  # a declaration goes with that discard
        return next((move for move in legal if move.verb in self.eager and move.tiles == tiles), planned)

    # A match

    def first_position(self) -> Position:
        return Position(tuple(self.seats), (self.start_score,) * self.seat_count)

    def shuffle(self, position: Position, chance: Random) -> Deal:
        tiles = self.tile_set
        wall, dice = chance.sample(tiles, len(tiles)), chance.choices(range(1, 7), k=self.most_dice)
        return Deal(position, tuple(wall), tuple(dice), chance.randbytes(16).hex())

    def next_position(self, hand: Hand) -> Position:
        position = replace(hand.position, deposits=hand.full_view.deposits)
        scores = tuple(hand.seats[position.seat_of(player)].score for player in self.seats)
        dealer = hand.next_dealer()
        return replace(
            position,
            seating=position.seating[dealer:] + position.seating[:dealer],
            scores=scores,
            passes=position.passes + (dealer != EAST or self.every_hand_counts),
            streak=position.streak + 1 if dealer == EAST else 0,
        )

    def ends_match(self, hand: Hand, rounds: int | None) -> bool:
        """With no number of rounds, only something that cuts a match short ends it."""
        return rounds is not None and self.next_position(hand).passes >= self.seat_count * rounds

    def conclude(self, position: Position) -> Conclusion:
        scores = position.scores
        places = [1 + sum(other > score for other in scores) for score in scores]
        start = self.first_position().scores
        return Conclusion(scores, places, [score - first for score, first in zip(scores, start, strict=True)])
