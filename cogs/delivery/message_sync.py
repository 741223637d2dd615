"""One message, kept in its wanted state.

Only one write is ever in flight, answers to taps included: otherwise an old edit that was retried
could land on top of a newer one. States that come and go during a write are never sent at all.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import discord

from cogs.delivery.errors import NETWORK_ERRORS, describe, is_passing
from cogs.delivery.post import Channel, FindChannel, Post
from cogs.delivery.request_queue import Urgency
from cogs.delivery.services import Services
from cogs.table import timing
from cogs.views.screen import Screen

log = logging.getLogger(__name__)

TRIES_UNTIL_FAILED = 3  # though trying goes on
RETRIED = 1  # seconds: discord.py waits this long before its own first retry
UNKNOWN_CHANNEL = 10003

OnWritten = Callable[["MessageSync", Screen, discord.Message | None], None]  # with None if it could not be


class MessageSync:
    def __init__(
        self,
        post: Post,
        on_written: OnWritten,
        on_idle: Callable[[], None],
        services: Services,
    ) -> None:
        self.post = post
        self.on_written = on_written
        self.on_idle = on_idle
        self.tasks, self.traffic, self.load = services.tasks, services.traffic, services.load
        self.wanted: Screen | None = None  # None takes the message down
        self.blocked = False  # Discord has refused, and asking again would count against the bot
        self.failures = 0  # in a row
        self.is_retrying = False  # the last failure was one that may pass
        self._is_running = False
        self._shown: Screen | None = None
        self._rewritten: Screen | None = None  # once is enough, or a slow line would never rest
        self._unanswered: list[discord.Interaction] = []
        self._writing = False
        self._is_queued = self._must_wait = False
        self._written_at = -math.inf
        self._due_at: float | None = None  # for the changes since the last write
        self._rewrite: asyncio.TimerHandle | None = None
        self._wake: asyncio.TimerHandle | None = None

    @property
    def is_unreachable(self) -> bool:
        return self.blocked or self.failures >= (TRIES_UNTIL_FAILED if self._shown != self.wanted else 1)

    @property
    def busy(self) -> bool:
        return self._is_running or self._is_queued or self.wanted != self._shown

    def show(self, screen: Screen | None, rest: float = 0, delay: float = 0) -> None:
        """Changes are gathered for `rest` seconds, or only for `delay` if the message has been still."""
        if screen != self.wanted:
            now = time.monotonic()
            due_at = now + (rest if now - self._written_at < rest else delay)
            self.wanted, self._due_at = screen, min(due_at, self._due_at or math.inf)
        self._start()

    async def answer(self, interaction: discord.Interaction) -> None:
        """Makes this message the answer: in place for a tap on it, and else as a new message."""
        if self._writing or self._unanswered:
            in_place = self.post.was_tapped(interaction)
            await interaction.response.defer(thinking=not in_place, ephemeral=not self.post.channel)
        self._unanswered.append(interaction)
        self._start()

    def _start(self) -> None:
        if not self._is_running and self._is_due():
            self._is_running = True
            self.tasks.start(self._pump())

    def _is_due(self) -> bool:
        if self._unanswered:
            return True
        if self.wanted == self._shown:
            return False
        if not self._due_at or (wait := self._due_at - time.monotonic()) <= 0:
            return True
        if self._wake:
            self._wake.cancel()
        self._wake = asyncio.get_running_loop().call_later(wait, self._start)
        return False

    def _urgency(self) -> Urgency:
        if self.wanted and self.wanted.prompt:
            return Urgency.PROMPT
        if any(screen and screen.can_lag for screen in (self.wanted, self._shown)):
            return Urgency.BOARD
        return Urgency.REST if self.post.address else Urgency.NEWS

    async def _pump(self) -> None:
        """Writes until the message is current, or must wait its turn under the global limit."""
        try:
            while self._is_due():
                if self.wanted is None:
                    await self._take_down()
                elif self._unanswered or self.post.has_token or self.blocked or not self.post.channel:
                    await self._attempt(self.wanted, None)
                else:
                    await self._join_queue(self.wanted, self.post.channel)
                    if self._is_queued:
                        break
                if self._must_wait:
                    self._must_wait, self._writing = False, True  # so that a tap meanwhile is deferred
                    await asyncio.sleep(timing.RETRY)
                self._writing = False
        finally:
            self._is_running = self._writing = False
        if self._unanswered:
            self._start()
        self.on_idle()

    async def _join_queue(self, screen: Screen, find_channel: FindChannel) -> None:
        if not (self._is_queued or self._must_wait):
            try:
                channel = await find_channel(self._urgency)
            except NETWORK_ERRORS as error:
                self._failed(screen, error)
            else:
                self._is_queued = True
                self.traffic.submit(self._urgency, partial(self._take_turn, channel))

    async def _take_turn(self, channel: Channel) -> None:
        self._is_queued = False
        if not self._is_running and self.wanted and not self._unanswered and self._is_due():
            self._is_running = True
            try:
                await self._attempt(self.wanted, channel)
            finally:
                self._is_running = self._writing = False
        self._start()
        self.on_idle()

    async def _attempt(self, screen: Screen, channel: Channel | None) -> None:
        interaction = self._unanswered.pop(0) if self._unanswered else None
        try:
            with self._in_flight(screen):
                message: discord.Message | None
                if interaction:
                    message = await self.post.answer(interaction, screen)
                    self.blocked = False
                elif channel:
                    message = await self.post.write(channel, screen)
                elif self.post.has_token:
                    message = await self.post.edit_by_token(screen)
                else:
                    self.blocked = True
                    self._finish(screen, None)
                    return
        except Exception as error:
            if interaction:
                log.warning("Could not answer with message %s: %s", self.post.name, describe(error))
                self._shown = None  # the message can still be written in the ordinary way
            else:
                self._failed(screen, error)
        else:
            if message:  # or else it is still due, and is written another way
                self.failures, self.is_retrying = 0, False
                self._finish(screen, message)

    def _failed(self, screen: Screen, error: Exception) -> None:
        log.warning("Could not write message %s: %s", self.post.name, describe(error))
        self.failures += 1
        self.is_retrying = is_passing(error)
        if not self.is_retrying:
            self.blocked = (
                isinstance(error, discord.Forbidden) or getattr(error, "code", 0) == UNKNOWN_CHANNEL
            )
            self._finish(screen, None)
            return
        self._must_wait = True
        if self.failures >= TRIES_UNTIL_FAILED:
            self.on_written(self, screen, None)

    def _finish(self, screen: Screen, message: discord.Message | None) -> None:
        self._shown = screen
        self.on_written(self, screen, message)

    @contextmanager
    def _in_flight(self, screen: Screen) -> Iterator[None]:
        self._writing, self._written_at, self._due_at = True, time.monotonic(), None
        yield
        # A slow write was probably retried, and the first try may yet land on top of it or a later one.
        is_suspect = self.failures or time.monotonic() - self._written_at > RETRIED
        if is_suspect and screen != self._rewritten:
            self._write_again_later()

    def _write_again_later(self) -> None:
        if self._rewrite:
            self._rewrite.cancel()
        self._rewrite = asyncio.get_running_loop().call_later(timing.REWRITE, self._write_again)

    def _write_again(self) -> None:
        # On a full line every write is slow, and only a prompt is worth adding to it.
        if self.wanted and self.load.is_overloaded and not self.wanted.prompt:
            self._write_again_later()
        elif self.wanted:
            self._shown, self._rewritten = None, self.wanted
            self._start()

    async def _take_down(self) -> None:
        while self._unanswered:
            with suppress(*NETWORK_ERRORS, discord.InteractionResponded):
                await self._unanswered.pop().response.defer()
        await self.post.take_down()
        self._shown = None
