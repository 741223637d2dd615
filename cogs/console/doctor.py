"""`doctor`: checks an application's set-up. It opens no database, so it can run beside the bot."""

import asyncio
import time
from argparse import ArgumentParser
from collections.abc import AsyncIterator, Awaitable, Iterator
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

import discord

from cogs.client import MahjongBot
from cogs.console.run import TRY_LATER, talking_to_discord
from cogs.delivery.emojis import TILES_BY_EMOJI_NAME
from cogs.delivery.errors import NETWORK_ERRORS, UPLOAD_REFUSED, describe
from cogs.delivery.render import render
from cogs.hosting.services import Options
from cogs.views.localizer import Localizer
from cogs.views.score import win_picture
from cogs.views.screen import screen
from engine.rules import rule_set, score

T = TypeVar("T")

LOGIN_SECONDS, CHECK_SECONDS = 15, 10  # with four checks that ask Discord, under a minute in all
START_THE_BOT = "Start the bot, or restart it, and read what it prints."
REMEDIES = {
    **dict.fromkeys(
        (10003, 50035), "There is no such channel. With Developer Mode on, right-click one and copy its id."
    ),
    50001: "The bot cannot see it. Add the bot to that server, give it View Channel there, "
    "and in a private thread mention it.",
    50008: "That is not a channel for messages. Choose a text channel or a thread.",
    50013: "Give the bot Send Messages (in a thread, Send Messages in Threads) and Attach Files there.",
    **dict.fromkeys(
        UPLOAD_REFUSED,
        "Discord refuses pictures there, so tables would be shown as text. "
        "Its owner can look at the server's safety settings and standing.",
    ),
}


class Mark(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAILED = "FAIL"


class Finding(NamedTuple):
    mark: Mark
    fact: str
    remedy: str = ""


class Visitor(MahjongBot):
    """The bot with its commands, but with no tables, and syncing nothing."""

    async def setup_hook(self) -> None:
        await self.add_commands()


def add_to(parser: ArgumentParser, token: str) -> None:
    parser.add_argument(
        "--channel", type=int, metavar="ID", help="also send, edit and delete a pictured message there"
    )
    parser.set_defaults(command=lambda options: _doctor(token, options.channel))


def _doctor(token: str, channel_id: int | None) -> int:
    with talking_to_discord(token):
        return asyncio.run(_examine(token, channel_id))


async def _examine(token: str, channel_id: int | None) -> int:
    has_failed = False
    async with Visitor(Path(), Random(), Options()) as bot:
        await asyncio.wait_for(bot.login(token), LOGIN_SECONDS)
        async for mark, fact, remedy in _findings(bot, channel_id):
            has_failed |= mark is Mark.FAILED
            print(f"{mark:6}{fact}" + (f"\n{'':6}{remedy}" if remedy else ""))
    return int(has_failed)


async def _findings(bot: Visitor, channel_id: int | None) -> AsyncIterator[Finding]:
    yield Finding(Mark.OK, f"The token is that of {bot.user}.")
    assert bot.application
    for finding in _settings(bot.application):
        yield finding
    yield await _asking("The servers could not be listed", _servers(bot))
    yield await _asking("The commands could not be listed", _commands(bot))
    yield await _asking("The emojis could not be listed", _emojis(bot))
    if channel_id is None:
        yield Finding(Mark.NOTE, "No channel was tried.", "To try one, add: --channel ID")
    else:
        yield await _asking(
            f"A pictured message could not be sent in channel {channel_id}", _message(bot, channel_id)
        )


def _settings(application: discord.AppInfo) -> Iterator[Finding]:
    in_servers = application.guild_integration_config
    link = in_servers and in_servers.oauth2_install_params
    if not in_servers:
        remedy = "On the developer portal's Installation page, tick Guild Install."
        yield Finding(Mark.FAILED, "Guild Install is off, so no server can add the bot.", remedy)
    elif link and "bot" not in link.scopes:
        remedy = "On the developer portal's Installation page, add bot to Guild Install's scopes."
        yield Finding(Mark.FAILED, "Discord's Add App link lacks the bot scope, so adds no bot.", remedy)
    else:
        yield Finding(Mark.OK, "Every install link adds the bot.")
    if application.user_integration_config:
        yield Finding(Mark.OK, "User Install is on.")
    else:
        remedy = "To let people take /score anywhere, tick it on the Installation page and restart the bot."
        yield Finding(Mark.NOTE, "User Install is off.", remedy)
    if application.interactions_endpoint_url:
        remedy = "On the General Information page, empty Interactions Endpoint URL."
        yield Finding(
            Mark.FAILED, "Commands and taps go to an interactions endpoint, not to the bot.", remedy
        )
    else:
        yield Finding(Mark.OK, "There is no interactions endpoint.")
    if application.bot_require_code_grant:
        remedy = "On the Bot page, turn off Requires OAuth2 Code Grant."
        yield Finding(Mark.FAILED, "The invite link cannot add the bot.", remedy)


async def _asking(failure: str, check: Awaitable[Finding]) -> Finding:
    try:
        return await asyncio.wait_for(check, CHECK_SECONDS)
    except NETWORK_ERRORS as error:
        return _failure(failure, error)


def _failure(fact: str, error: Exception) -> Finding:
    return Finding(
        Mark.FAILED, f"{fact} ({describe(error)}).", REMEDIES.get(getattr(error, "code", 0), TRY_LATER)
    )


async def _servers(bot: Visitor) -> Finding:
    if [guild async for guild in bot.fetch_guilds(limit=1)]:
        return Finding(Mark.OK, "The bot is in a server.")
    return Finding(Mark.FAILED, "The bot is in no server.", f"Add it with this link: {bot.invite_link}")


async def _commands(bot: Visitor) -> Finding:
    if outdated := await bot.tree.outdated():
        return Finding(Mark.FAILED, f"Commands missing or out of date: {', '.join(outdated)}.", START_THE_BOT)
    return Finding(Mark.OK, f"Discord has all {len(bot.tree.get_commands())} commands.")


async def _emojis(bot: Visitor) -> Finding:
    wanted = TILES_BY_EMOJI_NAME.keys()
    if missing := wanted - {emoji.name for emoji in await bot.fetch_application_emojis()}:
        remedy = f"{START_THE_BOT} It uploads them in its first minutes."
        return Finding(Mark.FAILED, f"{len(missing)} of the {len(wanted)} tile emojis are missing.", remedy)
    return Finding(Mark.OK, f"Discord has all {len(wanted)} tile emojis.")


async def _message(bot: Visitor, channel_id: int) -> Finding:
    rules, lang = rule_set(), Localizer()
    picture = win_picture(score(rules, rules.example).win, None, lang)
    first, second = [await render(screen(f"A test, step {step} of 2", picture)) for step in (1, 2)]
    channel = bot.get_partial_messageable(channel_id)
    message, sent = await _timed(channel.send(view=first.view, files=first.files))
    step = "edited"
    try:
        _, edited = await _timed(message.edit(view=second.view, attachments=second.files))
        step = "deleted"
        _, deleted = await _timed(message.delete())
    except NETWORK_ERRORS as error:
        return _failure(f"A pictured message was sent, but could not be {step}, and is still there", error)
    return Finding(
        Mark.OK, f"A pictured message was sent in {sent}, edited in {edited} and deleted in {deleted}."
    )


async def _timed(request: Awaitable[T]) -> tuple[T, str]:
    began = time.monotonic()
    return await request, f"{time.monotonic() - began:.2f} s"
