"""One message in Discord, and the ways to write it: as an answer, through a token, or in its channel."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from hashlib import blake2s
from secrets import token_hex

import discord
from discord.ui import LayoutView

from cogs.delivery.errors import NETWORK_ERRORS, UPLOAD_REFUSED, describe, is_passing
from cogs.delivery.render import render, texts_of
from cogs.delivery.replies import pings_of
from cogs.delivery.request_queue import HowUrgent, Urgency
from cogs.delivery.services import Services
from cogs.delivery.tasks import Work
from cogs.delivery.uplink import Request
from cogs.store.tables import Address
from cogs.views.screen import Screen
from cogs.views.unpictured import unpictured

log = logging.getLogger(__name__)

Channel = discord.PartialMessageable
FindChannel = Callable[[HowUrgent], Awaitable[Channel]]
Write = Callable[[LayoutView, list[discord.File]], Awaitable[discord.Message]]

UNKNOWN_MESSAGE = 10008
CANNOT_EDIT = (UNKNOWN_MESSAGE, 30046, 50083)  # deleted; too old for more edits; in an archived thread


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
        self._takes_pictures = True  # a refusal counts against the bot, so it is not asked for twice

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

        async def write(view: LayoutView, files: list[discord.File]) -> discord.Message:
            if response.is_done():
                message: object = await interaction.edit_original_response(view=view, attachments=files)
            elif self.was_tapped(interaction):
                edited = await response.edit_message(view=view, attachments=files)
                message = edited and edited.resource
            else:
                sent = await response.send_message(view=view, files=files, ephemeral=not self.channel)
                message = sent.resource
            assert isinstance(message, discord.Message)
            return message

        message = await self._send(screen, write)
        self._settle_on(message, _lightened(interaction))
        return message

    async def edit_by_token(self, screen: Screen) -> discord.Message | None:
        """None if the token turns out to be spent."""
        assert self._token
        edit = self._token.edit_original_response
        try:
            return await self._send(screen, lambda view, files: edit(view=view, attachments=files))
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            self._token = None
            return None

    async def write(self, channel: Channel, screen: Screen) -> discord.Message | None:
        """Makes one request, as it has one turn under the global limit. None if it needs another."""
        if self.address and not self.renew:
            old = channel.get_partial_message(self.address.message_id)
            try:
                return await self._send(screen, lambda view, files: old.edit(view=view, attachments=files))
            except discord.HTTPException as error:
                if error.code not in CANNOT_EDIT:
                    raise
                self.renew = True
                return None
        # The same nonce after a crash or a retry gets the first message back, not a second one.
        nonce = blake2s(f"{self.name} {self.address}".encode(), digest_size=12).hexdigest()
        pings = pings_of(screen)
        try:
            message = await self._send(
                screen,
                lambda view, files: channel.send(view=view, files=files, nonce=nonce, allowed_mentions=pings),
            )
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            self.name += f" {token_hex(4)}"  # that first message has been deleted, and its nonce is spent
            return None
        self._settle_on(message, None)
        # If it is that first message, play may have moved on since.
        texts = [part.strip() for part in self._sendable(screen).parts if isinstance(part, str)]
        return message if texts_of(message) == texts else None

    async def take_down(self) -> None:
        await self._delete(self.address, self._token)
        self.address = None

    def _sendable(self, screen: Screen) -> Screen:
        return screen if self._takes_pictures else unpictured(screen)

    async def _send(self, screen: Screen, write: Write) -> discord.Message:
        rendered = await render(self._sendable(screen))
        sent_at = time.monotonic()
        try:
            message = await write(rendered.view, rendered.files)
        except discord.HTTPException as error:
            if error.code not in UPLOAD_REFUSED or not rendered.files:
                raise
            log.warning(
                "Message %s goes as text, as its pictures were refused: %s", self.name, describe(error)
            )
            self._takes_pictures = False
            return await self._send(screen, write)
        finally:
            rendered.take_apart()
        if self.services.pauses:
            self.services.load.uplink.note(
                Request(sent_at, rendered.picture_bytes, time.monotonic() - sent_at)
            )
        return message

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
