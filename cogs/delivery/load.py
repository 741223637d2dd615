"""How busy the bot is, and what it gives up so that running tables stay quick."""

import math
import time
from collections import deque
from statistics import median

from cogs.delivery.uplink import MBIT, Uplink
from cogs.views.panel import Thrift

FEW_TABLES = 15  # up to here every panel follows every move
_LINE_FOR_THAT = 1.5 * MBIT  # a second, for each table
BOARDS_A_SECOND = 25  # half of Discord's global limit; deals and results need the rest
LONGEST_FAIR_REST = 9  # seconds; once boards wait this long, new tables are refused
MOST_TABLES = 500  # idle ones too, as each takes memory and must be prompted after a restart
ACTIVE_FOR = 60  # seconds after a table last changed

# Prompts are judged by the medians of two batches running, so one retry or one stall is no overload.
_BATCH_PROMPTS, _BATCH_SECONDS = 20, 2
# Every host has its own round trip, so slow means well above the quickest tenth of recent batches.
_RECENT = 15 * 60
_LEAST_MARGIN, _ALWAYS_SLOW = 0.1, 1.5
# Each slow batch adds a second to the boards' rest, which then drains away.
_STEP, _MOST_STRAIN, _DRAIN_A_SECOND = 1, 10, 0.1
# Taps queue behind pictures long before the line is full, so each tenth of it above this adds a second too.
_EASY_USE = 0.35
# A table sends more as its rivers fill, so refusing comes early, and something is kept back for after.
_STRAIN_TO_REFUSE, _STRAIN_TO_BARE = 2, 4


class Load:
    def __init__(self) -> None:
        self.uplink = Uplink()
        self._changed_at: dict[int, float] = {}  # by table, the oldest first
        self._batch: list[float] = []
        self._medians: deque[tuple[float, float]] = deque()  # when, and how long
        self._judged_slowness = 0.0
        self._judged_at = -math.inf

    def note_change(self, table_id: int) -> None:
        self.forget(table_id)
        self._changed_at[table_id] = time.monotonic()

    def forget(self, table_id: int) -> None:
        self._changed_at.pop(table_id, None)

    def note_prompt(self, seconds: float) -> None:
        """How long a prompt took to arrive. It grows whether the processor or the line is short."""
        self._batch.append(seconds)
        if len(self._batch) < _BATCH_PROMPTS or time.monotonic() - self._judged_at < _BATCH_SECONDS:
            return
        self._medians.append((time.monotonic(), median(self._batch)))
        while self._medians[0][0] < time.monotonic() - _RECENT:
            self._medians.popleft()
        self._judged_slowness = min(self._slowness + _STEP * self._is_slow(), _MOST_STRAIN)
        self._batch, self._judged_at = [], time.monotonic()

    def _is_slow(self) -> bool:
        medians = [seconds for _, seconds in self._medians]
        usual = sorted(medians)[len(medians) // 10]
        return min(medians[-2:]) > min(usual + max(usual / 2, _LEAST_MARGIN), _ALWAYS_SLOW)

    @property
    def _slowness(self) -> float:
        return max(self._judged_slowness - (time.monotonic() - self._judged_at) * _DRAIN_A_SECOND, 0)

    @property
    def strain(self) -> float:
        """The seconds that boards must rest for longer, as prompts have been slow or the line is filling."""
        return max(self._slowness, min(10 * (self.uplink.use - _EASY_USE), _MOST_STRAIN))

    @property
    def is_overloaded(self) -> bool:
        return self.strain >= _STRAIN_TO_REFUSE

    @property
    def active_tables(self) -> int:
        long_ago = time.monotonic() - ACTIVE_FOR
        while self._changed_at and self._changed_at[oldest := next(iter(self._changed_at))] < long_ago:
            self.forget(oldest)
        return len(self._changed_at)

    @property
    def thrift(self) -> Thrift:
        if self.strain > _STRAIN_TO_BARE:
            return Thrift.BARE
        few = min(FEW_TABLES, self.uplink.speed / _LINE_FOR_THAT)
        return Thrift.LEAN if self._slowness or self.active_tables > few else Thrift.NONE

    @property
    def board_rest(self) -> float:
        """How long a board may lag behind its table."""
        return self.strain + (self.active_tables / BOARDS_A_SECOND if self.thrift else 0)

    def has_room(self, open_tables: int) -> bool:
        return self.board_rest < LONGEST_FAIR_REST and not self.is_overloaded and open_tables < MOST_TABLES
