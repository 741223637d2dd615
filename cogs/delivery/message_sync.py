"""Keeps one message in its wanted state: when to write it, and what to do if that fails.

Only one write is ever in flight, answers to taps included: otherwise an old edit that was retried
could land on top of a newer one. States that come and go meanwhile are never sent at all.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import discord

from cogs.delivery.errors import NETWORK_ERRORS, describe, is_passing
from cogs.delivery.message_writer import MessageWriter
from cogs.delivery.request_queue import RequestQueue, Ticket, Urgency
from cogs.delivery.sender import Write
from cogs.views.screen import Screen

log = logging.getLogger(__name__)

TRIES_UNTIL_FAILED = 3  # though trying goes on
RETRY = 6  # seconds before a failed write is tried again
REWRITE = 10  # and before a message is written once more, in case a failed try has landed late
UNKNOWN_CHANNEL = 10003


class Written(NamedTuple):
    sync: "MessageSync"
    screen: Screen | None  # None if the message was taken down
    message: discord.Message | None  # None if it could not be written


class MessageSync:
    def __init__(self, writer: MessageWriter, on_written: Callable[[Written], None]) -> None:
        self.writer, self._sender, self._on_written = writer, writer.sender, on_written
        self.wanted: Screen | None = None  # None takes the message down
        self.blocked = False  # Discord has refused, and asking again would count against the bot
        self.is_retrying = False  # the last failure was one that may pass
        self._failures = 0  # in a row
        self._shown: Screen | None = None
        self._unanswered: list[discord.Interaction] = []
        self._is_running = self._is_writing = False
        self._queued: tuple[Ticket, Urgency] | None = None
        self._rest = 0.0
        self._hold: asyncio.TimerHandle | None = None  # while it rests after a write, or waits to retry one

    @property
    def is_unreachable(self) -> bool:
        return self.blocked or self._failures >= (1 if self.is_current else TRIES_UNTIL_FAILED)

    @property
    def is_current(self) -> bool:
        return self.wanted == self._shown

    def show(self, screen: Screen | None, rest: float = 0) -> None:
        """A screen that can lag is written no sooner than `rest` seconds after the last such."""
        self.wanted, self._rest = screen, rest
        self._start()

    def renew(self) -> None:
        """The next write is a new message, whether or not its screen has changed."""
        self.writer.renew, self._shown = True, None

    async def answer(self, interaction: discord.Interaction) -> None:
        """Makes this message the answer: in place for a tap on it, and else as a new message."""
        if self._is_writing or self._unanswered:
            await self.writer.defer(interaction)
        self._unanswered.append(interaction)
        self._start()

    # When

    @property
    def _is_due(self) -> bool:
        if self._unanswered:
            return True
        can_lag = self.wanted and self._shown and self.wanted.can_lag and self._shown.can_lag
        return not (self._hold and (can_lag or self.is_retrying)) and not self.is_current

    def _hold_for(self, seconds: float) -> None:
        def release() -> None:
            self._hold = None
            self._start()

        if self._hold:
            self._hold.cancel()
        self._hold = asyncio.get_running_loop().call_later(seconds, release) if seconds else None

    @property
    def _urgency(self) -> Urgency:
        if self.wanted and self.wanted.prompt:
            return Urgency.PROMPT
        is_new = not self.writer.address or (
            self.wanted and not self.wanted.can_lag and self.wanted.has_buttons
        )
        return Urgency.NEWS if self.wanted and is_new else Urgency.REST

    def _start(self) -> None:
        if self._queued:
            ticket, urgency = self._queued
            if not ticket.done() and (self._unanswered or self._urgency < urgency):
                ticket.set_result(False)
        if not self._is_running and self._is_due:
            self._is_running = True
            self._sender.tasks.start(self._run())

    async def _run(self) -> None:
        try:
            while self._is_due:
                await self._take_a_step()
        finally:
            self._is_running = False

    async def _wait_in(self, queue: RequestQueue) -> bool:
        """False if it left the queue, as it has become more urgent or has a tap to answer."""
        self._queued = queue.ask(self._urgency), self._urgency
        has_turn = await queue.wait(self._queued[0])
        self._queued = None
        if has_turn and (self._unanswered or not self.wanted or not self._is_due):
            queue.give_back()
            return False
        return has_turn

    # How

    async def _take_a_step(self) -> None:
        writer = self.writer
        if self.wanted is None:
            await self._take_down()
        elif self._unanswered:
            await self._answer(self._unanswered.pop(0), self.wanted)
        elif writer.has_token:
            await self._write(writer.edit_by_token, has_turn=False)
        elif self.blocked or writer.is_ephemeral:
            self.blocked = True
            self._finish(self.wanted, None)
        elif not writer.channel_id:
            await self._find_dm(self.wanted)
        elif await self._wait_in(self._sender.queue):
            await self._write(writer.write_in_channel, has_turn=True)

    async def _find_dm(self, screen: Screen) -> None:
        sender, writer = self._sender, self.writer
        assert writer.reader
        writer.channel_id = await sender.known_dm(writer.reader)
        if not writer.channel_id and await self._wait_in(sender.dm_openings):
            try:
                with sender.writing(Write(self._urgency, has_turn=False)):
                    writer.channel_id = await sender.open_dm(writer.reader)
            except NETWORK_ERRORS as error:
                self._failed(screen, error)
            finally:
                sender.dm_openings.give_back()

    async def _answer(self, interaction: discord.Interaction, screen: Screen) -> None:
        try:
            message = await self._in_flight(self.writer.answer(interaction, screen), has_turn=False)
        except Exception as error:
            log.warning("Could not answer with message %s: %s", self.writer.name, describe(error))
            self._shown = None  # the message can still be written in the ordinary way
        else:
            self.blocked = False
            self._finish(screen, message)

    async def _write(
        self, way: Callable[[Screen], Awaitable[discord.Message | None]], has_turn: bool
    ) -> None:
        screen = self.wanted
        assert screen
        try:
            if message := await self._in_flight(way(screen), has_turn):
                self._finish(screen, message)  # with none it is still due, and is written another way
        except Exception as error:
            self._failed(screen, error)

    async def _in_flight(
        self, request: Awaitable[discord.Message | None], has_turn: bool
    ) -> discord.Message | None:
        write = Write(self._urgency, has_turn)
        self._is_writing = True
        try:
            with self._sender.writing(write):
                return await request
        finally:
            self._is_writing = False
            if write.may_land_late:
                asyncio.get_running_loop().call_later(REWRITE, self._write_again)

    def _write_again(self) -> None:
        if self.wanted:
            self._shown = None
            self.writer.forget_uploads()
            self._start()

    def _failed(self, screen: Screen, error: Exception) -> None:
        log.warning("Could not write message %s: %s", self.writer.name, describe(error))
        self._failures += 1
        self.is_retrying = is_passing(error)
        if not self.is_retrying:
            self.blocked = (
                isinstance(error, discord.Forbidden) or getattr(error, "code", 0) == UNKNOWN_CHANNEL
            )
            self._finish(screen, None)
            return
        self._hold_for(RETRY)
        if self._failures >= TRIES_UNTIL_FAILED:
            self._on_written(Written(self, screen, None))

    def _finish(self, screen: Screen | None, message: discord.Message | None) -> None:
        if message:
            self._failures, self.is_retrying = 0, False
            self._hold_for(self._rest if screen and screen.can_lag else 0)
        self._shown = screen
        self._on_written(Written(self, screen, message))

    async def _take_down(self) -> None:
        while self._unanswered:
            with suppress(*NETWORK_ERRORS, discord.InteractionResponded):
                await self._unanswered.pop().response.defer()
        await self.writer.take_down()
        self._finish(None, None)
