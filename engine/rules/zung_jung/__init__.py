"""Zung Jung (中庸), version 3.3, by Alan Kwan."""

from collections.abc import Sequence
from dataclasses import replace

from engine.options import Choice, Number, Switch
from engine.play.deal import Deal
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.zung_jung.examples import OWN_EXAMPLES
from engine.rules.zung_jung.hand import LIABLE, NOBODY, ZungJungHand
from engine.rules.zung_jung.names import NAMING, NICKNAMES
from engine.rules.zung_jung.patterns import CHICKEN, FLOWER_PATTERNS, PATTERNS
from engine.scoring import (
    Line,
    Pattern,
    Reading,
    Score,
    Stated,
    Win,
    find_lines,
    in_points,
    keep_lines,
    paid_to,
)
from engine.scoring.conditions.examples import examples_for
from engine.scoring.naming import refuse_fu
from engine.scoring.words import COMMON_WORDS
from engine.shapes import ALL_RUNS, ALL_TRIPLETS, STANDARD, THIRTEEN_ORPHANS, SevenPairs, Shape
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import FLOWERS, KINDS, ORPHANS, SEAT_NAMES, Seat, Tiles, seats_after

LIMIT = 320
BYSTANDER = 25  # the most that a seat pays when another is responsible
TOO_FEW = Text("no pattern; this table needs 5 points")


class ZungJung(RuleSet):
    id = "zung-jung"
    name = Text("Zung Jung")
    example = "112233m55667p99s +7p"
    words = (*COMMON_WORDS, LIABLE)
    declared_patterns = (CHICKEN, *PATTERNS, *FLOWER_PATTERNS)
    has_round_wind = False
    examples = examples_for(declared_patterns, OWN_EXAMPLES)
    nicknames = NICKNAMES
    summary = (
        Text("There are 44 patterns, whose points simply add up, to 320. A hand with none is worth 1."),
        Text(
            "Four runs, a closed hand or all simples is 5; all triplets 30; one suit with honours 40, or "
            "alone 80."
        ),
        Text("Calling costs a hand nothing but the 5 for being closed, and a self-draw earns no extra."),
        Text(
            "The winner gains three times the points. On a discard the other two pay 25 at most, and the "
            "discarder the rest."
        ),
        Text(
            "Follow a tile that was discarded since the winner's last turn, and you are not the one to blame."
        ),
        Text("The deal passes after every hand, and the dealer has no bonus."),
    )

    min_points = Number(Text("At 5, a hand needs a pattern to win; flowers are not one."), 0, (0, 5))
    payoff = Choice(
        Text("The discarder pays most of a big hand (formal), or all three pay alike (uniform)."),
        "formal",
        "uniform",
    )
    flowers = Switch(Text("Play with the eight flowers, which add points after the limit."), False)

    @property
    def goal(self) -> Text:
        if self.min_points:
            return Text("Make four sets and a pair with at least one pattern, or seven pairs.")
        return Text("Make four sets and a pair, or seven pairs. Any hand wins, but patterns pay far more.")

    @property
    def tile_set(self) -> Tiles:
        return (*super().tile_set, *(FLOWERS if self.flowers else ()))

    @property
    def shapes(self) -> Sequence[Shape]:
        return (STANDARD, SevenPairs(fours=True), THIRTEEN_ORPHANS)

    @property
    def patterns(self) -> Sequence[Pattern]:
        return self.declared_patterns if self.flowers else (CHICKEN, *PATTERNS)

    def hand(self, deal: Deal) -> ZungJungHand:
        return ZungJungHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        if not self.min_points:
            return super().plans(view)
        closed = [Plan(shape, closed=True, effort=0.5) for shape in self.shapes]
        return [*closed, Plan(ALL_RUNS), Plan(ALL_TRIPLETS), Plan(kinds=frozenset(KINDS) - ORPHANS)]

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        tallies = [(_best(find_lines(PATTERNS, reading)[0]), reading) for reading in found]
        lines, reading = max(tallies, key=lambda tally: _points(tally[0]))
        return self.score_lines(win, lines, find_lines(FLOWER_PATTERNS, reading)[0], reading)

    def score_stated(self, win: Win, stated: Stated) -> Score | Text:
        refuse_fu(stated)
        if stated.value is None:
            lines, flowers = (
                keep_lines(NAMING.met(table, win, stated))[0] for table in (PATTERNS, FLOWER_PATTERNS)
            )
            return self.score_lines(win, _best(lines), flowers)
        if not stated.value:
            raise Refusal(Text("even a hand with no pattern is worth 1 point"))
        if stated.value < self.min_points:
            return TOO_FEW
        # Past the limit are only the few patterns that stand alone, and flowers.
        stands = self.flowers or any(pattern.worth == stated.value for pattern in PATTERNS)
        return self.pay(win, stated.value if stands else min(stated.value, LIMIT))

    def score_lines(
        self, win: Win, lines: Sequence[Line], flowers: Sequence[Line], reading: Reading | None = None
    ) -> Score | Text:
        points, total = _points(lines)
        if points < self.min_points:
            return TOO_FEW
        score = self.pay(win, points + sum(line.worth for line in flowers) or CHICKEN.worth)
        capped = [Text("The patterns' {total} points count as {limit}.", total=total, limit=LIMIT)]
        lines = [*lines, *flowers] or [Line(CHICKEN.key, CHICKEN.name, CHICKEN.worth)]
        return replace(score, lines=lines, reading=reading, notes=[*score.notes, *capped * (total > points)])

    def pay(self, win: Win, value: int) -> Score:
        owed, notes = self.shares(win, value)
        return Score(value, in_points(value), (), paid_to(win.seat, owed), notes=notes)

    def shares(self, win: Win, value: int) -> tuple[dict[Seat, int], list[Text]]:
        """What each seat owes, and a note if immunity moved it. The sum is always three times the value."""
        evenly = dict.fromkeys(seats_after(win.seat), value)
        if win.source is None or value <= BYSTANDER or self.payoff == "uniform":
            return evenly, []
        liable = win.source if (named := win[LIABLE]) is None else named
        if liable in (NOBODY, win.seat):
            return evenly, [Text("Same-turn immunity: the winner discarded this tile, so all share.")]
        owed = dict.fromkeys(evenly, BYSTANDER) | {liable: 3 * value - 2 * BYSTANDER}
        if liable == win.source:
            return owed, []
        return owed, [Text("Same-turn immunity: {seat} discarded this tile first.", seat=SEAT_NAMES[liable])]


def _best(lines: Sequence[Line]) -> Sequence[Line]:
    """A pattern that reaches the limit stands alone."""
    limits = [line for line in lines if line.worth >= LIMIT]
    return [max(limits, key=lambda line: line.worth)] if limits else lines


def _points(lines: Sequence[Line]) -> tuple[int, int]:
    """After the limit, and before it. Only a single pattern can pass it."""
    total = sum(line.worth for line in lines)
    return total if len(lines) == 1 else min(total, LIMIT), total
