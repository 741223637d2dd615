"""How long the messages that only follow play may lag behind it."""

import time

EDITS_A_SECOND = 25  # for all the channels' boards: half of Discord's global limit
LEAST = 1.25  # a channel takes five edits in five seconds, and one is kept for a prompt
BOARD_PICTURE = 8  # at least this long between a channel's pictures, as each reloads before people's eyes
MOVING_FOR = 60  # seconds after a table last changed


class Rest:
    def __init__(self) -> None:
        self._changed_at: dict[int, float] = {}  # by table, the oldest first

    def note_change(self, table_id: int) -> None:
        self.forget(table_id)
        self._changed_at[table_id] = time.monotonic()

    def forget(self, table_id: int) -> None:
        self._changed_at.pop(table_id, None)

    @property
    def seconds(self) -> float:
        long_ago = time.monotonic() - MOVING_FOR
        while self._changed_at and self._changed_at[oldest := next(iter(self._changed_at))] < long_ago:
            self.forget(oldest)
        return max(len(self._changed_at) / EDITS_A_SECOND, LEAST)
