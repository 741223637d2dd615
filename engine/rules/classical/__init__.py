"""The games that count fu: read the tiles every way, tally each reading, and settle the best.

This is what they share. Each game's own module has its table of rows, and whatever else it changes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import ceil
from typing import ClassVar

from engine.options import Choice, Number, Switch
from engine.play.actions import Action, Verb
from engine.play.deal import Position
from engine.play.hand import Hand
from engine.rule_set import RuleSet
from engine.rules.classical.guide import NAMING, NICKNAMES
from engine.rules.classical.rows import (
    DEALT,
    DRAGON_TRIPLET,
    FRESH,
    FU_WORDS,
    LOSER,
    LOSERS,
    NO_CHOICE,
    SEAT_WIND,
    UNCONNECTED,
    Row,
    Unit,
)
from engine.rules.classical.scoring import (
    BASE_KEY,
    FU_NEEDED,
    Tally,
    Transfer,
    fu_line,
    threatened,
    tile_fu,
    unfinished_reading,
)
from engine.scoring import (
    Condition,
    Line,
    Pattern,
    Payments,
    Reading,
    Score,
    Stated,
    Wait,
    Win,
    find_lines,
    keep_lines,
    sum_of,
)
from engine.scoring.conditions.waiting import had_one_wait
from engine.scoring.naming import Naming
from engine.scoring.words import COMMON_WORDS, FIRST_TURN
from engine.shapes import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS, Shape, Split
from engine.text import Refusal, Text
from engine.tiles import EAST, SEAT_NAMES, Seat

REDEAL = Action(
    Verb("redeal", Text("Redeal"), Text("Tiles as scattered as these seldom win. This deals again."))
)
MOST_DOUBLES = 30  # well beyond what any tiles can bring


class FuGame(RuleSet):
    words = (*COMMON_WORDS, *FU_WORDS)
    declarations: ClassVar[Sequence[Verb]] = (REDEAL.verb,)
    eager = declarations
    historical = True
    most_dice = 4
    counts_fu = True
    start_score = 2000
    nicknames = NICKNAMES
    naming: ClassVar[Naming] = NAMING
    declared_patterns: ClassVar[tuple[Row, ...]]
    loser_patterns: ClassVar[tuple[Row, ...]] = (DRAGON_TRIPLET, SEAT_WIND)  # what a losing hand can score
    least_fu: ClassVar[int] = 0
    bystander_share: ClassVar[Fraction] = Fraction(1)  # of a discard win, for a loser who did not discard

    limit = Number(
        Text("The most that a hand is worth, before the dealer's doubling."), 300, (200, 300, 500, 1000)
    )
    losers_settle = Switch(
        Text("The losers score their hands too, and pay each other the differences."), True
    )
    liability = Choice(
        Text("Dealing into a plainly big hand pays for everyone (包); fresh: only with a tile not yet seen."),
        *("on", "fresh", "off"),
    )
    seven_pairs = Switch(Text("Seven different pairs win."), False)
    nine_terminals = Switch(
        Text("Nine lone 1s, 9s and honours in the deal may void it (九種幺九倒牌)."), False
    )
    draw_keeps_deal = Switch(Text("The dealer stays after a drawn hand."), False)
    base_fu = Number(Text("The fu for winning (副底)."), 20, (10, 20))
    wait_fu = Choice(
        Text("A one-way wait is judged in the reading that is scored, or must be the only wait (pure)."),
        *("reading", "pure"),
    )
    concealed_discard = Choice(
        Text("門前清, a closed hand that wins on a discard, is 10 fu or 1 double."), "fu", "double", "off"
    )
    dealer_double = Switch(Text("The dealer pays and receives double (莊家幺二)."), True)
    discarder_pays_all = Switch(Text("The discarder pays all three shares of the win (全銃)."), False)
    rounding = Choice(Text("Whether the winner's fu go up to a multiple of 10."), "none", "up")

    common_options: ClassVar[tuple[str, ...]] = (
        "limit",
        "losers-settle",
        "dealer-double",
        "discarder-pays-all",
        "seven-pairs",
    )

    @property
    def goal(self) -> Text:
        return Text(
            "Make four sets and a pair; any such hand wins. Triplets bring fu, "
            "and dragons, your own wind or a flush double them, up to {limit} points.",
            limit=self.limit,
        )

    # The arithmetic: value = fu × 2^doubles

    def multiplier(self, steps: int) -> int:
        """What so many doubles multiply the fu by."""
        if steps > MOST_DOUBLES:
            raise Refusal(Text("no hand has {count} doubles; give points without any fu", count=steps))
        return 1 << steps

    def multiply(self, hand: Reading, fu: int, steps: int) -> Tally:
        raised = max(fu, self.least_fu)
        raised += -raised % 10 if self.rounding == "up" else 0
        notes = [Text("{counted} fu are raised to {fu}.", counted=fu, fu=raised)] if raised > fu else []
        times = self.multiplier(steps)
        return Tally(hand, raised * times, (), fu=raised, times=times, notes=notes)

    def count(self, hand: Reading, lines: Sequence[Line], fu: int | None) -> Tally:
        """For a win that is no limit hand. `fu` stands in for missing tiles."""
        # A row that is worth points outright is a floor: it stands only if fu and doubles come to less.
        floors = self.among(lines, Unit.POINTS, Unit.HALF_LIMIT)
        floor = Tally(hand, sum_of(floors), floors)
        if hand.shape is not STANDARD:
            return floor
        in_fu, in_doubles = self.among(lines, Unit.FU), self.among(lines, Unit.DOUBLES)
        workings = []
        if hand.win.tiles:
            workings = [fu_line(Text("Base"), self.base_fu, BASE_KEY), *tile_fu(hand, self.has_round_wind)]
            fu = sum_of(workings) + sum_of(in_fu)
        if fu is None:
            if floors:
                return floor
            raise Refusal(FU_NEEDED)
        tally = self.multiply(hand, fu, sum_of(in_doubles))
        counted = replace(tally, lines=[*in_fu, *in_doubles], workings=workings)
        return floor if counted.points < floor.points else counted

    def among(self, lines: Sequence[Line], *units: Unit) -> list[Line]:
        keys = {row.key for row in self.patterns if row.unit in units}
        return [line for line in lines if line.key in keys]

    # The table of patterns

    def played(self, row: Row) -> Row | None:
        """A declared row as these house rules have it, or None if they leave it out."""
        for option, value, variant in row.variants:
            if self.values.get(option) == value:
                return variant and self.played(variant)
        if row.shapes == (SEVEN_PAIRS,) and not self.seven_pairs:
            return None
        if row.narrow_wait and self.wait_fu == "pure":
            test, meaning = row.condition
            only = Condition(lambda hand: test(hand) and had_one_wait(hand.win, self.shapes), meaning)
            return replace(row, condition=only)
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
        if stated.fu is not None and stated.fu < self.base_fu:
            raise Refusal(Text("a win has at least {least} fu", least=self.base_fu))
        named = [row for row in self.patterns if row in dict(stated.patterns)]
        shape = next((row.shapes[0] for row in named if STANDARD not in row.shapes), STANDARD)
        return Reading(win, shape, Split(), Wait.SINGLE, 0)

    def tally_points(self, hand: Reading, points: int) -> Tally:
        """Its multiplier is not known, so it is given the most that it could have been."""
        if points < self.base_fu and points != self.base_fu * self.multiplier(0):
            reason = Text("no win is worth only {points} points; to multiply, add the fu", points=points)
            raise Refusal(reason)
        return Tally(hand, points, (), times=points // self.base_fu, is_limit=points >= self.limit)

    def rows_for(self, hand: Reading) -> list[Row]:
        return [row for row in self.patterns if hand.shape in row.shapes]

    def tally(self, hand: Reading, lines: Sequence[Line], is_limit: bool, fu: int | None = None) -> Tally:
        lines = _with_units(self.patterns, lines)
        return Tally(hand, sum_of(lines), lines, is_limit=True) if is_limit else self.count(hand, lines, fu)

    def score_best(self, tallies: Sequence[Tally]) -> Score | Text:
        best = max(tallies, key=lambda tally: (tally.is_limit, tally.points, tally.times))
        value = min(best.points, self.limit)
        transfers, notes = self.settle(best.reading, value)
        return Score(
            value,
            best.headline(self.limit),
            best.lines,
            self.net(transfers),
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
        return Score(value, headline, lines, self.net([]), notes=[note], fu=fu, workings=workings, wins=False)

    # Payments

    def dealer_stake(self, win: Win) -> Fraction:
        """What every payment to or from the dealer is multiplied by."""
        return Fraction(2 if self.dealer_double else 1)

    def is_liable(self, hand: Reading) -> bool:
        win = hand.win
        if win.source is None or win.tile is None or win[NO_CHOICE]:
            return False
        if self.liability == "off" or (self.liability == "fresh" and not win[FRESH]):
            return False
        # The tiles decide, as a limit hand may keep the pattern off the score.
        keys = threatened(win.melds, win.tile)
        return any(row.condition.test(hand) for row in self.patterns if row.key in keys)

    def settle(self, hand: Reading, value: int) -> tuple[list[Transfer], list[Text]]:
        """Every payment for a win, with the notes that explain them."""
        win, liable, stake = hand.win, self.is_liable(hand), self.dealer_stake(hand.win)

        def transfer(payer: Seat, payee: Seat, points: Fraction | int) -> Transfer:
            return Transfer(payer, payee, ceil(points * (stake if EAST in (payer, payee) else 1)))

        losers = [seat for seat in self.seats if seat != win.seat]
        shares = {seat: 1 if win.source in (None, seat) else self.bystander_share for seat in losers}
        transfers = [transfer(seat, win.seat, value * share) for seat, share in shares.items()]
        notes = []
        if win.source is not None and (liable or self.discarder_pays_all):
            transfers = [Transfer(win.source, win.seat, sum(each.points for each in transfers))]
            notes += [Text("{seat} is liable (包).", seat=SEAT_NAMES[win.source])] if liable else []
        if self.losers_settle and not liable and any(win[LOSERS].values()):
            values = {seat: min(win[LOSERS].get(seat, 0), self.limit) for seat in losers}
            for lower, higher in combinations(sorted(losers, key=values.__getitem__), 2):
                transfers.append(transfer(lower, higher, values[higher] - values[lower]))
            hands = [Text("{seat} {value}", seat=SEAT_NAMES[seat], value=values[seat]) for seat in losers]
            notes.append(Text("The losers pay each other the differences: {hands}.", hands=hands))
        if stake != 1:
            notes.append(Text("The dealer pays and receives × {stake}.", stake=f"{float(stake):g}"))
        return [each for each in transfers if each.points], notes

    def net(self, transfers: Sequence[Transfer]) -> Payments:
        return tuple(
            sum(points * ((payee == seat) - (payer == seat)) for payer, payee, points in transfers)
            for seat in self.seats
        )

    # The match

    def next_position(self, hand: Hand) -> Position:
        position = super().next_position(hand)
        if position.streak and not self.adds_to_streak(hand):  # the dealer stays without having earned it
            return replace(position, streak=hand.position.streak)
        return position

    def adds_to_streak(self, hand: Hand) -> bool:
        return bool(hand.winners)


def _with_units(rows: Iterable[Row], lines: Iterable[Line]) -> list[Line]:
    """Each worth is spelt in its unit, and fu go ahead of doubles."""
    units = {row.key: row.unit for row in rows}
    in_order = sorted(lines, key=lambda line: units[line.key].value)
    return [line._replace(shown=units[line.key].spell(line.worth)) for line in in_order]
