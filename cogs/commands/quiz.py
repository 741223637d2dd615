"""`/quiz`: one position a day for a server."""

import discord
from discord import app_commands

from cogs.commands.base import Cog, Handler, command, defer_tap, is_private_tap
from cogs.commands.permissions import require_moderator, require_posting
from cogs.commands.tree import servers_only
from cogs.delivery.replies import defer, update
from cogs.hosting.host import Host
from cogs.hosting.quizzes import Quizzes
from cogs.store import quizzes
from cogs.store.ledger import DAY
from cogs.store.quizzes import Quiz, today
from cogs.views.localizer import Markup
from cogs.views.quiz import answer_page, next_day, question_page
from cogs.views.screen import Tap
from engine.text import Refusal, Text
from engine.tiles import BY_CODE, Tile, tile_name


class DailyQuiz(Cog):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._quizzes = Quizzes(host.services)
        host.on_online.append(self._quizzes.post_all)

    @command("What would you discard? One position a day")
    @app_commands.describe(daily="For moderators: True posts it here every day, and False stops that")
    @servers_only
    async def quiz(self, interaction: discord.Interaction, daily: bool | None = None) -> None:
        self.cool_down(interaction)
        guild_id = interaction.guild_id or 0
        if daily is not None:
            await self._set_posting(interaction, guild_id, daily)
            return
        await defer(interaction)
        quiz = await self._quizzes.of_today(guild_id)
        chosen = await self._chosen(guild_id, quiz.day, interaction.user.id)
        if chosen is None:
            await update(interaction, question_page(quiz, self.lang(interaction)))
        else:
            await self._show_answer(interaction, quiz, chosen)

    async def _set_posting(self, interaction: discord.Interaction, guild_id: int, daily: bool) -> None:
        require_moderator(interaction)
        if not daily:
            await defer(interaction)
            await quizzes.stop_posting(self.database, guild_id)
            await self.tell(interaction, Text("The quiz will not be posted. `/quiz` still has it every day."))
            return
        require_posting(interaction)
        await defer(interaction)
        channel_id = interaction.channel_id or 0
        await quizzes.start_posting(self.database, guild_id, channel_id, interaction.locale.value)
        self.host.services.tasks.start(self._quizzes.post_all())
        midnight = Markup(f"<t:{(today() + 1) * DAY}:t>")
        said = Text("Today's quiz goes here, and then a new one every day at {time}.", time=midnight)
        await self.tell(interaction, said)

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.QUIZ: self._answer}

    async def _answer(self, interaction: discord.Interaction, day: int, code: str) -> None:
        self.cool_down(interaction)
        guild_id, user_id = interaction.guild_id or 0, interaction.user.id
        await defer_tap(interaction, in_place=is_private_tap(interaction))
        if not (quiz := await quizzes.load(self.database, guild_id, day)):
            raise Refusal(Text("that quiz is over; `/quiz` has today's"))
        if day == today() and BY_CODE[code] in quiz.puzzle.reasons:
            await quizzes.answer(self.database, guild_id, quiz, user_id, BY_CODE[code])
        chosen = await self._chosen(guild_id, day, user_id)
        if chosen is None and day >= today():
            raise Refusal(Text("you do not hold {tile}", tile=tile_name(BY_CODE[code])))
        await self._show_answer(interaction, quiz, chosen)

    async def _chosen(self, guild_id: int, day: int, user_id: int) -> Tile | None:
        if day == today() and await quizzes.is_spent(self.database, guild_id, day, user_id):
            raise Refusal(
                Text(
                    "you answered this quiz before you deleted your data; the next is {when}",
                    when=next_day(day),
                )
            )
        return await quizzes.answer_of(self.database, guild_id, day, user_id)

    async def _show_answer(self, interaction: discord.Interaction, quiz: Quiz, chosen: Tile | None) -> None:
        guild_id = interaction.guild_id or 0
        tally = await quizzes.tally(self.database, guild_id, quiz.day)
        standing = await quizzes.standing(self.database, guild_id, quiz.day, interaction.user.id)
        page = answer_page(quiz, chosen, tally, standing, quiz.day == today(), self.lang(interaction))
        await update(interaction, page)
