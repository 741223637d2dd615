"""`/table`, and the buttons of the lobby and the result."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.commands.base import (
    CLOSED,
    RULES_CHOICES,
    Choices,
    Cog,
    Handler,
    choices,
    command,
    fixed_choices,
    selected,
)
from cogs.commands.permissions import (
    is_moderator,
    parent_of,
    require_bot_permissions,
    require_channel,
    require_posting,
)
from cogs.delivery.replies import defer, reply
from cogs.hosting.host import Host
from cogs.hosting.live import LiveTable
from cogs.locales.house_words import read_house
from cogs.store import settings, tables
from cogs.store.settings import Settings
from cogs.table import membership, timing, votes
from cogs.table.state import RANKED_LEVEL, Length, Pace, Phase, Setup
from cogs.table.table import Table, now
from cogs.views.house import suggestions
from cogs.views.lobby import LENGTHS, LEVEL_NAMES, PACES, call_for_players, full_table, leave_to_practise
from cogs.views.localizer import Markup
from cogs.views.screen import Tap
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

T = TypeVar("T")
Motion = Callable[[Table, int, bool], T]  # given who asks, and whether they moderate the table

NO_TABLE = Text("there is no table here; `/table open` starts one")
PRACTICE_LEVEL = "easy"
SETUP_CHOICES = {"rules": RULES_CHOICES, "length": fixed_choices(LENGTHS), "pace": fixed_choices(PACES)}


class Tables(Cog):
    table = app_commands.Group(name="table", description="Open, join and run a mahjong table")

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._calls_by_server = commands.CooldownMapping[int](commands.Cooldown(1, timing.BETWEEN_CALLS), int)

    @command("Open a table here; in a DM with the bot, a practice table", table)
    @app_commands.describe(
        rules="Which mahjong to play",
        length="How long to play",
        pace="How long each move may take",
        computers="How well the computers play",
        hints="Whether you get hints; at a practice table you do unless you say otherwise",
        ranked="False keeps this table off the leaderboard",
        house="A saved set of house rules, or changes such as: min-faan=1 flowers=off",
    )
    @app_commands.choices(**SETUP_CHOICES, computers=fixed_choices(LEVEL_NAMES))
    async def open(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        length: str | None = None,
        pace: str | None = None,
        house: str = "",
        ranked: bool = True,
        computers: str | None = None,
        hints: bool | None = None,
    ) -> None:
        saved = await self.settings_here(interaction)
        require_channel(interaction.channel, saved.channels)
        played = house_rules(saved, rules, house)
        setup = Setup(
            played.id,
            played.house,
            Length(length or saved.length),
            Pace(pace or (saved.pace if interaction.guild_id else Pace.RELAXED)),
            ranked,
            computers or (RANKED_LEVEL if interaction.guild_id else PRACTICE_LEVEL),
        )
        await self._open(interaction, setup, hints)

    async def _open(self, interaction: discord.Interaction, setup: Setup, hints: bool | None = None) -> None:
        self.host.refuse_if_seated(interaction.user.id)
        self.host.refuse_if_full()
        await self._enter_thread(interaction)
        guild_id, channel_id, live = interaction.guild_id, interaction.channel_id or 0, None
        async with self.host.opening:
            if not self.host.in_channel(channel_id):
                require_posting(interaction)
                parent_id = parent_of(interaction.channel)
                live = await self.host.open(interaction, setup, guild_id, channel_id, parent_id, hints=hints)
        await (self._present(live, interaction) if live else self._open_in_thread(interaction, setup, hints))

    @open.autocomplete("house")
    async def _house(self, interaction: discord.Interaction, typed: str) -> Choices:
        saved, rules = await self.settings_here(interaction), interaction.namespace.rules
        books = [
            book.name
            for book in saved.books
            if rules in (None, book.rules) and typed.casefold() in book.name.casefold()
        ]
        found = suggestions(saved.rule_set(rules), typed, self.lang(interaction))
        return choices([*zip(books, books, strict=True), *found])

    async def _enter_thread(self, interaction: discord.Interaction) -> None:
        """Commands arrive even from a private thread that the bot is not in, and cannot post in."""
        thread = interaction.channel
        if isinstance(thread, discord.Thread) and thread.is_private():
            try:
                await thread.join()
            except discord.Forbidden:
                me = Markup(thread.guild.me.mention)
                raise Refusal(
                    Text("I am not in this private thread; mention {me} here to add me, and try again", me=me)
                ) from None

    async def _open_in_thread(
        self, interaction: discord.Interaction, setup: Setup, hints: bool | None
    ) -> None:
        channel = interaction.channel
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(parent, discord.TextChannel):
            raise Refusal(Text("there is a table here already, and this channel has no threads; try another"))
        require_bot_permissions(interaction, "create_public_threads", "send_messages_in_threads")
        await defer(interaction, private=False)
        lang = await self.public_lang(interaction)
        name = lang.plain("{name}'s table", name=interaction.user.display_name)
        thread = await parent.create_thread(name=name, type=discord.ChannelType.public_thread)
        async with self.host.opening:
            await self.host.open(interaction, setup, interaction.guild_id, thread.id, parent.id, hints=hints)
        await self.announce(interaction, Text("The new table is in {thread}.", thread=Markup(thread.mention)))

    @command("Take a seat at this channel's table; your tiles come by DM", table)
    @app_commands.describe(hints="Whether you get hints, which the others can see")
    async def join(self, interaction: discord.Interaction, hints: bool = False) -> None:
        if not (live := self.host.in_channel(interaction.channel_id)):
            raise Refusal(NO_TABLE)
        if await self._sit_down(live, interaction, hints):
            await self.tell(interaction, _seated(live, interaction))

    async def _sit_down(self, live: LiveTable, interaction: discord.Interaction, hints: bool = False) -> bool:
        """False if it is full, and they have been shown another way to play."""
        state = live.state
        if _has_room(live) or state.is_practice or state.reserved or self.host.of_user(interaction.user.id):
            await self.host.join(live, interaction, hints)
            return True
        # Only this channel's own tables, as they may be unable to see any other's.
        here = state.parent_id or state.channel_id
        beside = [t for t in self.host.tables if here in (t.state.parent_id, t.state.channel_id)]
        open_in = next((t.state.channel_id for t in beside if _has_room(t) and not t.state.ending), None)
        await reply(interaction, full_table(state.id, open_in, self.lang(interaction)))
        return False

    @command("Give your seat to a computer", table)
    async def leave(self, interaction: discord.Interaction) -> None:
        live = self._find(interaction)
        said = Text("You have left the table.")
        if _is_in_hand(live, interaction) and not live.state.is_practice:
            said = Text("You have left. A computer finishes this hand, and it counts for you.")
        await live.change(lambda table: membership.leave(table, interaction.user.id))
        await self.tell(interaction, said)

    @command("Deal, with computers in the empty seats", table)
    async def start(self, interaction: discord.Interaction) -> None:
        await self._move(interaction, votes.start)

    @command("Bring the table's message to the bottom of the channel", table)
    async def show(self, interaction: discord.Interaction) -> None:
        live = self.host.in_channel(interaction.channel_id) or self._find(interaction)
        await live.change(lambda table: None)  # just after a start, it has no screens yet
        if live.state.channel_id == interaction.channel_id:
            await self._present(live, interaction)
        else:
            await live.messages.answer_privately(interaction)

    @command("Stop play and its clocks for now", table)
    async def pause(self, interaction: discord.Interaction) -> None:
        await self._move(interaction, votes.pause)

    @command("Go on after a pause", table)
    async def resume(self, interaction: discord.Interaction) -> None:
        await self._move(interaction, votes.resume)

    @command("Vote to close the table after this hand", table)
    @app_commands.describe(void="For a moderator who is not playing: close now, and do not count the hand")
    async def end(self, interaction: discord.Interaction, void: bool = False) -> None:
        await self._move(interaction, partial(votes.end, void=void))

    async def _move(self, interaction: discord.Interaction, motion: Motion[Text]) -> None:
        live = self._find(interaction)
        is_elsewhere = interaction.guild_id and interaction.channel_id != live.state.channel_id
        if is_elsewhere and not live.state.is_practice:
            there = Markup(f"<#{live.state.channel_id}>")
            raise Refusal(Text("your table is in {channel}; use that there, or in our DM", channel=there))
        await self.tell(interaction, await _put(live, interaction, motion))

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {
            Tap.JOIN: self._tap_join,
            Tap.ANOTHER: self._tap_another,
            Tap.CALL: self._tap_call,
            Tap.PRACTISE: self._tap_practise,
            Tap.LEAVE: self._tap_leave,
            Tap.HINTS: self._tap_hints,
            Tap.LEVEL: self._tap_level,
            Tap.START: self._tap_start,
            Tap.FIT: self._tap_fit,
            Tap.READY: self._tap_ready,
            Tap.REMATCH: self._rematch,
        }

    async def _tap_join(self, interaction: discord.Interaction, table_id: int) -> None:
        async with self._refreshing(interaction, table_id) as live:
            is_seated = live.state.person(interaction.user.id) or await self._sit_down(live, interaction)
            lobby_shows_it = live.state.phase is Phase.LOBBY and live.messages.public_key(interaction.message)
            if is_seated and not lobby_shows_it:
                await self.tell(interaction, _seated(live, interaction))

    async def _tap_another(self, interaction: discord.Interaction, table_id: int) -> None:
        require_channel(interaction.channel, (await self.settings_here(interaction)).channels)
        await self._open(interaction, self.table_by_id(table_id).state.setup)

    async def _tap_call(self, interaction: discord.Interaction, table_id: int) -> None:
        live, lang = self.table_by_id(table_id), await self.public_lang(interaction)
        if not live.state.person(interaction.user.id):
            raise Refusal(Text("take a seat first"))
        if not (live.state.role_id and _has_room(live)):
            raise Refusal(Text("there is nobody to call, or no seat for them"))
        if wait := self._calls_by_server.update_rate_limit(live.state.guild_id or 0, now()):
            when = Markup(f"<t:{int(now() + wait)}:R>")
            raise Refusal(Text("players were called a short while ago; you can call again {when}", when=when))
        await reply(interaction, call_for_players(live.state, live.table.rules, lang), private=False)

    async def _tap_practise(self, interaction: discord.Interaction, leaving: int, rules: str) -> None:
        """From a server too: its panel starts where they tapped, for their eyes only."""
        if seated_at := self.host.of_user(interaction.user.id):
            if seated_at.state.id != leaving:
                await reply(interaction, leave_to_practise(seated_at.state, rules, self.lang(interaction)))
                return
            await seated_at.change(lambda table: membership.leave(table, interaction.user.id))
        played = await self.rules_here(interaction, rules)
        setup = Setup(played.id, played.house, Length.HAND, Pace.RELAXED, computers=PRACTICE_LEVEL)
        channel_id = await self.host.services.sender.open_dm(interaction.user.id)
        async with self.host.opening:
            live = await self.host.open(interaction, setup, None, channel_id, None)
        await live.messages.answer_privately(interaction)

    async def _tap_leave(self, interaction: discord.Interaction, table_id: int) -> None:
        async with self._refreshing(interaction, table_id) as live:
            await live.change(lambda table: _leave_lobby(table, interaction.user.id))

    async def _tap_hints(self, interaction: discord.Interaction, table_id: int) -> None:
        async with self._refreshing(interaction, table_id) as live:
            await _put(live, interaction, lambda table, user_id, _: membership.switch_hints(table, user_id))

    async def _tap_level(self, interaction: discord.Interaction, table_id: int) -> None:
        async with self._refreshing(interaction, table_id) as live:
            await _put(live, interaction, partial(membership.set_computers, level=selected(interaction)[0]))

    async def _tap_start(self, interaction: discord.Interaction, table_id: int) -> None:
        async with self._refreshing(interaction, table_id) as live:
            said = await _put(live, interaction, _start_from_lobby)
            if live.state.phase is Phase.LOBBY:
                await self.tell(interaction, said)

    async def _tap_fit(self, interaction: discord.Interaction, table_id: int, count: str) -> None:
        saved = await self.settings_here(interaction)

        def fit_and_start(table: Table, user_id: int, moderator: bool) -> None:
            membership.fit_to_people(table, user_id, moderator, int(count))
            saved.apply_to(table.state)
            table.start()

        async with self._refreshing(interaction, table_id) as live:
            await _put(live, interaction, fit_and_start)

    async def _tap_ready(self, interaction: discord.Interaction, table_id: int, hand: str) -> None:
        async with self._refreshing(interaction, table_id) as live:
            await _put(live, interaction, lambda table, user_id, _: _ready_after(table, user_id, int(hand)))

    @asynccontextmanager
    async def _refreshing(self, interaction: discord.Interaction, table_id: int) -> AsyncIterator[LiveTable]:
        """Unless the tap has had an answer of its own, the message that was tapped is its answer."""
        live = self.table_by_id(table_id)
        tapped = live.messages.public_key(interaction.message)
        yield live
        if interaction.response.is_done():
            return
        if tapped in live.messages.screens.public:
            await live.messages.answer_publicly(interaction, tapped)
        elif tapped is None and interaction.user.id in live.messages.screens.private:
            await live.messages.answer_privately(interaction)
        else:
            await interaction.response.defer()

    async def _rematch(self, interaction: discord.Interaction, table_id: int) -> None:
        if not (old := await tables.load_state(self.database, table_id)):
            raise Refusal(CLOSED)
        channel, is_here = None, interaction.channel_id == old.channel_id
        if old.guild_id:
            guild = self.host.services.client.get_guild(old.guild_id)
            there = guild and guild.get_channel_or_thread(old.channel_id)
            if not (channel := interaction.channel if is_here else there):
                raise Refusal(CLOSED)
            require_channel(channel, (await settings.load(self.database, old.guild_id)).channels)
            await self._enter_thread(interaction)
            if not (is_here or await self.host.services.can_see(old, interaction.user.id)):
                raise Refusal(Text("that table was in a channel that you can no longer see"))
        async with self.host.opening:
            if not (live := self.host.in_channel(old.channel_id)):
                self.host.refuse_if_seated(interaction.user.id)
                live = await self.host.open(
                    interaction, old.setup, old.guild_id, old.channel_id, parent_of(channel), rematch_of=old
                )
                if is_here:
                    await self._present(live, interaction)
                    return
            elif live.state.rematch_of != table_id:
                raise Refusal(Text("another table has opened there since; `/table open` starts a new one"))
            elif not live.state.person(interaction.user.id):
                await self.host.join(live, interaction)
        await live.messages.answer_privately(interaction)

    def _find(self, interaction: discord.Interaction) -> LiveTable:
        """Their own table comes first, so that a command in the wrong channel never ends another's."""
        if live := self.host.of_user(interaction.user.id) or self.host.in_channel(interaction.channel_id):
            return live
        raise Refusal(NO_TABLE)

    async def _present(self, live: LiveTable, interaction: discord.Interaction) -> None:
        if live.state.is_practice:
            await live.messages.answer_privately(interaction)
        else:
            await live.messages.answer_publicly(interaction)


async def _put(live: LiveTable, interaction: discord.Interaction, motion: Motion[T]) -> T:
    moderator = is_moderator(interaction, live.state)
    return await live.change(lambda table: motion(table, interaction.user.id, moderator), by=interaction)


# A button that was tapped just as the table moved on does nothing.


def _leave_lobby(table: Table, user_id: int) -> None:
    if table.state.phase is not Phase.LOBBY:
        raise Refusal(Text("play has begun; `/table leave` gives your seat to a computer"))
    membership.leave(table, user_id)


def _start_from_lobby(table: Table, user_id: int, moderator: bool) -> Text:
    return votes.start(table, user_id, moderator) if table.state.phase is Phase.LOBBY else Text("Dealing.")


def _ready_after(table: Table, user_id: int, hand_number: int) -> None:
    if table.state.phase is Phase.RESULT and table.state.hand_number == hand_number:
        votes.ready(table, user_id)


def _has_room(live: LiveTable) -> bool:
    return len(live.state.people) < live.table.rules.seat_count and not live.state.reserved


def _is_in_hand(live: LiveTable, interaction: discord.Interaction) -> bool:
    return live.state.phase is Phase.PLAY and live.table.seat_of(interaction.user.id) is not None


def _seated(live: LiveTable, interaction: discord.Interaction) -> Text:
    if _is_in_hand(live, interaction):
        return Text("You are in this hand. `/hand` shows your tiles.")
    return Text("You have a seat at the next deal. Your tiles will come by DM.")


def house_rules(saved: Settings, rules: str | None, house: str) -> RuleSet:
    if book := saved.named(house):
        if rules not in (None, book.rules):
            raise Refusal(Text("{name} is saved for other rules: {rules}", name=book.name, rules=book.rules))
        return book.rule_set
    usual = saved.rule_set(rules)
    return usual.with_house(typed_changes(house, usual))


def typed_changes(house: str, rules: RuleSet) -> dict[str, str]:
    """A phone may send a suggestion as it was listed, with its meaning after the dot."""
    return read_house(house.partition(" · ")[0], rules)
