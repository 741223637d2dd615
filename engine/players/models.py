"""The strong player's small models, and the weights that self-play found for each rule set."""

import json
from collections.abc import Sequence
from functools import cache
from math import exp
from operator import mul
from pathlib import Path
from typing import Any, NamedTuple

WEIGHTS = Path(__file__).with_name("weights")
GENERAL = "general"  # fitted to every rule set at once, for one that has no weights of its own

Traits = Sequence[float]


class Net(NamedTuple):
    """A weighted sum of the traits, bent by a few rectified sums."""

    linear: Traits
    hidden: Sequence[Traits] = ()
    outer: Traits = ()

    def sum(self, traits: Traits) -> float:
        total: float = sum(map(mul, self.linear, traits))
        for weights, outer in zip(self.hidden, self.outer, strict=True):
            if (inner := sum(map(mul, weights, traits))) > 0:
                total += outer * inner
        return total

    def amount(self, traits: Traits) -> float:
        return exp(self.sum(traits))

    def chance(self, traits: Traits) -> float:
        return 1 / (1 + exp(-self.sum(traits)))


class Models(NamedTuple):
    """Amounts are in the rule set's average wins."""

    ways: Sequence[Traits]  # what one way of winning adds to a hand: weights for each distance
    gain: Net  # what the hand will win, given those
    look: Net  # the same, after a look at every useful draw
    exposure: Net  # what its later discards will cost
    ready: Net  # whether an opponent could win on some discard
    wait: Net  # whether it is this one, if so
    cost: Net  # what that would cost

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Models":
        return cls(stored["ways"], *(Net(*stored[name]) for name in cls._fields[1:]))


@cache
def models_for(rules_id: str) -> Models:
    own = WEIGHTS / f"{rules_id}.json"
    return Models.read(json.loads((own if own.exists() else WEIGHTS / f"{GENERAL}.json").read_bytes()))
