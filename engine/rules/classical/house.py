"""What every fu-counting game can vary: its house rules, and the facts that play and payment ask of it."""

from abc import abstractmethod
from fractions import Fraction
from typing import ClassVar

from engine.options import Choice, Number, Switch
from engine.rule_set import RuleSet
from engine.rules.classical.rows import Row
from engine.scoring import Score, Win
from engine.text import Text


class FuHouse(RuleSet):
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

    declared_patterns: ClassVar[tuple[Row, ...]]
    bystander_share: ClassVar[Fraction] = Fraction(1)  # of a discard win, for a loser who did not discard

    @property
    @abstractmethod
    def discarder_covers_all(self) -> bool: ...

    @abstractmethod
    def dealer_stake(self, win: Win) -> Fraction:
        """What every payment to or from the dealer is multiplied by."""

    @abstractmethod
    def score_loser(self, hand: Win) -> Score: ...
