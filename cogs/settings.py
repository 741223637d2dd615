"""`/settings` and `/preferences`."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from cogs.base import Cog, selected
from cogs.hosting.replies import reply, update
from cogs.house import add_book, book_editor
from cogs.locales import LANGUAGES
from cogs.permissions import require_owner
from cogs.store import settings as store
from cogs.store.state import Comfort, Length, Pace
from cogs.tree import PORTABLE, servers_only
from cogs.views.screen import Tap
from cogs.views.settings import RULE_NAMES, settings_page
from engine.text import Refusal, Text


class Settings(Cog):
    @app_commands.command(description=locale_str("This server's default rules, house rules and channels"))
    @servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: discord.Interaction) -> None:
        assert interaction.guild_id
        await self._show(interaction, interaction.guild_id)

    @app_commands.command(description=locale_str("Your own rules and choices"), extras=PORTABLE)
    async def preferences(self, interaction: discord.Interaction) -> None:
        await self._show(interaction, interaction.user.id)

    async def _show(self, interaction: discord.Interaction, owner_id: int) -> None:
        async with self.refusals(interaction):
            require_owner(interaction, owner_id)
            saved = await store.load(self.database, owner_id)
            await reply(
                interaction,
                settings_page(saved, owner_id, owner_id == interaction.guild_id, self.voice(interaction)),
            )

    async def on_tap(
        self, interaction: discord.Interaction, tap: Tap, number: int, details: list[str]
    ) -> None:
        if tap is not Tap.SETTING:
            return
        require_owner(interaction, number)
        values, voice, book = selected(interaction), self.voice(interaction), None
        async with store.edit(self.database, number) as saved:
            match details[0]:
                case "rules":
                    saved.rules = values[0]
                case "length":
                    saved.length = Length(values[0])
                case "pace":
                    saved.pace = Pace(values[0])
                case "comforts":
                    saved.comforts = list(map(Comfort, values))
                case "counts":
                    saved.people_only = values[0] == "1"
                case "language":
                    saved.language = values[0] if values[0] in LANGUAGES else ""
                case "channels":
                    saved.channels = list(map(int, values))
                case "book":
                    if not (book := saved.book(int(values[0]))):
                        raise Refusal(Text("those house rules have been deleted"))
                case "own":
                    name = voice.plain("Our {rules}", rules=RULE_NAMES[saved.rules])
                    book = (
                        saved.book(saved.own.get(saved.rules))
                        or saved.named(name)
                        or add_book(saved, saved.rules, name, {})
                    )
        self.host.apply_settings(number, saved)
        if details[0] == "comforts" and (live := self.host.of_user(number)):
            await live.change(lambda table: setattr(table.state.person(number), "comforts", saved.comforts))
        if details[0] == "language":
            self.host.change_all(
                lambda state: state.guild_id == number, lambda table: table.state.speak(saved.language)
            )
        if book:
            await update(interaction, book_editor(saved, book, number, 0, voice))
        else:
            await update(interaction, settings_page(saved, number, number == interaction.guild_id, voice))
