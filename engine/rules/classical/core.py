"""The core of the fu-counting games: read the tiles every way, tally each reading, and settle the best."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from engine.play.actions import Action, Verb
from engine.play.deal import Deal, Position
from engine.play.hand import Hand
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.classical.guide import NAMING, NICKNAMES
from engine.rules.classical.play import REDEAL, FuHand
from engine.rules.classical.rows import DEALT, FU_WORDS, LOSER, LOSERS, UNCONNECTED, Row, Unit
from engine.rules.classical.scoring import FuHouse, Tally, net, settle, tile_fu, unfinished_reading
from engine.scoring import Line, Pattern, Reading, Score, Stated, Wait, Win, find_lines, keep_lines, sum_of
from engine.scoring.naming import Naming
from engine.scoring.words import COMMON_WORDS, FIRST_TURN
from engine.shapes import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS, Shape, Split
from engine.text import Refusal, Text


class FuGame(FuHouse, RuleSet):
    words = (*COMMON_WORDS, *FU_WORDS)
    declarations: ClassVar[Sequence[Verb]] = (REDEAL.verb,)
    historical = True
    most_dice = 4
    counts_fu = True
    start_score = 2000
    nicknames = NICKNAMES
    naming: ClassVar[Naming] = NAMING
    loser_patterns: ClassVar[tuple[Row, ...]]  # what a losing hand can score

    @property
    @abstractmethod
    def winning_fu(self) -> int:
        """What a win brings before anything else is counted."""

    @abstractmethod
    def multiplier(self, steps: int) -> int:
        """What so many doubles, or fan, multiply the fu by."""

    @abstractmethod
    def count(self, hand: Reading, lines: Sequence[Line], fu: int | None) -> Tally:
        """The game's own arithmetic, for a win that is no limit hand. `fu` stands in for missing tiles."""

    def multiply(self, hand: Reading, fu: int, steps: int) -> Tally:
        times = self.multiplier(steps)
        return Tally(hand, fu * times, (), fu=fu, times=times)

    # The table of patterns

    def played(self, row: Row) -> Row | None:
        """A declared row as these house rules have it, or None if they leave it out."""
        if row.shapes == (SEVEN_PAIRS,) and not self.seven_pairs:
            return None
        if row.unit is Unit.HALF_LIMIT:
            return replace(row, worth=self.limit // 2)
        return replace(row, worth=self.limit) if row.limit else row

    @cached_property
    def patterns(self) -> Sequence[Row]:
        return tuple(filter(None, map(self.played, self.declared_patterns)))

    def worth_in_words(self, pattern: Pattern) -> Text:
        assert isinstance(pattern, Row)
        if pattern.unit is Unit.HALF_LIMIT:
            return Text("half the limit")
        return Text("limit") if pattern.limit else pattern.unit.spell(pattern.worth)

    @cached_property
    def shapes(self) -> Sequence[Shape]:
        """Seven pairs and thirteen orphans win wherever the table has a row for them."""
        return (STANDARD, *filter(self.has_row_for, (SEVEN_PAIRS, THIRTEEN_ORPHANS)))

    def shapes_for(self, win: Win) -> Sequence[Shape]:
        is_first_draw = win[FIRST_TURN] and win.self_draw
        return (*self.shapes, UNCONNECTED) if is_first_draw and self.has_row_for(UNCONNECTED) else self.shapes

    def has_row_for(self, shape: Shape) -> bool:
        return any(row.shapes == (shape,) for row in self.patterns)

    # Scoring

    def impossibility(self, win: Win) -> Text | None:
        if (win[LOSER] or win[DEALT]) and (win.tile is not None or not win.held):
            return Text("loser and dealt take 13 tiles, and no winning tile")
        if win[LOSERS].get(win.seat):
            return Text("losers names the winner's own seat")
        return None

    def score(self, win: Win) -> Score | Text:
        return self.score_loser(win) if win[LOSER] else super().score(win)

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        return self.score_best([self.tally(hand, *find_lines(self.rows_for(hand), hand)) for hand in found])

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        hand = self.stated_reading(win, stated)
        met = self.naming.met(self.rows_for(hand), win, stated)
        return self.score_best([self.tally(hand, *keep_lines(met), stated.fu)])

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        hand, fu = self.stated_reading(win, stated), stated.fu
        tally = self.tally_points(hand, value) if fu is None else self.multiply(hand, fu, value)
        return self.score_best([tally])

    def stated_reading(self, win: Win, stated: Stated) -> Reading:
        if stated.fu is not None and stated.fu < self.winning_fu:
            raise Refusal(Text("a win has at least {least} fu", least=self.winning_fu))
        named = [pattern for pattern, _ in stated.patterns]
        shape = next((row.shapes[0] for row in self.patterns if row in named and row.is_special), STANDARD)
        return Reading(win, shape, Split(), Wait.SINGLE, 0)

    def tally_points(self, hand: Reading, points: int) -> Tally:
        """Its multiplier is not known, so it is given the most that it could have been."""
        if points < self.winning_fu and points != self.winning_fu * self.multiplier(0):
            reason = Text("no win is worth only {points} points; to multiply, add the fu", points=points)
            raise Refusal(reason)
        return Tally(hand, points, (), times=points // self.winning_fu, is_limit=points >= self.limit)

    def rows_for(self, hand: Reading) -> list[Row]:
        return [row for row in self.patterns if hand.shape in row.shapes]

    def tally(self, hand: Reading, lines: Sequence[Line], is_limit: bool, fu: int | None = None) -> Tally:
        lines = _with_units(self.patterns, lines)
        return Tally(hand, sum_of(lines), lines, is_limit=True) if is_limit else self.count(hand, lines, fu)

    def score_best(self, tallies: Sequence[Tally]) -> Score | Text:
        best = max(tallies, key=lambda tally: tally.rank)
        value = min(best.points, self.limit)
        transfers, notes = settle(self, best.reading, value)
        return Score(
            value,
            best.headline(self.limit),
            best.lines,
            net(self, transfers),
            best.reading if best.reading.win.tiles else None,
            [*best.notes, *notes],
            best.fu,
            best.workings,
            transfers,
        )

    def score_loser(self, hand: Win) -> Score:
        reading = unfinished_reading(hand)
        lines = _with_units(self.loser_patterns, find_lines(self.loser_patterns, reading)[0])
        workings = list(tile_fu(reading, self.has_round_wind))
        fu, times = sum_of(workings), max(1, self.multiplier(sum_of(lines)))
        headline = Tally(reading, fu * times, lines, fu=fu, times=times).headline(self.limit)
        note = Text("A losing hand, which counts only against the other losers.")
        value = min(fu * times, self.limit)
        return Score(
            value, headline, lines, net(self, []), notes=[note], fu=fu, workings=workings, wins=False
        )

    # Play

    def hand(self, deal: Deal) -> FuHand:
        return FuHand(self, deal)

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        return REDEAL if REDEAL in legal else planned

    def next_position(self, hand: Hand) -> Position:
        assert isinstance(hand, FuHand)
        position = super().next_position(hand)
        # A dealer who stays without earning it keeps the streak as it was.
        return (
            replace(position, streak=hand.position.streak)
            if position.streak and not self.adds_to_streak(hand)
            else position
        )

    def adds_to_streak(self, hand: FuHand) -> bool:
        return bool(hand.winners)


def _with_units(rows: Iterable[Row], lines: Iterable[Line]) -> list[Line]:
    """Each worth is spelt in its unit, and fu go ahead of doubles."""
    units = {row.key: row.unit for row in rows}
    in_order = sorted(lines, key=lambda line: units[line.key].value)
    return [line._replace(shown=units[line.key].spell(line.worth)) for line in in_order]
