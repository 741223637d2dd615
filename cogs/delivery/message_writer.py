"""One message in Discord, and the ways to write it: as an answer, through a token, or in its channel."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import blake2s
from secrets import token_hex

import discord

from cogs.delivery.errors import NETWORK_ERRORS, UPLOAD_REFUSED, describe, is_passing
from cogs.delivery.render import Rendered, Uploads, render, texts_of
from cogs.delivery.replies import pings_of
from cogs.delivery.sender import Sender
from cogs.store.tables import Address
from cogs.views.screen import Screen
from cogs.views.unpictured import unpictured

log = logging.getLogger(__name__)

UNKNOWN_MESSAGE, MALFORMED = 10008, 50035
CANNOT_EDIT = (UNKNOWN_MESSAGE, 30046, 50083)  # deleted; too old for more edits; in an archived thread
UPLOAD, FIRST_ANSWER = 2, 2.5  # seconds: a slow upload, and what a first answer may take, less its travel
TOKEN_EDITS = 25  # past about 30 in a minute a token must wait, and a prompt would wait with it


class MessageWriter:
    def __init__(
        self,
        sender: Sender,
        name: str,
        reader: int | None = None,
        channel_id: int | None = None,
        address: Address | None = None,
        is_ephemeral: bool = False,
    ) -> None:
        """`name` makes its nonce. With no channel, it goes to its reader's DM."""
        self.sender, self.name, self.reader, self.is_ephemeral = sender, name, reader, is_ephemeral
        self.channel_id, self.address = address.channel_id if address else channel_id, address
        self.renew = False  # the next write makes a new message, and deletes the old
        self._token: discord.Interaction | None = None  # edits through it are outside the global rate limit
        self._token_edits = 0
        self._uploads: Uploads = {}
        self._takes_pictures = True  # a refusal counts against the bot, so it is not asked for twice

    @property
    def has_token(self) -> bool:
        has_edits_left = self.is_ephemeral or self._token_edits < TOKEN_EDITS
        return bool(self._token and has_edits_left and not self.renew and not self._token.is_expired())

    def forget_uploads(self) -> None:
        self._uploads = {}

    def _is_this(self, message: discord.Message | None) -> bool:
        return bool(message and self.address and message.id == self.address.message_id)

    def _answers_in_place(self, interaction: discord.Interaction) -> bool:
        message = interaction.message
        return bool(message and (message.flags.ephemeral if self.is_ephemeral else self._is_this(message)))

    async def defer(self, interaction: discord.Interaction) -> None:
        in_place = self._answers_in_place(interaction)
        await interaction.response.defer(thinking=not in_place, ephemeral=self.is_ephemeral)

    async def answer(self, interaction: discord.Interaction, screen: Screen) -> discord.Message:
        response = interaction.response

        async def write(it: Rendered) -> object:
            # Discord scans each upload, and that counts against the three seconds.
            spent = (discord.utils.utcnow() - interaction.created_at).total_seconds()
            if it.files and spent + UPLOAD * len(it.files) > FIRST_ANSWER and not response.is_done():
                await self.defer(interaction)
            if response.is_done():
                return await interaction.edit_original_response(view=it.view, attachments=it.attachments)
            if self._answers_in_place(interaction):
                edited = await response.edit_message(view=it.view, attachments=it.attachments)
                return edited and edited.resource
            return (
                await response.send_message(view=it.view, files=it.files, ephemeral=self.is_ephemeral)
            ).resource

        message = await self._send(screen, write, in_place=self._is_this(interaction.message))
        self._settle_on(message, interaction)
        interaction.message = None  # only its token is wanted now, and this is nearly all of its memory
        return message

    async def edit_by_token(self, screen: Screen) -> discord.Message | None:
        """None if the token turns out to be spent."""
        assert self._token
        edit = self._token.edit_original_response
        self._token_edits += 1
        try:
            return await self._send(
                screen, lambda it: edit(view=it.view, attachments=it.attachments), in_place=True
            )
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            self._token = None
            return None

    async def write_in_channel(self, screen: Screen) -> discord.Message | None:
        """None if it must be written again."""
        assert self.channel_id
        channel = self.sender.client.get_partial_messageable(self.channel_id)
        if self.renew or not self.address:
            return await self._post(channel, screen)
        edit = channel.get_partial_message(self.address.message_id).edit
        try:
            return await self._send(
                screen, lambda it: edit(view=it.view, attachments=it.attachments), in_place=True
            )
        except discord.HTTPException as error:
            if error.code not in CANNOT_EDIT:
                raise
            self.renew = True
            return None

    async def _post(self, channel: discord.PartialMessageable, screen: Screen) -> discord.Message | None:
        # The same nonce after a crash or a retry gets the first message back, not a second one.
        nonce = blake2s(f"{self.name} {self.address}".encode(), digest_size=12).hexdigest()
        pings = pings_of(screen)
        try:
            message = await self._send(
                screen,
                lambda it: channel.send(view=it.view, files=it.files, nonce=nonce, allowed_mentions=pings),
                in_place=False,
            )
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            self.name += f" {token_hex(4)}"  # that first message has been deleted, and its nonce is spent
            return None
        self._settle_on(message, None)
        if texts_of(message) == [
            part.strip() for part in self._sendable(screen).parts if isinstance(part, str)
        ]:
            return message
        self.forget_uploads()  # it is that first message, and play has moved on since
        return None

    async def take_down(self) -> None:
        await self._delete(self.address, self._token)
        self.address = None

    def _sendable(self, screen: Screen) -> Screen:
        return screen if self._takes_pictures else unpictured(screen)

    async def _send(
        self, screen: Screen, write: Callable[[Rendered], Awaitable[object]], in_place: bool
    ) -> discord.Message:
        """Pictures that the message already has are kept, and not uploaded again."""
        kept, self._uploads = self._uploads if in_place else {}, {}  # after a failure, none is trusted
        rendered = await render(self._sendable(screen), kept)
        try:
            message = await write(rendered)
        except discord.HTTPException as error:
            if error.code in UPLOAD_REFUSED and rendered.files:
                log.warning(
                    "Message %s goes as text, as its pictures were refused: %s", self.name, describe(error)
                )
                self._takes_pictures = False
            elif not (error.code == MALFORMED and kept):  # a late edit may have removed what was to be kept
                raise
            return await self._send(screen, write, in_place)
        finally:
            for file in rendered.files:  # discord.py leaves each in a cycle, until a garbage collection
                file.fp.close()
        assert isinstance(message, discord.Message)
        self._uploads = rendered.uploads_in(message)
        return message

    def _settle_on(self, message: discord.Message, token: discord.Interaction | None) -> None:
        if not self._is_this(message):
            self.sender.tasks.start(self._delete(self.address, self._token))
        self.address, self.channel_id = Address(message.channel.id, message.id), message.channel.id
        self._token, self._token_edits, self.renew = token, 0, False

    async def _delete(self, address: Address | None, token: discord.Interaction | None) -> None:
        with suppress(*NETWORK_ERRORS):
            if token and not token.is_expired():
                await token.delete_original_response()
            elif address and not self.is_ephemeral:
                channel = self.sender.client.get_partial_messageable(address.channel_id)
                await channel.get_partial_message(address.message_id).delete()
