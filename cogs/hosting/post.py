"""One message in Discord, and the ways to write it: as an answer, through a token, or in its channel."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from hashlib import blake2s

import discord
from discord.ui import LayoutView

from cogs.hosting.errors import NETWORK_ERRORS, is_passing
from cogs.hosting.render import render, texts_of
from cogs.hosting.services import Services
from cogs.hosting.tasks import Work
from cogs.hosting.traffic import HowUrgent, Urgency
from cogs.hosting.uplink import Request
from cogs.store.tables import Address
from cogs.views.screen import Screen

Channel = discord.PartialMessageable
FindChannel = Callable[[HowUrgent], Awaitable[Channel]]

CANNOT_EDIT = (10008, 30046, 50083)  # deleted; too old for more edits; in an archived thread


class Post:
    def __init__(
        self,
        name: str,
        channel: FindChannel | None,  # None if it is ephemeral
        address: Address | None,
        on_moved: Callable[[Address], Work],
        services: Services,
    ) -> None:
        self.name = name
        self.channel = channel
        self.address = address
        self.on_moved = on_moved
        self.services = services
        self.renew = False  # the next write makes a new message, and deletes the old
        self._token: discord.Interaction | None = None  # edits through it are outside the global rate limit

    @property
    def has_token(self) -> bool:
        return bool(self._token and not self.renew and not self._token.is_expired())

    def was_tapped(self, interaction: discord.Interaction) -> bool:
        if not (message := interaction.message):
            return False
        if not self.channel:
            return message.flags.ephemeral
        return bool(self.address and message.id == self.address.message_id)

    async def answer(self, interaction: discord.Interaction, screen: Screen) -> discord.Message:
        response = interaction.response
        async with self._sending(screen) as (view, files):
            if response.is_done():
                message: object = await interaction.edit_original_response(view=view, attachments=files)
            elif self.was_tapped(interaction):
                edited = await response.edit_message(view=view, attachments=files)
                message = edited and edited.resource
            else:
                sent = await response.send_message(view=view, files=files, ephemeral=not self.channel)
                message = sent.resource
        assert isinstance(message, discord.Message)
        self._settle_on(message, _lightened(interaction))
        return message

    async def edit_by_token(self, screen: Screen) -> discord.Message | None:
        """None if the token turns out to be spent."""
        assert self._token
        try:
            async with self._sending(screen) as (view, files):
                return await self._token.edit_original_response(view=view, attachments=files)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            self._token = None
            return None

    async def write(self, channel: Channel, screen: Screen) -> discord.Message | None:
        """Makes one request, as it has one turn under the global limit. None if it needs another."""
        if self.address and not self.renew:
            try:
                async with self._sending(screen) as (view, files):
                    old = channel.get_partial_message(self.address.message_id)
                    return await old.edit(view=view, attachments=files)
            except discord.HTTPException as error:
                if error.code not in CANNOT_EDIT:
                    raise
                self.renew = True
                return None
        # The same nonce after a crash or a retry gets the first message back, not a second one.
        nonce = blake2s(f"{self.name} {self.address}".encode(), digest_size=12).hexdigest()
        pings = discord.AllowedMentions(users=[discord.Object(screen.ping)] if screen.ping else False)
        async with self._sending(screen) as (view, files):
            message = await channel.send(view=view, files=files, nonce=nonce, allowed_mentions=pings)
        self._settle_on(message, None)
        # If it is that first message, play may have moved on since.
        is_current = texts_of(message) == [part.strip() for part in screen.parts if isinstance(part, str)]
        return message if is_current else None

    async def take_down(self) -> None:
        await self._delete(self.address, self._token)
        self.address = None

    @asynccontextmanager
    async def _sending(self, screen: Screen) -> AsyncIterator[tuple[LayoutView, list[discord.File]]]:
        rendered = await render(screen)
        sent_at = time.monotonic()
        try:
            yield rendered.view, rendered.files
        finally:
            rendered.take_apart()
        if self.services.pauses:
            self.services.load.uplink.note(
                Request(sent_at, rendered.picture_bytes, time.monotonic() - sent_at)
            )

    def _settle_on(self, message: discord.Message, token: discord.Interaction | None) -> None:
        old, old_token = self.address, self._token
        self.address, self._token, self.renew = Address(message.channel.id, message.id), token, False
        if self.address != old:
            self.services.tasks.start(self._delete(old, old_token))
            self.services.tasks.start(self.on_moved(self.address))

    async def _delete(self, address: Address | None, token: discord.Interaction | None) -> None:
        with suppress(*NETWORK_ERRORS):
            if token and not token.is_expired():
                await token.delete_original_response()
            elif address and self.channel:
                message = (await self.channel(lambda: Urgency.REST)).get_partial_message(address.message_id)
                self.services.traffic.submit(lambda: Urgency.REST, partial(_delete, message))


def _lightened(interaction: discord.Interaction) -> discord.Interaction:
    """It is kept only for its token. With its response it forms a cycle, which only a collection frees."""
    interaction.message = None
    with suppress(AttributeError):
        delattr(interaction, "_cs_response")
    return interaction


async def _delete(message: discord.PartialMessage) -> None:
    with suppress(*NETWORK_ERRORS):
        await message.delete()
