"""Waits that look like someone deciding, so that a real wait does not show who holds what.

Each is drawn as its question is put, whatever anyone holds, and play goes on once both it and any real
answers are over. So it can outlast a player's own pass, just as another's claim could.
"""

import math
from collections import deque
from random import Random

from cogs.table import timing

REAL_WAITS_KEPT = 20
GUESSES = 4  # weighed beside the real waits, so that no length is ever sure to be real


class FalsePauses:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._real_waits: deque[float] = deque(maxlen=REAL_WAITS_KEPT)
        self._began_at = self._length = 0.0
        self._is_answered = True

    def begin(self, now: float, least: float, longest: float) -> None:
        """With no `longest`, nobody could learn anything, so there is no false pause."""
        is_drawn = longest and self._chance.random() < timing.FALSE_PAUSE_SHARE
        self._length = max(least, self._like_a_real_wait(longest) if is_drawn else 0)
        self._began_at, self._is_answered = now, False

    def _like_a_real_wait(self, longest: float) -> float:
        chance = self._chance
        if chance.randrange(len(self._real_waits) + GUESSES) < GUESSES:
            length = chance.lognormvariate(math.log(timing.USUAL_WAIT), timing.WAIT_SPREAD)
        else:
            length = chance.choice(self._real_waits) * chance.lognormvariate(0, timing.WAIT_SPREAD / 8)
        # A claim that runs out takes its clock, and the time that its prompt took to arrive.
        return length if length < longest else longest + chance.random()

    def note_real_answer(self, now: float) -> None:
        if not self._is_answered:
            self._real_waits.append(now - self._began_at)
            self._is_answered = True

    def put_off(self, seconds: float) -> None:
        """It stands still while the table does, or pausing and resuming would tell false from real."""
        self._began_at += seconds

    def left(self, now: float) -> float:
        return max(self._began_at + self._length - now, 0)
