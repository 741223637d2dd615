"""Makes each server's quiz when it is first wanted, and posts it daily where a moderator has asked."""

import asyncio
import logging
from collections import defaultdict
from random import Random

import discord

from cogs.delivery.errors import describe, is_passing
from cogs.delivery.message_writer import MessageWriter
from cogs.delivery.tasks import Timers
from cogs.delivery.worker import coach_worker
from cogs.hosting.services import Services
from cogs.store import quizzes, settings
from cogs.store.ledger import DAY, unix_time
from cogs.store.quizzes import Post, Quiz, today
from cogs.views.localizer import Localizer
from cogs.views.quiz import question_page
from engine.players.quiz import find_puzzle
from engine.rules import rule_set
from engine.text import Refusal, Text

log = logging.getLogger(__name__)

RETRY = 60  # seconds; within the few minutes for which Discord knows a message by its nonce


class Quizzes:
    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self._making: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._posting = asyncio.Lock()
        self._timers = Timers(services.tasks)

    async def of_today(self, guild_id: int) -> Quiz:
        async with self._making[guild_id]:
            if quiz := await quizzes.load(self._database, guild_id, day := today()):
                return quiz
            saved = await settings.load(self._database, guild_id)
            # The seed is secret, or the answer could be worked out from this code and the date.
            seed = self._services.chance.getrandbits(128)
            quiz = await coach_worker.run(_make, day, saved.rules, saved.house(saved.rules), seed)
            if not quiz:
                raise Refusal(Text("I found no position with one clear answer; please try again"))
            await quizzes.add(self._database, guild_id, quiz)
            return quiz

    async def post_all(self) -> None:
        """Those that are due. It then comes back by itself, for the next day's or for another try."""
        async with self._posting:
            due = (today() + 1) * DAY
            try:
                for post in await quizzes.posts(self._database):
                    if post.day < today() and self._services.online and not await self.post(post):
                        due = min(due, unix_time() + RETRY)
                await quizzes.sweep(self._database)
            finally:
                self._timers.keep({object(): (due - unix_time() + 1, self.post_all)})

    async def post(self, post: Post) -> bool:
        """False if it should be tried again. It is noted first, so that no crash makes it post twice."""
        try:
            quiz = await self.of_today(post.guild_id)
            language = (await settings.load(self._database, post.guild_id)).language or post.locale
            page = question_page(quiz, Localizer(language, self._services.emojis))
            if not await quizzes.move_on(self._database, post, quiz.day):
                return True
            try:
                name = f"quiz {post.channel_id} {quiz.day}"
                await MessageWriter(self._services.sender, name, None, post.channel_id).write_in_channel(page)
            except discord.NotFound:
                await quizzes.stop_posting(self._database, post.guild_id, post.channel_id)
            except Exception as error:
                if not is_passing(error):  # such as a lost permission, which may be back tomorrow
                    log.warning("A daily quiz was refused: %s", describe(error))
                    return True
                await quizzes.move_on(self._database, post._replace(day=quiz.day), post.day)
                raise
        except Exception as error:  # one server's trouble must not cost the others their quiz
            log.warning("A daily quiz could not be posted: %s", describe(error))
            return False
        return True


def _make(day: int, rules: str, house: dict[str, str], seed: int) -> Quiz | None:
    """House rules can make a win so rare that no discard is clearly the best."""
    for tried in (house, {}):
        if puzzle := find_puzzle(rule_set(rules, tried), Random(seed)):
            return Quiz(day, rules, tried, puzzle)
    return None
