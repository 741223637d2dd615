"""A table in service. Every change goes: lock, check, advance, commit, publish."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord
from discord.utils import time_snowflake

from cogs.delivery.errors import NETWORK_ERRORS, describe
from cogs.delivery.rest import BOARD_PICTURE
from cogs.delivery.tasks import Timers, Work
from cogs.hosting.screens import ScreenMaker
from cogs.hosting.services import Services
from cogs.hosting.table_messages import TableMessages
from cogs.store import tables
from cogs.store.tables import Address, Snapshot
from cogs.table import membership, timing, votes
from cogs.table.prompts import Prompt, Prompts
from cogs.table.state import Motion, Phase, TableState
from cogs.table.table import Step, Table, now
from engine.text import Refusal, Text

log = logging.getLogger(__name__)

T = TypeVar("T")

FAULTS_UNTIL_REDEAL = 2


class LiveTable:
    def __init__(
        self,
        services: Services,
        saved: Snapshot,
        addresses: dict[str, Address],
        on_closed: Callable[[int], None],
    ) -> None:
        self._on_closed = on_closed
        self.services = services
        self._saved = saved
        self._rebuild()
        self.prompts = Prompts()
        self._screen_maker = ScreenMaker(services.emojis, BOARD_PICTURE if services.options.rests else 0)
        self.messages = TableMessages(services, self.state, addresses, self._prompt_delivered)
        self.lock = asyncio.Lock()
        self._members_checked_at = self.state.opened_at
        self._timers = Timers(services.tasks)
        self._has_moved = False
        self._faults = 0  # in the hand since its last stored move
        self._failures = 0  # of any sort, since the last change that worked

    @property
    def state(self) -> TableState:
        return self.table.state

    def discard(self) -> None:
        self._timers.keep({})

    async def change(self, edit: Callable[[Table], T], by: discord.Interaction | None = None) -> T:
        """Applies an edit and all that follows from it, or raises Refusal and leaves things as they were."""
        async with self.lock:
            try:
                before = self.table.progress
                outcome = edit(self.table)
            except Refusal:
                raise
            except Exception as error:
                raise await self._recover(error) from None
            try:
                if by and (person := self.state.person(by.user.id)):
                    person.timeouts, person.away, person.locale = 0, False, by.locale.value
                    self.messages.heard_from[person.id] = now()
                    # Only play keeps a match open: not a look at one's hand, nor a pause.
                    if self.state.phase is Phase.LOBBY or self.table.progress != before:
                        self.state.active_at, self.state.closing_at = now(), None
                await self._commit()
            except Exception as error:
                raise await self._recover(error) from None
            try:
                self._publish()
            except Exception as error:
                await self._recover(error)
                raise Refusal(
                    Text("that is done, but I could not show it; the table will catch up")
                ) from None
            return outcome

    def forget(self, user_id: int, stand_in: int) -> None:
        """Does as the database has just done. The lock is held across both, so nothing writes the id back."""
        self.state.forget(user_id, stand_in)
        self._saved = tables.snapshot_of(self.table)
        self.services.tasks.start(self._by_itself(lambda table: None))

    async def catch_up(self) -> None:
        """After a start or an outage: every clock begins again, once its prompt is delivered again."""

        def rewind(table: Table) -> None:
            for prompt in self.prompts.current.values():
                since, shown = prompt.running_since, prompt.deadline
                prompt.wind_up()
                prompt.running_since = since if prompt.deadline == shown else None

        await self._by_itself(rewind)

    def arm_timers(self) -> None:
        wanted: dict[Hashable, tuple[float, Callable[[], Work]]] = {}
        if self._failures:
            # Whichever timer led to the failure is spent, so all are set afresh after a wait.
            wanted["retry", self._failures] = timing.RETRY, partial(self._by_itself, lambda table: None)
        elif self.services.online and self.state.phase is not Phase.CLOSED:
            idle_at, clock = timing.idle_at(self.state), timing.clock_of(self.state)
            if self.table.attentive or self.state.paused:
                wanted["idle", idle_at] = idle_at - now(), partial(self._if_idle, idle_at, Table.abandon)
                if self.state.phase is Phase.PLAY and not (self.state.is_practice or self.state.closing_at):
                    warn = partial(self._if_idle, idle_at, Table.warn_of_closing)
                    wanted["warning", idle_at] = idle_at - timing.WARNING - now(), warn
            if self.state.time_limit and self.state.hand_number and not self.state.computers_finish:
                left = self.state.started_at + self.state.time_limit + timing.GRACE - now()
                wanted["overtime"] = max(left, timing.LEAST_WAIT), partial(self._by_itself, Table.finish_now)
            if step := self.table.step:
                wanted[step] = step.delay, partial(self._step, step)
            if due := self._screen_maker.channel_picture_due:
                wanted["picture", due] = (
                    due - now() + timing.MOMENT,
                    partial(self._by_itself, lambda table: None),
                )
            for motion in self.state.votes.keys() - {Motion.READY}:
                at = self.state.votes_lapse_at.get(motion, 0)
                wanted[motion, at] = at - now() + timing.MOMENT, partial(self._by_itself, votes.lapse)
            for user_id, prompt in self.prompts.current.items():
                if prompt.seconds and prompt.running_since:
                    wanted[user_id, prompt.key] = prompt.seconds, partial(self._time_out, user_id, prompt)
                if prompt.running_since and prompt.reminders < len(clock.reminders):
                    due = prompt.running_since + clock.reminders[prompt.reminders]
                    wanted[user_id, prompt.key, prompt.reminders] = due - now(), partial(self._remind, prompt)
        self._timers.keep(wanted)

    # A timer may fire while a person's change holds the lock, so each checks that it is still due.

    async def _step(self, step: Step) -> None:
        await self._by_itself(lambda table: table.take_step() if table.step is step else None)

    async def _time_out(self, user_id: int, prompt: Prompt) -> None:
        is_fair = await self.services.is_reachable()

        def run_out(table: Table) -> None:
            if self.prompts.current.get(user_id) is prompt and prompt.running_since and self.services.online:
                if is_fair:
                    table.time_out(prompt.seat)
                else:
                    prompt.wind_up()

        await self._by_itself(run_out)

    async def _remind(self, prompt: Prompt) -> None:
        prompt.reminders += 1
        prompt.notice = Text("The table is waiting for you.")
        await self._by_itself(lambda table: None)

    async def _if_idle(self, at: float, edit: Callable[[Table], None]) -> None:
        await self._by_itself(lambda table: edit(table) if timing.idle_at(table.state) == at else None)

    async def _unseat_outsiders(self) -> None:
        """Taps in a DM go on arriving from someone who has been removed from the server."""
        for person in self.state.people:
            with suppress(*NETWORK_ERRORS):
                if not await self.services.can_see(self.state, person.id):
                    await self._by_itself(partial(membership.leave, user_id=person.id))

    async def _by_itself(self, edit: Callable[[Table], None]) -> None:
        with suppress(Refusal):
            await self.change(edit)

    def _prompt_delivered(self, user_id: int, key: str, message: discord.Message | None) -> None:
        self.prompts.delivered(
            user_id, key, time_snowflake(message.edited_at or message.created_at) if message else None
        )
        self.arm_timers()

    async def _commit(self) -> None:
        self.table.advance()
        snapshot = tables.snapshot_of(self.table)
        if snapshot != self._saved:
            await tables.save(self.services.database, self.state, snapshot, self._saved)
            self._has_moved = snapshot.record != self._saved.record
            self._saved = snapshot

    def _publish(self) -> None:
        self.prompts.follow(self.table)
        shown = self._screen_maker.screens(self.table, self.prompts.current)
        if shown != self.messages.screens:
            self.services.rest.note_change(self.state.id)
        self.messages.publish(shown)
        self._failures, self._faults = 0, 0 if self._has_moved else self._faults
        self._has_moved = False
        self.arm_timers()
        if self.state.phase is Phase.RESULT and now() - self._members_checked_at > timing.MEMBERS_CHECKED:
            self._members_checked_at = now()
            self.services.tasks.start(self._unseat_outsiders())
        if self.state.phase is Phase.CLOSED:
            self._on_closed(self.state.id)

    def _rebuild(self) -> None:
        state, record = self._saved.read()
        self.table = Table(state, self.services.chance, self.services.options.human_pace)
        try:
            if record:
                self.table.restore(record)
        except Exception as error:
            _log_fault(state, error)

    async def _recover(self, error: Exception) -> Refusal:
        """Goes back to what was committed: a hand's generator that has raised looks like a finished one."""
        _log_fault(self.state, error)
        self._rebuild()
        self._has_moved = False
        self._failures += 1
        self._faults += not isinstance(error, sqlite3.Error)
        if self._faults >= FAULTS_UNTIL_REDEAL and self.state.phase is Phase.PLAY:
            try:
                self.table.give_up_hand()
                await self._commit()
                self._publish()
            except Exception as again:
                _log_fault(self.state, again)
                self._rebuild()
            else:
                return Refusal(Text("a fault spoiled this hand, so it does not count"))
        self.arm_timers()
        return Refusal(Text("something went wrong, and nothing has changed; please try again"))


def _log_fault(state: TableState, error: Exception) -> None:
    log.error("Table %s, hand %s: %s", state.id, state.hand_number, describe(error))
