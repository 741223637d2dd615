"""Singaporean mahjong (新加坡麻将): animals, a low limit, and payments in the middle of a hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.play.deal import Deal
from engine.play.view import View
from engine.rules.cantonese import plans
from engine.rules.flower_wins import AFTER_FLOWER, FLOWER_WIN, FlowerWinRules, in_tai, too_few
from engine.rules.singaporean.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY
from engine.rules.singaporean.patterns import (
    CHICKEN,
    DEALT,
    DOUBLE_KAN,
    LATE_FRESH,
    LIABLE,
    PATTERNS,
    SingaporeanHouse,
    bonus_tai,
    instant_total,
)
from engine.rules.singaporean.play import SingaporeanHand
from engine.scoring import Line, Reading, Score, Stated, Win, find_lines, sum_of
from engine.scoring.words import AFTER_KAN, COMMON_WORDS
from engine.shapes import STANDARD, THIRTEEN_ORPHANS, Shape
from engine.strategy.plan import Plan
from engine.text import Text
from engine.tiles import BONUS_TILES, SEAT_NAMES, Tiles


class Singaporean(SingaporeanHouse, FlowerWinRules):
    id = "singaporean"
    name = Text("Singaporean")
    example = "234m567p78s99s (111p) 12a +6s"
    flower_kinds = BONUS_TILES
    words = (*COMMON_WORDS, AFTER_FLOWER, DOUBLE_KAN, DEALT, LIABLE, LATE_FRESH, FLOWER_WIN)
    lasting_words = (DEALT, LIABLE)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    naming = NAMING
    summary = SUMMARY
    examples = EXAMPLES

    @property
    def goal(self) -> Text:
        return Text(
            "Make four sets and a pair worth {least} tai or more. Any animal, or your own flower, is one.",
            least=self.min_tai,
        )

    @property
    def tile_set(self) -> Tiles:
        return (*super().tile_set, *BONUS_TILES)

    @property
    def shapes(self) -> Sequence[Shape]:
        return STANDARD, THIRTEEN_ORPHANS

    @property
    def named_values(self) -> Mapping[str, int]:
        return dict.fromkeys(("limit", "mangan"), self.limit)  # 满贯 is the limit here

    def hand(self, deal: Deal) -> SingaporeanHand:
        return SingaporeanHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        assert view.viewer is not None
        aside = tuple(view.seats[view.viewer].flowers)
        # Four runs are 4 tai only until a bonus tile is drawn, as one often is.
        return list(plans(self, self.min_tai - bonus_tai(aside, view.viewer), view, runs=1 if aside else 3))

    def impossibility(self, win: Win) -> Text | None:
        if win[LIABLE] == win.seat:
            return Text("liable names the winner's own seat")
        has_two_kans = not win.tiles or sum(meld.is_kan for meld in win.melds) >= 2
        if win[DOUBLE_KAN] and not (win.self_draw and win[AFTER_KAN] and has_two_kans):
            return Text("double-kong needs self-draw, after-kong and two kans in the hand")
        if win[AFTER_FLOWER] and win[AFTER_KAN]:
            return Text("only the last replacement counts, so give after-flower or after-kong")
        if not set(win[DEALT]) <= set(win.flowers):
            return Text("dealt lists only flowers and animals that are written with the hand")
        return super().impossibility(win)

    def score_readings(self, win: Win, found: Sequence[Reading]) -> Score | Text:
        lines, _, reading = max(
            ((*find_lines(self.patterns, reading), reading) for reading in found),
            key=lambda scored: (scored[1], sum_of(scored[0])),
        )
        return self.score_lines(win, lines, reading)

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score | Text:
        # The table has one animal's worth, and all four earn a tai more.
        lines = [each._replace(worth=5) if (each.key, each.worth) == ("动物", 4) else each for each in lines]
        lines = [line for line in lines if line.worth]
        score = self._priced(win, sum_of(lines), as_drawn=any(line.key == "十三幺" for line in lines))
        lines = lines or [Line(CHICKEN.key, CHICKEN.name, 0)]
        return replace(score, lines=lines, reading=reading) if isinstance(score, Score) else score

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        return self._priced(win, value, as_drawn=False)

    def _priced(self, win: Win, total: int, as_drawn: bool) -> Score | Text:
        """`as_drawn` is for a hand that collects a self-draw's total however it is won."""
        if total < self.min_tai:
            return too_few(total, self.min_tai)
        shares = dict.fromkeys(self.seats_after(win.seat), 2)
        if win.source is not None and not as_drawn:
            shares = dict.fromkeys(shares, 1) | {win.source: 2}
        liable = win.source if win[LATE_FRESH] and self.bao_fresh and not win.self_draw else win[LIABLE]
        notes = [] if liable is None else [Text("{seat} is liable (包).", seat=SEAT_NAMES[liable])]
        shooter = win.source if self.payment == "full" or win[FLOWER_WIN] else None
        if (payer := shooter if liable is None else liable) is not None:
            shares = {payer: sum(shares.values())}
        if instant := instant_total(self, win):
            notes.append(
                Text("Bites, sets of flowers and kans earned {points} more, paid at once.", points=instant)
            )
        tai = min(total, self.limit)
        payments = self.paid_to(win.seat, {seat: share << tai for seat, share in shares.items()})
        return Score(tai, in_tai(tai, total), [], payments, notes=notes, instant=instant)
