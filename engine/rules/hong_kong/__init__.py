"""Hong Kong mahjong (香港麻雀, 清章)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from engine.play.deal import Deal
from engine.play.view import View
from engine.rule_set import RuleSet
from engine.rules.cantonese import LABELS, headline, plans, too_few
from engine.rules.hong_kong.guide import EXAMPLES, NAMING, NICKNAMES, SHORT_EXAMPLE, summary
from engine.rules.hong_kong.house import DOUBLE_KAN, FLOWER_WIN, LATE_FRESH, LIABLE, HongKongHouse
from engine.rules.hong_kong.patterns import (
    CHICKEN,
    FLOWER_FAAN,
    FLOWER_WINS,
    PATTERNS,
    flower_faan,
    patterns_under,
    price,
    shares,
)
from engine.rules.hong_kong.play import HongKongHand
from engine.scoring import Line, Pattern, Reading, Score, Stated, Win, find_lines, keep_lines, sum_of
from engine.scoring.words import AFTER_KAN, COMMON_WORDS
from engine.shapes import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS, Shape
from engine.strategy.plan import Plan
from engine.text import Refusal, Text
from engine.tiles import FLOWERS, KINDS, NO_MIDDLE_CHARACTERS, Tiles

FLOWER_WORTHS = Text("a flower win is 3 faan for seven flowers, or 8 for all eight")


class HongKong(HongKongHouse, RuleSet):
    id = "hong-kong"
    most_value = 30
    name = Text("Hong Kong")
    example = "123m78m55z (777z) (666z) +9m"
    words = (*COMMON_WORDS, LIABLE, LATE_FRESH, DOUBLE_KAN, FLOWER_WIN)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    naming = NAMING
    examples = EXAMPLES
    labels = LABELS

    def __init__(self, house: Mapping[str, str] | None = None) -> None:
        super().__init__(house)
        self.seat_count = self.match_rounds = self.players
        self.is_short = self.players == 3 and self.three_tiles == "short"
        self.has_chi = not self.is_short
        self.summary = summary(self)
        if self.is_short:
            self.example = SHORT_EXAMPLE

    @property
    def goal(self) -> Text:
        if not self.min_faan:
            return Text("Make four sets and a pair. Any such hand wins, and each faan raises its payment.")
        return Text(
            "Make four sets and a pair worth {least} faan or more. "
            "One suit with honours, or all triplets, is the usual way.",
            least=self.min_faan,
        )

    @property
    def tile_set(self) -> Tiles:
        kinds = NO_MIDDLE_CHARACTERS if self.is_short else KINDS
        return (*(*kinds,) * 4, *(FLOWERS if self.flowers else ()))

    @cached_property
    def shapes(self) -> Sequence[Shape]:
        return (STANDARD, THIRTEEN_ORPHANS, *([SEVEN_PAIRS] if self.seven_pairs else []))

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        return tuple(patterns_under(self))

    @property
    def allows_false_wins(self) -> bool:
        return self.false_win != "refuse"

    def hand(self, deal: Deal) -> HongKongHand:
        return HongKongHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        assert view.viewer is not None
        flowers = tuple(view.seats[view.viewer].flowers)
        in_hand = flower_faan(flowers, view.viewer) if self.flowers and self.flowers_count else 0
        return list(plans(self, self.min_faan - in_hand, view))

    def needs_shape(self, win: Win) -> bool:
        return not win[FLOWER_WIN]

    def impossibility(self, win: Win) -> Text | None:
        if win[LIABLE] == win.seat:
            return Text("liable names the winner's own seat")
        has_two_kans = not win.tiles or sum(meld.is_kan for meld in win.melds) >= 2
        if win[DOUBLE_KAN] and not (win.self_draw and win[AFTER_KAN] and has_two_kans):
            return Text("double-kong needs self-draw, after-kong and two kans in the hand")
        return None

    def score(self, win: Win) -> Score | Text:
        if not win[FLOWER_WIN]:
            return super().score(win)
        if not (pattern := FLOWER_WINS.get(len(win.flowers))):
            return Text("a flower win needs seven flowers, not {count}", count=len(win.flowers))
        return self._flower_win(win, pattern)

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        lines, is_limit, reading = max(
            ((*find_lines(self.patterns, reading), reading) for reading in found),
            key=lambda scored: (scored[1], sum_of(scored[0])),
        )
        return self._add_up(win, lines, is_limit, reading)

    @property
    def named_values(self) -> Mapping[str, int]:
        return dict.fromkeys(("limit", "mangan"), self.limit)  # 滿貫 is the limit here

    def score_named(self, win: Win, stated: Stated) -> Score | Text:
        for pattern in FLOWER_WINS.values():
            if pattern in dict(stated.patterns):
                return self._flower_win(win, pattern)
        if win[FLOWER_WIN]:
            raise Refusal(FLOWER_WORTHS)
        lines, is_limit = keep_lines(NAMING.met(self.patterns, win, stated))
        return self._add_up(win, [line for line in lines if line.worth], is_limit)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if win[FLOWER_WIN]:
            for pattern in FLOWER_WINS.values():
                if value in (pattern.worth, min(pattern.worth, self.limit)):
                    return self._flower_win(win, pattern)
            raise Refusal(FLOWER_WORTHS)
        if value < self.min_faan:
            return too_few(value, self.min_faan)
        limits, rest = divmod(value, self.limit)
        return self._price(win, value, limits=0 if rest else limits)

    def _flower_win(self, win: Win, pattern: Pattern) -> Score:
        score = self._price(Win((), None, seat=win.seat), pattern.worth)  # as a self-draw, with nobody liable
        return replace(score, lines=[Line(pattern.key, pattern.name, pattern.worth)])

    def _add_up(
        self, win: Win, lines: list[Line], is_limit: bool, reading: Reading | None = None
    ) -> Score | Text:
        total = sum_of(lines)
        counted = sum(line.worth for line in lines if self.flowers_count or line.key not in FLOWER_FAAN)
        if counted < self.min_faan:
            if counted == total:
                return too_few(total, self.min_faan)
            return Text(
                "{faan} faan without flowers; this table needs {least}", faan=counted, least=self.min_faan
            )
        score = self._price(win, total, limits=len(lines) if is_limit else 0)
        return replace(score, lines=lines or [Line(CHICKEN.key, CHICKEN.name, 0)], reading=reading)

    def _price(self, win: Win, total: int, limits: int = 0) -> Score:
        """`limits` is how many limit hands make up the total."""
        faan, times = min(total, self.limit), max(limits, 1) if self.stack_limits else 1
        owed, notes = shares(self, win)
        payments = self.paid_to(
            win.seat, {seat: price(self, faan, share) * times for seat, share in owed.items()}
        )
        return Score(faan * times, headline(faan * times, total), [], payments, notes=notes)
