"""One message, kept in its wanted state.

Only one write is ever in flight, answers to taps included: otherwise an old edit that was retried
could land on top of a newer one. States that come and go during a write are never sent at all.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2s

import discord

from cogs.hosting import timing
from cogs.hosting.errors import NETWORK_ERRORS, describe, is_passing
from cogs.hosting.render import render
from cogs.hosting.services import Services
from cogs.hosting.tasks import Work
from cogs.hosting.traffic import Urgency
from cogs.store.tables import Address
from cogs.views.screen import Screen

log = logging.getLogger(__name__)

Channel = discord.PartialMessageable

TRIES_UNTIL_FAILED = 3  # though trying goes on
RETRIED = 1  # seconds: discord.py waits this long before its own first retry
UNKNOWN_CHANNEL = 10003
CANNOT_EDIT = (10008, 30046, 50083)  # deleted; too old for more edits; in an archived thread


@dataclass(frozen=True)
class Hooks:
    written: Callable[[Screen, discord.Message | None], None]  # with None if it could not be
    moved: Callable[[Address], Work]
    idle: Callable[[], None]


class Outlet:
    def __init__(
        self,
        name: str,
        channel: Callable[[], Awaitable[Channel]] | None,  # None if it is ephemeral
        address: Address | None,
        hooks: Hooks,
        services: Services,
    ) -> None:
        self.name = name
        self.channel = channel
        self.address = address
        self.hooks = hooks
        self.tasks, self.traffic, self.load = services.tasks, services.traffic, services.load
        self.wanted: Screen | None = None  # None takes the message down
        self.blocked = False  # Discord has refused, and asking again would count against the bot
        self.failures = 0  # in a row
        self.is_retrying = False  # the last failure was one that may pass
        self._is_running = False
        self.repost = False  # the next write makes a new message, and deletes the old
        self._shown: Screen | None = None
        self._rewritten: Screen | None = None  # once is enough, or a slow line would never rest
        self._token: discord.Interaction | None = None  # edits through it are outside the global rate limit
        self._unanswered: list[discord.Interaction] = []
        self._writing = False
        self._is_queued = self._must_wait = False
        self._written_at = -math.inf
        self._due_at: float | None = None  # for the changes since the last write
        self._wake: asyncio.TimerHandle | None = None

    @property
    def is_unreachable(self) -> bool:
        return self.blocked or self.failures >= (TRIES_UNTIL_FAILED if self._shown != self.wanted else 1)

    @property
    def busy(self) -> bool:
        return self._is_running or self._is_queued

    def show(self, screen: Screen | None, rest: float = 0) -> None:
        """Changes are gathered for `rest` seconds, unless the message has been still for that long."""
        if screen != self.wanted:
            now = time.monotonic()
            due_at = now + rest if now - self._written_at < rest else -math.inf
            self.wanted, self._due_at = screen, min(due_at, self._due_at or math.inf)
        self._start()

    async def answer(self, interaction: discord.Interaction) -> None:
        """Makes this message the answer: in place for a tap on it, and else as a new message."""
        if self._writing or self._unanswered:
            in_place = self._is_on_this(interaction)
            await interaction.response.defer(thinking=not in_place, ephemeral=not self.channel)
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
        if self.wanted and self.wanted.can_lag:
            return Urgency.BOARD
        return Urgency.REST if self.address else Urgency.NEWS

    def _is_on_this(self, interaction: discord.Interaction) -> bool:
        if not (message := interaction.message):
            return False
        return (
            bool(self.address and message.id == self.address.message_id)
            if self.channel
            else message.flags.ephemeral
        )

    async def _pump(self) -> None:
        """Writes until the message is current, or must wait its turn under the global limit."""
        try:
            while self._is_due():
                if self.wanted is None:
                    await self._take_down()
                elif self._unanswered or self._can_use_token() or self.blocked or not self.channel:
                    await self._attempt(self.wanted, None)
                else:
                    await self._join_queue(self.wanted, self.channel)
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
        self.hooks.idle()

    async def _join_queue(self, screen: Screen, find_channel: Callable[[], Awaitable[Channel]]) -> None:
        if not (self._is_queued or self._must_wait):
            try:
                channel = await find_channel()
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
        self.hooks.idle()

    async def _attempt(self, screen: Screen, channel: Channel | None) -> None:
        interaction = self._unanswered.pop(0) if self._unanswered else None
        try:
            with self._in_flight(screen):
                if interaction:
                    message = await self._answer(interaction, screen)
                elif channel:
                    message = await self._write(channel, screen)
                elif not self._can_use_token():
                    self.blocked = True
                    self._finish(screen, None)
                    return
                elif not (edited := await self._edit_by_token(screen)):
                    return
                else:
                    message = edited
        except Exception as error:
            if interaction:
                log.warning("Could not answer with message %s: %s", self.name, describe(error))
                self._shown = None  # the message can still be written in the ordinary way
            else:
                self._failed(screen, error)
        else:
            self.failures, self.is_retrying = 0, False
            self._finish(screen, message)

    def _failed(self, screen: Screen, error: Exception) -> None:
        log.warning("Could not write message %s: %s", self.name, describe(error))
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
            self.hooks.written(screen, None)

    def _finish(self, screen: Screen, message: discord.Message | None) -> None:
        self._shown = screen
        self.hooks.written(screen, message)

    @contextmanager
    def _in_flight(self, screen: Screen) -> Iterator[None]:
        self._writing, self._written_at, self._due_at = True, time.monotonic(), None
        yield
        # A slow write was probably retried, and the first try may yet land on top of it or a later one.
        is_suspect = self.failures or time.monotonic() - self._written_at > RETRIED
        if is_suspect and screen != self._rewritten:
            asyncio.get_running_loop().call_later(timing.REWRITE, self._write_again)

    def _write_again(self) -> None:
        if self.load.strain:
            asyncio.get_running_loop().call_later(timing.REWRITE, self._write_again)
        elif self.wanted:
            self._shown, self._rewritten = None, self.wanted
            self._start()

    def _can_use_token(self) -> bool:
        return bool(self._token and not self.repost and not self._token.is_expired())

    async def _take_down(self) -> None:
        while self._unanswered:
            with suppress(*NETWORK_ERRORS, discord.InteractionResponded):
                await self._unanswered.pop().response.defer()
        await self._delete(self.address, self._token)
        self._shown = self.address = None

    async def _answer(self, interaction: discord.Interaction, screen: Screen) -> discord.Message:
        view, files = await render(screen)
        if interaction.response.is_done():
            message: object = await interaction.edit_original_response(view=view, attachments=files)
        elif self._is_on_this(interaction):
            edited = await interaction.response.edit_message(view=view, attachments=files)
            message = edited and edited.resource
        else:
            sent = await interaction.response.send_message(view=view, files=files, ephemeral=not self.channel)
            message = sent.resource
        assert isinstance(message, discord.Message)
        self.blocked = False
        await self._settle_on(message, interaction)
        return message

    async def _edit_by_token(self, screen: Screen) -> discord.Message | None:
        """None if the token turns out to be spent."""
        assert self._token
        view, files = await render(screen)
        try:
            return await self._token.edit_original_response(view=view, attachments=files)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            self._token = None
            return None

    async def _write(self, channel: Channel, screen: Screen) -> discord.Message:
        if self.address and not self.repost:
            view, files = await render(screen)
            try:
                return await channel.get_partial_message(self.address.message_id).edit(
                    view=view, attachments=files
                )
            except discord.HTTPException as error:
                if error.code not in CANNOT_EDIT:
                    raise
        view, files = await render(screen)
        # The same nonce after a crash or a retry gets the first message back, not a second one.
        nonce = blake2s(f"{self.name} {self.address}".encode(), digest_size=12).hexdigest()
        pings = discord.AllowedMentions(users=[discord.Object(screen.ping)] if screen.ping else False)
        message = await channel.send(view=view, files=files, nonce=nonce, allowed_mentions=pings)
        if _words(message) != [part.strip() for part in screen.parts if isinstance(part, str)]:
            # It is that first message, and play has moved on since.
            view, files = await render(screen)
            message = await message.edit(view=view, attachments=files)
        await self._settle_on(message, None)
        return message

    async def _settle_on(self, message: discord.Message, token: discord.Interaction | None) -> None:
        old, old_token = self.address, self._token
        if token:
            _lighten(token)
        self.address, self._token, self.repost = Address(message.channel.id, message.id), token, False
        if self.address != old:
            self.tasks.start(self._delete(old, old_token))
            self.tasks.start(self.hooks.moved(self.address))

    async def _delete(self, address: Address | None, token: discord.Interaction | None) -> None:
        with suppress(*NETWORK_ERRORS):
            if token and not token.is_expired():
                await token.delete_original_response()
            elif address and self.channel:
                self.traffic.submit(lambda: Urgency.REST, partial(_delete, await self.channel(), address))


def _lighten(interaction: discord.Interaction) -> None:
    """It is kept only for its token. With its response it forms a cycle, which only a collection frees."""
    interaction.message = None
    with suppress(AttributeError):
        delattr(interaction, "_cs_response")


def _words(message: discord.Message) -> list[str]:
    return [part.content.strip() for part in message.components if isinstance(part, discord.TextDisplay)]


async def _delete(channel: Channel, address: Address) -> None:
    with suppress(*NETWORK_ERRORS):
        await channel.get_partial_message(address.message_id).delete()
