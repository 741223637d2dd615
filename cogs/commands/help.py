"""`/help` and `/learn`."""

import asyncio

import discord
from discord import app_commands

from cogs.commands.base import RULES_CHOICES, Cog, Handler, command, selected
from cogs.delivery.replies import reply, update
from cogs.views.glossary import GLOSSARY, glossary_page
from cogs.views.help import commands_page, help_page
from cogs.views.learn import LESSONS, guided_page, lesson_page
from cogs.views.screen import Tap
from engine.players.guided import guided_hand


class Help(Cog):
    @command("How to start, and how to play")
    async def help(self, interaction: discord.Interaction) -> None:
        await reply(interaction, help_page(await self.rules_here(interaction, None), self.lang(interaction)))

    @command("Learn mahjong in five minutes, and win your first hand")
    @app_commands.describe(rules="Which mahjong")
    @app_commands.choices(rules=RULES_CHOICES)
    async def learn(self, interaction: discord.Interaction, rules: str | None = None) -> None:
        played = await self.rules_here(interaction, rules)
        await reply(interaction, lesson_page(played, 0, None, self.lang(interaction)))

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.HELP: self._turn_page, Tap.LEARN: self._go_on}

    async def _turn_page(self, interaction: discord.Interaction, _: int, page: str) -> None:
        rules, lang = await self.rules_here(interaction, None), self.lang(interaction)
        if page == "word":
            shown = glossary_page(next((GLOSSARY[int(each)] for each in selected(interaction)), None), lang)
        else:
            shown = (commands_page if page == "commands" else help_page)(rules, lang)
        await update(interaction, shown)

    async def _go_on(
        self, interaction: discord.Interaction, lesson: int, rules: str, place: str = "", slip: str = ""
    ) -> None:
        """`place` is the answer that was tapped, or how far the guided hand has come."""
        played, lang = await self.rules_here(interaction, rules), self.lang(interaction)
        await interaction.response.defer()  # finding the guided hand can outlast the three seconds
        hand = await asyncio.to_thread(guided_hand, type(played))
        if lesson < len(LESSONS):
            shown = lesson_page(played, lesson, int(place) if place else None, lang)
        else:
            step = min(int(place or 0), len(hand.steps))
            shown = guided_page(hand, step, slip, interaction.user.display_name, lang)
        await update(interaction, shown)
