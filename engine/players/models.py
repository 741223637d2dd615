"""The strong player's small models, and the weights that self-play found for each rule set."""

import json
from collections.abc import Sequence
from functools import cache
from math import dist, exp, hypot
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

WEIGHTS = Path(__file__).with_name("weights")
GENERAL = "general"  # fitted to every rule set at once, for one that has no weights of its own

Traits = Sequence[float]


class Net:
    """A weighted sum of the traits, bent by a few rectified sums. Traits beyond the weights count for 0."""

    def __init__(self, linear: Traits, hidden: Sequence[Traits] = (), outer: Traits = ()) -> None:
        self.linear, self.hidden, self.outer = tuple(linear), list(map(tuple, hidden)), outer
        self._length = hypot(*linear) ** 2
        self._units = [(row, hypot(*row) ** 2, by) for row, by in zip(self.hidden, outer, strict=True)]

    def sum(self, traits: Traits) -> float:
        """Each product comes from three squared lengths, as `dist` is thrice as quick as multiplying out."""
        traits = traits[: len(self.linear)]
        own = hypot(*traits) ** 2
        total = own + self._length - dist(self.linear, traits) ** 2
        for weights, length, outer in self._units:
            if (inner := own + length - (apart := dist(weights, traits)) * apart) > 0:
                total += outer * inner
        return total / 2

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
    draw: Net | None = None  # what being ready when the wall runs out will bring, where that is paid
    unit: float = 0  # the points in an average win; without it, deposits and places are not weighed

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Models":
        nets = {name: Net(*net) for name, net in stored.items() if net and name not in ("ways", "unit")}
        return cls(stored["ways"], unit=stored.get("unit", 0), **nets)

    def written(self) -> str:
        stored = {name: each for name, each in self._asdict().items() if each}
        return (
            json.dumps(stored, separators=(",", ":"), default=attrgetter("linear", "hidden", "outer")) + "\n"
        )


@cache
def models_for(rules_id: str) -> Models:
    own = WEIGHTS / f"{rules_id}.json"
    return Models.read(json.loads((own if own.exists() else WEIGHTS / f"{GENERAL}.json").read_bytes()))
