"""`/review`, and the button under a finished match."""

import discord

from cogs.commands.base import Cog, Handler, command, defer_tap, selected
from cogs.delivery.replies import defer, update
from cogs.hosting.host import Host
from cogs.hosting.reviews import Reviews
from cogs.store import reviews
from cogs.views.review import costliest, moment_page, summary_page
from cogs.views.screen import Tap
from engine.text import Refusal, Text

REVIEW_WEIGHT = 5  # working one out counts as this many uses


class Review(Cog):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._reviews = Reviews(self.database)

    @command("Your last game's costliest decisions, and better ones")
    async def review(self, interaction: discord.Interaction) -> None:
        self.cool_down(interaction)
        await defer(interaction)
        if not (games := await reviews.recent(self.database, interaction.user.id, interaction.guild_id)):
            raise Refusal(Text("you have no finished hand to review yet; `/table open` starts a game"))
        await self._show(interaction, games[0].table_id, 0)

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.REVIEW: self._tap}

    async def _tap(self, interaction: discord.Interaction, table_id: int, page: str = "") -> None:
        """With no page, the button is on some other message, which must stay as it is."""
        self.cool_down(interaction)
        await defer_tap(interaction, in_place=bool(page))
        await self._show(interaction, table_id or int(selected(interaction)[0]), int(page or 0))

    async def _show(self, interaction: discord.Interaction, table_id: int, page: int) -> None:
        user_id, guild_id, lang = interaction.user.id, interaction.guild_id, self.lang(interaction)
        if not (sitting := await reviews.sitting(self.database, user_id, guild_id, table_id)):
            raise Refusal(Text("a review is of your own seat, and you finished no hand in that game"))
        if not self._reviews.is_ready(sitting, user_id):
            self.cool_down(interaction, REVIEW_WEIGHT)
        hands = await self._reviews.of(sitting, user_id)
        if 0 < page <= len(moments := costliest(hands)):
            await update(interaction, moment_page(sitting, moments, page, lang))
        else:
            games = await reviews.recent(self.database, user_id, guild_id)
            await update(interaction, summary_page(sitting, hands, games, lang))
