"""Which of a table's screens goes in which message. It never holds up play."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from cogs.delivery.message_sync import MessageSync, Written
from cogs.delivery.message_writer import MessageWriter
from cogs.delivery.tasks import Timers
from cogs.hosting.screens import Private, Screens
from cogs.hosting.services import Services
from cogs.store import tables
from cogs.store.tables import Address
from cogs.table import timing
from cogs.table.state import TableState
from cogs.table.table import now
from cogs.views import lobby
from cogs.views.screen import Screen

log = logging.getLogger(__name__)

BURIED = 8  # newer messages in the channel before the board is posted again


class TableMessages:
    """Each person has one live panel: in their DM, or in the channel while they play from there."""

    def __init__(
        self,
        services: Services,
        state: TableState,
        addresses: dict[str, Address],
        on_prompt: Callable[[int, str, discord.Message | None], None],
    ) -> None:
        self.screens = Screens()
        self.heard_from: dict[int, float] = {}
        self._services, self._on_prompt = services, on_prompt
        self._table_id, self._channel_id = state.id, state.channel_id
        self._name = f"{state.id}/{state.opened_at:.0f}"
        self._addresses = addresses  # as stored
        self._syncs: dict[str, MessageSync] = {}
        self._retired: list[MessageSync] = []
        self._closed_dms: set[int] = set()
        self._in_channel: dict[int, int] = {}  # the latest interaction of each person whose panel is there
        self._reached: set[int] = set()  # those who have had a panel since the last moment fit for a summons
        self._expiries = Timers(services.tasks)
        self._burial = 0

    def publish(self, screens: Screens) -> None:
        before, self.screens = self.screens, screens
        if screens.public.keys() - before.public.keys():
            self._burial = 0
        self._reached -= {user_id for user_id, private in screens.private.items() if private.may_summon}
        # An edit notifies nobody, so a reminder or a warning is a new message.
        is_warning = screens.is_closing and before.public and not before.is_closing
        if is_warning:
            self._public(next(iter(screens.public))).renew()
        for user_id, private in screens.private.items():
            earlier = before.private.get(user_id)
            is_news = earlier and private.panel.prompt not in (None, earlier.panel.prompt)
            is_quiet = now() - self.heard_from.get(user_id, 0) > timing.QUIET
            is_due = (is_news and is_quiet) or (earlier and private.reminders > earlier.reminders)
            is_warned = is_warning and private.summoned_in
            if (is_due or is_warned) and user_id not in self._closed_dms:
                self._leave_channel(user_id, lobby.panel_in_dm(self._table_id, private.lang))
                self._dm(user_id).renew()
            elif ((is_due and private.is_openly_asked) or is_warned) and f"summons {user_id}" in self._syncs:
                self._syncs[f"summons {user_id}"].renew()
        self._send()

    async def answer_privately(self, interaction: discord.Interaction) -> None:
        """Answers with the person's panel, which moves to wherever they are."""
        user_id = interaction.user.id
        if interaction.guild_id is None:
            self._closed_dms.discard(user_id)
            self._leave_channel(user_id, None)
            sync = self._dm(user_id)
        else:
            self._in_channel[user_id] = interaction.id
            sync = self._ephemeral(user_id)
            sync.blocked = False
        self._send()
        await sync.answer(interaction)

    async def answer_publicly(self, interaction: discord.Interaction, key: str | None = None) -> None:
        """Answers with one of the channel's messages; by default, the current one."""
        self._burial = 0
        await self._public(key or next(iter(self.screens.public))).answer(interaction)

    def public_key(self, message: discord.Message | None) -> str | None:
        addresses = {key: self._public(key).writer.address for key in self.screens.public}
        return next(
            (key for key, at in addresses.items() if message and at and at.message_id == message.id), None
        )

    def note_chatter(self, message: discord.Message) -> None:
        self._burial += message.author != self._services.client.user
        if self._burial >= BURIED and self.screens.public:
            self._burial = 0
            self._public(next(iter(self.screens.public))).writer.renew = True

    def _send(self) -> None:
        screens, services = self.screens, self._services
        self._in_channel = {user: tap for user, tap in self._in_channel.items() if user in screens.private}
        wanted = {self._public(key): screen for key, screen in screens.public.items()}
        for user_id, private in screens.private.items():
            wanted |= self._for_person(user_id, private)
        rest = services.rest.seconds if services.options.rests else 0
        for sync, screen in wanted.items():
            sync.show(screen, rest)
        for key, sync in list(self._syncs.items()):
            if sync not in wanted:
                self._retire(
                    key, sync.wanted.without_buttons() if sync.wanted and sync.wanted.lasting else None
                )
        live = {} if screens.final else self._in_channel
        self._expiries.keep(
            {tap: (timing.TOKEN_LIFE, partial(self._lapse, user)) for user, tap in live.items()}
        )

    def _for_person(self, user_id: int, private: Private) -> dict[MessageSync, Screen]:
        panel = self._ephemeral(user_id) if user_id in self._in_channel else self._dm(user_id)
        wanted = {panel: private.panel}
        if user_id in self._in_channel and self._dm_key(user_id) in self._syncs and not self.screens.final:
            wanted[self._dm(user_id)] = lobby.panel_in_channel(self._table_id, self._channel_id, private.lang)
        is_due = f"summons {user_id}" in self._syncs or user_id not in self._reached
        if private.summoned_in and is_due and panel.is_unreachable:
            summons = self._sync(f"summons {user_id}", channel_id=self._channel_id, is_stored=False)
            wanted[summons] = lobby.summons(self._table_id, user_id, private.summoned_in)
        return wanted

    def _retire(self, key: str, last: Screen | None) -> None:
        sync = self._syncs.pop(key)
        self._addresses.pop(key, None)
        sync.writer.renew = False
        sync.show(last)
        self._retired.append(sync)

    def _leave_channel(self, user_id: int, last: Screen | None) -> None:
        if self._in_channel.pop(user_id, None):
            self._retire(f"ephemeral {user_id}", last)

    async def _lapse(self, user_id: int) -> None:
        if user_id in self._in_channel:
            self._leave_channel(
                user_id, lobby.lapsed_panel(self._table_id, self.screens.private[user_id].lang)
            )
            self._reached.discard(user_id)
            self._send()

    # The sorts of message

    def _public(self, key: str) -> MessageSync:
        return self._sync(key, channel_id=self._channel_id)

    def _dm_key(self, user_id: int) -> str:
        return f"dm {user_id} {self.screens.hand_number}"

    def _dm(self, user_id: int) -> MessageSync:
        sync = self._sync(self._dm_key(user_id), user_id)
        sync.blocked = user_id in self._closed_dms
        return sync

    def _ephemeral(self, user_id: int) -> MessageSync:
        sync = self._sync(f"ephemeral {user_id}", user_id, is_stored=False)
        sync.writer.is_ephemeral = True
        return sync

    def _sync(
        self, key: str, reader: int | None = None, channel_id: int | None = None, is_stored: bool = True
    ) -> MessageSync:
        if key not in self._syncs:
            # The name makes the nonce, which must repeat after a crash only for a message that is stored.
            name = f"{self._name} {key}" if is_stored else f"{self._name} {key} {now()}"
            writer = MessageWriter(self._services.sender, name, reader, channel_id, self._addresses.get(key))
            self._syncs[key] = MessageSync(writer, partial(self._written, key if is_stored else None))
        return self._syncs[key]

    # What comes back

    def _written(self, stored_as: str | None, written: Written) -> None:
        database, writer = self._services.database, written.sync.writer
        if stored_as and writer.address and writer.address != self._addresses.get(stored_as):
            self._addresses[stored_as] = writer.address
            self._store(tables.save_address(database, self._table_id, stored_as, writer.address))
        if writer.reader and written.screen:
            self._note_delivery(writer.reader, written)
        self._retired = [sync for sync in self._retired if not sync.is_current]
        # Until it is archived, a restart would load the table again and send whatever has not been sent.
        if self.screens.final and not self._retired and all(sync.is_current for sync in self._syncs.values()):
            self._store(tables.archive(database, self._table_id))

    def _note_delivery(self, reader: int, written: Written) -> None:
        sync, screen, message = written
        if message:
            self._reached.add(reader)
        elif sync.blocked and not sync.writer.is_ephemeral:
            self._closed_dms.add(reader)
        elif sync.blocked and sync is self._syncs.get(f"ephemeral {reader}"):
            self._leave_channel(reader, None)
        # If the channel's messages are failing too it is an outage, and no clock should run.
        outage = sync.is_retrying and all(
            self._public(key).is_retrying for key in list(self.screens.public)[:1]
        )
        if screen and screen.prompt and not outage:
            self._on_prompt(reader, screen.prompt, message)
        if not message:
            self._send()

    def _store(self, write: Awaitable[None]) -> None:
        async def store() -> None:
            try:
                await write
            except sqlite3.Error as error:
                log.warning("Table %s: could not store where its messages are: %s", self._table_id, error)

        self._services.tasks.start(store())
