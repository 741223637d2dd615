"""How fast the host can upload, found from the bot's own requests.

A request with no picture takes Discord's time, plus its wait behind the pictures sent before it. Each
possible speed predicts those waits, and the true one leaves the least unexplained. A Discord that is
slow or uneven fits no speed, as its delays do not follow what the bot sends.
"""

import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

MBIT = 125_000  # bytes
_SPEEDS = [2 * MBIT * 1.15**step for step in range(27)]  # up to 76 Mbit/s; a faster line is never the limit
_PROBES = 100  # requests with no picture, for one estimate
_MOST_UNEXPLAINED = 0.85  # beside what an endless speed leaves
_ESTIMATES, _AGREEING = 12, 3  # a speed counts once so many of the latest estimates are as low
_ESTIMATE_LIFE, _USE_OVER = 15 * 60, 10  # seconds


class Request(NamedTuple):
    sent_at: float
    picture_bytes: int
    seconds: float


class Uplink:
    def __init__(self) -> None:
        self._estimates: deque[tuple[float, float]] = deque(maxlen=_ESTIMATES)  # when, and how fast
        self._batch: deque[Request] = deque(maxlen=10 * _PROBES)
        self._probes = 0
        self._recent: deque[Request] = deque()
        self._recent_bytes = 0

    def note(self, request: Request) -> None:
        self._forget_old()
        self._recent.append(request)
        self._recent_bytes += request.picture_bytes
        self._batch.append(request)
        self._probes += not request.picture_bytes
        if self._probes == _PROBES:
            self._estimates.append((time.monotonic(), _best_fit(sorted(self._batch))))
            self._batch.clear()
            self._probes = 0

    @property
    def speed(self) -> float:
        """In bytes a second, and endless while the line is not known to hold anything up."""
        long_ago = time.monotonic() - _ESTIMATE_LIFE
        speeds = sorted(speed for at, speed in self._estimates if at > long_ago)
        return speeds[_AGREEING - 1] if len(speeds) >= _AGREEING else math.inf

    @property
    def use(self) -> float:
        """The share of the line that pictures have lately taken."""
        self._forget_old()
        return self._recent_bytes / _USE_OVER / self.speed

    def _forget_old(self) -> None:
        while self._recent and self._recent[0].sent_at < time.monotonic() - _USE_OVER:
            self._recent_bytes -= self._recent.popleft().picture_bytes


def _best_fit(requests: Sequence[Request]) -> float:
    probes = [each.seconds for each in requests if not each.picture_bytes]
    unexplained = {math.inf: _MOST_UNEXPLAINED * _spread(probes)}
    if uploads := [each for each in requests if each.picture_bytes]:
        # On a slow line a picture also takes longer itself. Half of that is asked for, as times are noisy.
        size = median(each.picture_bytes for each in uploads)
        longer = median(each.seconds for each in uploads) - median(probes)
        possible = (speed for speed in _SPEEDS if size / speed / 2 < longer)
        unexplained |= {speed: _spread(list(_without_waits(requests, speed))) for speed in possible}
    return min(unexplained, key=unexplained.__getitem__)


def _without_waits(requests: Sequence[Request], speed: float) -> Iterator[float]:
    free_at = 0.0
    for sent_at, picture_bytes, seconds in requests:
        free_at = max(free_at, sent_at) + picture_bytes / speed
        if not picture_bytes:
            yield seconds - (free_at - sent_at)


def _spread(times: Sequence[float]) -> float:
    middle = median(times)
    return sum(abs(each - middle) for each in times)
