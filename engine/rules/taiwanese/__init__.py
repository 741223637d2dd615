"""Taiwanese mahjong (台灣十六張麻將): five sets and a pair, paid as a base and so much a tai."""

from collections.abc import Sequence
from dataclasses import replace

from engine.play.actions import DISCARD, Action
from engine.play.deal import Deal
from engine.play.view import View
from engine.rules.flower_wins import AFTER_FLOWER, FLOWER_WIN, FlowerWinRules, in_tai, too_few
from engine.rules.taiwanese.guide import EXAMPLES, NAMING, NICKNAMES, SUMMARY
from engine.rules.taiwanese.patterns import PATTERNS, PLAIN_WIN, READY, TaiwaneseHouse
from engine.rules.taiwanese.play import DECLARE_READY, TaiwaneseHand, TaiwaneseTactics, plans
from engine.scoring import Line, Reading, Score, Stated, Win
from engine.scoring.words import COMMON_WORDS, STREAK
from engine.strategy.plan import Plan
from engine.text import Text
from engine.tiles import EAST, FLOWERS, Tiles


class Taiwanese(TaiwaneseHouse, FlowerWinRules):
    id = "taiwanese"
    name = Text("Taiwanese")
    example = "234m111567p34578s99s +6s self-draw"
    hand_size = 16
    words = (*COMMON_WORDS, AFTER_FLOWER, READY, FLOWER_WIN)
    declared_patterns = PATTERNS
    nicknames = NICKNAMES
    naming = NAMING
    summary = SUMMARY
    examples = EXAMPLES
    declarations = (DECLARE_READY,)

    @property
    def goal(self) -> Text:
        if self.min_tai:
            return Text("Make five sets and a pair worth {least} tai or more.", least=self.min_tai)
        return Text("Make five sets and a pair. Any hand wins, and each tai adds to what it is paid.")

    @property
    def tile_set(self) -> Tiles:
        return (*super().tile_set, *(() if self.flowers == "off" else FLOWERS))

    def hand(self, deal: Deal) -> TaiwaneseHand:
        return TaiwaneseHand(self, deal)

    def plans(self, view: View) -> Sequence[Plan]:
        return list(plans(self, view))

    def tactics(self, view: View) -> TaiwaneseTactics:
        return TaiwaneseTactics(self, view)

    def prefer(self, view: View, legal: Sequence[Action], planned: Action) -> Action:
        declared = Action(DECLARE_READY, planned.tiles)
        return declared if planned.verb == DISCARD and declared in legal else planned

    def impossibility(self, win: Win) -> Text | None:
        if self.migi and win[READY] and not all(meld.is_kan for meld in win.melds):
            return Text("an early ready hand is fixed, so it has no chi or pon")
        if win[AFTER_FLOWER] and self.flowers == "off":
            return Text("these rules are played without flowers")
        return super().impossibility(win)

    def score_lines(self, win: Win, lines: Sequence[Line], reading: Reading | None = None) -> Score | Text:
        scoring = [line for line in lines if line.worth]
        return super().score_lines(win, scoring or [Line(PLAIN_WIN.key, PLAIN_WIN.name, 0)], reading)

    def score_value(self, win: Win, value: int, stated: Stated) -> Score | Text:
        if value < self.min_tai:
            return too_few(value, self.min_tai)
        tai, streak_tai = min(value, self.limit or value), 2 * win[STREAK]
        payers = self.seats_after(win.seat) if win.source is None else [win.source]
        owed = {
            seat: self.base + self.per_tai * (tai + (1 + streak_tai) * (EAST in (seat, win.seat)))
            for seat in payers
        }
        stakes = Text("A payment is {base}, and {each} for each tai.", base=self.base, each=self.per_tai)
        score = Score(tai, in_tai(tai, value), [], self.paid_to(win.seat, owed), notes=[stakes])
        if EAST not in (win.seat, *payers):
            return score
        dealers = (
            Text(
                "One with the dealer adds 1 tai (莊家), and {tai} for the streak (連莊拉莊).", tai=streak_tai
            )
            if streak_tai
            else Text("One with the dealer adds 1 tai (莊家).")
        )
        return replace(score, notes=[stakes, dealers])
