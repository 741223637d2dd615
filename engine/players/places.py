"""Playing for place: in a match's last hands, points count for what they do to the final standings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import sqrt, tanh
from statistics import fmean

from engine.rule_set import RuleSet
from engine.strategy.tactics import Tactics
from engine.tiles import EAST, Seat

LAST_HANDS = 3
# These are in average wins.
SWING = 0.4  # the scale on which a hand moves the gap between two seats
BLUR = 0.05  # the same for what a win will really bring
IDLE = 0.13  # what a seat loses, on average, in a hand that it neither wins nor deals into
LEAST_WEIGHT, MOST_WEIGHT = 0.25, 4


class Places:
    """Gives the weight of a gain or a loss: what each of its points counts for, beside a usual win's."""

    def __init__(self, rules: RuleSet, tactics: Tactics, unit: float, hands_after: int) -> None:
        self.tactics, self.unit, self.hands_after = tactics, unit, hands_after
        self.bonuses, self.others = _bonuses(rules), rules.seats_after(tactics.seat)
        self.scores = [float(seat.score) for seat in tactics.view.seats]
        self.pot = rules.deposit * tactics.view.deposits
        self.idle = self._result({tactics.seat: -IDLE * unit}, 1)
        self.usual = fmean([self._of_win(tactics.points(1), drawn) for drawn in (False, True)])
        self._worths: dict[tuple[float, bool], float] = {}

    @classmethod
    def at_stake(cls, rules: RuleSet, tactics: Tactics, unit: float, rounds: int | None) -> "Places | None":
        if not (rounds and unit) or len(set(_bonuses(rules))) == 1:
            return None
        hands_after = max(rounds * rules.seat_count - tactics.view.position.passes - 1, 0)
        return cls(rules, tactics, unit, hands_after) if hands_after < LAST_HANDS else None

    def worth(self, worth: float, self_drawn: bool = False) -> float:
        """A prize, or a plan's worth, with its weight."""
        if worth and (worth, self_drawn) not in self._worths:
            weight = self._weight(self._of_win(self.tactics.points(worth), self_drawn))
            self._worths[worth, self_drawn] = worth * weight**self.tactics.greed
        return worth and self._worths[worth, self_drawn]

    def of_deal_in(self, seat: Seat, cost: float) -> float:
        """The cost is in average wins, beyond an idle seat's loss. It may be half as much, or double."""

        def lost(points: float) -> float:
            return self.idle - self._result(
                {self.tactics.seat: -points, seat: points + self.pot}, seat == EAST
            )

        points = (cost + IDLE) * self.unit
        return self._weight(fmean([lost(points * share) for share in (0.4, 0.9, 1.7)]) / (cost * self.unit))

    def of_small_sum(self) -> float:
        """For a deposit, or what is paid at a draw."""
        low, high = (self._result({self.tactics.seat: by * IDLE * self.unit}, 0.5) for by in (-1, 1))
        return self._weight((high - low) / (2 * IDLE * self.unit))

    def _weight(self, rate: float) -> float:
        return min(max(rate / max(self.usual, 1), LEAST_WEIGHT), MOST_WEIGHT)

    def _of_win(self, points: float, self_drawn: bool) -> float:
        seat, others = self.tactics.seat, self.others
        payers = [others] if self_drawn else [[other] for other in others]
        results = [
            self._result({seat: points + self.pot} | dict.fromkeys(each, -points / len(each)), seat == EAST)
            for each in payers
        ]
        return (fmean(results) - self.idle) / (points + self.pot + IDLE * self.unit)

    def _result(self, changes: Mapping[Seat, float], more_hands: float) -> float:
        """What the seat can expect from the match. Each other seat ends above it, or not, on its own."""
        scores = [score + changes.get(seat, 0) for seat, score in enumerate(self.scores)]
        hands = (self.hands_after or self.tactics.runs_on(scores)) + more_hands
        own, scale = scores[self.tactics.seat], self.unit * (BLUR + SWING * sqrt(hands))
        places = [1.0]
        for other in self.others:
            above = (1 + tanh((scores[other] - own) / (2 * scale))) / 2
            places = [a * (1 - above) + b * above for a, b in zip([*places, 0], [0, *places], strict=True)]
        return own + sum([chance * bonus for chance, bonus in zip(places, self.bonuses, strict=True)])


@lru_cache(maxsize=1 << 6)
def _bonuses(rules: RuleSet) -> Sequence[int]:
    """What each place adds to a final score."""
    scores = tuple(rules.start_score - 100 * place for place in rules.seats)
    points = rules.conclude(replace(rules.first_position(), scores=scores)).points
    return [total - score for total, score in zip(points, scores, strict=True)]
