"""`/settings` and `/preferences`."""

import discord
from discord import app_commands

from cogs.commands.base import Cog, Handler, command, selected
from cogs.commands.house import add_book, book_editor
from cogs.commands.permissions import require_owner
from cogs.commands.tree import PORTABLE, servers_only
from cogs.delivery.replies import reply, update
from cogs.locales import LANGUAGES
from cogs.store import settings as store
from cogs.table.state import Length, Pace, Preference
from cogs.views.screen import Tap
from cogs.views.settings import RULE_NAMES, settings_page
from engine.text import Refusal, Text


class Settings(Cog):
    @command("This server's default rules, house rules and channels")
    @servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: discord.Interaction) -> None:
        assert interaction.guild_id
        await self._show(interaction, interaction.guild_id)

    @command("Your own rules and choices", extras=PORTABLE)
    async def preferences(self, interaction: discord.Interaction) -> None:
        await self._show(interaction, interaction.user.id)

    async def _show(self, interaction: discord.Interaction, owner_id: int) -> None:
        require_owner(interaction, owner_id)
        saved, is_server = await store.load(self.database, owner_id), owner_id == interaction.guild_id
        await reply(interaction, settings_page(saved, owner_id, is_server, self.lang(interaction)))

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.SETTING: self._change}

    async def _change(self, interaction: discord.Interaction, owner_id: int, setting: str) -> None:
        require_owner(interaction, owner_id)
        values, lang, book = selected(interaction), self.lang(interaction), None
        async with store.edit(self.database, owner_id) as saved:
            match setting:
                case "rules":
                    saved.rules = values[0]
                case "length":
                    saved.length = Length(values[0])
                case "pace":
                    saved.pace = Pace(values[0])
                case "comforts":
                    saved.comforts = list(map(Preference, values))
                case "counts":
                    saved.people_only = values[0] == "1"
                case "language":
                    saved.language = values[0] if values[0] in LANGUAGES else ""
                case "channels":
                    saved.channels = list(map(int, values))
                case "role":
                    saved.role_id = _callable_role(interaction, int(values[0])) if values else None
                case "book":
                    book = saved.existing_book(int(values[0]))
                case "own":
                    name = lang.plain("Our {rules}", rules=RULE_NAMES[saved.rules])
                    book = (
                        saved.book(saved.own.get(saved.rules))
                        or saved.named(name)
                        or add_book(saved, saved.rules, name, {})
                    )
        self.host.apply_settings(owner_id, saved)
        if setting == "comforts" and (live := self.host.of_user(owner_id)):
            await live.change(lambda table: setattr(table.state.person(owner_id), "comforts", saved.comforts))
        if setting == "language":
            self.host.change_all(
                lambda state: state.guild_id == owner_id, lambda table: table.state.speak(saved.language)
            )
        if book:
            await update(interaction, book_editor(saved, book, owner_id, 0, lang))
        else:
            await update(interaction, settings_page(saved, owner_id, owner_id == interaction.guild_id, lang))


def _callable_role(interaction: discord.Interaction, role_id: int) -> int:
    role = interaction.guild and interaction.guild.get_role(role_id)
    if not role or role.is_default():
        raise Refusal(Text("choose a role that people take if they want to hear of games"))
    if not (role.mentionable or interaction.app_permissions.mention_everyone):
        raise Refusal(Text("I cannot ping that role; in its settings, allow anyone to mention it"))
    return role_id
