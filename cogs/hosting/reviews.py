"""Reviews are worked out a hand at a time, away from the tables, and the latest are remembered."""

import logging
import zlib
from typing import NamedTuple

from cogs.delivery.errors import describe
from cogs.delivery.worker import coach_worker
from cogs.store import tables
from cogs.store.database import Database
from cogs.store.reviews import Sitting
from cogs.table.state import Setup
from cogs.table.table import rounds_in
from cogs.views.review import ReviewedHand
from engine.players.review import review_hand
from engine.records.events import write_events
from engine.records.follow import Mismatch
from engine.records.own import HandRecord, replay_hand
from engine.rules import rule_set
from engine.text import Refusal, Text

log = logging.getLogger(__name__)

HANDS_KEPT = 2000
MOST_AT_ONCE = 20


class _Key(NamedTuple):
    table_id: int
    number: int
    player: int


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._done: dict[_Key, ReviewedHand | None] = {}  # it holds no name and no user's id
        self._waiting: set[int] = set()

    def is_ready(self, sitting: Sitting, user_id: int) -> bool:
        return all(key in self._done for key in _keys(sitting, user_id))

    async def of(self, sitting: Sitting, user_id: int) -> dict[int, ReviewedHand | None]:
        """By the hand's number. None is for one that today's rules cannot play again."""
        keys = _keys(sitting, user_id)
        found = {key: self._done[key] for key in keys if key in self._done}
        if missing := [key for key in keys if key not in found]:
            found |= await self._work_out(sitting, user_id, missing)
        for key, hand in found.items():  # to the end, as the last to be forgotten
            self._done.pop(key, None)
            self._done[key] = hand
        while len(self._done) > HANDS_KEPT:
            del self._done[next(iter(self._done))]
        return {key.number: found[key] for key in keys}

    async def _work_out(
        self, sitting: Sitting, user_id: int, keys: list[_Key]
    ) -> dict[_Key, ReviewedHand | None]:
        if user_id in self._waiting:
            raise Refusal(Text("I am still working on your last review"))
        if len(self._waiting) >= MOST_AT_ONCE:
            raise Refusal(Text("many people are waiting for a review; please try again in a minute"))
        self._waiting.add(user_id)
        try:
            records, setup = (
                await tables.load_finished_hands(self._database, sitting.state.id),
                sitting.state.setup,
            )
            # Each hand queues afresh, so a long match holds up nobody's short one.
            return {
                key: await coach_worker.run(_review, setup, records[key.number], key.player)
                if key.number in records
                else None
                for key in keys
            }
        except Exception as error:  # or a tap's promised answer would never come
            log.error("A review failed: %s", describe(error))
            raise Refusal(Text("something went wrong, and nothing has changed; please try again")) from None
        finally:
            self._waiting.remove(user_id)


def _keys(sitting: Sitting, user_id: int) -> list[_Key]:
    return [
        _Key(sitting.state.id, number, player)
        for number, players in sitting.players.items()
        for player, person in enumerate(players)
        if person and person.id == user_id
    ]


def _review(setup: Setup, record: HandRecord, player: int) -> ReviewedHand | None:
    try:
        rules = rule_set(setup.rules, setup.house)
        played = replay_hand(rules, record, 1)
    except (Mismatch, Refusal):
        return None
    seat = record.position.seat_of(player)
    review = review_hand(rules, played, seat, rounds_in(setup.length, rules))
    events = played.hand.full_view.events[: max((each.events for each in review.mistakes), default=0)]
    return ReviewedHand(review, record.position, seat, zlib.compress(write_events(events)))
