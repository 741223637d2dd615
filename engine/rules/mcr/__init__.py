"""Chinese Official mahjong (国标麻将), the competition rules of 1998."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from engine.play.deal import Conclusion, Deal, Position
from engine.play.hand import Hand
from engine.play.view import View
from engine.rules.mcr.conditions import PAIRS_OR_FOURS
from engine.rules.mcr.counting import best_counts, counted_lines
from engine.rules.mcr.examples import EXAMPLES, SUMMARY
from engine.rules.mcr.hand import FALSE_WINS, REPLACE, McrHand
from engine.rules.mcr.house import McrHouse
from engine.rules.mcr.knitted import HONOURS_AND_KNIT, KNITTED_STRAIGHT
from engine.rules.mcr.match import reseat, table_points
from engine.rules.mcr.names import NAMING, NICKNAMES
from engine.rules.mcr.patterns import CHICKEN, FLOWER, PATTERNS, patterns_under
from engine.rules.mcr.plans import plans
from engine.scoring import Line, Pattern, Reading, Score, Stated, Win, paid_to
from engine.scoring.naming import refuse_fu
from engine.scoring.words import LAST_TILE, ROBBED_KAN
from engine.shapes import STANDARD, THIRTEEN_ORPHANS, Shape
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import FLOWERS, Tiles, seats_after

BASE = 8  # what every loser pays, whatever the hand


class Mcr(McrHouse):
    id = "mcr"
    name = Text("Chinese Official")
    example = "123m456p78s55p (234s) +9s"
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    summary = SUMMARY
    examples = EXAMPLES
    declarations = (REPLACE,)
    false_win_reasons = FALSE_WINS

    @property
    def goal(self) -> Text:
        return Text(
            "Make a hand worth {least} fan or more, flowers aside. "
            "Three runs that match or step up across the suits are the usual way.",
            least=self.min_fan,
        )

    @property
    def tile_set(self) -> Tiles:
        return (*super().tile_set, *FLOWERS)

    @property
    def shapes(self) -> Sequence[Shape]:
        return (STANDARD, PAIRS_OR_FOURS, THIRTEEN_ORPHANS, KNITTED_STRAIGHT, HONOURS_AND_KNIT)

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        return tuple(patterns_under(self))

    def impossibility(self, win: Win) -> Text | None:
        if win[ROBBED_KAN] and win[LAST_TILE]:
            return Text("robbed-kong and last-tile cannot both be true: an empty wall allows no kan")
        return None

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        count = best_counts(self.patterns, found)[0]
        return self._price(win, count.fan, count.lines, count.reading)

    def score_stated(self, win: Win, stated: Stated) -> Score | Text:
        refuse_fu(stated)
        if impossible := self.impossibility(win):
            raise Refusal(impossible)
        if stated.value is not None:
            return self._price(win, stated.value, [])
        met = dict(NAMING.met(self.patterns, win, stated))
        lines = counted_lines(list(met), met.__getitem__)
        if any(line.key not in (CHICKEN.key, FLOWER.key) for line in lines):
            lines = [line for line in lines if line.key != CHICKEN.key]
        return self._price(win, sum(line.worth for line in lines), lines)

    def _price(
        self, win: Win, total: int, lines: Sequence[Line], reading: Reading | None = None
    ) -> Score | Text:
        flowers = sum(line.worth for line in lines if line.key == FLOWER.key)
        if (fan := total - flowers) < self.min_fan:
            if flowers:
                return Text(
                    "{fan} fan without flowers; this table needs {least}", fan=fan, least=self.min_fan
                )
            return Text("{fan} fan; this table needs {least}", fan=fan, least=self.min_fan)
        owed = {seat: BASE + total * (win.source in (None, seat)) for seat in seats_after(win.seat)}
        return Score(total, Text("{fan} fan", fan=total), lines, paid_to(win.seat, owed), reading)

    def hand(self, deal: Deal) -> McrHand:
        return McrHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        return list(plans(self.min_fan, view))

    def next_position(self, hand: Hand) -> Position:
        position = super().next_position(hand)
        if position.passes % 4:
            return position
        return replace(position, seating=reseat(position.seating, position.round))

    def conclude(self, position: Position) -> Conclusion:
        conclusion = super().conclude(position)
        return conclusion._replace(remarks=table_points(conclusion.places))
