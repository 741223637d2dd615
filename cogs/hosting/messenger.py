"""Gets a table's screens to the channel and to each person. It never holds up play."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from cogs.delivery.message_sync import MessageSync
from cogs.delivery.post import FindChannel, Post
from cogs.delivery.request_queue import HowUrgent
from cogs.delivery.services import Services
from cogs.delivery.tasks import Timers
from cogs.hosting.screens import Screens
from cogs.store import tables
from cogs.store.tables import Address
from cogs.table import timing
from cogs.table.state import TableState
from cogs.table.table import now
from cogs.views.screen import Screen

log = logging.getLogger(__name__)

BURIED = 8  # newer messages in the channel before the board is posted again


class Messenger:
    def __init__(
        self,
        services: Services,
        state: TableState,
        addresses: dict[str, Address],
        on_prompt: Callable[[int, str, discord.Message | None], None],
    ) -> None:
        self.services = services
        self.client, self.database = services.client, services.database
        self.tasks = services.tasks
        self.table_id = state.id
        self.channel_id = state.channel_id
        self.name = f"{state.id}/{state.opened_at:.0f}"
        self.on_prompt = on_prompt
        self.screens = Screens()
        self.heard_from: dict[int, float] = {}
        self._addresses = addresses
        self._outlets: dict[str, MessageSync] = {}
        self._retired: list[MessageSync] = []
        self._dm_channels: dict[int, int] = {}
        self._closed_dms: set[int] = set()
        self._ephemeral: dict[int, int] = {}  # for each person with such a panel, its latest interaction
        self._typing: set[int] = set()  # those who last acted in the channel, and not in the DM
        self._reached: set[int] = set()  # those who have had a panel since the last moment fit for a summons
        self._expiries = Timers(self.tasks)
        self._burial = 0
        self._is_archived = False

    def publish(self, screens: Screens) -> None:
        before, self.screens = self.screens, screens
        if screens.public.keys() - before.public.keys():
            self._burial = 0
        self._reached -= {user_id for user_id, private in screens.private.items() if private.may_summon}
        for user_id, private in screens.private.items():
            earlier = before.private.get(user_id)
            is_news = earlier and private.panel.prompt not in (None, earlier.panel.prompt)
            if is_news and now() - self.heard_from.get(user_id, 0) > timing.QUIET:
                self._dm(user_id).post.renew = True
                self._typing -= {user_id} - self._closed_dms
        self._send()

    async def answer_privately(self, interaction: discord.Interaction) -> None:
        """Answers with the person's panel: in the DM if they are there, and else ephemerally."""
        user_id = interaction.user.id
        if interaction.guild_id is None:
            self._closed_dms.discard(user_id)
            self._typing.discard(user_id)
            self._dm_channels[user_id] = interaction.channel_id or 0
            outlet = self._dm(user_id)
        else:
            self._ephemeral[user_id] = interaction.id
            self._typing.add(user_id)
            outlet = self._ephemeral_panel(user_id)
            outlet.blocked = False
        self._send()
        await outlet.answer(interaction)

    async def answer_publicly(self, interaction: discord.Interaction, key: str | None = None) -> None:
        """Answers with one of the channel's messages; by default, the current one."""
        self._burial = 0
        await self._public(key or next(iter(self.screens.public))).answer(interaction)

    def public_key(self, message: discord.Message | None) -> str | None:
        addresses = {key: self._public(key).post.address for key in self.screens.public}
        return next(
            (key for key, at in addresses.items() if message and at and at.message_id == message.id), None
        )

    def note_chatter(self, message: discord.Message) -> None:
        self._burial += message.author != self.client.user
        if self._burial >= BURIED and self.screens.public:
            self._burial = 0
            self._public(next(iter(self.screens.public))).post.renew = True

    def _send(self) -> None:
        self._ephemeral = {user: tap for user, tap in self._ephemeral.items() if user in self.screens.private}
        wanted = {self._public(key): screen for key, screen in self.screens.public.items()}
        for user_id, private in self.screens.private.items():
            panels = {self._dm(user_id): private.panel}
            if user_id in self._ephemeral:
                if self.screens.lean and user_id in self._typing and not self.screens.final:
                    panels = {self._dm(user_id): private.parked}
                panels[self._ephemeral_panel(user_id)] = private.panel
            wanted |= panels
            summoned = f"summons {user_id}" in self._outlets or user_id not in self._reached
            if private.summons and summoned and all(outlet.is_unreachable for outlet in panels):
                wanted[self._summons(user_id)] = private.summons
        self._show(wanted)
        for key, outlet in list(self._outlets.items()):
            if outlet not in wanted:
                self._retire(
                    key, outlet.wanted.without_buttons() if outlet.wanted and outlet.wanted.lasting else None
                )
        live = {} if self.screens.final else self._ephemeral
        self._expiries.keep(
            {tap: (timing.TOKEN_LIFE, partial(self._lapse, user)) for user, tap in live.items()}
        )

    def _show(self, wanted: dict[MessageSync, Screen]) -> None:
        """Prompts go at once. Other pictures are spaced out, or taps would queue behind them on the line."""
        rest = self.services.load.board_rest
        # Each has a fixed place, as closing up behind a prompt would show that someone may claim.
        for place, (outlet, screen) in enumerate(wanted.items(), 1):
            can_wait = self.services.pauses and screen.has_pictures and not screen.prompt
            outlet.show(screen, rest if screen.can_lag else 0, place * timing.STAGGER if can_wait else 0)

    def _retire(self, key: str, last: Screen | None) -> None:
        outlet = self._outlets.pop(key)
        self._addresses.pop(key, None)
        outlet.post.renew = False
        outlet.show(last)
        if outlet.busy:
            self._retired.append(outlet)

    async def _lapse(self, user_id: int) -> None:
        if self._ephemeral.pop(user_id, None):
            self._retire(f"ephemeral {user_id}", self.screens.private[user_id].lapsed)
            self._reached.discard(user_id)
            self._send()

    # The four sorts of message

    def _public(self, key: str) -> MessageSync:
        return self._outlet(key, self._table_channel)

    def _summons(self, user_id: int) -> MessageSync:
        return self._outlet(f"summons {user_id}", self._table_channel, stored=False)

    def _dm(self, user_id: int) -> MessageSync:
        outlet = self._outlet(
            f"dm {user_id} {self.screens.hand_number}", partial(self._dm_channel, user_id), user_id
        )
        outlet.blocked = user_id in self._closed_dms
        return outlet

    def _ephemeral_panel(self, user_id: int) -> MessageSync:
        return self._outlet(f"ephemeral {user_id}", None, user_id, stored=False)

    def _outlet(
        self,
        key: str,
        channel: FindChannel | None,
        reader: int | None = None,
        stored: bool = True,
    ) -> MessageSync:
        if key in self._outlets:
            return self._outlets[key]

        async def moved(address: Address) -> None:
            if stored and (not self._is_archived or key.startswith("result")):
                await self._store(tables.save_address(self.database, self.table_id, key, address))

        # The name makes the nonce, which must repeat after a crash only for a message that is stored.
        name = f"{self.name} {key}" if stored else f"{self.name} {key} {now()}"
        post = Post(name, channel, self._addresses.get(key), moved, self.services)
        outlet = self._outlets[key] = MessageSync(
            post, partial(self._written, reader), self._on_idle, self.services
        )
        return outlet

    def _written(
        self, reader: int | None, outlet: MessageSync, screen: Screen, message: discord.Message | None
    ) -> None:
        if reader is None:
            return
        if message:
            self._reached.add(reader)
        elif outlet.post.channel and outlet.blocked:
            self._closed_dms.add(reader)
        # If the channel's messages are failing too it is an outage, and no clock should run.
        outage = outlet.is_retrying and all(
            self._public(public).is_retrying for public in list(self.screens.public)[:1]
        )
        if screen.prompt and not outage:
            self.on_prompt(reader, screen.prompt, message)
        if not message:
            self._send()

    async def _table_channel(self, _: HowUrgent) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(self.channel_id)

    async def _dm_channel(self, user_id: int, urgency: HowUrgent) -> discord.PartialMessageable:
        if user_id not in self._dm_channels:
            self._dm_channels[user_id] = await self.services.dm_channel(user_id, urgency)
        return self.client.get_partial_messageable(self._dm_channels[user_id])

    def _on_idle(self) -> None:
        self._retired = [outlet for outlet in self._retired if outlet.busy]
        # Until it is archived, a restart would load the table again and send whatever has not been sent.
        if self.screens.final and not self._retired and not any(each.busy for each in self._outlets.values()):
            self._is_archived = True
            self.tasks.start(self._store(tables.archive(self.database, self.table_id)))

    async def _store(self, write: Awaitable[None]) -> None:
        try:
            await write
        except sqlite3.Error as error:
            log.warning("Table %s: could not store where its messages are: %s", self.table_id, error)
