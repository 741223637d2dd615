"""`/privacy`: see, download or delete your own data."""

import discord
import msgspec
from discord import ButtonStyle

from cogs.commands.base import FILE_WEIGHT, Cog, Handler, command
from cogs.commands.tree import PORTABLE
from cogs.delivery.replies import defer, send_files, update
from cogs.store import privacy
from cogs.views.screen import Button, Tap, lines, screen
from engine.text import Text

KINDS = {
    "names": Text("Your display name, for each server that you have played in"),
    "results": Text("Points that you won or lost"),
    "wins": Text("Hands that you won"),
    "tables": Text("Tables that you sat at, with your name and language"),
    "dm": Text("The id of our DM"),
    "scorepads": Text("Open scorepads"),
    "guests": Text("Guests' names that are linked to you"),
    "tournaments": Text("Tournaments that you entered"),
    "quizzes": Text("Your answers to the quiz"),
    "imports": Text("Imports that you made as a moderator"),
    "corrections": Text("Corrections that you made as a moderator"),
    "preferences": Text("Saved preferences"),
}


class Privacy(Cog):
    @command("See, download or delete what is kept about you", extras=PORTABLE)
    async def privacy(self, interaction: discord.Interaction) -> None:
        self.cool_down(interaction)
        await defer(interaction)
        await self._summary(interaction)

    async def _summary(self, interaction: discord.Interaction) -> None:
        held, lang = await privacy.holdings(self.database, interaction.user.id), self.lang(interaction)
        counts = [f"- {lang.say(label)}: **{len(held[kind])}**" for kind, label in KINDS.items()]
        buttons = (
            Button(lang.plain("Download"), Tap.PRIVACY.at(0, "download")),
            Button(lang.plain("Delete…"), Tap.PRIVACY.at(0, "ask"), ButtonStyle.danger),
        )
        await update(
            interaction, screen(lines(lang.say("## What is kept under your Discord id"), *counts), buttons)
        )

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.PRIVACY: self._control}

    async def _control(self, interaction: discord.Interaction, _: int, action: str) -> None:
        lang, user_id = self.lang(interaction), interaction.user.id
        if action == "download":
            self.cool_down(interaction, FILE_WEIGHT)
            await defer(interaction)
            held = msgspec.json.encode(await privacy.holdings(self.database, user_id))
            await send_files(interaction, {"your-mahjong-data.json": msgspec.json.format(held)})
        elif action == "ask":
            warning = lang.say("This takes you off every leaderboard, in every server, and cannot be undone.")
            keep = Button(lang.plain("Keep it"), Tap.PRIVACY.at(0, "keep"))
            delete = Button(lang.plain("Delete everything"), Tap.PRIVACY.at(0, "delete"), ButtonStyle.danger)
            await update(interaction, screen(warning, (keep, delete)))
        else:
            self.cool_down(interaction, FILE_WEIGHT if action == "delete" else 1)
            await interaction.response.defer()
            if action == "delete":
                await self.host.forget_person(user_id)
            await self._summary(interaction)
