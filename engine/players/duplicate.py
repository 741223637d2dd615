"""Which player is the better: each wall is played from every chair, so that the luck of the deal cancels."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from engine.play.deal import Deal
from engine.players import PLAYERS
from engine.players.selfplay import play_hand
from engine.rule_set import RuleSet
from engine.scoring import Payments

T = TypeVar("T")
Z = 1.96


class Lead(NamedTuple):
    points: float  # a hand, for each seat of the first player, above the table's mean
    margin: float  # half the width of the 95% interval

    @classmethod
    def over(cls, walls: Sequence[float]) -> "Lead":
        """The series is Student's t, at most 6% too wide."""
        free = len(walls) - 1
        t = Z + 2.37 / free + 2.82 / free**2 + 5.6 / free**3
        return cls(fmean(walls), t * stdev(walls) / sqrt(len(walls)))


def rotations(players: Sequence[T]) -> list[tuple[T, ...]]:
    """Each different way of turning the players round the table."""
    return list(dict.fromkeys((*players[turn:], *players[:turn]) for turn in range(len(players))))


def numbered_deal(rules: RuleSet, seed: int) -> Deal:
    return rules.shuffle(rules.first_position(), Random(seed))


def lead_in(payments: Payments, seated: Sequence[T], player: T) -> float:
    """Deposits left on the table are nobody's, so the payments need not add up to nothing."""
    own = [paid for paid, each in zip(payments, seated, strict=True) if each == player]
    return fmean(own) - fmean(payments)


def lead_on_wall(rules: RuleSet, names: Sequence[str], seed: int) -> float:
    deal, leads = numbered_deal(rules, seed), []
    for seated in rotations(names):
        referee = play_hand(rules, deal, [PLAYERS[name] for name in seated], Random(seed))
        leads.append(lead_in(referee.hand.payments, seated, names[0]))
    return fmean(leads)
