"""Cantonese new style (廣東新章): Hong Kong play, with many more patterns and faan that add up to points."""

from collections.abc import Sequence
from math import ceil

from engine.options import Amount, Switch
from engine.play.deal import Deal, Wall
from engine.play.view import View
from engine.rules.cantonese_new.conditions import SHAPES
from engine.rules.cantonese_new.examples import OWN_EXAMPLES
from engine.rules.cantonese_new.names import NAMING, NICKNAMES
from engine.rules.cantonese_new.patterns import CHICKEN, PATTERNS
from engine.rules.hong_kong.common import CantoneseHand, CantoneseHouse, headline, too_few
from engine.rules.hong_kong.plans import plans
from engine.scoring import Line, Reading, Score, Stated, Win, find_lines, keep_lines, paid_to
from engine.scoring.conditions.examples import examples_for
from engine.scoring.naming import refuse_fu
from engine.shapes import Shape
from engine.strategy.plan import Plan
from engine.text import Text
from engine.tiles import EAST, Seat, Tiles, seats_after


class CantoneseNewHand(CantoneseHand):
    rules: "CantoneseNew"

    def build_wall(self, tiles: Tiles) -> Wall:
        return Wall(tiles, dead=14 if self.rules.dead_wall else 0)


class CantoneseNew(CantoneseHouse):
    id = "cantonese-new"
    name = Text("Cantonese new style")
    example = "345m123p67p678s99s +8p self-draw"
    caveat = Text("A reconstruction: the historical faan table is lost, and this one is from a video game.")
    summary = (
        Text("It is played like Hong Kong mahjong, with no flowers and many more patterns."),
        Text("Small things are a faan each: four runs, a closed hand, all simples, a pair of 2s, 5s or 8s."),
        Text(
            "All triplets, a straight or one suit with honours is 3 faan, seven pairs 7, and one suit alone"
            " 10."
        ),
        Text("Faan add up and never double: a win is 30 points, and 10 more for each faan."),
        Text("The discarder pays it all. The three share a self-draw, which earns no more."),
    )
    declared_patterns = PATTERNS
    examples = examples_for(PATTERNS, OWN_EXAMPLES)
    nicknames = NICKNAMES

    base = Amount(Text("The points that any win is worth before its faan (底分)."), 0, 30, 0, 10, 100)
    per_faan = Amount(Text("The points for each faan."), 1, 10, 1, 5, 20)
    dealer_split = Switch(Text("The dealer pays half of another seat's self-draw, and not a third."), False)
    dead_wall = Switch(Text("The last 14 tiles are never drawn."), True)
    min_faan = Amount(Text("The fewest faan that win, counted before the limit."), 0, 0, 1, 3, 5)
    limit = Amount(Text("The most faan that count."), 1, None, 10, 20, 40)
    common_options = ("min-faan", "limit", "base", "per-faan", "dealer-split")

    @property
    def goal(self) -> Text:
        if self.min_faan:
            return Text("Make four sets and a pair, or seven pairs, worth {n} faan or more.", n=self.min_faan)
        return Text("Make four sets and a pair, or seven pairs. Any hand wins, and each faan adds points.")

    @property
    def shapes(self) -> Sequence[Shape]:
        return SHAPES

    def hand(self, deal: Deal) -> CantoneseNewHand:
        return CantoneseNewHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        return list(plans(self.patterns, self.min_faan, view))

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        lines, reading = max(
            ((find_lines(self.patterns, reading)[0], reading) for reading in found),
            key=lambda scored: sum(line.worth for line in scored[0]),
        )
        return self.score_lines(win, lines, reading)

    def score_stated(self, win: Win, stated: Stated) -> Score | Text:
        refuse_fu(stated)
        if stated.value is not None:
            return self.score_faan(win, stated.value)
        lines, _ = keep_lines(NAMING.met(self.patterns, win, stated))
        return self.score_lines(win, [line for line in lines if line.key != CHICKEN.key])

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score | Text:
        lines = lines or [Line(CHICKEN.key, CHICKEN.name, CHICKEN.worth)]
        return self.score_faan(win, sum(line.worth for line in lines), lines, reading)

    def score_faan(
        self, win: Win, total: int, lines: Sequence[Line] = (), reading: Reading | None = None
    ) -> Score | Text:
        if total < self.min_faan:
            return too_few(total, self.min_faan)
        faan = min(total, self.limit or total)
        payments = paid_to(win.seat, self.shares(win, self.base + faan * self.per_faan))
        return Score(faan, headline(faan, total), lines, payments, reading)

    def shares(self, win: Win, points: int) -> dict[Seat, int]:
        if win.source is not None:
            return {win.source: points}
        if self.dealer_split and win.seat != EAST:
            return {seat: ceil(points / (2 if seat == EAST else 4)) for seat in seats_after(win.seat)}
        return dict.fromkeys(seats_after(win.seat), ceil(points / 3))
