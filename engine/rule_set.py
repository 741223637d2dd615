"""A way of playing mahjong: a stateless object that scores, deals, and moves a match along."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar

from engine.play.actions import Action, Verb
from engine.play.deal import Conclusion, Deal, Position
from engine.play.hand import Hand
from engine.play.view import View
from engine.scoring import Scorer
from engine.strategy.plan import Plan
from engine.strategy.tactics import Tactics
from engine.text import Text
from engine.tiles import EAST


class RuleSet(Scorer):
    example: str  # a winning hand, in notation
    caveat: ClassVar[Text | None] = None  # what players must be told of how sure these rules are
    historical: ClassVar[bool] = False  # of interest for its past, so menus keep it with its like
    four_seat_id: ClassVar[str | None] = None  # the game of which this is a form for fewer players
    summary: Sequence[Text]  # what a newcomer needs to know, in a few points
    match_rounds: int = 4
    every_hand_counts: ClassVar[bool] = False  # a round is as many hands as seats, whoever deals them
    start_score: int = 0
    most_dice: int = 0  # that one hand can throw
    declarations: ClassVar[Sequence[Verb]] = ()  # its own moves, beyond the common ones
    labels: ClassVar[Mapping[Verb, Text]] = {}  # where its players have their own word for a common move
    pays_for_ready: ClassVar[bool] = False  # at a draw
    false_win_reasons: ClassVar[Mapping[str, Text]] = {}  # where the penalty depends on what was wrong
    fine: int = 0  # what a false win costs once the places are settled, if that is how it is paid
    table_points: ClassVar[Sequence[int]] = ()  # for each place, if a tournament ranks by those first
    forfeit: ClassVar[int] = 0  # what missing a tournament's game costs; if 0, that table's worst result
    tournament_house: ClassVar[Mapping[str, str]] = {}  # how a tournament differs from a casual game

    @property
    @abstractmethod
    def goal(self) -> Text:
        """What it takes to win a hand, in a sentence."""

    @property
    def allows_false_wins(self) -> bool:
        """Then players count for themselves, and must not be told whether a hand would win."""
        return False

    def label(self, verb: Verb) -> Text:
        return self.labels.get(verb, verb.label)

    @abstractmethod
    def hand(self, deal: Deal) -> Hand: ...

    def plans(self, view: View) -> Sequence[Plan]:
        """The hands that would be allowed to win, for the seat whose view this is."""
        return [Plan(shape) for shape in self.shapes]

    def tactics(self, view: View) -> Tactics:
        """What a careful player knows of these rules, beyond the plans."""
        return Tactics(self, view)

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        """Lets a computer player make this rule set's own moves, in place of the one that it planned."""
        return planned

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
