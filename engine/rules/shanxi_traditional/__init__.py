"""Traditional Shanxi mahjong (山西麻将): declared ready hands, and tile points."""

from collections.abc import Sequence

from engine.options import Number, Switch
from engine.play.actions import DISCARD, Action
from engine.play.deal import Deal
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.shanxi_traditional.examples import EXAMPLES, SUMMARY
from engine.rules.shanxi_traditional.hand import NO_CHI, READY, ShanxiHand
from engine.rules.shanxi_traditional.names import NAMING, NICKNAMES
from engine.rules.shanxi_traditional.patterns import (
    HONOUR_POINTS,
    LEAST_TO_CLAIM,
    LEAST_TO_SELF_DRAW,
    PATTERN_STEP,
    PATTERNS,
    SHAPES,
    TILE_POINTS,
    high_waits,
    points,
)
from engine.rules.shanxi_traditional.payments import settle
from engine.rules.shanxi_traditional.tactics import ShanxiTactics
from engine.rules.shanxi_traditional.words import CLOSED_KANS, DISCARDER_READY, OPEN_KANS
from engine.scoring import Line, Pattern, Reading, Score, Stated, Win, find_lines, in_points, keep_lines
from engine.scoring.naming import refuse_fu
from engine.scoring.words import COMMON_WORDS, ROBBED_KAN
from engine.shapes import STANDARD, Shape
from engine.strategy.plan import Plan
from engine.strategy.tactics import Tactics
from engine.text import Refusal, Text
from engine.tiles import count_kinds


class ShanxiTraditional(RuleSet):
    id = "shanxi-traditional"
    name = Text("Shanxi (traditional)")
    example = "12345678m234s55p +9m from=W discarder-ready"
    words = (*COMMON_WORDS, DISCARDER_READY, OPEN_KANS, CLOSED_KANS)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    summary = SUMMARY
    examples = EXAMPLES
    declarations = (READY,)
    match_rounds = 1
    has_round_wind = False

    dealer_points = Number(Text("The extra points on a payment to or from the dealer."), 5, range(1001))
    rob_kong = Switch(Text("A tile that is added to a pon can be won on, as its owner's discard."), False)

    @property
    def goal(self) -> Text:
        return Text(
            "Get one tile from four sets and a pair, waiting on a 6 or higher or an honour, "
            "and declare ready. Only a declared hand can win, and there is no chi."
        )

    @property
    def shapes(self) -> Sequence[Shape]:
        return SHAPES

    def hand(self, deal: Deal) -> ShanxiHand:
        return ShanxiHand(self, deal)

    def worth_in_words(self, pattern: Pattern) -> Text:
        return Text("3 to 10") if pattern is TILE_POINTS else super().worth_in_words(pattern)

    def impossibility(self, win: Win) -> Text | None:
        if any(seat == win.seat for seat, _ in win[OPEN_KANS] + win[CLOSED_KANS]):
            return Text("the winner's own kans are written with the tiles, such as (1111m) or [1111m]")
        return None

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        if objection := self._objection(win):
            return objection
        lines, reading = max(
            ((find_lines(self.patterns, reading)[0], reading) for reading in found),
            key=lambda scored: sum(line.worth for line in scored[0]),
        )
        return self._price(win, sum(line.worth for line in lines), lines, reading)

    def score_stated(self, win: Win, stated: Stated) -> Score | Text:
        refuse_fu(stated)
        lines, _ = keep_lines(NAMING.met(self.patterns, win, stated))
        value = sum(line.worth for line in lines) if stated.value is None else stated.value
        worth = value % PATTERN_STEP
        if stated.patterns and not worth:
            raise Refusal(Text("add the winning tile's points, as in 点数 9, or give the whole value"))
        if not 1 <= worth <= HONOUR_POINTS:
            raise Refusal(
                Text(
                    "no win is worth {value}: it is the tile's 3 to 10 points, plus 20s for patterns",
                    value=value,
                )
            )
        return self._tile_objection(win, worth) or self._price(win, value, lines)

    def _price(self, win: Win, value: int, lines: Sequence[Line], reading: Reading | None = None) -> Score:
        payments, notes = settle(win, value, self.dealer_points)
        return Score(value, in_points(value), lines, payments, reading, notes)

    def _tile_objection(self, win: Win, worth: int) -> Text | None:
        if win[ROBBED_KAN] and not self.rob_kong:
            return Text("a kan cannot be robbed at this table")
        if worth < LEAST_TO_SELF_DRAW:
            return Text("a 1 or a 2 never wins")
        if worth < LEAST_TO_CLAIM and not win.self_draw:
            return Text("a 3, 4 or 5 wins only by self-draw")
        return None

    def _objection(self, win: Win) -> Text | None:
        if any(meld.is_run for meld in win.melds):
            return NO_CHI
        if objection := self._tile_objection(win, points(win.standing[-1])):
            return objection
        if not high_waits(count_kinds(win.held), win.melds):
            return Text("the hand has no wait of 6 or more points, so it could not be declared ready")
        return None

    def plans(self, view: View) -> Sequence[Plan]:
        return [Plan() if shape is STANDARD else Plan(shape, effort=0.5, worth=1.6) for shape in SHAPES]

    def tactics(self, view: View) -> Tactics:
        return ShanxiTactics(self, view)

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        """Declares as soon as it can, on the wait with the most copies unseen."""
        assert view.viewer is not None
        mine = view.seats[view.viewer]
        seen = count_kinds([*view.tiles_on_show(), *mine.standing])

        def unseen_waits(declaration: Action) -> int:
            counts = count_kinds(mine.standing)
            counts[declaration.tiles[0]] -= 1
            return sum(4 - seen[kind] for kind in high_waits(counts, mine.melds))

        hopeful = [action for action in legal if action.verb == READY and unseen_waits(action)]
        return max(hopeful, key=unseen_waits) if hopeful and planned.verb == DISCARD else planned
