"""Chinese Official mahjong (国标麻将), the competition rules of 1998."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from engine.options import Number, Switch
from engine.play.deal import Conclusion, Deal, Position
from engine.play.hand import Hand
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.mcr.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY
from engine.rules.mcr.patterns import (
    CHICKEN,
    FLOWER,
    KANS_LISTED_APART,
    PAIRS_OR_FOURS,
    PATTERNS,
    best_counts,
    counted_lines,
)
from engine.rules.mcr.play import FALSE_WINS, REPLACE, TABLE_POINTS, McrHand, reseat, table_points
from engine.rules.mcr.shapes import HONOURS_AND_KNIT, KNITTED_STRAIGHT
from engine.rules.mcr.strategy import plans
from engine.scoring import Line, Pattern, Reading, Score, Stated, Win, sum_of
from engine.scoring.words import LAST_TILE, ROBBED_KAN
from engine.shapes import STANDARD, THIRTEEN_ORPHANS, Shape
from engine.strategy.plan import Plan
from engine.text import Refusal as Refusal
from engine.text import Text
from engine.tiles import FLOWERS, Tiles

BASE = 8  # what every loser pays, whatever the hand


class Mcr(RuleSet):
    id = "mcr"
    table_points = TABLE_POINTS
    name = Text("Chinese Official")
    example = "123m456p78s55p (234s) +9s"
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    summary = SUMMARY
    examples = EXAMPLES
    declarations = (REPLACE,)
    false_win_reasons = FALSE_WINS

    min_fan = Number(Text("The fewest fan that win, flowers aside. Lower it for beginners."), 8, range(9))
    mixed_kongs = Number(
        Text("The worth of one open and one concealed kan. At 3 they are listed as 明杠 and 暗杠."),
        5,
        (3, 5, 6),
    )
    fully_concealed = Switch(
        Text("A self-drawn hand that is always concealed, such as 七对, scores 不求人 and not 自摸."), False
    )
    terminal_triple_pung = Switch(Text("All terminals (清幺九) may add triple triplet (三同刻)."), True)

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
        played = []
        for pattern in PATTERNS:
            if pattern.key == "明暗杠":
                if self.mixed_kongs == 3:
                    continue
                pattern = replace(pattern, worth=self.mixed_kongs)
            if self.mixed_kongs == 3 and pattern.key in KANS_LISTED_APART:
                pattern = replace(pattern, condition=KANS_LISTED_APART[pattern.key])
            if self.fully_concealed:
                pattern = replace(pattern, replaces=pattern.replaces.replace(" 不求人", ""))
            if pattern.key == "清幺九" and not self.terminal_triple_pung:
                pattern = replace(pattern, replaces=f"{pattern.replaces} 三同刻")
            played.append(pattern)
        return played

    def impossibility(self, win: Win) -> Text | None:
        if win[ROBBED_KAN] and win[LAST_TILE]:
            return Text("robbed-kong and last-tile cannot both be true: an empty wall allows no kan")
        return None

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        count = best_counts(self.patterns, found)[0]
        return self._price(win, count.fan, count.lines, count.reading)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        return self._price(win, value, [])

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        met = dict(NAMING.met(self.patterns, win, stated))
        lines = counted_lines(list(met), met.__getitem__)
        if any(line.key not in (CHICKEN.key, FLOWER.key) for line in lines):
            lines = [line for line in lines if line.key != CHICKEN.key]
        return self._price(win, sum_of(lines), lines)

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
        owed = {seat: BASE + total * (win.source in (None, seat)) for seat in self.seats_after(win.seat)}
        return Score(total, Text("{fan} fan", fan=total), lines, self.paid_to(win.seat, owed), reading)

    def hand(self, deal: Deal) -> McrHand:
        return McrHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        return list(plans(self.min_fan, view))

    def next_position(self, hand: Hand) -> Position:
        position = super().next_position(hand)
        if position.passes % self.seat_count:
            return position
        return replace(position, seating=reseat(position.seating, position.round))

    def conclude(self, position: Position) -> Conclusion:
        conclusion = super().conclude(position)
        return conclusion._replace(remarks=table_points(conclusion.places))
